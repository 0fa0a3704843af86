"""The parts of a `World`. They are plain values, which stay as they are if you keep them for a later cycle."""

from typing import Literal, NamedTuple

from touchline.clients.player.point import Point


class Me(NamedTuple):
    """What a player believes about itself."""

    shirt: int
    role: str
    """Its role in its style's formation: "goalie", "defender", "midfielder" or "forward"."""
    position: Point
    velocity: Point
    body: float
    """The direction of its body, in degrees."""
    face: float
    """The direction in which it looks."""
    stamina: float
    can_kick: bool
    """Whether the ball is in reach, and the rules let this player kick it."""
    tackle_odds: float
    """The chance that a tackle would reach the ball now."""
    frozen: int
    """It cannot move for this many cycles, after a tackle or a foul."""


class Ball(NamedTuple):
    """What a player believes about the ball."""

    position: Point
    velocity: Point
    distance: float
    age: int
    """This many cycles have passed since the player saw the ball or was told of it."""
    known: bool
    """This is False once the player has lost the ball. The other fields are then only a guess."""
    decay: float
    """The ball keeps this share of its speed in each cycle."""

    def after(self, cycles: int) -> Point:
        """Return where the ball will be after some cycles, if nobody touches it."""
        (x, y), (vx, vy), *_, decay = self
        roll = cycles if decay == 1 else (1 - decay**cycles) / (1 - decay)
        return Point(x + vx * roll, y + vy * roll)


class Other(NamedTuple):
    """What a player believes about a team-mate or an opponent. The shirt of a distant player is a guess."""

    shirt: int
    position: Point
    velocity: Point
    body: float | None
    """The direction of its body, or None if that has not been seen lately."""
    age: int
    """This many cycles have passed since it was seen or heard of."""
    is_goalie: bool


class Arrival(NamedTuple):
    """Who can reach the ball, when and where."""

    who: Literal["me", "teammate", "opponent"]
    shirt: int
    cycles: int
    """This is 0 for a player who is at the ball now."""
    position: Point


class PassCall(NamedTuple):
    """A pass that a team-mate has announced."""

    receiver: int
    position: Point
    """The receiver should meet the ball here."""
    age: int


class Option(NamedTuple):
    """Something that the bundled player could do with the ball. Return it from `decide` to play it."""

    kind: str
    """This is "hold", "dribble", "pass", "clear" or "shoot"."""
    receiver: int | None
    """The shirt that a pass is for."""
    target: Point
    odds: float
    """The chance of keeping the ball, or for a shot the chance of scoring."""
    worth: float
    """What the bundled player expects to gain, roughly in goals. This includes its likings and its coach's advice."""
    advised: bool
    """Whether the coach has asked for it. Options that the coach has forbidden are not listed."""
    key: tuple[int, int]
    """This identifies the cycle and the option to the player's kernels."""
