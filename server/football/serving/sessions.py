"""The quarterback's session and a viewer's, and the link that admits them."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

import structlog

from touchline.protocol import native
from touchline.protocol.football import wire
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.native import MalformedError, Message
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, BaseSession, Refusal

if TYPE_CHECKING:
    from touchline.server.football.serving.host import FootballHost

MAX_VIEWERS = 64
START_SECONDS = 60.0  # that a quarterback may take to answer its welcome, before play starts anyway

log = structlog.get_logger()


class FootballLink(MessageLink):
    def __init__(self, host: "FootballHost") -> None:
        self._host = host

    def _pass_on(self, message: Message) -> None:
        assert self.session
        self.session.receive(message)

    def _admit(self, request: dict[str, Any]) -> None:
        host, role = self._host, request.get("role")
        welcome = {"protocol": native.VERSION, "game": "football", "role": role, "synch_mode": host.synchronous}
        if role == QuarterbackSession.role:
            if host.quarterback:
                raise Refusal("already_have_quarterback")
            if request.get("name") and not TEAM_NAME.fullmatch(request["name"]):
                raise Refusal(BAD_FORM, "a name is 1 to 15 letters, digits, '-' or '_'")
            self.session = host.quarterback = QuarterbackSession(host, self, request.get("name", ""))
            # Not the log's header, whose seed would foretell every defence.
            told = {"offences": host.header["offences"], "defence_count": len(host.header["defences"])}
            self.deliver(("welcome", welcome | told | {"noise": host.header["noise"]}), ("think",))
        elif role == ViewerSession.role:
            if len(host.viewers) >= MAX_VIEWERS:
                raise Refusal("no_more_monitor")
            self.session = viewer = ViewerSession(host, self)
            host.viewers = [*host.viewers, viewer]
            self.deliver(("welcome", welcome | host.header))
        else:
            raise Refusal(BAD_FORM, "this server plays football: the role is quarterback or viewer")


class QuarterbackSession(BaseSession):
    role: ClassVar[str] = "quarterback"
    host: "FootballHost"
    link: FootballLink

    def __init__(self, host: "FootballHost", link: FootballLink, name: str) -> None:
        super().__init__(host, link, name or self.role)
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
        """One that ends a late answer must not end the wait for this step, or it would never catch up."""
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
    link: FootballLink
    commands: ClassVar[dict[str, Callable[..., None]]] = {"bye": lambda self, *_: self.leave()}

    def __init__(self, host: "FootballHost", link: FootballLink) -> None:
        super().__init__(host, link, self.role)
        self._play: list[Message] | None = None
        self._sent = 0

    def show(self, play: list[Message]) -> None:
        """What is new in this play. A viewer that is behind misses whole plays."""
        if play is not self._play:
            if self.link.is_behind:
                return
            self._play, self._sent = play, 0
        news, self._sent = play[self._sent :], len(play)
        self.link.deliver(*news)
