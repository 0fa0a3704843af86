"""The true state, as coaches and trainers see it and as fullstate shows it to players.

Positions are in the left team's coordinates and angles in degrees, clockwise from +x.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from touchline.clients.sdk.errors import Complaint
from touchline.protocol import modes
from touchline.protocol.frames import COACH_FIELDS, FRAME_PLAYER
from touchline.protocol.native import Message
from touchline.protocol.percepts import CARDS

ACTIONS = (None, "kicked", "tackling", "fouled")

_FRAME_COLUMNS = FRAME_PLAYER.names or ()
_PLAYING = _FRAME_COLUMNS.index("playing")
_VISIBLE = [_FRAME_COLUMNS.index(name) for name in COACH_FIELDS]
_HIDDEN = [_FRAME_COLUMNS.index(name) for name in ("type", "stamina", "effort", "recovery", "capacity")]


class BallState(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float


class PlayerState(NamedTuple):
    side: int
    shirt: int
    goalie: bool
    x: float
    y: float
    vx: float
    vy: float
    body: float
    neck: float  # relative to the body
    pointing: float | None
    action: str | None  # "kicked", "tackling" or "fouled"
    card: str  # "none", "yellow" or "red"
    # Only fullstate shows the rest.
    type: int | None = None
    stamina: float | None = None
    effort: float | None = None
    recovery: float | None = None
    capacity: float | None = None


class FullState(NamedTuple):
    time: int
    mode: str
    score: tuple[int, int]  # left, right
    ball: BallState
    players: tuple[PlayerState, ...]


class Speech(NamedTuple):
    """What a coach or a trainer heard from anyone but the referee."""

    time: int
    speaker: str  # a player's team, "coach" for the trainer, "online_coach_left" or "online_coach_right"
    shirt: int | None
    text: str


class Sight(NamedTuple):
    """One cycle for a coach or a trainer. The last four fields hold what has arrived since the previous sight."""

    time: int
    mode: str
    score: tuple[int, int]  # left, right
    ball: BallState
    players: tuple[PlayerState, ...]
    teams: tuple[str | None, str | None] = (None, None)  # a name is known a cycle after its team appears
    team_types: Mapping[int, int] = {}  # by shirt, for the coach's players who have been substituted
    clang_versions: Mapping[int, tuple[int, int]] = {}  # by shirt, for the coach's players who have announced any
    calls: tuple[str, ...] = ()
    heard: tuple[Speech, ...] = ()
    replies: tuple[Message, ...] = ()  # every answer and notice, in order: ("ok", "say"), ("error", code), ...
    errors: tuple[Complaint, ...] = ()

    def team(self, side: int) -> tuple[PlayerState, ...]:
        return tuple(player for player in self.players if player.side == side)


def typed_sight(fields: Mapping[str, Any], **news: Any) -> Sight:
    return Sight(*_scene(fields), tuple(map(_player, fields["players"])), **news)


def typed_fullstate(fields: Mapping[str, Any]) -> FullState:
    rows = ([row[column] for column in _VISIBLE + _HIDDEN] for row in fields["players"] if row[_PLAYING])
    return FullState(*_scene(fields), tuple(map(_player, rows)))


def known(value: float) -> float | None:
    return value if value == value else None


def _scene(fields: Mapping[str, Any]) -> tuple[int, str, tuple[int, int], BallState]:
    left, right = fields["score"]
    return fields["time"], modes.NAMES[fields["mode"]], (left, right), BallState(*fields["ball"])


def _player(row: Sequence[Any]) -> PlayerState:
    side, shirt, goalie, x, y, vx, vy, body, neck, pointing, action, card, *hidden = row
    return PlayerState(
        side, shirt, bool(goalie), x, y, vx, vy, body, neck, known(pointing), ACTIONS[action], CARDS[card], *hidden
    )
