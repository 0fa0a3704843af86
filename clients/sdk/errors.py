"""What can go wrong between an agent and a server."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class AgentError(Exception):
    """The base of the SDK's errors. Each one's text is meant for the user."""


class LoadError(AgentError):
    """`module:Class` does not name an agent."""


class JoinError(AgentError):
    """The server is absent, or refused the agent."""


class CommandError(AgentError, ValueError):
    """A command that no server would carry out."""


class ServerWarning(UserWarning):
    """The server complained about something that an agent sent."""


class Complaint(NamedTuple):
    """An error or a warning from the server."""

    severity: str  # "error" or "warning"
    code: str
    detail: str = ""

    @classmethod
    def from_message(cls, message: Sequence[Any]) -> "Complaint":
        return cls(message[0], str(message[1]), " ".join(map(str, message[2:])))

    def __str__(self) -> str:
        return f"{self.code} ({self.detail})" if self.detail else self.code
