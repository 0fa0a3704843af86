"""The commands run in this process, which has the reader loaded."""

import csv
import gzip
import json

import pyarrow.parquet
import pytest
from log_support import ADVICE, Script, football_log, play_match, scripted_match
from support import touchline

from touchline.protocol.logs.reader import read_log
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.logs.command_logs import advice_of, find_commands
from touchline.tools.matches.lineup import lineup


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    scripted_match().save(tmp_path / "match.rcg")

    def run_command(*arguments):
        app(["log", *map(str, arguments)])
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in arguments else output

    return run_command


def test_info(run, tmp_path):
    facts = run("info", "match.rcg", "--json")
    expected = {"format": "text 6", "left": "Reds", "right": "Blues", "score": [0, 1], "frames": 175, "complete": True}
    assert facts | expected == facts
    (tmp_path / "cut.rcg").write_text(scripted_match("\x1b[2Jx").text()[:-900])
    assert "?[2Jx 0 - 1 Blues" in run("info", "cut.rcg")
    assert "incomplete: line 190 is cut off" in run("info", "cut.rcg")


def test_a_file_that_is_no_log_gets_one_line(tmp_path):
    (tmp_path / "notes.rcg").write_text("milk\neggs\n")
    result = touchline("log", "info", "notes.rcg", "absent.rcg", "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.splitlines() == [
        "touchline: notes.rcg is not a log: it starts with 'milk\\neggs\\n'",
        "touchline: cannot read absent.rcg: No such file or directory",
    ]


def test_stats(run):
    reds, blues = run("stats", "match.rcg", "--json")["teams"].values()
    assert [reds[key] for key in ("passes", "pass_success", "shots", "distance", "losses")] == [2, 0.5, 0, 0, 1]
    assert [blues[key] for key in ("interceptions", "shots_on_target", "goals", "fouls", "yellow_cards")] == [1] * 5
    assert (reds["restarts"]["kick_off"], reds["restarts"]["free_kick"]) == (2, 1)
    assert reds["possession"] == pytest.approx(15 / 48, abs=1e-3)
    assert reds["stamina"] == pytest.approx(8000 - 86, abs=2)
    # Each team attacks towards +x.
    assert [(team["players"][0]["x"], team["players"][0]["y"]) for team in (reds, blues)] == [(-44, -15), (-44, 15)]
    assert "50.0%" in run("stats", "match.rcg", "--players")


def test_distance_leaves_out_moves(run, tmp_path):
    script = Script(players=[("l", 1)]).mode("play_on")
    script.lines += [
        f"(show {t} ((b) 0 0 0 0) ((l 1) 0 0x1 {x} 0 0 0 0 0))" for t, x in enumerate([0, 1, 2, 30, 30.5], 2)
    ]
    assert run("stats", script.finish().save(tmp_path / "run.rcg"), "--json")["teams"]["Reds"]["distance"] == 2.5


def test_a_folder_s_teams_add_up_by_name(run, tmp_path):
    (tmp_path / "round 2").mkdir()
    (tmp_path / "round 2" / "return leg").write_bytes(
        gzip.compress(scripted_match("Blues", "[red]$x_$").text().encode())
    )
    (tmp_path / "notes.txt").write_text("not a log")
    (tmp_path / "empty.rcg").write_text("ULG6\n")
    report = run("stats", ".", "--json", "--plot", "plot.svg")
    assert len(report["logs"]) == 3
    assert [report["teams"]["Blues"][key] for key in ("matches", "wins", "losses", "passes")] == [2, 1, 1, 3]
    assert "[red]$x_$: average formation" in (tmp_path / "plot.svg").read_text()
    assert "[red]$x_$" in run("stats", ".")
    assert list(run("stats", ".", "--team", "Reds", "--json")["teams"]) == ["Reds"]
    with pytest.raises(Failure, match="no team is named 'Greens'"):
        run("stats", ".", "--team", "Greens")


