"""The class that a football agent extends. It does not need its `__init__` called."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from touchline.clients.sdk.errors import CommandError
from touchline.protocol.football.terms import Observation, PlayResult
from touchline.protocol.football.wire import Decision, checked
from touchline.protocol.native import MalformedError

__all__ = ["Decision", "FootballBriefing", "Quarterback", "as_decision"]


@dataclass(frozen=True)
class FootballBriefing:
    offences: tuple[str, ...]  # the names of the quarterback's own plays, which an observation's `offence` indexes
    defence_count: int  # how many plays the defence has
    noise: float  # the standard deviation of each observed coordinate, in yards
    seed: int = 0  # for the agent's own randomness, from whoever runs it


class Quarterback(ABC):
    """Each step of a play brings one observation: to `act` while the quarterback has the ball, and then to `watch`."""

    briefing: FootballBriefing
    learning: bool = True  # False in test plays, which are to be played without learning or exploring

    def brief(self, briefing: FootballBriefing) -> None:
        """Whoever runs an agent calls this before its first play."""
        self.briefing = briefing
        self.start(briefing)

    def start(self, briefing: FootballBriefing) -> None:  # noqa: B027
        """Prepare to play. The briefing is also kept as `self.briefing`."""

    @abstractmethod
    def act(self, observation: Observation) -> int | Decision:
        """An Action, or a Decision that also tells viewers why. The observation is an OBSERVATION record."""

    def watch(self, observation: Observation) -> None:  # noqa: B027
        """A step after the throw."""

    def finish(self, result: PlayResult) -> None:  # noqa: B027
        """The play is over."""


def as_decision(answer: Any) -> Decision:
    try:
        return checked(answer if isinstance(answer, Decision) else Decision(answer))
    except MalformedError as error:
        raise CommandError(str(error)) from None
