"""These classes report what can go wrong between an agent and a server."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class AgentError(Exception):
    """This is the base of the SDK's errors. Each one's text is meant for the user."""


class LoadError(AgentError):
    """`module:Class` does not name an agent."""


class JoinError(AgentError):
    """The server is absent, or refused the agent."""


class CommandError(AgentError, ValueError):
    """A command is one that no server would carry out, so the SDK did not send it."""


class ServerWarning(UserWarning):
    """The server complained about something that an agent sent."""


class Complaint(NamedTuple):
    """Holds an error or a warning from the server."""

    severity: str  # This is "error" or "warning".
    code: str  # This is the protocol's name for the cause, such as "illegal_command_form".
    detail: str = ""

    @classmethod
    def from_message(cls, message: Sequence[Any]) -> "Complaint":
        """Make a complaint from a native "error" or "warning" message."""
        return cls(message[0], str(message[1]), " ".join(map(str, message[2:])))

    def __str__(self) -> str:
        return f"{self.code} ({self.detail})" if self.detail else self.code
