"""Case-based Q(λ), for all four of the paper's ways to describe a state."""

import math
from typing import Annotated

from touchline.clients.quarterback import case_index, defence_reading
from touchline.clients.quarterback.case_index import NEIGHBOURS, Index, Leaf, Node
from touchline.clients.quarterback.mind import Mind, begin_step, best_action
from touchline.protocol.chance import below, happens
from touchline.protocol.football.terms import ACTIONS, MAX_STEPS, NOOP, QB, RECEIVERS, SIDE_SIZE, Observation
from touchline.protocol.jit import kernel
from touchline.protocol.processor import prefetch
from touchline.protocol.records import Array, Record, Records, Vector, dtype_of

BASE, OPT, PR, RANDOM = range(4)
# A state starts with the offence's own play, which never varies in the paper's book, and ends with the step.
FEATURE_COUNTS = {BASE: 2 + SIDE_SIZE, OPT: 3 + RECEIVERS, PR: 3, RANDOM: 3}

LEARNING_RATE, DISCOUNT, EXPLORATION, TRACE_DECAY, NOVELTY = 0.2, 0.999, 0.2, 0.9, 0.001  # These are the paper's.

_STEP_RANGE, _DISTANCE_RANGE = 30.0, 20.0  # Steps and yards are divided by these, to normalise them.


class Support(Record):
    """The cases from which one action's value is estimated. Their weights sum to 1."""

    count: int
    cases: Annotated[Vector[int], NEIGHBOURS]
    weights: Annotated[Vector[float], NEIGHBOURS]


class CaseMind(Mind):
    """The record of a case-based quarterback."""

    variant: int  # This is BASE, OPT, PR or RANDOM.
    case_count: int
    defence_count: int
    guess: int  # The RANDOM variant uses this number in place of a recognised cluster.
    choices: int  # This counts the actions of the play under way. The last of them awaits its update.
    action: int  # This is that last action.
    is_novel: int  # This is 1 if no case was near `last_state`, which then becomes a new case.
    kernel_width: float  # This is the deviation of the Gaussian that weighs cases by their distance.
    half_life: float  # The learning rate and exploration have halved after this many plays.
    tree: Index
    state: case_index.State
    last_state: case_index.State
    nearest: Annotated[Vector[float], ACTIONS]  # This is the squared distance to each action's nearest case.
    supports: Annotated[Records[Support], ACTIONS]
    traces: Annotated[Records[Support], MAX_STEPS]  # These are the eligibility traces, one for each choice.


CASE_MIND = dtype_of(CaseMind)


@kernel
def respond(
    minds: Records[CaseMind],
    values: Array,
    nodes: Records[Node],
    leaves: Records[Leaf],
    observations: Records[Observation],
) -> int:
    """Return the action for this step. In training, first update the values of the play's earlier choices."""
    mind, observation = minds[0], observations[0]
    if begin_step(mind, observation, mind.variant == PR):
        mind.choices, mind.guess = 0, 1 + below(mind.chance, mind.defence_count)
    if observation.carrier != QB or mind.choices == MAX_STEPS:
        return NOOP
    _describe(mind, observation)
    informed = True
    for action in range(ACTIONS):
        _find_support(mind, values, nodes, leaves, action)
    for action in range(ACTIONS):
        mind.action_values[action] = _value(values, mind.supports[action])
        informed &= mind.supports[action].count == NEIGHBOURS
    action = best_action(mind)
    if mind.learning and mind.choices:
        _update(mind, values, nodes, leaves, DISCOUNT * mind.action_values[action])
    if not informed or (mind.learning and happens(mind.chance, EXPLORATION * _fading(mind))):
        action = below(mind.chance, ACTIONS)
    if mind.learning:
        _remember(mind, action)
    return action


@kernel
def conclude(
    minds: Records[CaseMind], values: Array, nodes: Records[Node], leaves: Records[Leaf], outcome: int, reward: float
) -> None:
    """Update the values of the play's choices with its reward."""
    mind = minds[0]
    if mind.learning and mind.choices:
        _update(mind, values, nodes, leaves, reward)
    mind.plays += mind.learning
    mind.choices, mind.play = 0, -1


