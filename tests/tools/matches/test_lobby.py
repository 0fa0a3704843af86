"""In synch mode, the cycles before the kick-off are slow for as long as someone could still use the time."""

from types import SimpleNamespace

import pytest

from touchline.server.soccer.serving.host import Host
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup
from touchline.tools.matches.lobby import Lobby


@pytest.mark.parametrize(
    "missing", [None, "a launched process", "a player", "a coach", "a coach's eye", "a trainer", "an answer"]
)
def test_the_lobby_hurries_only_when_nobody_is_missing(missing):
    options = ["server::coach_w_referee=true"] if missing == "a trainer" else []
    fixture = arrange([lineup("./start.sh --port 1"), lineup("wings")], options, None, fast=True)
    host = Host(fixture.settings, 1)
    lobby = Lobby(fixture, host)
    lobby.is_full = missing != "a launched process"
    host.players = [None if missing == "a player" else "player"] + ["player"] * 21
    late = None if missing == "a coach" else SimpleNamespace(has_watched=missing != "a coach's eye")
    host.coaches = [late, SimpleNamespace(has_watched=True)]
    host.barrier.left_behind = {"player"} if missing == "an answer" else set()
    lobby.note_cycle()
    assert host.is_idling == bool(missing)
