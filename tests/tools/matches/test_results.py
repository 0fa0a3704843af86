"""A result says what happened: who played, who won, and whether both teams really played."""

import json
import shlex
from pathlib import Path

import pytest
from support import TOUCHLINE, free_port, port_options, touchline

from touchline.clients.sdk import Coach, Substitute
from touchline.tools.cli.shared.scoreboard import summary
from touchline.tools.inprocess import lineup, play
from touchline.tools.matches.lineup import named_apart
from touchline.tools.matches.naming import command_team_name
from touchline.tools.study import tournament, tournament_report

SHORT = "server::half_time=10"
QUICK_START = "server::kick_off_wait=10"
AGENTS = """
import os
from touchline.clients.sdk import Coach, Player, Turn

class Quiet(Coach):
    def act(self, sight):
        return None

class Spinner(Player):
    def act(self, percept):
        return Turn(10)

class Dozer(Player):
    def act(self, percept):
        return Turn(10) if percept.time < 20 else None

class Dropout(Player):
    def act(self, percept):
        if percept.time == 30 and self.briefing.shirt in (3, 5):
            os._exit(0)
        return Turn(10)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    return tmp_path


def outside(*words):
    return shlex.join([*TOUCHLINE, *words]) + " --port={port}"


def match(folder, *arguments):
    run = touchline("match", "--json", "--seed=4", SHORT, *port_options(free_port()), *arguments, cwd=folder)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize(
    "coaching",
    [
        ["--in-process", "--coach=mine:Quiet", "--right-coach=mine:Quiet"],
        ["--fast", "--coach=mine:Quiet"],
        ["--fast", "--right-coach=" + outside("coach", "mine:Quiet") + " --name={name}"],
    ],
    ids=["in process", "sockets", "command"],
)
def test_a_coach_that_says_nothing_changes_nothing(folder, coaching):
    (plain,) = play("wings", "pressing", seed=4, options=[SHORT])
    assert match(folder, "wings", "pressing", *coaching)["digest"] == plain.digest


@pytest.mark.parametrize("delay", [0, 5])
def test_a_coach_gets_the_types_that_it_asks_for_and_the_style_picks_the_rest(delay):
    class Picky(Coach):
        sights = 0

        def act(self, sight):
            self.sights += 1
            if sight.time == 1:
                picks = lineup("wings").type_chooser()(self.briefing.params)
                picks[1], picks[8] = picks[8], picks[1]
                assert (sight.errors, sight.team_types) == ((), dict(enumerate(picks, 1)))
            wanted = lineup("wings").type_chooser()(self.briefing.params)[8]
            return Substitute(2, wanted) if self.sights == delay + 1 else None

    assert play(lineup("wings", coach=Picky), "pressing", seed=4, options=["server::half_time=1"], workers=1)


@pytest.mark.parametrize("kicks", [5, 0], ids=["shoot-out", "toss"])
def test_a_win_after_a_draw_is_a_win(tmp_path, kicks):
    options = ["server::half_time=1", "server::penalty_shoot_outs=true", f"server::pen_nr_kicks={kicks}"]
    options += ["server::pen_random_winner=true", f"server::pen_max_extra_kicks={kicks}"]
    results = play("wings", "counter", games=4, seed=1, options=options)
    wins = sum(result.winner == "left" for result in results)
    assert all(result.score == (0, 0) and result.winner for result in results)
    assert f"Wings won {wins}, drew 0 and lost {4 - wins}." in summary(results)
    assert kicks or any("won the toss" in str(result) for result in results)
    table = tournament.run([lineup("wings"), lineup("counter")], tmp_path, games=2, options=options)["table"]
    assert [row["drawn"] for row in table] == [0, 0]


def test_tied_games_are_too_little_data_for_an_interval(tmp_path):
    options = ["server::half_time=1"]
    assert "difference        0.00  [too little data]" in summary(play("wings", "counter", games=2, options=options))
    results = tournament.run([lineup("wings"), lineup("counter")], tmp_path, games=2, options=options)
    assert results["pairs"][0]["goal_difference_interval"] is None
    assert "+0.00 [too little data]" in tournament_report.summary(results)


def test_names_follow_teams_when_they_change_sides(tmp_path):
    text = touchline("teams", "balanced").stdout
    for name, stated in ("mine", "Balanced"), ("balanced", "Balanced"), ("old", "Own"), ("new", "Own"):
        Path(tmp_path, f"{name}.toml").write_text(text.replace('"Balanced"', f'"{stated}"'))
    for sides, names in [
        ((lineup(tmp_path / "mine.toml"), lineup("balanced")), ["Mine", "Balanced"]),
        ((lineup(tmp_path / "mine.toml"), lineup("wings")), ["Mine", "Wings"]),
        ((lineup(tmp_path / "balanced.toml"), lineup("balanced")), ["Balanced2", "Balanced"]),
        ((lineup(tmp_path / "old.toml"), lineup(tmp_path / "new.toml")), ["old", "new"]),
        ((lineup("wings", techniques="F"), lineup("wings")), ["Wings2", "Wings"]),
    ]:
        assert [side.name for side in named_apart(sides)] == names
        assert [side.name for side in named_apart(sides[::-1])] == names[::-1]
    first, second = (command_team_name(f"bash ./helios/src/start.sh -t {{name}} {flag}") for flag in ("", "-x"))
    assert (first[:7], second[:7], first == second) == ("helios_", "helios_", False)


@pytest.mark.parametrize(
    ("team", "faults"),
    [
        ("Spinner", []),
        ("Dozer", ["Dozer went silent after cycle 19"]),
        ("Dropout", ["Dropout lost players 3, 5 from cycle 30"]),
    ],
)
def test_an_outside_team_that_fails_to_play_is_marked_and_not_counted(folder, team, faults):
    command = "tournament", outside("team", f"mine:{team}"), "wings", "--games=1", "--out=out", "--retries=0"
    run = touchline(*command, "server::half_time=20", QUICK_START, cwd=folder)
    results = json.loads((folder / "out" / "results.json").read_text())
    assert results["matches"][0]["faults"] == faults
    assert [(row["played"], row["not_counted"]) for row in results["table"]] == [(1 - len(faults), len(faults))] * 2
    assert all(fault in run.stdout and "(1 not counted)" in run.stdout for fault in faults)


@pytest.mark.parametrize("rival", [outside("team", "mine:Spinner"), "mine:Spinner"], ids=["outside", "own"])
def test_an_outside_team_with_its_rivals_name_is_told_what_to_add(folder, rival):
    run = touchline("match", outside("team", "mine:Spinner"), rival, "--fast", *port_options(free_port()), cwd=folder)
    assert run.returncode == 1
    assert "it is named Spinner, as the other team is; add -t {name} to its command" in run.stderr
    assert not list(folder.glob("*.rc?"))
