"""The coaching study's estimates and findings, from made-up games."""

import json

import numpy as np
import pytest
from scipy.stats import ttest_ind

from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.coaching.study import findings, write_up
from touchline.tools.coaching.study.conditions import USUAL_CONDITIONS, Condition, read_condition
from touchline.tools.coaching.study.estimates import Margins, estimates
from touchline.tools.coaching.study.pairings import PAIRINGS, SETS
from touchline.tools.coaching.study.plan import Plan

CONDITIONS = [read_condition("none"), read_condition("F")]


def games(random, gain, gap, spread=2.0, count=30):
    luck = random.normal(0, 1, count)  # All conditions share the seed's player types.
    none, coached, model = (mean + luck + random.normal(0, spread, count) for mean in (0, gain, gap))
    return Margins({"none": none, "F": coached}, model)


def results_of(sets, **settings):
    pairings = [
        pairing._asdict()
        | {"set": name, "learned": None, "sides": pairing, "failures": []}
        | estimates([each], CONDITIONS)
        for name, margins in sets.items()
        for pairing, each in zip(SETS[name], margins, strict=False)
    ]
    usual = {"seed": 1, "logs": 5, "options": [], "engine": 2, "games": 30, "budget": 300, "cycles": 6000}
    return {
        "settings": usual | settings,
        "conditions": {each.name: each.description for each in CONDITIONS},
        "sets": {name: {"pairings": len(each)} | estimates(each, CONDITIONS) for name, each in sets.items()},
        "pairings": pairings,
    }


def test_the_mean_of_two_pairings_has_welchs_interval():
    random = np.random.default_rng(1)
    pairings = [games(random, 1, 4, spread=1), games(random, 3, 4, spread=4)]
    pairings[1].conditions["F"][:10] = np.nan
    first, second = (each.conditions["F"] - each.conditions["none"] for each in pairings)
    test = ttest_ind(first / 2, -second[10:] / 2, equal_var=False)
    found = estimates(pairings, CONDITIONS)["conditions"]["F"]
    assert (found["games"], found["not_counted"]) == (50, 10)
    assert [found["p"], *found["ci95"]] == pytest.approx([test.pvalue, *test.confidence_interval()])


def test_the_interval_of_a_share_holds_the_true_one_95_times_in_100():
    random, held = np.random.default_rng(2), []
    for _ in range(400):
        found = estimates([games(random, 1, 2, count=20), games(random, 3, 6, count=20)], CONDITIONS)
        low, high = found["conditions"]["F"]["share_ci95"]
        held.append(low < 0.5 < high)
    assert 0.92 < np.mean(held) < 0.98


@pytest.mark.parametrize(("gap", "spread"), [(0.5, 0.1), (-3, 1), (2, 30)], ids=["small", "negative", "unsure"])
def test_no_share_is_given_of_a_gap_that_is_not_clear(gap, spread):
    results = results_of({"strong": [games(np.random.default_rng(3), 0.4, gap, spread)]})
    assert results["pairings"][0]["conditions"]["F"]["share"] is None
    assert "too small or too unsure a gap" in (summary := write_up.summary(results)) and "Share" not in summary


def test_the_report_opens_with_each_sets_finding_and_defines_only_what_was_run():
    random = np.random.default_rng(4)
    sets = {"strong": [games(random, -2, 0) for _ in range(4)], "novice": [games(random, 3, 6) for _ in range(4)]}
    results = results_of(sets)
    strong, novice = findings.findings(results)
    assert "worse than no coach with F" in strong and "better than no coach with F" in novice
    assert f"F closes {results['sets']['novice']['conditions']['F']['share']:.0%}" in novice
    assert not list(findings.cautions(results))
    page = write_up.page(results, b"", [None] * 8)
    assert page.index("Strong teams, as the mean") < page.index("<img") < page.index("formation")
    assert "ehears" not in page and "marking" not in page


def test_a_small_short_or_partial_run_says_so():
    results = results_of({"novice": [games(np.random.default_rng(5), 1, 2, count=3)]}, games=3, cycles=600)
    small, short, partial = findings.cautions(results)
    assert "too small" in small and "600 cycles" in short and "0 of the 4 strong pairings and 1 of" in partial


def test_the_worth_of_parts_is_corrected_for_their_number():
    random = np.random.default_rng(6)
    margins = {name: random.normal(mean, 1, 30) for name, mean in {"none": 0, "all": 2, "A": 0, "B": 2}.items()}
    parts = [Condition(name, whole="all", left_out=name) for name in "AB"]
    first, second = findings.left_out(estimates([Margins(margins, None)], [CONDITIONS[0], Condition("all"), *parts]))
    assert first["worth"] == pytest.approx((margins["all"] - margins["A"]).mean())
    assert (first["corrected_p"] / first["p"], second["corrected_p"]) == (2, second["p"])


@pytest.mark.parametrize("is_earlier", [True, False])
def test_a_folder_of_an_earlier_engine_keeps_the_defaults_that_it_was_run_with(tmp_path, is_earlier):
    pairings = [each._asdict() | {"conditions": {"none": {}, "F": {}}} for each in SETS["strong"]]
    stored = {"settings": {"engine": ENGINE_VERSION - is_earlier}, "pairings": pairings}
    (tmp_path / "results.json").write_text(json.dumps(stored))
    usual = Plan(list(map(read_condition, USUAL_CONDITIONS)), PAIRINGS)
    expected = Plan(CONDITIONS, list(SETS["strong"]), with_model=False) if is_earlier else usual
    assert usual.fitted_to(tmp_path, usual_conditions=True, usual_pairings=True) == expected
