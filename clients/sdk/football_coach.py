"""Users extend `FootballCoach` to call the plays of a whole game. A subclass need not call its `__init__`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from touchline.protocol.football.calls import KickCall
from touchline.protocol.football.coach_wire import SeenDown
from touchline.protocol.football.game import Situation


@dataclass(frozen=True)
class GameBriefing:
    """Tells a football coach about the game, before its first down. Both teams have the same playbook."""

    side: int  # This is 0 for the left team, and 1 for the right.
    offences: tuple[str, ...]  # These two name the plays that it may call.
    defences: tuple[str, ...]
    half_seconds: int
    noise: float  # This is the standard deviation of each observed coordinate, in yards.
    seed: int = 0  # Draw the agent's own randomness from this, so that seeded games repeat.


class FootballCoach(ABC):
    """Extend this to call a team's plays. Give a play as its name, or as its index in the briefing."""

    briefing: GameBriefing

    def brief(self, briefing: GameBriefing) -> None:
        """Keep the briefing and call `start`. Whoever runs an agent calls this before the first down."""
        self.briefing = briefing
        self.start(briefing)

    def start(self, briefing: GameBriefing) -> None:  # noqa: B027
        """Prepare for the game. The briefing is also kept as `self.briefing`."""

    @abstractmethod
    def call_offence(self, situation: Situation) -> int | str | KickCall:
        """Return the play or the kick for a down on which this team has the ball."""

    @abstractmethod
    def call_defence(self, situation: Situation) -> int | str:
        """Return the play for a down on which the other team has the ball."""

    def review(self, down: SeenDown) -> None:  # noqa: B027
        """Take in a down that has just ended."""
