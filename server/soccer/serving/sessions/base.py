"""A session is one client's part in a match; its link is the wire that it speaks through."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.native import Message
from touchline.protocol.pitch import NOBODY
from touchline.server.shared.session import BAD_FORM, BaseLink, BaseSession, Refusal, warning
from touchline.server.soccer.intake import LARGEST_ARGUMENT

if TYPE_CHECKING:
    from touchline.server.soccer.serving.host import Host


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
