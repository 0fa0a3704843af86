"""These are a player's commands. Angles are in degrees, clockwise. The server clamps numbers that are out of range."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias, TypeVar

from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.errors import CommandError
from touchline.protocol.commands import ANY_QUALITY, EAR_COMPLETE, EAR_PARTIAL, MAX_COMMANDS, SAY_CHARACTERS
from touchline.protocol.native import Message
from touchline.protocol.percepts import VIEW_WIDTHS
from touchline.protocol.pitch import NOBODY, TEAM_SIZE


class Order:
    """This is the base of every role's commands. They are frozen dataclasses that check their fields when made."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    wire_name: ClassVar[str]  # The native wire knows the command by this name.

    def __post_init__(self) -> None:
        self._check_numbers(*self.__match_args__)

    def messages(self, briefing: Briefing) -> list[Message]:
        """Return the native wire's messages for this command."""
        return [(self.wire_name, *[float(getattr(self, name)) for name in self.__match_args__])]

    def _check_numbers(self, *names: str) -> None:
        for name in names:
            try:
                finite = math.isfinite(getattr(self, name))
            except (TypeError, OverflowError):
                finite = False
            self._check(finite, name, "a finite number")

    def _check_shirt(self, shirt: int) -> None:
        self._check(shirt in range(1, TEAM_SIZE + 1), "shirt", f"from 1 to {TEAM_SIZE}")

    def _check_speech(self, text: str) -> None:
        sayable = (
            isinstance(text, str) and text and text.isascii() and not text.encode().translate(None, SAY_CHARACTERS)
        )
        self._check(sayable, "text", "one or more letters, digits, spaces or ().+-*/?<>_")

    def _check(self, holds: object, name: str, wanted: str) -> None:
        if not holds:
            raise CommandError(f"{type(self).__name__}'s {name} must be {wanted}, not {getattr(self, name)!r:.80}")


Kind = TypeVar("Kind")
Choice: TypeAlias = Kind | Iterable[Kind] | None  # An agent may answer with one command, several or None.


class Command(Order):
    """This is the base of a player's commands."""


class BodyCommand(Command):
    """A cycle allows one of these, along with any of the other commands."""


@dataclass(frozen=True)
class Dash(BodyCommand):
    """Accelerate with this power, in a direction that is relative to the body."""

    wire_name = "dash"
    power: float
    direction: float = 0.0


@dataclass(frozen=True)
class DashLegs(BodyCommand):
    """Dash with each leg on its own. Unequal dashes also turn the body."""

    left_power: float
    right_power: float
    left_direction: float = 0.0
    right_direction: float = 0.0

    def messages(self, briefing: Briefing) -> list[Message]:
        return [
            ("dash_left", float(self.left_power), float(self.left_direction)),
            ("dash_right", float(self.right_power), float(self.right_direction)),
        ]


@dataclass(frozen=True)
class Turn(BodyCommand):
    """Turn the body by this angle. A player who is moving turns by less."""

    wire_name = "turn"
    moment: float


@dataclass(frozen=True)
class Kick(BodyCommand):
    """Kick the ball with this power, in a direction that is relative to the body. The ball must be within reach."""

    wire_name = "kick"
    power: float
    direction: float = 0.0


@dataclass(frozen=True)
class Tackle(BodyCommand):
    """Lunge for a ball that is close ahead, and send it in a direction that is relative to the body.

    Whether or not the tackle succeeds, the player cannot move for some cycles. `foul` makes it an intentional foul.
    """

    wire_name = "tackle"
    direction: float = 0.0
    foul: bool = False


@dataclass(frozen=True)
class Catch(BodyCommand):
    """Catch the ball in a direction that is relative to the body. Only the goalie can do this."""

    wire_name = "catch"
    direction: float


@dataclass(frozen=True)
class Move(BodyCommand):
    """Jump to a place before a kick-off, or as a goalie who holds the ball. Each team's own goal is at -x."""

    wire_name = "move"
    x: float
    y: float


@dataclass(frozen=True)
class TurnNeck(Command):
    """Turn the head by this angle, without turning the body."""

    wire_name = "turn_neck"
    moment: float


