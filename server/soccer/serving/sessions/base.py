"""What every soccer session has: a link to its client, a host, and checks of its commands' arguments."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.native import Message
from touchline.protocol.pitch import NOBODY
from touchline.server.shared.session import BAD_FORM, BaseLink, BaseSession, Refusal, warning
from touchline.server.soccer.intake import LARGEST_ARGUMENT
from touchline.server.soccer.serving.hosted_match import HostedMatch

MAX_COMPRESSION = 9  # This is the highest level of zlib.


@dataclass(frozen=True)
class Speech:
    """What the referee, a coach or the trainer said. For CLang, `relayed` is the text that rcssserver would pass on."""

    time: int
    speaker: str
    text: str
    relayed: str | None = None

    def for_the_board(self) -> str:
        """Return the speech in the form that monitors and game logs show."""
        if self.relayed is not None:
            return f"({self.speaker} {self.time} {self.relayed})"
        return f"({'referee' if self.speaker == TRAINER_NAME else self.speaker} {self.text})"


class Link(BaseLink):
    """What a soccer session needs of its wire. A method that a role has no use for does nothing."""

    @abstractmethod
    def welcome(self, session: Any, returning: bool) -> None: ...

    @abstractmethod
    def hear(self, speech: Speech) -> None: ...

    @abstractmethod
    def present(self, think: bool) -> None:
        """Send this cycle's percept, sight or frame. With `think`, follow it with synch mode's request to act."""

    def hear_talk(self) -> None:
        """Send what players said in the cycle that has just ended, to a client that hears it before the referee."""

    def look(self) -> None:
        """Send a sight that was asked for, or that falls between two cycles."""

    def sense_body(self) -> None:
        """Send the body sense that a player has asked for."""

    def show_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        """Send a monitor one piece of a team's logo."""

    def rename_teams(self) -> None:
        """Take note that a team has got its name."""

    def compress(self, level: int) -> None:
        raise warning("compression_unsupported")


class SessionHost(HostedMatch):
    """What a session may ask of the host that holds all the sessions. A player's `index` counts through both teams."""

    @abstractmethod
    def announce(self) -> None:
        """Pass on what the engine has to tell: substitutions, the referee's calls, and who was sent off."""

    @abstractmethod
    def regroup(self) -> None:
        """Sort the sessions again by what each cycle owes them, after one has changed how it sees or hears."""

    @abstractmethod
    def team_members(self) -> list["Session"]:
        """Return the sessions of the players and the online coaches."""

    @abstractmethod
    def is_connected(self, index: int) -> bool: ...

    @abstractmethod
    def say_aloud(self, speech: Speech) -> None:
        """Let both teams hear words that are not CLang, from the trainer or from a coach of an old version."""

    @abstractmethod
    def relay_talk(self, index: int) -> None:
        """Pass what a player has just said to the coaches and monitors that overhear it."""

    @abstractmethod
    def tell_clang_versions(self, index: int) -> None:
        """Tell a player's coach which versions of CLang the player understands."""

    @abstractmethod
    def substitute(self, index: int, player_type: int) -> None: ...

    @abstractmethod
    def appoint_goalie(self, index: int) -> None: ...

    @abstractmethod
    def add_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        """Add a piece to a team's logo."""


class Session(BaseSession):
    """A client of a soccer match."""

    host: SessionHost
    link: Link
    side, shirt = NOBODY, 0

    def __init__(self, host: SessionHost, link: Link, version: int, label: str) -> None:
        super().__init__(host, link, label)
        self.version = version

    @property
    def team(self) -> str:
        return "" if self.side == NOBODY else self.host.teams[self.side]

    def receive(self, message: Message) -> None:
        super().receive(message)
        self.host.announce()

    def compression(self, level: Any = None, *_: Any) -> None:
        if (chosen := whole_number(level)) > MAX_COMPRESSION:
            raise Refusal(BAD_FORM, f"a compression level is at most {MAX_COMPRESSION}")
        self.link.compress(chosen)


def number(word: Any, code: str = BAD_FORM) -> float:
    """Read a finite number from either wire and clamp it to what the engine takes, or raise Refusal with `code`."""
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
