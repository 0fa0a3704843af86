"""A session is one client's part in a game, and its link is the wire that it speaks through."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from typing import Any, ClassVar, Literal

import structlog

from touchline.protocol.native import Message
from touchline.server.shared.host import BaseHost

BAD_FORM = "illegal_command_form"

_REPORTS_OF_ONE_KIND = 3

log = structlog.get_logger()


class Refusal(Exception):
    """Raised to answer a request with one of the protocol's errors or warnings. The request then changes nothing."""

    def __init__(self, code: str, detail: str = "", *, level: Literal["error", "warning"] = "error") -> None:
        self.code, self.detail, self.level = code, detail, level


def warning(code: str) -> Refusal:
    return Refusal(code, level="warning")


class BaseLink(ABC):
    """What a session needs of its wire in any game."""

    address = ""  # This is the client's IP address. It is empty for a client in this process.
    is_local = True
    last_heard = 0.0  # This is a time on the monotonic clock.

    @abstractmethod
    def send(self, message: Message) -> None:
        """Send the client a reply or a notice."""

    @abstractmethod
    def close(self) -> None: ...

    def refuse(self, refusal: Refusal) -> None:
        self.send((refusal.level, refusal.code, refusal.detail) if refusal.detail else (refusal.level, refusal.code))


class BaseSession:
    role: ClassVar[str]
    # Each command's handler takes the command's arguments.
    commands: ClassVar[dict[str, Callable[..., None]]] = {}
    unknown_command: ClassVar[str] = "unknown_command"
    is_slow: ClassVar[bool] = False  # This is true if one command may take many milliseconds.

    def __init__(self, host: BaseHost, link: BaseLink, label: str) -> None:
        self.host, self.link, self.label = host, link, label
        self.present = True
        self._reports: Counter[str] = Counter()

    def __str__(self) -> str:
        return self.label

    def receive(self, message: Message) -> None:
        """Carry out a command that either wire has turned into a name and its arguments."""
        name, *arguments = message
        try:
            if name not in self.commands:
                raise Refusal(self.unknown_command, f"there is no command {name!r:.40}")
            self.commands[name](self, *arguments)
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        self.link.refuse(refusal)
        self.report(refusal.code, refusal.detail)

    def report(self, event: str, detail: str = "") -> None:
        """Say in the server's log what went wrong, the first few times."""
        self._reports[event] += 1
        if self._reports[event] <= _REPORTS_OF_ONE_KIND:
            log.warning(event, client=self.label, **({"detail": detail} if detail else {}))

    def on_flood(self) -> None:
        """Stop waiting for a client that sends too much, since its `(done)` may be lost among the rest."""
        self.report("flood", "the client sends too much, and is not read until the next cycle")
        if self.host.excuses_floods:
            self.host.barrier.excuse(self)

    def leave(self) -> None:
        if self.present:
            self.present = False
            self.host.remove(self)
            self.link.close()
            log.debug("left", client=self.label)

    def done(self, *_: Any) -> None:
        self.host.barrier.arrive(self)
