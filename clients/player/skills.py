"""The skills that a `SkilledPlayer` chooses from. Each lasts one cycle, so a run takes the same choice again.

Coordinates are the team's own. Wherever a skill takes `x` and `y`, it also takes one `Point`. A skill that is not
possible now does no harm: the player turns to the ball, or looks for it if it is lost.
"""

import math
from typing import Any, ClassVar, TypeAlias

from touchline.clients.player import intent
from touchline.clients.sdk.errors import CommandError
from touchline.protocol.pitch import TEAM_SIZE

Coordinate: TypeAlias = float | tuple[float, float]

_SHIRTS = range(1, TEAM_SIZE + 1)
_FARTHEST = 1000.0


class Skill:
    """The base of all skills."""

    __slots__ = ("arguments",)
    code: ClassVar[int]
    arguments: tuple[int, float, float, float]  # These are the number, x, y and amount of an `Intent` record.

    def __init__(self) -> None:
        self.arguments = (0, math.nan, math.nan, math.nan)

    def __repr__(self) -> str:
        number, *values = self.arguments
        words = [str(number % TEAM_SIZE + 1)] * isinstance(self, Pass | Mark)
        return f"{type(self).__name__}({', '.join([*words, *(f'{each:.1f}' for each in values if each == each)])})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Skill) and self.code == other.code and str(self.arguments) == str(other.arguments)

    def __hash__(self) -> int:
        return hash((self.code, str(self.arguments)))

    def _point(self, x: Any, y: Any) -> tuple[float, float]:
        try:
            x, y = x if y is None else (x, y)
            if abs(x) < _FARTHEST > abs(y):
                return float(x), float(y)
        except (TypeError, ValueError):
            pass
        given = repr(x) if y is None else f"{x!r}, {y!r}"
        raise CommandError(f"{type(self).__name__} takes a Point, or an x and a y in metres, not {given:.80}")

    def _amount(self, name: str, value: Any, most: float) -> float:
        if value is None:
            return math.nan
        try:
            if 0 < value <= most:
                return float(value)
        except TypeError:
            pass
        raise CommandError(f"{type(self).__name__}'s {name} must be above 0 and at most {most:g}, not {value!r:.80}")

    def _index(self, player: Any) -> int:
        shirt = getattr(player, "shirt", player)
        if shirt not in _SHIRTS:
            raise CommandError(
                f"{type(self).__name__} takes a player or a shirt from 1 to {TEAM_SIZE}, not {player!r:.80}"
            )
        return int(shirt) - 1


class GoTo(Skill):
    """Run to a point, and once there face the ball.

    With no `effort`, the player saves stamina as its style does, and stops sooner the farther away the ball is. An
    effort of 1 is a sprint right to the point. At the other team's restarts it keeps the legal distance. Before a
    kick-off and after a goal it jumps to the nearest legal place in its own half.
    """

    __slots__ = ()
    code = intent.GO_TO

    def __init__(self, x: Coordinate, y: float | None = None, *, effort: float | None = None) -> None:
        self.arguments = (0, *self._point(x, y), self._amount("effort", effort, 1.0))


class Intercept(Skill):
    """Run to meet the ball as early as possible, and hold it once there. At our restart, walk up to take it."""

    __slots__ = ()
    code = intent.INTERCEPT


class Pass(Skill):
    """Pass to a team-mate, who is given as a player or a shirt, and tell it so.

    With no point, this is the best pass to its feet or into its run. It needs the ball, and a known team-mate.
    """

    __slots__ = ()
    code = intent.PASS

    def __init__(self, to: Any, x: Coordinate | None = None, y: float | None = None) -> None:
        self.arguments = (self._index(to), *((math.nan,) * 2 if x is None else self._point(x, y)), math.nan)


class Dribble(Skill):
    """Run with the ball towards a point, whoever is in the way. It needs the ball, in open play."""

    __slots__ = ()
    code = intent.DRIBBLE

    def __init__(self, x: Coordinate, y: float | None = None) -> None:
        self.arguments = (0, *self._point(x, y), math.nan)


class Shoot(Skill):
    """Shoot where the odds are best, with a first touch if that helps. It needs the ball."""

    __slots__ = ()
    code = intent.SHOOT


class Clear(Skill):
    """Kick the ball hard up the pitch or over a touch line, where it is safest. It needs the ball."""

    __slots__ = ()
    code = intent.CLEAR


class Hold(Skill):
    """Shield the ball from opponents. It needs the ball, in open play."""

    __slots__ = ()
    code = intent.HOLD


class Tackle(Skill):
    """Tackle the ball in the best direction, and then lie still for ten cycles. It needs `me.tackle_odds` above 0."""

    __slots__ = ()
    code = intent.TACKLE


class Mark(Skill):
    """Stand by an opponent, who is given as a player or a shirt, on the side of our goal. It must be known."""

    __slots__ = ()
    code = intent.MARK

    def __init__(self, opponent: Any) -> None:
        self.arguments = (TEAM_SIZE + self._index(opponent), math.nan, math.nan, math.nan)


class KeepGoal(Skill):
    """Catch the ball, come out for it, narrow the angle, or clear what may not be caught. It needs shirt 1."""

    __slots__ = ()
    code = intent.KEEP_GOAL


class Face(Skill):
    """Turn the body towards a point."""

    __slots__ = ()
    code = intent.FACE

    def __init__(self, x: Coordinate, y: float | None = None) -> None:
        self.arguments = (0, *self._point(x, y), math.nan)


class KickTo(Skill):
    """Kick the ball towards a point, with a first touch if one kick cannot give the speed. It needs the ball.

    `speed` is in metres a cycle as the ball leaves. Without it, the ball rolls slowly by the time it gets there.
    """

    __slots__ = ()
    code = intent.KICK_TO

    def __init__(self, x: Coordinate, y: float | None = None, *, speed: float | None = None) -> None:
        self.arguments = (0, *self._point(x, y), self._amount("speed", speed, _FARTHEST))
