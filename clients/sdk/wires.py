"""A wire turns bytes into the native protocol's messages and back, with no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import msgpack

from touchline.protocol import native
from touchline.protocol.native import Message


class Wire(ABC):
    """This is the interface of both wires."""

    patience: float | None = None  # After this many seconds without news, the link is to call `lapse`.

    @abstractmethod
    def hello(self, request: dict[str, Any]) -> bytes:
        """Return the first bytes to send, given the fields of a "join" message."""

    @abstractmethod
    def decode(self, data: bytes) -> list[Message]:
        """Return the messages that these bytes from the server complete."""

    @abstractmethod
    def encode(self, messages: Sequence[Message]) -> list[bytes]:
        """Return the messages as pieces of bytes, which are to be sent one by one."""

    def lapse(self) -> list[Message]:
        """Stop waiting for the rest of a cycle, and return the messages that were held back."""
        return []

    def probe(self) -> list[bytes]:
        """Return something harmless to send to a silent server, if nothing else would show that it has gone."""
        return []


class NativeWire(Wire):
    """Reads and writes the native protocol's stream of msgpack arrays."""

    def __init__(self) -> None:
        self._unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=native.MAX_BACKLOG_BYTES)
        self._pack = msgpack.Packer().pack

    def hello(self, request: dict[str, Any]) -> bytes:
        return native.pack(("join", request))

    def decode(self, data: bytes) -> list[Message]:
        try:
            self._unpacker.feed(data)
            messages = list(self._unpacker)
        except (ValueError, msgpack.UnpackException) as error:
            raise native.MalformedError(f"the server's bytes are not msgpack ({error!r})") from None
        for message in messages:
            if not (type(message) is tuple and message and type(message[0]) is str):
                raise native.MalformedError(f"the server sent {message!r:.60}, which is not a named array")
        return messages

    def encode(self, messages: Sequence[Message]) -> list[bytes]:
        return [b"".join(map(self._pack, messages))] if messages else []
