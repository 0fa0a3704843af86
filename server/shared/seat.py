"""The native wire with no socket, for a client that runs in the server's own process."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from touchline.protocol import native
from touchline.protocol.native import Message
from touchline.server.shared.message_link import MessageLink


class Seat(MessageLink):
    """Keeps a client's messages until its turn. Each game combines this with its own kind of link."""

    def __init__(self, client: Callable[[Message], Iterable[Message]], request: dict[str, Any]) -> None:
        """Join with this request. `client` takes one message from the server and returns its replies."""
        self._client = client
        self._inbox: deque[Message] = deque()
        self.receive(("join", {"protocol": native.VERSION, **request}))

    def deliver(self, *messages: Message) -> None:
        self._inbox += messages

    def close(self) -> None:
        """Keep the inbox, so that a refusal in it still reaches the client and raises its error."""

    @property
    def has_messages(self) -> bool:
        return bool(self._inbox)

    def take_turn(self) -> None:
        """Give the client all that is waiting for it, and pass its replies to its session."""
        while self._inbox:
            for reply in self._client(self._inbox.popleft()):
                if self.session and self.session.present:
                    self.receive(reply)
