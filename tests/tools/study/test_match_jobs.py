"""Logs, retries and broken sides. Most matches here are scripted, so that each test decides how they end."""

import gzip
import os
import shlex

import pytest
from support import TOUCHLINE

from touchline.protocol.logs.reader import read_log
from touchline.tools.matches.fixture import JoinError, MatchError, Result, arrange
from touchline.tools.matches.lineup import LineupError, lineup
from touchline.tools.study import headless, tournament
from touchline.tools.study.match_jobs import Match, MatchPolicy, MatchRunner
from touchline.tools.study.runner import StudyError, open_study

WIN, LOSS, CRASH, SILENT = (1, 0), (0, 1), MatchError("ours left"), "ours went silent"


def scripted(name, *attempts, **fields):
    """A match of ours against theirs, whose attempts end in these scores, faults or errors."""
    endings = iter(attempts)

    def play(logs):
        ending = next(endings)
        paths = [logs / "a.rcg", logs / "a.rcl"] if logs else []
        for path in paths:
            path.write_text(str(ending))
        if isinstance(ending, Exception):
            raise ExceptionGroup("from a nursery", [ending])
        score, faults = ((0, 0), (ending,)) if isinstance(ending, str) else (ending, ())
        winner = {WIN: "left", LOSS: "right"}.get(score)
        return Result(7, "Ours", "Theirs", score, None, 1, "", 1, tuple(map(str, paths)), winner, faults)

    return Match(name, ("ours", "theirs"), 7, play, own_sides=["ours"], **fields)


def run(folder, matches, **policy):
    with open_study(folder, "test", {}, workers=1) as study:
        return MatchRunner(study, MatchPolicy(**policy)).run(matches)


def test_a_failed_match_is_played_again_and_every_cause_is_kept(tmp_path, capsys):
    match = scripted("a", JoinError("ours is late"), SILENT, WIN, has_outside_team=True)
    record = run(tmp_path, [match])["a"]
    assert (record["score"], record["faults"]) == ([1, 0], [])
    causes = [(each["cause"], each["had_begun"]) for each in record["failures"]]
    assert causes == [("ours is late", False), (SILENT, True)]
    logs = [each["logs"][0] for each in (*record["failures"], record)]
    assert [gzip.decompress((tmp_path / log).read_bytes()) for log in logs[1:]] == [SILENT.encode(), b"(1, 0)"]
    assert "a, attempt 1, failed: ours is late" in capsys.readouterr().err


def test_a_match_is_given_up_after_its_retries_and_the_run_goes_on(tmp_path):
    records = run(tmp_path, [scripted("a", CRASH, CRASH), scripted("b", WIN)], retries=1)
    assert (records["a"]["score"], records["a"]["faults"], records["b"]["score"]) == (None, ["ours left"], [1, 0])
    assert run(tmp_path, [scripted("a"), scripted("b")]) == records


@pytest.mark.parametrize(("sound", "failing"), [(0, 1), (0, 3), (1, 10)])
def test_a_broken_side_stops_the_run_and_can_be_mended(tmp_path, sound, failing):
    endings = [WIN] * sound + [CRASH] * failing + [WIN] * (failing > 1)
    with pytest.raises(StudyError, match="failed: ours left"):
        run(tmp_path, [scripted(str(number), ending) for number, ending in enumerate(endings)], retries=0)
    records = run(tmp_path, [scripted(str(number), LOSS) for number in range(len(endings))])
    assert [tuple(record["score"]) for record in records.values()] == [WIN] * sound + [LOSS] * (len(endings) - sound)


def test_a_match_with_no_result_does_not_hold_a_folder_to_the_files_that_failed(tmp_path):
    (program := tmp_path / "player").write_text("broken")
    run(tmp_path / "out", [scripted("a", CRASH, files=[program]), scripted("b", WIN)], retries=0)
    program.write_text("mended")
    assert run(tmp_path / "out", [scripted("a", WIN, files=[program])])["a"]["score"] == [1, 0]


def die(logs):
    os._exit(1)


def win(logs):
    return scripted("", WIN).play(logs)


def test_a_match_that_kills_its_worker_is_the_only_one_lost(tmp_path):
    matches = [Match(str(number), ("ours", "theirs"), 7, die if number == 2 else win) for number in range(9)]
    with open_study(tmp_path, "test", {}, workers=2) as study:
        records = MatchRunner(study).run(matches)
    assert [name for name, record in records.items() if record["score"] != [1, 0]] == ["2"]
    assert "its process died" in records["2"]["faults"][0]


@pytest.mark.parametrize(("keep", "kept"), [("outside", "c"), ("all", "abc"), ("losses", "b"), ("none", "")])
def test_the_policy_chooses_the_logs(tmp_path, keep, kept):
    matches = [scripted("a", WIN), scripted("b", LOSS), scripted("c", WIN, has_outside_team=True)]
    records = run(tmp_path, matches, keep_logs=keep)
    assert "".join(name for name, record in records.items() if record["logs"]) == kept
    assert {tmp_path / log for record in records.values() for log in record["logs"]} == set(tmp_path.glob("logs/*"))


@pytest.mark.parametrize(
    ("typed", "label", "source"),
    [
        ("A=wings", "A", "wings"),
        ("new=bash ./start.sh -p {port}", "new", "bash ./start.sh -p {port}"),
        ("NEW=./start.sh -p {port}", "NEW", "./start.sh -p {port}"),
        *((text, text, text) for text in ("DEBUG=1 ./start.sh", "FLAGS='-a -b' ./start.sh", "./start.sh --port=1")),
    ],
)
def test_a_name_is_told_from_a_variable(typed, label, source):
    assert (lineup(typed).label, lineup(typed).source) == (label, source)


@pytest.mark.parametrize(("typed", "cause"), [("v1.2=wings", "cannot be 'v1.2'"), ("new=", "names no side")])
def test_a_bad_name_is_refused(typed, cause):
    with pytest.raises(LineupError, match=cause):
        lineup(typed)


def test_only_teams_that_take_a_port_may_play_at_once():
    def is_fixed(side, *options):
        return headless.needs_fixed_ports(arrange([lineup("wings"), lineup(side)], options, None, fast=True))

    assert [is_fixed("counter"), is_fixed("a -p {port}")] == [False, False]
    assert [is_fixed("a -p 6000"), is_fixed("a -p {port}", "server::port=7000")] == [True, True]


def test_a_named_outside_team_leaves_logs_under_its_name(tmp_path):
    outsider = shlex.join([*TOUCHLINE, "team", "wings"]) + " --port {port} --name {name}"
    terms = {"games": 2, "workers": 2, "options": ["server::half_time=2", "server::kick_off_wait=10"]}
    results = tournament.run([lineup("old=balanced"), lineup(f"new={outsider}")], tmp_path, **terms)
    assert {row["team"]: row["played"] for row in results["table"]} == {"old": 2, "new": 2}
    for match in results["matches"]:
        assert [log[-7:] for log in match["logs"]] == [".rcg.gz", ".rcl.gz"]
        assert list(read_log(tmp_path / match["logs"][0]).teams) == [match["left"], match["right"]]
    with pytest.raises(StudyError, match="the side old was 'balanced' and is now 'counter'"):
        tournament.run([lineup("old=counter"), lineup(f"new={outsider}")], tmp_path, **terms)
