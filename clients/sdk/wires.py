"""A wire turns bytes into the native protocol's messages and back, with no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import msgpack

from touchline.protocol import native
from touchline.protocol.native import Message


class Wire(ABC):
    patience: float | None = None  # seconds without news after which `lapse` is to be called

    @abstractmethod
    def hello(self, request: dict[str, Any]) -> bytes:
        """The first thing to send, given the fields of a "join" message."""

    @abstractmethod
    def decode(self, data: bytes) -> list[Message]: ...

    @abstractmethod
    def encode(self, messages: Sequence[Message]) -> list[bytes]:
        """Pieces to send one by one."""

    def lapse(self) -> list[Message]:
        """What was held back in the hope of more."""
        return []

    def probe(self) -> list[bytes]:
        """Something harmless to send to a silent server, if nothing else would show that it has gone."""
        return []


class NativeWire(Wire):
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
