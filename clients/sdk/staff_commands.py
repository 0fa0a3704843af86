"""These are the commands of coaches and trainers. Positions are in the left team's coordinates."""

from dataclasses import dataclass

from touchline import grammar
from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.commands import Order
from touchline.clients.sdk.errors import CommandError
from touchline.protocol import modes
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.native import Message


class CoachCommand(Order):
    """This is the base of a coach's commands."""


class TrainerCommand(Order):
    """This is the base of the trainer's commands."""


@dataclass(frozen=True)
class Advise(CoachCommand):
    """Say one CLang message, given as a syntax tree or as text.

    The server limits how often a coach may speak. `touchline.clients.coach.Pacer` sends advice only when it may.
    """

    advice: grammar.Message | str

    def __post_init__(self) -> None:
        self._check(isinstance(self.advice, grammar.Message | str), "advice", "a CLang message or its text")

    def messages(self, briefing: Briefing) -> list[Message]:
        advice = self.advice
        if isinstance(advice, str):
            try:
                advice = grammar.parse(advice, max_freeform=int(briefing.server["say_coach_msg_size"]))
            except grammar.ClangError as error:
                raise CommandError(f"Advise's text is not a CLang message: {error}") from None
        text = grammar.to_text(advice)
        self._check(len(text) <= grammar.MAX_LENGTH, "advice", f"at most {grammar.MAX_LENGTH} characters")
        return [("say", text)]


@dataclass(frozen=True)
class Substitute(CoachCommand, TrainerCommand):
    """Change a player's type. A trainer names the team, and a coach does not."""

    shirt: int
    type: int
    team: str | None = None

    def __post_init__(self) -> None:
        self._check_shirt(self.shirt)

    def messages(self, briefing: Briefing) -> list[Message]:
        self._check(self.type in range(len(briefing.types)), "type", f"from 0 to {len(briefing.types) - 1}")
        if briefing.team:
            self._check(self.team in (None, briefing.team), "team", "the coach's own")
            return [("change_player_type", int(self.shirt), int(self.type))]
        self._check(_is_team_name(self.team), "team", "a team's name")
        return [("change_player_type", self.team, int(self.shirt), int(self.type))]


@dataclass(frozen=True)
class MoveBall(TrainerCommand):
    """Put the ball at this place with this velocity, in the left team's coordinates."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0

    def messages(self, briefing: Briefing) -> list[Message]:
        return [("move", ("ball",), *map(float, (self.x, self.y, 0.0, self.vx, self.vy)))]


@dataclass(frozen=True)
class MovePlayer(TrainerCommand):
    """Put a player of the named team at this place, with this body direction and velocity.

    The coordinates are the left team's.
    """

    team: str
    shirt: int
    x: float
    y: float
    body: float = 0.0
    vx: float = 0.0
    vy: float = 0.0

    def __post_init__(self) -> None:
        self._check(_is_team_name(self.team), "team", "a team's name")
        self._check_shirt(self.shirt)
        self._check_numbers("x", "y", "body", "vx", "vy")

    def messages(self, briefing: Briefing) -> list[Message]:
        place = map(float, (self.x, self.y, self.body, self.vx, self.vy))
        return [("move", ("player", self.team, int(self.shirt)), *place)]


@dataclass(frozen=True)
class ChangeMode(TrainerCommand):
    """Set the play mode, by a name such as "play_on" or "kick_in_l"."""

    mode: str

    def __post_init__(self) -> None:
        self._check(self.mode in modes.NAMES[1:], "mode", "a play mode, such as 'play_on' or 'kick_in_l'")

    def messages(self, briefing: Briefing) -> list[Message]:
        return [("change_mode", self.mode)]


@dataclass(frozen=True)
class Announce(TrainerCommand):
    """Say something to every player."""

    text: str

    def __post_init__(self) -> None:
        self._check_speech(self.text)

    def messages(self, briefing: Briefing) -> list[Message]:
        return [("say", self.text)]


@dataclass(frozen=True)
class KickOff(TrainerCommand):
    """Start the half."""

    wire_name = "start"


@dataclass(frozen=True)
class Recover(TrainerCommand):
    """Give every player full stamina."""

    wire_name = "recover"


@dataclass(frozen=True)
class CheckBall(TrainerCommand):
    """Ask where the ball is. The answer is among the next sight's replies."""

    wire_name = "check_ball"


def _is_team_name(name: object) -> bool:
    return isinstance(name, str) and TEAM_NAME.fullmatch(name) is not None
