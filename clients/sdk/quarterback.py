"""Users extend `Quarterback` to write a football agent. A subclass need not call its `__init__`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from touchline.clients.sdk.errors import CommandError
from touchline.protocol.football.game import Situation
from touchline.protocol.football.terms import Observation, PlayResult
from touchline.protocol.football.wire import Decision, checked
from touchline.protocol.native import MalformedError

__all__ = ["Decision", "FootballBriefing", "Quarterback", "as_decision"]


@dataclass(frozen=True)
class FootballBriefing:
    """Tells a quarterback about the playbook and the noise, before its first play."""

    offences: tuple[str, ...]  # These name the quarterback's own plays. An observation's `offence` indexes them.
    defence_count: int  # The defence has this many plays.
    noise: float  # This is the standard deviation of each observed coordinate, in yards.
    seed: int = 0  # Draw the agent's own randomness from this, so that seeded plays repeat.


class Quarterback(ABC):
    """Extend this for a football agent.

    Each step of a play brings one observation. It goes to `act` while the quarterback has the ball, and to `watch`
    after that.
    """

    briefing: FootballBriefing
    learning: bool = True  # This is False in test plays, which are to be played without learning or exploring.
    situation: Situation | None = None  # In a whole game, this has the down, the distance, the clock and the score.

    def brief(self, briefing: FootballBriefing) -> None:
        """Keep the briefing and call `start`. Whoever runs an agent calls this before its first play."""
        self.briefing = briefing
        self.start(briefing)

    def start(self, briefing: FootballBriefing) -> None:  # noqa: B027
        """Prepare to play. The briefing is also kept as `self.briefing`."""

    @abstractmethod
    def act(self, observation: Observation) -> int | Decision:
        """Return this step's `Action`, or a `Decision` that also tells viewers why it was chosen."""

    def watch(self, observation: Observation) -> None:  # noqa: B027
        """Take in a step that comes after the throw."""

    def finish(self, result: PlayResult) -> None:  # noqa: B027
        """Take in the result of a play that has just ended."""


def as_decision(answer: Any) -> Decision:
    """Return a quarterback's answer as a Decision. Raise CommandError if it is not a valid one."""
    try:
        return checked(answer if isinstance(answer, Decision) else Decision(answer))
    except MalformedError as error:
        raise CommandError(str(error)) from None