@kernel
def _describe(mind: CaseMind, observation: Observation) -> None:
    state = mind.state
    state[0], state[mind.tree.features - 1] = observation.offence, observation.step / _STEP_RANGE
    if mind.variant == BASE:
        for defender in range(SIDE_SIZE):
            state[1 + defender] = defence_reading.direction(observation, SIDE_SIZE + defender)
    elif mind.variant == OPT:
        for player in range(1 + RECEIVERS):
            x, y = observation.positions[player, 0], observation.positions[player, 1]
            state[1 + player] = defence_reading.nearest_defender(observation, x, y)[1] / _DISTANCE_RANGE
    else:
        state[1] = mind.recognition.cluster if mind.variant == PR else mind.guess


@kernel
def _find_support(mind: CaseMind, values: Array, nodes: Records[Node], leaves: Records[Leaf], action: int) -> None:
    tree, support, total = mind.tree, mind.supports[action], 0.0
    case_index.search(tree, nodes, leaves, action, mind.state)
    support.count, mind.nearest[action] = tree.found, tree.distances[0] if tree.found else math.inf
    for rank in range(tree.found):
        # Measuring from the nearest changes no share, and keeps a far state's weights from all being 0.
        weight = math.exp((tree.distances[0] - tree.distances[rank]) / (2 * mind.kernel_width**2))
        support.cases[rank], support.weights[rank] = tree.cases[rank], weight
        prefetch(values, tree.cases[rank], tree.cases[rank])
        total += weight
    for rank in range(tree.found):
        support.weights[rank] /= total


@kernel
def _value(values: Array, support: Support) -> float:
    value = 0.0
    for rank in range(support.count):
        value += support.weights[rank] * values[support.cases[rank]]
    return value


@kernel
def _remember(mind: CaseMind, action: int) -> None:
    mind.traces[mind.choices] = mind.supports[action]
    mind.choices += 1
    mind.action, mind.is_novel = action, mind.nearest[action] > NOVELTY**2
    for feature in range(mind.tree.features):
        mind.last_state[feature] = mind.state[feature]


@kernel
def _update(mind: CaseMind, values: Array, nodes: Records[Node], leaves: Records[Leaf], target: float) -> None:
    latest = mind.traces[mind.choices - 1]
    change = LEARNING_RATE * _fading(mind) * (target - _value(values, latest))
    if mind.is_novel:
        latest.cases[0] = _retain(mind, values, nodes, leaves, mind.action, mind.last_state, target)
        latest.count, latest.weights[0] = 1, 1.0
    else:
        _shift(values, latest, change)
    for earlier in range(mind.choices - 2, -1, -1):
        change *= DISCOUNT * TRACE_DECAY
        _shift(values, mind.traces[earlier], change)


@kernel
def _retain(
    mind: CaseMind, values: Array, nodes: Records[Node], leaves: Records[Leaf], action: int, state: Array, value: float
) -> int:
    values[mind.case_count] = value
    case_index.insert(mind.tree, nodes, leaves, action, state, mind.case_count)
    mind.case_count += 1
    return int(mind.case_count - 1)


@kernel
def _shift(values: Array, support: Support, change: float) -> None:
    for rank in range(support.count):
        values[support.cases[rank]] += support.weights[rank] * change


@kernel
def _fading(mind: CaseMind) -> float:
    """Return the share that is left of the learning rate and of exploration."""
    return float(1.0 / (1.0 + mind.plays / mind.half_life))


@kernel
def restore(
    actions: Array,
    states: Array,
    saved: Array,
    minds: Records[CaseMind],
    values: Array,
    nodes: Records[Node],
    leaves: Records[Leaf],
) -> None:
    """Insert saved cases in their first order, which grows the same trees."""
    for case in range(len(actions)):
        _retain(minds[0], values, nodes, leaves, actions[case], states[case], saved[case])
