"""The update rule, against sums done by hand."""

import numpy as np
import pytest

from touchline.clients.quarterback.case_based import Opt, Pr
from touchline.clients.sdk import Action, FootballBriefing, PlayResult
from touchline.protocol.football.terms import ACTIONS, OBSERVATION
from touchline.protocol.records import new_record

BRIEFING = FootballBriefing(("Pass",), 5, 0.0, seed=1)


class Tabular(Pr):
    """Only the nearest case counts, and nothing fades."""

    kernel_width, half_life = 1e-4, 1e18


def at(step, play=0):
    observation = new_record(OBSERVATION)
    observation.play, observation.step = play, step
    return observation


def knowing(kind, values):
    """A quarterback with a case for each action at each of the first steps, before any recognition."""
    quarterback, steps = kind(), np.repeat(np.arange(len(values)), ACTIONS)
    cases = {"states": np.column_stack([0 * steps, 0 * steps - 1, steps / 30]), "values": np.ravel(values)}
    cases["actions"] = np.tile(np.arange(ACTIONS), len(values))
    quarterback.recall(0, BRIEFING.offences, quarterback.knowledge() | cases)
    quarterback.brief(BRIEFING)
    return quarterback


def test_an_error_changes_the_last_case_and_fades_back_along_the_play():
    before = np.random.default_rng(0).normal(size=(7, ACTIONS))
    quarterback = knowing(Tabular, before)
    first, second = (quarterback.act(at(step)).action for step in range(2))
    quarterback.finish(PlayResult(0, "run", 5, 50))
    expected, last_change = before.copy(), 0.2 * (50 - before[1, second])
    expected[0, first] += 0.2 * (0.999 * before[1].max() - before[0, first]) + 0.999 * 0.9 * last_change
    expected[1, second] += last_change
    assert quarterback.knowledge()["values"] == pytest.approx(expected.ravel())


def test_a_novel_state_is_stored_with_its_target():
    quarterback = knowing(Tabular, np.zeros((7, ACTIONS)))
    action = quarterback.act(at(12)).action
    quarterback.finish(PlayResult(0, "sack", -4, -40))
    knowledge = quarterback.knowledge()
    assert (knowledge["actions"][-1], knowledge["states"][-1, -1]) == (action, pytest.approx(12 / 30))
    assert knowledge["values"].tolist() == [0] * 7 * ACTIONS + [-40]


def test_a_value_is_a_gaussian_mean_of_seven_cases_and_a_test_play_changes_none():
    values = np.random.default_rng(1).normal(size=(9, ACTIONS))
    quarterback = knowing(Pr, values)
    quarterback.learning = False
    weights = np.exp(-((np.arange(7) / 30) ** 2) / (2 * Pr.kernel_width**2))
    expected = weights @ values[:7] / weights.sum()
    for play in range(30):
        decision = quarterback.act(at(0, play))
        quarterback.finish(PlayResult(play, "run", 5, 50))
        assert (decision.action, decision.values) == (expected.argmax(), pytest.approx(expected))
    assert quarterback.plays == 0


def test_it_acts_at_random_until_every_case_base_has_seven_cases():
    quarterback = Opt()
    quarterback.brief(BRIEFING)
    quarterback.learning = False
    assert {quarterback.act(at(0, play)).action for play in range(100)} == set(Action)