def test_export_to_parquet_and_csv(run, tmp_path):
    scripted_match("=1+1").save(tmp_path / "match.rcg")
    written = run("export", "match.rcg", "--out", "tables", "--json")
    tracking, events = (pyarrow.parquet.read_table(table["file"]).to_pylist() for table in written.values())
    assert len(tracking) == written["tracking"]["rows"] == 175 * 22
    assert [tracking[23][key] for key in ("time", "team", "shirt", "x", "arm_x")] == [2, "=1+1", 2, -40, None]
    assert [(row["team"], row["shirt"]) for row in events if row["kind"] == "goal"] == [("Blues", 9)]
    run("export", "match.rcg", "--format", "csv")
    with (tmp_path / "match.events.csv").open() as file:
        assert {row["team"] for row in csv.DictReader(file)} == {"'=1+1", "Blues"}


def test_export_of_a_command_log_and_of_no_frames(run, tmp_path):
    (tmp_path / "a.rcl").write_text("7,0\tRecv A_11: (kick 80 -12.5)\n")
    run("export", "a.rcl", "--format", "csv")
    assert (tmp_path / "a.commands.csv").read_text().splitlines()[1] == '0,7,0,"A","l",11,"kick",80,-12.5,0'
    (tmp_path / "b.rcg").write_text("ULG6\n")
    assert [table["rows"] for table in run("export", "b.rcg", "--json").values()] == [0, 0]


def test_convert(run, tmp_path):
    assert run("convert", "match.rcg", "a.rcg.gz") == "a.rcg.gz: 175 frames as JSON\n"
    assert len(json.loads(gzip.decompress((tmp_path / "a.rcg.gz").read_bytes()))) > 175
    run("convert", "a.rcg.gz", "-o", "b.rcg", "--to", "text5")
    original, last = read_log("match.rcg"), read_log("b.rcg")
    assert (last.format, last.score, last.advice) == ("text 5", original.score, original.advice)
    assert last.frames.ball.tolist() == original.frames.ball.tolist()


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["convert", "match.rcg", "old.rcg"], "old.rcg"),
        (["export", "match.rcg"], "match.events.parquet"),
        (["stats", "match.rcg", "--plot", "old.png"], "old.png"),
    ],
)
def test_nothing_is_overwritten_unless_forced(run, tmp_path, arguments, name):
    (tmp_path / name).write_text("precious")
    with pytest.raises(Failure, match=f"{name} already exists"):
        run(*arguments)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted([name, "match.rcg"])
    assert (tmp_path / name).read_text() == "precious"
    run(*arguments, "--force")
    assert (tmp_path / name).stat().st_size > 1000


def test_football(run, tmp_path):
    football_log(tmp_path / "plays.tfl")
    assert [run("info", "plays.tfl", "--json")[key] for key in ("format", "plays", "frames")] == ["football 1", 3, 30]
    report = run("stats", "plays.tfl", "--json", "--plot", "plays.png")["football"]
    assert (report["yards"], report["outcomes"]["touchdown"], report["recognition"]) == (19, 1, 0.6667)
    assert report["defences"]["Blitz"]["plays"] == 2
    assert "Blitz" in run("stats", "plays.tfl")
    assert [table["rows"] for table in run("export", "plays.tfl", "--json").values()] == [30 * 16, 3]
    (tmp_path / "cut").write_bytes(gzip.compress((tmp_path / "plays.tfl").read_bytes()[:-200]))
    assert [run("info", "cut", "--json")[key] for key in ("plays", "complete")] == [2, False]


def test_the_game_log_keeps_advice_as_it_was_said(tmp_path):
    said = '(define (definer "Q" (quad (pt 0 0) (pt 9 0) (pt 9 9) (pt 0 8))))'
    (tmp_path / "advice").write_text(said)
    path, _ = play_match(tmp_path / "logs", "server::half_time=2", left=lineup("balanced", advice=tmp_path / "advice"))
    assert read_log(path).advice == [(0, 0, 0, said)]


def test_rcssserver_s_advice_comes_from_the_command_log_as_the_channel_let_it_through(tmp_path):
    log = read_log(Script().mode("play_on").wait(99).mode("kick_in_l").wait(9).finish().save(tmp_path / "a.rcg"))
    said = [
        ("0,5", "Reds", ADVICE),
        ("10,0", "Blues", "(rule (on all))"),
        ("20,0", "Blues", "(rule (off all))"),  # the window's second of its kind
        ("30,0", "Reds", "(not clang)"),
        ("90,0", "Reds", "(delete all)"),
    ]
    (tmp_path / "a.rcl").write_text("".join(f"{when}\tRecv {team}_Coach: (say {text})\n" for when, team, text in said))
    assert advice_of(log, find_commands(log)) == [
        (0, 0, 0, ADVICE),
        (60, 60, 1, "(rule (on all))"),
        (101, 101, 0, "(delete all)"),
    ]


