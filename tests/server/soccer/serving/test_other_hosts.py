"""What a client on another machine may not do. No packet leaves this one."""

import sys
import time

import pytest
from support import TextClient, serving, wait_until

from touchline.protocol import modes
from touchline.server.shared.config import read_options
from touchline.server.soccer.serving.admission import SILENCE_SECONDS
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.wires.native_link import NativeLink

FOR_REFEREES = [
    ("dispstart",),
    ("dispfoul", 0, 0, 0),
    ("dispplayer", 1, 1, 160, 160, 0),
    ("dispdiscard", 1, 1),
    ("dispcard", 1, 1, "red"),
    ("change_mode", "play_on"),
    ("move", ("ball",), 5, 5),
    ("change_player_type", "A", 1, 3),
]


class Visitor(NativeLink):
    def __init__(self, host, address, **request):
        super().__init__(host)
        self.address, self.is_local, self.told = address, False, []
        self.receive(("join", {"protocol": 1, **request}))

    def deliver(self, *messages):
        self.told += messages

    def close(self):
        pass


def new_host(*options):
    host = Host(read_options(["server::game_logging=false", "server::text_logging=false", *options]), 1)
    return host, Visitor(host, "192.0.2.1", role="player", team="A")


@pytest.mark.parametrize("command", FOR_REFEREES, ids=lambda command: command[0])
@pytest.mark.parametrize("is_enabled", [False, True])
def test_a_referees_commands_need_to_be_enabled(command, is_enabled):
    host, _ = new_host(f"server::coach_w_referee={is_enabled}")
    viewer, before = Visitor(host, "192.0.2.2", role="viewer"), host.matches.tobytes()
    viewer.receive(command)
    assert (host.matches.tobytes() != before) == is_enabled == (viewer.told[-1][0] != "error")


def test_a_trainer_is_refused_and_a_viewer_is_not_shown_the_players_commands():
    host, _ = new_host()
    assert Visitor(host, "192.0.2.2", role="trainer").told[0][1] == "connected_offline_coach_without_coach_mode"
    (viewer := Visitor(host, "192.0.2.2", role="viewer")).receive(("commands", "on"))
    host.advance()
    assert [message[0] for message in viewer.told] == ["welcome", "teams", "frame"]


@pytest.mark.parametrize("way", [{"reconnect": True}, {}], ids=["reconnect", "join"])
def test_a_shirt_stays_with_its_host_even_after_bye(way):
    host, player = new_host()
    player.receive(("do", [("bye",)]))
    assert host.mode == modes.BEFORE_KICK_OFF
    assert Visitor(host, "192.0.2.2", role="player", team="A", shirt=1, **way).told[0][0] == "error"
    assert Visitor(host, "192.0.2.1", role="player", team="A", shirt=1, reconnect=True).told[0][0] == "welcome"


@pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has one address")
def test_a_silent_players_shirt_goes_only_to_its_own_host(tmp_path):
    with (
        serving(tmp_path) as server,
        TextClient(server.port, "(init A (version 19))") as player,
        TextClient(server.port, source="127.0.0.2") as stranger,
        TextClient(server.port) as heir,
    ):
        player.next("(sense_body")
        last_heard = time.monotonic()
        player.send("(score)")
        player.next("(score")

        def only_the_heir_gets_it():
            for client in stranger, heir:
                client.send("(reconnect A 1)")
            assert stranger.next("(") == "(error no_such_team_or_player)"
            return heir.next("(").startswith("(reconnect l")

        wait_until(only_the_heir_gets_it)
        assert time.monotonic() - last_heard >= SILENCE_SECONDS
