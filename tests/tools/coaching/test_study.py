"""`touchline study coaching`, in miniature."""

import csv
import json
import shlex
from unittest.mock import Mock

import numpy as np
import pytest
from scipy.stats import ttest_1samp
from support import TOUCHLINE, free_port, port_options

from touchline import grammar
from touchline.protocol.logs.reader import read_soccer_log
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.coaching.candidates import Candidate
from touchline.tools.coaching.search import Search
from touchline.tools.coaching.study.retrying import LEFT_OUT
from touchline.tools.coaching.trials import Matchup
from touchline.tools.matches.fixture import MatchError
from touchline.tools.matches.lineup import lineup

SMALL = ["server::half_time=25", "--budget=10", "--workers=1", "--pairing", "wings", "counter", "balanced"]


def study(folder, *arguments, logs=1):
    app(["study", "coaching", f"--out={folder}", f"--logs={logs}", *SMALL, *arguments])
    return json.loads((folder / "results.json").read_text())["pairings"]


@pytest.fixture
def digests(monkeypatch):
    """The digests of the matches that are played, in order."""
    found, play = [], Matchup.play
    monkeypatch.setattr(Matchup, "play", lambda *given, **more: found.append((r := play(*given, **more)).digest) or r)
    return found


def test_conditions_share_seeds_that_nothing_else_uses(tmp_path, monkeypatch):
    seeds, play = [], Matchup.play
    monkeypatch.setattr(
        Matchup, "play", lambda matchup, seed, *rest, **more: seeds.append(seed) or play(matchup, seed, *rest, **more)
    )
    (pairing,) = study(tmp_path, "--games=3", "--conditions=random,fsrm,adaptive")
    assert (pairing["team"], pairing["opponent"]) == ("wings", "counter")
    assert list(pairing["conditions"]) == ["none", "random", "FSRM", "adaptive"]
    assert seeds[-15:] == 5 * seeds[-3:] and not set(seeds[:-15]) & set(seeds[-3:])

    with (tmp_path / "results.csv").open() as file:
        differences = np.reshape(
            [int(row["goals_for"]) - int(row["goals_against"]) for row in csv.DictReader(file)], (5, 3)
        )
    for figures, values in zip(pairing["conditions"].values(), differences[:4], strict=True):
        gains = values - differences[0]
        assert (figures["games"], figures["mean"], figures["gain"]) == (3, values.mean(), gains.mean())
        if gains.std():
            test = ttest_1samp(gains, 0)
            assert [figures["p"], *figures["ci95"]] == pytest.approx([test.pvalue, *test.confidence_interval()])
    assert (tmp_path / "report.html").read_text().count("<img") == 2
    assert not grammar.check((tmp_path / "advice" / "1-FSRM.clang").read_text())

    seeds.clear()
    study(tmp_path, "--games=4", "--conditions=FSRM")
    assert len(seeds) == 3  # The team plays one more game with and without advice, and so does the model.


