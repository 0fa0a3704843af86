"""The sessions of football's two roles, the quarterback and the viewer."""

import time
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import structlog

from touchline.protocol.football import wire
from touchline.protocol.native import MalformedError, Message
from touchline.server.shared.host import BaseHost
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, BaseSession, Refusal

START_SECONDS = 60.0  # If a quarterback has not answered its welcome after this long, play starts anyway.

log = structlog.get_logger()


class QuarterbackHost(BaseHost):
    """What the quarterback's session needs of its host."""

    @abstractmethod
    def take_decision(self, session: "QuarterbackSession", play: Any, step: Any, decision: wire.Decision) -> bool:
        """Note a decision for the next step. Return False if it was made for another step."""


class QuarterbackSession(BaseSession):
    role: ClassVar[str] = "quarterback"
    host: QuarterbackHost
    link: MessageLink

    def __init__(self, host: QuarterbackHost, link: MessageLink, name: str) -> None:
        super().__init__(host, link, name or self.role)
        self.name = name
        log.info("joined", client=self.label)
        self._ready_by = time.monotonic() + START_SECONDS
        self._is_late = False

    @property
    def is_ready(self) -> bool:
        return time.monotonic() >= self._ready_by

    def act(self, play: Any = None, step: Any = None, *rest: Any) -> None:
        try:
            decision = wire.read_decision(*rest)
        except MalformedError as error:
            raise Refusal(BAD_FORM, str(error)) from None
        self._is_late = not self.host.take_decision(self, play, step, decision)
        if self._is_late:
            self.report("late", "an action for another step was ignored")

    def done(self, *_: Any) -> None:
        """End the wait for the quarterback, unless its last action was late.

        A `done` that follows a late action belongs to an earlier step. If it ended this step's wait, the quarterback
        would never catch up.
        """
        self._ready_by = 0.0
        if not self._is_late:
            super().done()
        self._is_late = False

    commands: ClassVar[dict[str, Callable[..., None]]] = {
        "act": act,
        "done": done,
        "bye": lambda self, *_: self.leave(),
    }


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
