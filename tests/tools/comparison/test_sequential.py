import itertools

import numpy as np
import pytest
from simulated_comparisons import CASES, fixed_matches, share_ever_missed, stops

from touchline.tools.comparison.sequential import VERDICTS, interval, verdicts


@pytest.mark.parametrize("case", [name for name in CASES if "rout in 25" not in name and "rout in 50" not in name])
def test_the_interval_holds_the_truth_at_every_look(case):
    draw, mean, opponents = CASES[case]
    assert share_ever_missed(draw(np.random.default_rng(1), (400, 100)), mean, opponents) <= 0.05


def test_no_pattern_of_signs_beats_the_error_rate():
    """Between equal teams every pattern is as likely, so this counts the error rate exactly."""
    signs = np.array(list(itertools.product((-1, 1), repeat=11)))
    assert 0 < share_ever_missed(signs * np.array([40, 30, 40, 9, 20, 30, 0.5, 8, 40, 3, 20]), 0) <= 0.05


def test_one_goal_is_found_with_a_third_fewer_matches_than_a_fixed_test_needs():
    differences = CASES["one goal, real matches"][0](np.random.default_rng(2), (300, 300))
    found, games = stops(differences)
    assert games.mean() < 2 / 3 * fixed_matches(differences, (found == "first").mean())


@pytest.mark.parametrize(("mean", "verdict"), [(2, "first"), (-2, "second"), (0, "equal")])
def test_each_verdict_is_what_the_interval_says(mean, verdict):
    differences = mean + np.random.default_rng(3).integers(-3, 4, 60) / 2
    said = [VERDICTS[index] for index in verdicts(differences, 0.75)]
    for count, each in enumerate(said, 1):
        low, high = interval(differences[:count]) or (-np.inf, np.inf)
        assert each == ("first" if low > 0 else "second" if high < 0 else "undecided") or max(-low, high) < 0.75
        assert (each == "equal") == (-0.75 < low <= 0 <= high < 0.75)
    assert said[-1] == verdict


def test_a_few_rounds_that_are_all_alike_prove_nothing():
    assert not verdicts(np.full(5, 50.0), 0.5).any()
    assert not verdicts(np.zeros(30), 0.5).any()
    assert interval(np.zeros(6))[1] > 5
