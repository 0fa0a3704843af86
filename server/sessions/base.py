"""A session is one client's part in a match; its link is the wire that it speaks through."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

import structlog

from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.native import Message
from touchline.protocol.pitch import NOBODY
from touchline.server.barrier import Barrier
from touchline.server.soccer.intake import LARGEST_ARGUMENT

if TYPE_CHECKING:
    from touchline.server.sessions.host import Host

BAD_FORM = "illegal_command_form"

_REPORTS_OF_ONE_KIND = 3

log = structlog.get_logger()


class Refusal(Exception):
    """A request that is answered with the protocol's error or warning, and otherwise changes nothing."""

    def __init__(self, code: str, detail: str = "", *, level: Literal["error", "warning"] = "error") -> None:
        self.code, self.detail, self.level = code, detail, level


def warning(code: str) -> Refusal:
    return Refusal(code, level="warning")


@dataclass(frozen=True)
class Speech:
    """What the referee, a coach or the trainer said. CLang also has the text that rcssserver would relay."""

    time: int
    speaker: str
    text: str
    relayed: str | None = None

    def for_the_board(self) -> str:
        """As monitors and game logs show it."""
        if self.relayed is not None:
            return f"({self.speaker} {self.time} {self.relayed})"
        return f"({'referee' if self.speaker == TRAINER_NAME else self.speaker} {self.text})"


class BaseLink(ABC):
    """What a session needs of its wire in any game."""

    address = ""  # the client's host; empty within the process
    is_local = True
    last_heard = 0.0  # on the monotonic clock

    @abstractmethod
    def send(self, message: Message) -> None:
        """A reply or a notice."""

    @abstractmethod
    def close(self) -> None: ...

    def refuse(self, refusal: Refusal) -> None:
        self.send((refusal.level, refusal.code, refusal.detail) if refusal.detail else (refusal.level, refusal.code))


class Link(BaseLink):
    """Each wire has a link for each soccer role. Those that a role has no use for do nothing."""

    @abstractmethod
    def welcome(self, session: Any, returning: bool) -> None: ...

    @abstractmethod
    def hear(self, speech: Speech) -> None: ...

    @abstractmethod
    def present(self, think: bool) -> None:
        """The cycle's percept, sight or frame."""

    def hear_talk(self) -> None:
        """What players said in the cycle that has just ended, for those who hear it before the referee."""

    def look(self) -> None:
        """A sight outside the cycle's rhythm."""

    def sense_body(self) -> None:
        """A body sense that was asked for."""

    def show_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        """A piece of a team's logo."""

    def rename_teams(self) -> None:
        """A team has got its name."""

    def compress(self, level: int) -> None:
        raise warning("compression_unsupported")


class BaseHost(Protocol):
    """What a session needs of its game."""

    barrier: Barrier
    excuses_floods: bool

    def remove(self, session: Any) -> None: ...


class BaseSession:
    role: ClassVar[str]
    # Each command's handler takes the command's arguments.
    commands: ClassVar[dict[str, Callable[..., None]]] = {}
    unknown_command: ClassVar[str] = "unknown_command"
    is_slow: ClassVar[bool] = False  # whether one command may take many milliseconds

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
        """Its (done) may be lost in the flood, so nobody waits for it."""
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


class Session(BaseSession):
    """A client of a soccer match."""

    host: "Host"
    link: Link
    side, shirt = NOBODY, 0

    def __init__(self, host: "Host", link: Link, version: int, label: str) -> None:
        super().__init__(host, link, label)
        self.version = version

    @property
    def team(self) -> str:
        return "" if self.side == NOBODY else self.host.teams[self.side]

    def receive(self, message: Message) -> None:
        super().receive(message)
        self.host.announce()

    def compression(self, level: Any = None, *_: Any) -> None:
        if (chosen := whole_number(level)) > 9:
            raise Refusal(BAD_FORM, "a compression level is at most 9")
        self.link.compress(chosen)


def number(word: Any, code: str = BAD_FORM) -> float:
    """A finite number from either wire, within what the engine takes."""
    try:
        value = float(word)
    except (TypeError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise Refusal(code, f"expected a finite number, not {word!r:.40}")
    return min(max(value, -LARGEST_ARGUMENT), LARGEST_ARGUMENT)


def whole_number(word: Any, code: str = BAD_FORM) -> int:
    return int(number(word, code))


def switch(word: Any) -> bool:
    if word not in ("on", "off"):
        raise Refusal(BAD_FORM, "expected on or off")
    return bool(word == "on")
