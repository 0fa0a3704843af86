"""What a coach learns from: the positions, passes and restarts of a team, taken from logs or from its own sights.

A place is a complex number, x + iy, and NaN for a player who is not playing. A team's places are indexed by shirt - 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from touchline.clients.sdk import Sight
from touchline.protocol import modes
from touchline.protocol.events import Event, SightWatcher, detect, kinds
from touchline.protocol.logs.soccer import SoccerLog
from touchline.protocol.pitch import LEFT, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Array, by_key

REACTION_CYCLES = 10  # The defenders' answer to a restart is read this many cycles after it is taken.


class Scene(NamedTuple):
    """A moment in the coordinates of the team that has the ball."""

    ball: complex
    ours: Array
    theirs: Array


class Pass(NamedTuple):
    """A completed pass, with the scene just before it."""

    scene: Scene
    end: complex


class Restart(NamedTuple):
    """A restart, with the scenes that show how the defenders answered it."""

    kind: int  # This is the play mode, without its side.
    before: Scene
    after: Scene  # This scene is REACTION_CYCLES later.


@dataclass(frozen=True)
class TeamData:
    """One team's open play in some matches, turned so that it attacks to the right."""

    name: str
    matches: int
    ball: Array  # This holds the ball's place in each cycle.
    places: Array  # This holds the team's eleven places in each cycle.
    rivals: Array  # This holds the places of whoever it played against.
    passes: list[Pass]  # The team completed these passes.
    restarts: list[Restart]  # The team defended these restarts. They are in the takers' coordinates.


class TooLittleData(ValueError):
    """There is too little play to learn from."""


class MatchData(NamedTuple):
    """Both teams in one match, in the left team's coordinates."""

    modes: Array
    ball: Array
    players: Array
    events: Sequence[Event]

    def team_data(self, side: int, name: str) -> TeamData:
        """Return the data of one of the two teams."""
        in_play = self.modes == modes.PLAY_ON
        passes = [
            Pass(self._scene(event.frame, side), _forwards(side) * complex(event.end_x, event.end_y))
            for event in self.events
            if (event.kind, event.outcome, event.side, event.mode) == (kinds.PASS, kinds.COMPLETE, side, "play_on")
        ]
        waiting = modes.IS_RESTART[self.modes] & (modes.SIDE[self.modes] == 1 - side)
        restarts = [
            Restart(int(modes.KIND[self.modes[at]]), self._scene(at, 1 - side), self._scene(end, 1 - side))
            for at in map(self._kick, np.flatnonzero(waiting[:-1] & in_play[1:]).tolist())
            if (end := at + REACTION_CYCLES) < len(in_play) and (in_play | waiting)[at : end + 1].all()
        ]
        ours, theirs = _teams(self.players[in_play], side)
        return TeamData(name, 1, _forwards(side) * self.ball[in_play], ours, theirs, passes, restarts)

    def _kick(self, last: int) -> int:
        """Return the frame in which a restart was taken.

        After a goal kick, the mode lasts until the ball leaves the area.
        """
        while last and modes.KIND[self.modes[last - 1]] == modes.GOAL_KICK and self.ball[last - 1] != self.ball[last]:
            last -= 1
        return last

    def _scene(self, frame: int, side: int) -> Scene:
        return Scene(_forwards(side) * complex(self.ball[frame]), *_teams(self.players[frame], side))


def match_data_of(log: SoccerLog) -> MatchData:
    """Return the positions and events of a logged match."""
    frames = by_key(log.frames)
    ball, players = frames["ball"], frames["players"]
    places = np.where(players["playing"] != 0, players["x"] + 1j * players["y"], np.nan)
    return MatchData(frames["mode"].copy(), ball["x"] + 1j * ball["y"], places, detect(log.frames, log.server))


def joined(parts: Sequence[TeamData]) -> TeamData:
    """Return one team's data from several matches as one."""
    return TeamData(
        parts[0].name,
        sum(part.matches for part in parts),
        np.concatenate([part.ball for part in parts]),
        np.concatenate([part.places for part in parts]),
        np.concatenate([part.rivals for part in parts]),
        [each for part in parts for each in part.passes],
        [each for part in parts for each in part.restarts],
    )


class SightRecorder:
    """Collects a match's positions from a coach's sights, and its events too if it has a watcher."""

    def __init__(self, watcher: SightWatcher | None) -> None:
        self._watcher = watcher
        self._modes: list[int] = []
        self._ball: list[complex] = []
        self._players: list[Array] = []
        self._events: list[Event] = []

    def see(self, sight: Sight) -> None:
        if self._watcher:
            self._events += self._watcher.see(sight)
        self._modes.append(modes.NUMBERS[sight.mode])
        self._ball.append(complex(sight.ball.x, sight.ball.y))
        self._players.append(_places(sight))

    def match_data(self) -> MatchData:
        return MatchData(np.array(self._modes), np.array(self._ball), np.array(self._players), self._events)


def scene_of(sight: Sight, side: int) -> Scene:
    """Return a sight in this side's coordinates."""
    return Scene(_forwards(side) * complex(sight.ball.x, sight.ball.y), *_teams(_places(sight), side))


def _places(sight: Sight) -> Array:
    places = [complex("nan")] * PLAYERS
    for player in sight.players:
        places[player.side * TEAM_SIZE + player.shirt - 1] = complex(player.x, player.y)
    return np.array(places)


def _teams(players: Array, side: int) -> tuple[Array, Array]:
    left, right = players[..., :TEAM_SIZE], players[..., TEAM_SIZE:]
    return (left.copy(), right.copy()) if side == LEFT else (-right, -left)


def _forwards(side: int) -> int:
    return 1 if side == LEFT else -1
