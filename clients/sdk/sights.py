"""These classes hold the true state, as coaches and trainers see it and as fullstate shows it to players.

Positions are in the left team's coordinates. Angles are in degrees, clockwise from +x.
"""

import itertools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from touchline.clients.sdk.errors import Complaint
from touchline.protocol import modes
from touchline.protocol.frames import COACH_FIELDS, FRAME_PLAYER
from touchline.protocol.native import Message
from touchline.protocol.percepts import CARDS

ACTIONS = (None, "kicked", "tackling", "fouled")

_FRAME_COLUMNS = FRAME_PLAYER.names or ()
_PLAYING = _FRAME_COLUMNS.index("playing")
_VISIBLE = operator.itemgetter(*map(_FRAME_COLUMNS.index, COACH_FIELDS))
_HIDDEN = operator.itemgetter(*map(_FRAME_COLUMNS.index, ("type", "stamina", "effort", "recovery", "capacity")))
_UNSEEN = itertools.repeat((None,) * 5)
_NEW = tuple.__new__  # This is twice as quick as calling a named tuple's class.


class BallState(NamedTuple):
    """Holds the ball's true position and velocity, in the left team's coordinates."""

    x: float
    y: float
    vx: float
    vy: float


class PlayerState(NamedTuple):
    """Holds a player's true state, in the left team's coordinates. Angles are in degrees, clockwise from +x."""

    side: int
    shirt: int
    goalie: bool
    x: float
    y: float
    vx: float
    vy: float
    body: float
    neck: float  # This is relative to the body.
    pointing: float | None  # This is the arm's direction, or None if the player is not pointing.
    action: str | None  # This is "kicked", "tackling" or "fouled".
    card: str  # This is "none", "yellow" or "red".
    # Only fullstate shows this field and those after it. In a sight, they are None.
    type: int | None = None
    stamina: float | None = None
    effort: float | None = None
    recovery: float | None = None
    capacity: float | None = None


class FullState(NamedTuple):
    """Holds the true state of the match, which a player gets only if the server sends fullstate."""

    time: int
    mode: str
    score: tuple[int, int]  # The left team's goals come first.
    ball: BallState
    players: tuple[PlayerState, ...]


class Speech(NamedTuple):
    """Holds what a coach or a trainer heard from anyone but the referee."""

    time: int
    speaker: str  # This is a player's team, "online_coach_left", "online_coach_right", or "coach" for the trainer.
    shirt: int | None
    text: str


class Sight(NamedTuple):
    """Holds what a coach or a trainer sees in one cycle.

    `calls`, `heard`, `replies` and `errors` hold what has arrived since the previous sight.
    """

    time: int
    mode: str
    score: tuple[int, int]  # The left team's goals come first.
    ball: BallState
    players: tuple[PlayerState, ...]
    teams: tuple[str | None, str | None] = (None, None)  # A team's name is known a cycle after the team appears.
    team_types: Mapping[int, int] = {}  # This gives the type of each of the coach's shirts that was substituted.
    clang_versions: Mapping[int, tuple[int, int]] = {}  # This gives the versions that each shirt has announced.
    calls: tuple[str, ...] = ()  # These are the referee's words.
    heard: tuple[Speech, ...] = ()
    replies: tuple[Message, ...] = ()  # These are all answers and notices, in order, such as ("ok", "say").
    errors: tuple[Complaint, ...] = ()

    def team(self, side: int) -> tuple[PlayerState, ...]:
        """Return the players of one side, which is `LEFT` or `RIGHT`."""
        return tuple(player for player in self.players if player.side == side)


def typed_sight(fields: Mapping[str, Any], **news: Any) -> Sight:
    """Make a Sight from the fields of a native sight message, and from what came before that message."""
    return Sight(*_scene(fields), _players(fields["players"], _UNSEEN), **news)


def typed_fullstate(fields: Mapping[str, Any]) -> FullState:
    """Make a FullState from the fields of a native fullstate message."""
    rows = [row for row in fields["players"] if row[_PLAYING]]
    return FullState(*_scene(fields), _players(map(_VISIBLE, rows), map(_HIDDEN, rows)))


def known(value: float) -> float | None:
    """Return the value, or None if it is NaN, which on the wire means that it was not sensed."""
    return value if value == value else None


def _scene(fields: Mapping[str, Any]) -> tuple[int, str, tuple[int, int], BallState]:
    left, right = fields["score"]
    return fields["time"], modes.NAMES[fields["mode"]], (left, right), BallState(*fields["ball"])


def _players(visible: Iterable[Sequence[Any]], hidden: Iterable[tuple[Any, ...]]) -> tuple[PlayerState, ...]:
    players = []
    for (side, shirt, goalie, x, y, vx, vy, body, neck, arm, action, card), more in zip(visible, hidden, strict=False):
        seen = side, shirt, goalie != 0, x, y, vx, vy, body, neck, known(arm), ACTIONS[action], CARDS[card]
        players.append(_NEW(PlayerState, seen + more))
    return tuple(players)
