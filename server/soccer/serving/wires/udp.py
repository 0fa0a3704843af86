"""The text wire's sockets: three ports to join at, and then a socket for each client, so that none crowds another."""

import contextlib
import errno
import socket
import time
from collections.abc import Callable
from typing import Any

import structlog

from touchline.server.shared.network import MESSAGE_COST, Endpoint, Network
from touchline.server.shared.session import Refusal
from touchline.server.shared.sockets import is_loopback
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Session
from touchline.server.soccer.serving.wires.bursts import Sender, can_segment
from touchline.server.soccer.serving.wires.text_joining import Connect
from touchline.server.soccer.serving.wires.text_links import MAX_DATAGRAM, TextLink

_REFUSALS_LOGGED = 30
_LAST_WORDS = 8  # Before a reconnect, up to this many datagrams are read from each client's socket.
# These errors lose one datagram, and the client stays.
_PASSING_ERRORS = (errno.EAGAIN, errno.EWOULDBLOCK, errno.ENOBUFS, errno.EMSGSIZE)

log = structlog.get_logger()


class Peer(Endpoint):
    link: TextLink

    def __init__(self, port: "Port", address: Any) -> None:
        sock = socket.socket(port.socket.family, socket.SOCK_DGRAM)
        try:
            sock.bind((port.socket.getsockname()[0], 0))
            sock.connect(address)
        except OSError:
            sock.close()
            raise
        super().__init__(port.network, sock)
        self._port, self._address = port, address
        self.sender, self.takes_pairs = port.sender, is_loopback(address[0]) and can_segment(sock)
        self._heard = True
        port.peers[address] = self

    @property
    def is_slow(self) -> bool:
        return self.link.session.is_slow

    def read(self) -> int:
        try:
            data = self.socket.recv(MAX_DATAGRAM)
        except OSError as error:
            self.on_error(error)
            return MESSAGE_COST
        self._heard = True
        self.link.receive(data)
        return MESSAGE_COST + len(data)

    def on_error(self, error: OSError) -> None:
        """End the session unless the error is a passing one. This is how the system reports a client's closed port."""
        if error.errno not in _PASSING_ERRORS:
            self.link.session.leave()

    def on_flood(self) -> None:
        self.link.session.on_flood()

    def tend(self) -> None:
        if self._heard:
            self._heard, self.link.last_heard = False, time.monotonic()

    def close(self) -> None:
        if self.open:
            del self._port.peers[self._address]
        super().close()


class Port(Endpoint):
    def __init__(
        self, network: Network, sock: socket.socket, host: Host, admit: Callable[[Host, str, Connect], Session]
    ) -> None:
        super().__init__(network, sock)
        self.peers: dict[Any, Peer] = {}
        self._host, self._admit = host, admit
        self.sender = Sender()
        self._refusals = 0

    @property
    def is_slow(self) -> bool:
        """Whether any client of this port is slow, since old versions go on sending to the port that they joined at."""
        return any(peer.is_slow for peer in self.peers.values())

    def read(self) -> int:
        try:
            data, address = self.socket.recvfrom(MAX_DATAGRAM)
        except OSError:
            return MESSAGE_COST
        cost = MESSAGE_COST + len(data)
        if data.startswith(b"(reconnect"):  # The player's `bye` may still be waiting in its old socket.
            cost += sum(old.read() for old in list(self.peers.values()) * _LAST_WORDS if old.open)
        peer = self.peers.get(address)
        if peer and peer.link.is_strict:
            peer.link.write("(error only_init_allowed_on_init_port)")
        elif peer:
            peer.link.last_heard = time.monotonic()
            peer.link.receive(data)
        elif data:
            self._greet(data.partition(b"\0")[0], address)
        return cost

    def _greet(self, text: bytes, address: Any) -> None:
        def connect(kind: type[TextLink]) -> TextLink:
            try:
                peer = Peer(self, address)
            except OSError as error:
                raise Refusal("connection_failed", str(error)) from None
            peer.link = kind(peer, address[0], is_loopback(address[0]))
            peer.tend()
            return peer.link

        try:
            session = self._admit(self._host, text.decode(errors="replace"), connect)
        except Refusal as refusal:
            if address in self.peers:
                self.peers[address].close()
            with contextlib.suppress(OSError):
                self.socket.sendto(f"(error {refusal.code})\0".encode(), address)
            # Scripts send an unknown command to ask whether a server is up, so those are not logged.
            self._refusals += refusal.code != "unknown_command"
            if refusal.code != "unknown_command" and self._refusals <= _REFUSALS_LOGGED:
                log.warning("join refused", cause=refusal.detail or refusal.code, message=repr(text)[2:-1][:80])
        else:
            if session.role != "viewer":
                self._host.recorder.note_command(f"Recv {session.label}: ".encode(), text)