def test_a_faulty_match_is_marked_and_left_out(run, tmp_path):
    alone = run("stats", "match.rcg", "--json")["teams"]
    stopped = Script().mode("play_on").kick(("l", 11), ("l", 8)).kick(("l", 8), ("l", 5))
    stopped.note("(result 200001010005 Reds_0-vs-Blues_0)").save(tmp_path / "stopped.rcg")
    assert run("info", "stopped.rcg", "--json")["complete"] is False
    report = run("stats", ".", "--json")
    assert [(log["counted"], log["faults"]) for log in report["logs"]] == [
        (True, []),
        (False, ["it ends before the match does"]),
    ]
    assert report["teams"] == {name: team | {"faulty": 1} for name, team in alone.items()}
    assert "Reds 0 - 0 Blues  (faulty, left out: it ends before the match does)" in run("stats", ".")
    assert "Possession" not in run("stats", "stopped.rcg", "--players")
    reds = run("stats", ".", "--include-faulty", "--json")["teams"]["Reds"]
    assert [reds[key] for key in ("matches", "wins", "draws", "losses", "passes_completed")] == [2, 0, 0, 1, 2]


def test_a_football_series_that_was_stopped_is_left_out(run, tmp_path):
    football_log(tmp_path / "a.tfl")
    football_log(tmp_path / "b.tfl", seed=2, plays=20)
    assert run("stats", "a.tfl", "b.tfl", "--json")["football"]["plays"] == 3
    assert "(faulty, left out: it ends after 3 of 20 plays)" in run("stats", "b.tfl")


def test_wins_on_penalties_and_by_the_toss_follow_the_team_from_side_to_side(run, tmp_path):
    for name, teams, penalties, result in [
        ("a.rcg", ("Reds", "Blues"), (4, 1, 3, 2), "Reds_0_4-vs-Blues_0_3"),
        ("b.rcg", ("Blues", "Reds"), (6, 4, 6, 4), "Blues_0_6-vs-Reds_0_6w"),
    ]:
        script = Script(*teams).mode("penalty_taken_l").show().score(0, 0, *penalties).mode("time_over").show()
        script.note(f"(result 200001010000 {result})").save(tmp_path / name)
    teams = run("stats", "a.rcg", "b.rcg", "--json")["teams"]
    assert [(team["wins"], team["draws"], team["losses"]) for team in teams.values()] == [(2, 0, 0), (0, 0, 2)]
    assert run("info", "b.rcg", "--json")["winner"] == "right"
    assert "Blues 0 - 0 Reds, 6 - 6 on penalties; Reds won" in run("info", "b.rcg")


def test_copies_and_names_that_followed_sides_are_reported(tmp_path, capsys):
    for seed in 1, 2:
        script = Script("Reds", "Reds2").note(f"(touchline 0.1.0 (engine 1) (seed {seed}))")
        path = script.finish().save(tmp_path / f"{seed}.rcg")
    app(["log", "stats", str(tmp_path), str(path)])
    output = capsys.readouterr()
    assert "Left out 1 copy of these logs" in output.out
    assert "2.rcg is named more than once" in output.err
    assert "Reds2 was the name of whichever Reds played on the right" in output.err


@pytest.mark.parametrize(
    "command",
    [
        "log convert match.rcg match.rcg",
        "log stats . --plot match.png",
        "replay match.rcg --export match.rcg",
        "replay match.rcg --export match.rcl",
        "learn match.rcg --imitate Reds -o match.rcg",
        "learn . --imitate Reds -o match.rcg",
        "rehearse mine.toml match.rcg --against Reds -o mine.toml",
        "rehearse wings match.rcg include=mine.conf --against Reds -o mine.conf",
        "tune wings --against mine.toml -o mine.toml",
    ],
)
def test_not_even_force_replaces_an_input(run, tmp_path, command):
    scripted_match().save(tmp_path / "match.png")
    for name in "match.rcl", "mine.toml", "mine.conf":
        (tmp_path / name).write_text("precious")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(Failure, match=r"is (the log itself|an input of this command)"):
        app([*command.split(), "--force"])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