@dataclass(frozen=True)
class ChangeView(Command):
    """Choose how wide the player's view is.

    A "narrow" view shows 60 degrees in every cycle, a "normal" one 120 degrees in every second cycle, and a "wide" one
    180 degrees in every third.
    """

    width: str

    def __post_init__(self) -> None:
        self._check(self.width in VIEW_WIDTHS, "width", " or ".join(map(repr, VIEW_WIDTHS)))

    def messages(self, briefing: Briefing) -> list[Message]:
        return [("change_view", VIEW_WIDTHS.index(self.width), ANY_QUALITY)]


@dataclass(frozen=True)
class ChangeFocus(Command):
    """Move the focus point, near which sight is sharpest, by this distance and this angle."""

    wire_name = "change_focus"
    distance_moment: float
    direction_moment: float


@dataclass(frozen=True)
class GaussianSee(Command):
    """From now on, see distances with Gaussian noise instead of rounded."""

    wire_name = "gaussian_see"


@dataclass(frozen=True)
class Say(Command):
    """Say a short text to the players nearby. It may have letters, digits, spaces and `().+-*/?<>_`."""

    text: str

    def __post_init__(self) -> None:
        self._check_speech(self.text)

    def messages(self, briefing: Briefing) -> list[Message]:
        limit = int(briefing.server["say_msg_size"])
        self._check(len(self.text) <= limit, "text", f"at most {limit} characters (server::say_msg_size)")
        return [("say", self.text)]


@dataclass(frozen=True)
class PointTo(Command):
    """Point the arm at the place that lies at this distance and direction. Other players can see the arm."""

    wire_name = "pointto"
    distance: float
    direction: float


@dataclass(frozen=True)
class StopPointing(Command):
    """Lower the arm."""

    wire_name = "pointto_off"


@dataclass(frozen=True)
class AttendTo(Command):
    """Prefer this player's words when several speak at once. `team` is "ours" or "theirs"."""

    shirt: int
    team: str = "ours"

    def __post_init__(self) -> None:
        self._check_shirt(self.shirt)
        self._check(self.team in ("ours", "theirs"), "team", "'ours' or 'theirs'")

    def messages(self, briefing: Briefing) -> list[Message]:
        return [("attentionto", _side(self.team, briefing), int(self.shirt))]


@dataclass(frozen=True)
class StopAttending(Command):
    """Stop preferring any player's words."""

    wire_name = "attentionto_off"


@dataclass(frozen=True)
class Ear(Command):
    """Switch on or off the hearing of one team ("ours" or "theirs"), or of both if `team` is None.

    `complete` applies the switch to hearing their words, and `partial` to noticing that they spoke.
    """

    on: bool
    team: str | None = None
    complete: bool = True
    partial: bool = False

    def __post_init__(self) -> None:
        self._check(self.team in ("ours", "theirs", None), "team", "'ours', 'theirs' or None")
        self._check(self.complete or self.partial, "partial", "True when complete is False")

    def messages(self, briefing: Briefing) -> list[Message]:
        kinds = (EAR_COMPLETE if self.complete else 0) | (EAR_PARTIAL if self.partial else 0)
        return [("ear", int(bool(self.on)), _side(self.team, briefing), kinds)]


def listed(choice: Any, kind: type[Kind], role: str) -> list[Kind]:
    """Return an agent's answer as a list of commands. Raise CommandError for one that its role may not give."""
    if choice is None:
        return []
    orders = list(choice) if isinstance(choice, Iterable) and not isinstance(choice, str) else [choice]
    for order in orders:
        if not isinstance(order, kind):
            raise CommandError(f"{order!r:.80} is not a command for a {role}")
    return orders


def player_rows(choice: Choice[Command], briefing: Briefing) -> list[Message]:
    """Return a player's commands as the rows of a "do" message."""
    commands = listed(choice, Command, "player")
    if len(bodily := [command for command in commands if isinstance(command, BodyCommand)]) > 1:
        raise CommandError(f"a cycle allows one dash, turn, kick, tackle, catch or move, but got {bodily}")
    rows = [row for command in commands for row in command.messages(briefing)]
    if len(rows) >= MAX_COMMANDS:  # The last place is kept for "done".
        raise CommandError(f"a cycle allows {MAX_COMMANDS - 1} commands, but got {len(rows)}")
    return rows


def _side(team: str | None, briefing: Briefing) -> int:
    return NOBODY if team is None else briefing.side if team == "ours" else 1 - briefing.side
