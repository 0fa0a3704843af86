"""The native wire's sockets. Nothing here waits for a client: what it has not read is kept, up to a limit."""

import socket
import time
from collections.abc import Callable, Iterable
from typing import Any

import msgpack

from touchline.protocol.native import MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, Message
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.network import MESSAGE_COST, Endpoint, Network
from touchline.server.shared.session import BAD_FORM, Refusal
from touchline.server.shared.sockets import is_loopback

MAX_UNJOINED = 64  # When this many connections have not yet joined, a new one closes the oldest.
JOIN_SECONDS = 10.0
MAX_NESTING = 8

_READ_BYTES = 4096
_MESSAGES_A_TURN = 4
_CONTAINERS = {tuple, dict}


class Connection(Endpoint, MessageLink):
    """One client's TCP connection. Each game combines this with its own kind of link."""

    def __init__(self, network: Network, sock: socket.socket, address: str) -> None:
        Endpoint.__init__(self, network, sock)
        self.address, self.is_local, self.last_heard = address, is_loopback(address), time.monotonic()
        self._unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=MAX_MESSAGE_BYTES + _READ_BYTES)
        self._pack = msgpack.Packer().pack
        self._received = self._handled = 0
        self._backlog = bytearray()

    @property
    def is_behind(self) -> bool:
        return bool(self._backlog)

    @property
    def is_slow(self) -> bool:
        return self.session is not None and self.session.is_slow

    def read(self) -> int:
        if self in self.network.unfinished:
            self.network.unfinished.discard(self)
        elif not self._take_bytes():
            return MESSAGE_COST
        start, count = self._handled, 0
        try:
            while self.open and self._handled < self._received:
                if count == (1 if self.is_slow else _MESSAGES_A_TURN):
                    self.network.unfinished.add(self)
                    break
                count += 1
                self.receive(self._next_message())
        except msgpack.OutOfData:
            pass
        except Refusal as refusal:  # Nobody can tell where the next message starts.
            self.refuse(refusal)
            self.hang_up()
        return count * MESSAGE_COST + self._handled - start

    def deliver(self, *messages: Message) -> None:
        """Send messages without waiting. One that is given as bytes has already been packed."""
        for message in messages:
            self._backlog += message if type(message) is bytes else self._pack(message)
        self._send_backlog()

    def hold(self, message: Message) -> None:
        """Keep a message until the next one is delivered, so that the client wakes only once for both."""
        self._backlog += self._pack(message)

    def on_flood(self) -> None:
        if self.session:
            self.session.on_flood()

    def tend(self) -> None:
        self._send_backlog()
        if not self.session and time.monotonic() - self.last_heard > JOIN_SECONDS:
            self.close()

    def _take_bytes(self) -> bool:
        try:
            data = self.socket.recv(_READ_BYTES)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self.hang_up()
            return False
        if self.session:
            self.last_heard = time.monotonic()
        self._received += len(data)
        self._unpacker.feed(data)
        return True

    def _next_message(self) -> Any:
        """Return the next message, or raise OutOfData if it has not all arrived."""
        try:
            message = self._unpacker.unpack()
        except msgpack.OutOfData:
            _check_size(self._received - self._handled)
            raise
        except (ValueError, msgpack.UnpackException) as error:
            raise Refusal(BAD_FORM, f"not msgpack, or too large: {error!r:.80}") from None
        start, self._handled = self._handled, self._unpacker.tell()
        _check_size(self._handled - start)
        if not _is_shallow([message], MAX_NESTING):
            raise Refusal(BAD_FORM, f"a message is nested at most {MAX_NESTING} deep")
        return message

    def _send_backlog(self) -> None:
        if not (self._backlog and self.open):
            return
        try:
            del self._backlog[: self.socket.send(self._backlog)]
        except BlockingIOError:
            pass
        except OSError:
            self.hang_up()
        if len(self._backlog) > MAX_BACKLOG_BYTES and self.session:
            self.session.report("dropped", f"more than {MAX_BACKLOG_BYTES} bytes were left unread")
            self.hang_up()


class Listener(Endpoint):
    def __init__(
        self, network: Network, sock: socket.socket, connect: Callable[[socket.socket, str], Connection]
    ) -> None:
        super().__init__(network, sock)
        self._connect = connect
        self._newcomers: list[Connection] = []

    def read(self) -> int:
        try:
            sock, address = self.socket.accept()
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            return MESSAGE_COST
        self._newcomers = [each for each in self._newcomers if each.open and not each.session]
        if len(self._newcomers) >= MAX_UNJOINED:
            self._newcomers[0].close()
        self._newcomers.append(self._connect(sock, address[0]))
        return MESSAGE_COST


def _check_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise Refusal(BAD_FORM, f"a message has at most {MAX_MESSAGE_BYTES} bytes")


def _is_shallow(items: Iterable[Any], levels: int) -> bool:
    for item in items:
        if (kind := type(item)) in _CONTAINERS and not (
            levels and _is_shallow(item if kind is tuple else item.values(), levels - 1)
        ):
            return False
    return True
