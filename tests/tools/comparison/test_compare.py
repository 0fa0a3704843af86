"""`touchline compare`. Most tests replace play by scripted scores, so that a hundred matches take no time."""

import json
import shlex

import numpy as np
import pytest
from support import touchline

from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.comparison import experiment, wording
from touchline.tools.comparison.schedule import Plan
from touchline.tools.matches.fixture import JoinError, MatchError, Result, winner_by_goals
from touchline.tools.matches.lineup import LineupError, lineup
from touchline.tools.study import headless
from touchline.tools.study.match_jobs import MatchPolicy
from touchline.tools.study.runner import Study, StudyError

STRENGTH = {"balanced": 4, "wings": 2, "counter": 2, "possession": 2, "pressing": 1}


@pytest.fixture
def played(monkeypatch):
    """The sides and the seed of each match that is played. Its goals are drawn from the seed and the sides' styles."""
    matches = []

    def play(fixture, seed, logs=None, commands=True):
        matches.append((*(side.source for side in fixture.sides), seed))
        random = np.random.default_rng([seed, *"".join(matches[-1][:2]).encode()])
        score = tuple(int(random.poisson(STRENGTH[side.source])) for side in fixture.sides)
        return Result(seed, "Left", "Right", score, None, 1, "", 1, (), winner_by_goals(score, None))

    monkeypatch.setattr(headless, "play", play)
    monkeypatch.setattr(experiment.driver, "warm_up", str)
    return matches


def compare(folder, first, second, *opponents, retries=2, **terms):
    plan = Plan(lineup(first), lineup(second), [lineup(each) for each in opponents], **terms)
    return experiment.run(plan, folder, policy=MatchPolicy("none", retries), with_report=False, workers=1)


def spoil(monkeypatch, error, is_spoiled):
    """Make the attempts fail of which `is_spoiled(result, sources, attempt)` holds."""
    play, attempts = headless.play, []

    def spoiled(fixture, seed, logs, commands):
        attempts.append(match := ([side.source for side in fixture.sides], seed))
        if is_spoiled(result := play(fixture, seed), match[0], attempts.count(match)):
            raise error
        return result

    monkeypatch.setattr(headless, "play", spoiled)


