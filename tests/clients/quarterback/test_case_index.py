import numpy as np
import pytest

from touchline.clients.quarterback import case_index
from touchline.clients.quarterback.case_index import INDEX, LEAF, NEIGHBOURS, NODE
from touchline.protocol.records import new_record, new_records

CHANCE = np.random.default_rng(0)
STATES = {
    "numbers": CHANCE.random((600, 5)),
    "symbols": CHANCE.integers(9, size=(600, 5)),
    "mixed": np.column_stack([CHANCE.integers(3, size=(600, 3)), CHANCE.random((600, 2))]),
    "sorted": np.repeat(np.linspace(0, 1, 600)[:, None], 5, axis=1),
    "identical": np.ones((200, 5)),
    "packed": np.column_stack(
        [CHANCE.integers(2, size=600), CHANCE.choice([0, 1, 8, 63], (600, 8)), CHANCE.random(600)]
    ),
}


@pytest.mark.parametrize("kind", STATES)
def test_a_search_agrees_with_measuring_every_case_as_the_tree_grows(kind):
    states = STATES[kind].astype(np.float32)
    index, nodes, leaves = new_record(INDEX), new_records(NODE, 2 * len(states)), new_records(LEAF, len(states))
    case_index.plant(index, nodes, leaves, 2, states.shape[1], 8 * (kind == "packed"))
    for number, state in enumerate(states):
        if number < 10 or number % 7 == 0:
            case_index.search(index, nodes, leaves, 1, state)
            distances = np.minimum((states[:number] - state) ** 2, 1).sum(axis=1)
            assert index.distances[: index.found] == pytest.approx(np.sort(distances)[:NEIGHBOURS], abs=1e-5)
            assert distances[index.cases[: index.found]] == pytest.approx(index.distances[: index.found], abs=1e-5)
        case_index.insert(index, nodes, leaves, 1, state, number)
    assert index.leaf_count > 4
    roots, kept = case_index.contents(index, leaves)
    assert (set(roots), kept.tolist()) == ({1}, states.tolist())
    case_index.search(index, nodes, leaves, 0, states[0])
    assert index.found == 0
