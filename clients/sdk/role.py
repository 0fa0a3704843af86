"""A role is a client's side of the native protocol, with no I/O: messages in, messages out.

`receive` is all that a driver needs: give it the welcome, then everything that the server sends. A role's turn comes
with "think" if the welcome says synch_mode, and otherwise with each percept or sight. A driver that may fall behind
calls `absorb` for all that has arrived and then, if the role is `due`, `act` and `reflect`. That skips stale cycles.
A role without an agent serves a user's own loop through `observe` and `answer`.
"""

import warnings
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from touchline.clients.sdk.commands import Choice
from touchline.clients.sdk.errors import Complaint, JoinError, ServerWarning
from touchline.protocol.native import Message

Observation = TypeVar("Observation")
Kind = TypeVar("Kind")


class Role(ABC, Generic[Observation, Kind]):
    """Plays a client's part in the native protocol, with no I/O.

    A driver gives `receive` every message from the server, starting with the welcome, and sends what it returns.
    """

    name: ClassVar[str]  # The "join" message gives this as the role.
    game: ClassVar[str]
    briefing: Any  # Each game has its own kind of briefing.

    def __init__(self, *, seed: int = 0, goalie: bool = False) -> None:
        self.welcomed = False
        self.finished = False  # This is set once the match is over and the last answer has said bye.
        self.pause = 0.0  # The SDK waits this many seconds between `act` and `reflect`, or until news comes.
        self.seed, self.goalie = seed, goalie  # These go into the briefing.
        self._synchronous = self._thinking = self._over = False
        self._fields: dict[str, Any] | None = None  # This is the percept or sight that awaits a turn.
        self._errors: list[Complaint] = []

    def receive(self, message: Message) -> list[Message]:
        """Take one message from the server, let the agent act if its turn has come, and return what to send."""
        replies = self.absorb(message)
        if self.due:
            replies += self.act()
            self.reflect()
        return replies

    def absorb(self, message: Message) -> list[Message]:
        """Take one message from the server. Only the welcome has an immediate answer."""
        if not self.welcomed:
            return self._join(message)
        if message[0] == "think":
            self._thinking = True
            return []
        if message[0] in ("error", "warning"):
            self._errors.append(complaint := Complaint.from_message(message))
            warnings.warn(f"the server told {self}: {complaint}", ServerWarning, stacklevel=1)
        self._note(message)
        return []

    @property
    def due(self) -> bool:
        """This is True while the server awaits an answer."""
        return not self.finished and (self._thinking or self._over or (self.can_observe and not self._synchronous))

    @property
    def can_observe(self) -> bool:
        """This is True if a percept or a sight has arrived since the last turn."""
        return self._fields is not None

    @abstractmethod
    def act(self) -> list[Message]:
        """Let the agent take its turn, and return the messages to send."""

    def reflect(self) -> None:
        """Give the agent time for slow work, after its turn's messages have been sent."""

    @abstractmethod
    def observe(self) -> Observation:
        """Return what has been sensed since the last turn. Call this only if the role `can_observe`."""

    @abstractmethod
    def answer(self, choice: Choice[Kind]) -> list[Message]:
        """Return the messages that end a turn with these commands."""

    @abstractmethod
    def farewell(self) -> list[Message]:
        """Return the messages that leave a match early."""

    @abstractmethod
    def _brief(self, welcome: dict[str, Any]) -> None: ...

    @abstractmethod
    def _greeting(self) -> list[Message]: ...

    @abstractmethod
    def _note(self, message: Message) -> None: ...

    def _join(self, message: Message) -> list[Message]:
        if message[0] != "welcome":
            raise JoinError(f"the server refused the {self.name}: {Complaint.from_message(message)}")
        if message[1]["game"] != self.game:
            raise JoinError(f"the server is playing {message[1]['game']}, not {self.game}")
        self.welcomed = True
        self._brief(message[1])
        return self._greeting()

    def _ending(self) -> list[Message]:
        """Return the messages that close a turn."""
        thinking, self._thinking, self.finished = self._thinking, False, self._over
        return [("bye",)] if self._over else [("done",)] if thinking else []

    def _take_fields(self) -> dict[str, Any]:
        fields, self._fields = self._fields, None
        assert fields is not None, "nothing has been sensed since the last turn"
        return fields
