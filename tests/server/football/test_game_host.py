"""A whole game's host, with bare clients. The tests advance its clock themselves."""

import pytest

from touchline.protocol.football import coach_wire, log
from touchline.server.football.playbook import load_playbook
from touchline.server.football.serving.game_host import CALL_CYCLES, FullGame, GameHost
from touchline.server.football.serving.link import FootballLink
from touchline.server.football.serving.play_host import HUDDLE_CYCLES
from touchline.server.shared.config import read_options
from touchline.server.shared.seat import Seat

BOOK = load_playbook("full")


class Client(FootballLink, Seat):
    def __init__(self, host, role, team="A"):
        FootballLink.__init__(self, host)
        Seat.__init__(self, None, {"role": role, "team": team})
        if self.session and role != "viewer":
            self.receive(("done",))

    def heard(self, name):
        return [message[1] for message in self._inbox if message[0] == name]


@pytest.fixture
def host():
    return GameHost(FullGame(BOOK, noise=0.5, half_seconds=60), read_options(["server::game_logging=false"]), 1)


@pytest.fixture
def coaches(host):
    coaches = [Client(host, "football_coach", team) for team in "AB"]
    for team in "AB":
        Client(host, "quarterback", team)
    host.advance()
    return coaches


def play_down(host):
    cycles, downs = 0, len(host.referee.downs)
    while len(host.referee.downs) == downs:
        host.advance()
        cycles += 1
    return cycles


def test_a_coach_sees_the_play_but_not_the_other_call_or_the_seed(host, coaches):
    viewer = Client(host, "viewer")
    coaches[0].receive(("call", 0, "sweep left"))
    coaches[1].receive(("call", 0, 7))
    play_down(host)
    (snap,), frames = viewer.heard("snap"), viewer.heard("frame")
    assert (snap["offence"], snap["defence"], snap["line"]) == (4, 7, 25)
    assert [frame["carrier"] for frame in frames[2:5]] == [0, 1, 1]
    seen = [coach_wire.read_seen_down(*coach.heard("down")) for coach in coaches]
    assert [(each.had_ball, each.call, each.outcome) for each in seen] == [(True, 4, "run"), (False, 7, "run")]
    errors = seen[1].positions - [frame["positions"] for frame in frames]
    assert errors[:, 1:].std() == pytest.approx(0.5, abs=0.1)
    assert coaches[1].heard("down")[0].keys() == {"situation", "had_ball", "call", "outcome", "yards", "positions"}
    assert "seed" not in coaches[1].heard("welcome")[0]


def test_a_call_has_a_time_limit(host, coaches):
    for coach, call in zip(coaches, ("punt", 0), strict=True):
        coach.receive(("call", 0, call))
    assert play_down(host) == HUDDLE_CYCLES
    host.advance()
    coaches[0].receive(("call", 0, 3))  # This is too late for the first down, and is not taken for the second.
    coaches[1].receive(("call", 1, "field_goal"))
    assert play_down(host) == CALL_CYCLES
    assert [down.missed_calls for down in host.referee.downs] == [(), (0,)]


@pytest.mark.parametrize("call", [(0, "punt"), (0, 10), (0, -1), (0, True), (0, "Dive"), (0, [1]), (0, None), (0,)])
def test_a_bad_call_is_refused(coaches, call):
    coaches[1].receive(("call", *call))
    assert coaches[1].heard("error") == ["illegal_command_form"]


@pytest.mark.parametrize(
    ("role", "team", "error"),
    [
        ("football_coach", "A", "already_have_football_coach"),
        ("quarterback", "B", "already_have_quarterback"),
        ("quarterback", "C", "no_more_team"),
        ("quarterback", "", "illegal_command_form"),
        ("coach", "A", "illegal_command_form"),
    ],
)
def test_a_place_that_is_taken_or_missing_is_refused(host, coaches, role, team, error):
    assert Client(host, role, team).heard("error") == [error]


def test_the_game_waits_for_a_coach_to_be_replaced(host, coaches):
    coaches[1].receive(("bye",))
    for _ in range(2 * CALL_CYCLES):
        host.advance()
    assert not host.referee.downs
    substitute = Client(host, "football_coach", "B")
    play_down(host)
    assert substitute.heard("welcome")[0]["side"] == 1
    assert substitute.heard("situation")[0]["number"] == 0


def test_a_viewer_is_sent_a_whole_log(host):
    viewer = Client(host, "viewer")
    for team in "AB":
        Client(host, "football_coach", team), Client(host, "quarterback", team)
    while not host.finished:
        host.advance()
    (_, welcome), *messages = viewer._inbox
    logged = log.read_log(log.encode_start(welcome) + log.encode(messages))
    assert (logged.complete, logged.header["teams"], logged.downs) == (True, ("A", "B"), host.referee.downs)