def test_a_users_coach_meets_the_same_player_types(tmp_path, monkeypatch, digests):
    (tmp_path / "quiet_coach.py").write_text(
        "from touchline.clients.sdk import Coach\nclass Quiet(Coach):\n    def act(self, sight): pass\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    (pairing,) = study(tmp_path / "out", "--games=1", "--conditions=quiet_coach:Quiet")
    assert digests[0] == digests[1]
    assert pairing["conditions"]["quiet_coach:Quiet"]["ci95"] is None


def test_leaving_out_the_only_rule_that_matters_plays_as_no_advice_does(tmp_path, digests):
    advice = "(define (definerule Flee direc ((true) (do our {0} (pos (pt -50 30))))) (definerule Idle direc ((false)"
    (file := tmp_path / "mine.clang").write_text(f"{advice} (do our {{9}} (hold))))) (rule (on all))")
    (pairing,) = study(tmp_path / "out", "--games=1", f"--ablate={file}")
    none, whole, without_flee, without_idle, _ = digests
    assert none == without_flee != whole == without_idle
    assert (
        pairing["conditions"][f"{file} without Flee"]["left_out"]["worth"] == pairing["conditions"][str(file)]["gain"]
    )

    file.write_text(file.read_text().replace("-50", "-40"))
    with pytest.raises(Failure, match=r"mine\.clang has changed"):
        study(tmp_path / "out", "--games=1", f"--ablate={file}")


def test_named_sides_keep_their_logs_and_a_failed_game_is_played_again(tmp_path, monkeypatch):
    play, mishaps = Matchup.play, [MatchError("the <lights> went out")]

    def play_unless_unlucky(matchup, *arguments, **more):
        if matchup.team.advice and mishaps:
            raise mishaps.pop()
        return play(matchup, *arguments, **more)

    monkeypatch.setattr(Matchup, "play", play_unless_unlucky)
    (file := tmp_path / "mine.clang").write_text("(advice (900 (true) (do our {9} (hold))))")
    sides, out = ["--pairing", "Ours=wings", "counter", "balanced"], tmp_path / "out"
    sizes = ["server::half_time=5", "--games=1", "--workers=1", "--keep-logs=all"]
    app(["study", "coaching", f"--out={out}", f"--conditions={file}", *sizes, *sides])
    (pairing,) = json.loads((out / "results.json").read_text())["pairings"]
    assert (pairing["team"], [each["fate"] for each in pairing["failures"]]) == ("Ours", ["played again"])
    assert "the &lt;lights&gt; went out" in (out / "report.html").read_text()
    with (out / "results.csv").open() as table:
        logs = [read_soccer_log(out / row["log"]) for row in csv.DictReader(table)]
    assert [(log.teams[0], len(log.advice)) for log in logs] == [("Ours", 0), ("Ours", 1), ("Balanced", 0)]


def test_the_coach_prepares_without_matches_that_keep_failing(tmp_path, monkeypatch):
    play, seeds = Matchup.play, []

    def play_unless_unlucky(matchup, seed, *arguments, **more):
        """The first log and the last trial always fail, and one other trial fails once."""
        seeds.append(seed)
        number = list(dict.fromkeys(seeds)).index(seed)
        if number in (0, 9) or (number == 5 and seeds.count(seed) == 1):
            raise MatchError("the lights went out")
        return play(matchup, seed, *arguments, **more)

    monkeypatch.setattr(Matchup, "play", play_unless_unlucky)
    # The lesson and the rehearsal each try the first log twice, and the finalist and no advice each the last trial.
    monkeypatch.setattr(Search, "finalist", lambda _, places: Candidate(places=places[-1]))
    (pairing,) = study(tmp_path, "--games=1", "--conditions=adaptive", "--retries=1", logs=2)
    assert [each["fate"] for each in pairing["failures"]] == [LEFT_OUT] * 4 + ["played again"] + [LEFT_OUT] * 4
    assert np.isfinite(pairing["conditions"]["adaptive"]["rehearsal"]["gain"])
    assert "prepared without 2 matches" in (tmp_path / "report.html").read_text()


def test_a_side_that_never_plays_stops_the_lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(Matchup, "play", Mock(side_effect=MatchError("the lights went out")))
    with pytest.raises(Failure, match=r"3 matches in a row .* the lights went out"):
        study(tmp_path, "--conditions=P", logs=5)


def test_an_outside_team_is_coached_over_sockets(tmp_path):
    team = lineup(shlex.join([*TOUCHLINE, "team", "wings", "--no-coach"]) + " --port {port}", techniques="S")
    matchup = Matchup(team, lineup("counter"), ["server::half_time=5", *port_options(free_port())])
    result = matchup.play(1, "(define (definerule Stay direc ((true) (do our {9} (hold)))))", tmp_path)
    said = " ".join(advice.text for advice in read_soccer_log(result.logs[0]).advice)
    assert matchup.needs_fixed_ports and "Stay" in said and "Set0" in said


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--leave-out=Home", "needs --ablate"),
        ("--conditions=FX", "a condition is one of"),
        ("--games=0", "--games"),
        ("--coach=live=mine:Boss", "bundled condition"),
        ("--coach=nowhere:Boss", "nowhere"),
    ],
)
def test_bad_settings_are_explained_before_anything_is_written(tmp_path, argument, cause):
    with pytest.raises(Failure, match=cause):
        study(tmp_path / "out", argument)
    assert not (tmp_path / "out").exists()