def test_both_versions_meet_every_opponent_on_the_same_seeds_and_both_sides(tmp_path, played):
    results = compare(tmp_path, "old=pressing", "new=balanced", "wings", "counter")
    assert (results["verdict"], results["games"], results["warnings"]) == ("second", len(played) // 2, [])
    seeds = {(rival, seed) for _, rival, seed in played if rival in ("wings", "counter")}
    pairs = [((own, rival), seed) for rival, seed in seeds for own in ("pressing", "balanced")]
    assert sorted(played) == sorted((*pair[::step], seed) for pair, seed in pairs for step in (1, -1))
    assert [row["games"] for row in results["opponents"]] == [results["games"] / 2] * 2

    def mean_margin(name):
        own = [match for match in results["matches"] if name in (match["left"], match["right"])]
        return np.mean([np.subtract(*match["score"]) * (1 if match["left"] == name else -1) for match in own])

    assert results["difference"] == pytest.approx(mean_margin("old") - mean_margin("new"))
    assert results["ci95"][0] < -3 < results["ci95"][1] < 0
    assert (
        wording.summary(results).splitlines()[-1].startswith(f"new is better than old by {-results['difference']:.2f}")
    )


def test_with_no_opponent_the_two_play_each_other(tmp_path, played):
    results = compare(tmp_path, "balanced", "wings")
    first, second = results["first"], results["second"]
    assert (results["verdict"], results["games"], first["won"]) == ("first", len(played), second["lost"])
    assert results["difference"] == pytest.approx(first["goals_for"] - second["goals_for"])


def test_a_side_is_equal_to_itself(tmp_path, played):
    results = compare(tmp_path, "wings", "wings", "counter", margin=1)
    assert (results["verdict"], results["difference"]) == ("equal", 0)
    assert results["finding"].startswith("wings and wings again are equal to within 1 ")


def test_the_answer_is_the_same_after_resuming_and_with_larger_batches(tmp_path, played, monkeypatch):
    sides = "balanced", "wings", "counter"
    short = compare(tmp_path / "a", *sides, max_games=11)
    assert (short["verdict"], short["games"], short["ci95"]) == ("undecided", 10, None)
    assert "--max-games 11" in short["warnings"][0]
    results = compare(tmp_path / "a", *sides)
    assert compare(tmp_path / "a", *sides) == results
    assert len(played) == len(set(played)) == 2 * results["games"]
    monkeypatch.setattr(Study, "capacity", 37)
    assert compare(tmp_path / "b", *sides) == results


def test_a_version_that_fails_whenever_it_is_beaten_is_not_trusted(tmp_path, played, monkeypatch):
    def is_beaten(result, sources, attempt):
        return "wings" in sources and result.winner == ("left", "right")[sources[0] == "wings"]

    spoil(monkeypatch, MatchError("wings left"), is_beaten)
    results = compare(tmp_path, "wings", "counter", "possession", retries=1)
    assert results["first"]["lost"] == 0 == results["second"]["failures"]
    assert results["not_counted"] == sum(not match["counted"] for match in results["matches"]) / 2 > 0
    assert (results["doubt"]["verdict_without_failures"], results["verdict"]) == ("first", "undecided")
    assert results["doubt"]["ci95"][0] < 0 < results["ci95"][0]
    assert f"{results['first']['failures']} matches of wings and 0 of counter failed" in results["warnings"][0]


def test_a_failure_after_the_kick_off_must_be_outweighed_and_one_before_it_need_not(tmp_path, played, monkeypatch):
    sound = compare(tmp_path / "sound", "balanced", "pressing")
    seed = sound["matches"][0]["seed"]
    for error, is_suspect in (JoinError("late"), False), (MatchError("gone"), True):
        with monkeypatch.context() as patch:
            spoil(patch, error, lambda result, sources, attempt: (attempt, result.seed) == (1, seed))
            results = compare(tmp_path / str(error), "balanced", "pressing")
        assert (results["verdict"], results["not_counted"]) == ("first", 0)
        assert (results["games"] > sound["games"], bool(results["warnings"])) == (is_suspect, is_suspect)
        assert f"(played again): {error}" in wording.summary(results)


def test_a_version_that_cannot_play_ends_the_run_with_its_cause(tmp_path, played, monkeypatch):
    spoil(monkeypatch, JoinError("no such file"), lambda result, sources, attempt: "wings" in sources)
    with pytest.raises(StudyError, match="no such file"):
        compare(tmp_path, "balanced", "wings", "counter")
    assert len(played) < 20


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        (["a=wings", "a=counter"], "two different sides are called a"),
        (["wings", "counter", "pressing", "pressing"], "pressing is among the opponents twice"),
        (["wings", "counter", "pressing", "balanced"], "--max-games must be at least 4"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(tmp_path, sides, cause):
    with pytest.raises(LineupError, match=cause):
        compare(tmp_path, *sides, max_games=3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("wings", "two versions, not 1"),
        ("wings counter --margin=nan", "--margin must be"),
        ("wings counter --keep-logs=all", "--keep-logs needs --out"),
        ("wings counter --against server::half_time=1", "at least one opponent"),
    ],
)
def test_wrong_arguments_are_explained(words, cause):
    with pytest.raises(Failure, match=cause):
        app(["compare", *words.split()])


def test_real_matches_give_a_report_whose_commands_repeat_the_losses(tmp_path):
    (tmp_path / "<i>.clang").write_text("(define (definerule r direc ((true) (dont our {0} (shoot)))))\n(rule (on r))")
    words = "compare wings wings --advice=<i>.clang --max-games=12 --out=out --json --workers=1 --against rival=counter"
    run = touchline(*words.split(), "server::half_time=1", "server::start_goal_l=2", cwd=tmp_path)
    assert run.returncode == 0, run.stderr
    results, page = json.loads(run.stdout), (tmp_path / "out" / "report.html").read_text()
    assert "2 matches each: wings with <i>.clang minus wings is +0.00 [" in run.stderr
    assert ("wings with &lt;i&gt;.clang" in page, "<i>" in page, "The halves lasted 1 s" in page) == (True, False, True)
    assert results["first"]["statistics"]["distance"] > 0
    loss = results["first"]["worst_losses"][0]
    _, *again = shlex.split(loss["replay"].replace("--fast --watch", "--in-process --json"))
    repeated = json.loads(touchline(*again, cwd=tmp_path).stdout)
    assert (repeated["score"][::-1], loss["side"]) == (loss["score"], "right")
    assert repeated["digest"] in [match["digest"] for match in results["matches"] if match["seed"] == loss["seed"]]
