"""The sessions of football's roles: the quarterback, the coach and the viewer."""

import time
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import structlog

from touchline.protocol.football import wire
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.native import MalformedError, Message
from touchline.server.shared.host import BaseHost
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, BaseSession, Refusal

START_SECONDS = 60.0  # If an agent has not answered its welcome after this long, play starts anyway.

log = structlog.get_logger()


class QuarterbackHost(BaseHost):
    """What the quarterback's session needs of its host."""

    @abstractmethod
    def take_decision(self, session: "QuarterbackSession", play: Any, step: Any, decision: wire.Decision) -> bool:
        """Note a decision for the next step. Return False if it was made for another step."""


class CoachHost(BaseHost):
    """What a coach's session needs of its host."""

    @abstractmethod
    def take_call(self, session: "CoachSession", number: Any, call: Any) -> bool:
        """Note a call for the next down, or raise ValueError. Return False if it was made for another down."""


class AgentSession(BaseSession):
    """The session of a client whose answers the game waits for."""

    link: MessageLink

    def __init__(self, host: BaseHost, link: MessageLink, name: str, team: str = "") -> None:
        if name and not TEAM_NAME.fullmatch(name):
            raise Refusal(BAD_FORM, "a name is 1 to 15 letters, digits, '-' or '_'")
        super().__init__(host, link, f"the {self.role.replace('_', ' ')} of {team}" if team else name or self.role)
        self.name = name
        log.info("joined", client=self.label)
        self._ready_by = time.monotonic() + START_SECONDS
        self._is_late = False

    @property
    def is_ready(self) -> bool:
        return time.monotonic() >= self._ready_by

    def done(self, *_: Any) -> None:
        """End the wait for the agent, unless its last answer was late.

        A `done` that follows a late answer belongs to an earlier cycle. If it ended this cycle's wait, the agent would
        never catch up.
        """
        self._ready_by = 0.0
        if not self._is_late:
            super().done()
        self._is_late = False

    commands: ClassVar[dict[str, Callable[..., None]]] = {"done": done, "bye": lambda self, *_: self.leave()}


class QuarterbackSession(AgentSession):
    role: ClassVar[str] = "quarterback"
    host: QuarterbackHost

    def act(self, play: Any = None, step: Any = None, *rest: Any) -> None:
        try:
            decision = wire.read_decision(*rest)
        except MalformedError as error:
            raise Refusal(BAD_FORM, str(error)) from None
        self._is_late = not self.host.take_decision(self, play, step, decision)
        if self._is_late:
            self.report("late", "an action for another step was ignored")

    commands: ClassVar[dict[str, Callable[..., None]]] = AgentSession.commands | {"act": act}


class CoachSession(AgentSession):
    role: ClassVar[str] = "football_coach"
    host: CoachHost

    def __init__(self, host: CoachHost, link: MessageLink, name: str, team: str, side: int) -> None:
        super().__init__(host, link, name, team)
        self.side = side

    def call(self, *arguments: Any) -> None:
        if len(arguments) != 2:
            raise Refusal(BAD_FORM, "call takes the number of the down, and a play or a kick")
        try:
            self._is_late = not self.host.take_call(self, *arguments)
        except ValueError as error:
            raise Refusal(BAD_FORM, str(error)) from None
        if self._is_late:
            self.report("late", "a call for another down was ignored")

    commands: ClassVar[dict[str, Callable[..., None]]] = AgentSession.commands | {"call": call}


class ViewerSession(BaseSession):
    role: ClassVar[str] = "viewer"
    link: MessageLink
    commands: ClassVar[dict[str, Callable[..., None]]] = {"bye": lambda self, *_: self.leave()}

    def __init__(self, host: BaseHost, link: MessageLink) -> None:
        super().__init__(host, link, self.role)
        self._play: list[Message] | None = None
        self._sent = 0

    def show(self, play: list[Message]) -> None:
        """Send the messages of this play that the viewer has not had. A viewer that is behind misses whole plays."""
        if play is not self._play:
            if self.link.is_behind:
                return
            self._play, self._sent = play, 0
        news, self._sent = play[self._sent :], len(play)
        self.link.deliver(*news)
