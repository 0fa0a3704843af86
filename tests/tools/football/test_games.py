"""Whole games, as a user plays them."""

import json

import pytest
from support import free_port, touchline

from touchline.protocol.football.game import drives_of
from touchline.protocol.logs.reader import read_log
from touchline.server.football.playbook import load_playbook
from touchline.server.football.serving.game_host import FullGame
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.football import games
from touchline.tools.football.coaches import CoachSetup
from touchline.tools.football.quarterbacks import QuarterbackSetup
from touchline.tools.football.teams import Team
from touchline.tools.logs.many_logs import survey
from touchline.tools.logs.printing import print_report
from touchline.tools.matches.match_options import match_settings
from touchline.tools.user_code.supervision import AgentFailure

MINE = """
import random
from touchline.clients.sdk import Action, FootballCoach, KickCall, Quarterback

class Gambler(FootballCoach):
    def call_offence(self, situation):
        return KickCall.PUNT if situation.down == 4 else random.choice(self.briefing.offences)

    def call_defence(self, situation):
        return random.randrange(len(self.briefing.defences))

class Confused(Gambler):
    def call_defence(self, situation):
        return "Dive"

class Passer(Quarterback):
    def act(self, observation):
        return Action.THROW_WR2 if observation.step >= 4 + self.situation.down else random.randrange(4)
"""


def play(coaches, out=None, seed=1):
    teams = [
        Team(name, QuarterbackSetup("random"), CoachSetup(coach)) for name, coach in zip("AB", coaches, strict=True)
    ]
    return games.play_in_process(FullGame(load_playbook("full")), teams, match_settings((), out, fast=True), seed)


def test_a_seed_is_one_game_over_sockets_and_in_a_series_in_process(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    command = "match", "--game=football", "--full", "--json", "pr", "mine:Passer", f"server::port={free_port()}"
    command += (
        "--coach=mine:Gambler",
        "--right-coach=learning",
        "--practice=50",
        "--train=0",
        "--half-minutes=4",
        "--noise=0.1",
    )
    networked = json.loads(touchline(*command, "--fast", "--seed=8", cwd=tmp_path).stdout)
    series = touchline(*command, "--in-process", "--seed=7", "--games=2", "--workers=1", cwd=tmp_path)
    earlier, seated = map(json.loads, series.stdout.splitlines())
    assert seated == networked | {"logs": []}
    assert earlier["digest"] != seated["digest"]
    assert (seated["left"], seated["right"], seated["missed_calls"]) == ("Gambler-pr", "learning-Passer", [0, 0])
    assert seated["drives"][-1]["score"] == seated["score"]
    assert list(read_log(tmp_path / networked["logs"][0]).score) == seated["score"]


def test_the_log_has_the_game_and_its_box_score_adds_up(tmp_path, capsys):
    result = play(("habits", "fixed"), tmp_path)
    logged = read_log(result.logs[0])
    assert (logged.format, logged.faults, drives_of(logged.downs)) == ("football 2", [], result.drives)
    report = survey([tmp_path]).report()
    assert report["logs"][0]["score"] == list(result.score)
    for side, team in enumerate(report["box_score"].values()):
        drives = [drive for drive in result.drives if drive.side == side]
        assert (team["points"], team["drives"]) == (result.score[side], len(drives))
        assert team["passes"] + team["runs"] + team["sacks"] == team["plays"] == sum(drive.plays for drive in drives)
        assert team["passing_yards"] + team["running_yards"] + team["sack_yards"] == sum(each.yards for each in drives)
    assert sum(team["possession_seconds"] for team in report["box_score"].values()) == 30 * 60
    print_report(report, with_players=False)
    assert "First downs" in capsys.readouterr().out
    logged.path.write_bytes(logged.path.read_bytes()[:100_000])
    cut = read_log(logged.path)
    assert (cut.faults, cut.winner, len(cut.downs) > 0) == (["it ends before the game does"], None, True)


def test_a_coach_that_calls_no_such_play_is_told_which_there_are(tmp_path, monkeypatch):
    (tmp_path / "confused.py").write_text(MINE)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(AgentFailure, match=r"(?s)the coach of B after 0 downs.*no play 'Dive'.*Hard Blitz"):
        play(("random", "confused:Confused"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--full --coach nobody", "there is no football coach 'nobody'"),
        ("--full --plays 3", "--plays does not go with --full"),
        ("--full --half-minutes 0", "--half-minutes must be from 1"),
        ("--half-minutes 5", "--half-minutes goes with"),
        ("--coach habits", "--coach does not go with --game football without --full"),
    ],
)
def test_bad_options_are_named(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Failure, match=message):
        app(["match", "--game=football", *options.split()])
