import pytest

from stress import fuzzing, matches


@pytest.mark.parametrize("target", fuzzing.TARGETS, ids=lambda target: target.__name__)
def test_damaged_input_is_taken_or_refused(target):
    assert fuzzing.fuzz(target, 40 * fuzzing.TARGETS[target], seed=0) == {}


@pytest.mark.parametrize("seed", range(8), ids=matches.kind_of)
def test_a_match_ends_whatever_is_commanded_and_advised(seed):
    assert matches.fault_in_match(seed, ["server::half_time=60", "server::extra_half_time=10"]) is None
