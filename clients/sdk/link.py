"""Connects a role to its socket. The same code serves blocking callers and trio.

The socket never blocks. A method that must wait is a generator: it yields a `Wait`, and whoever drives it sends back
whether the socket became ready in time.
"""

import contextlib
import errno
import os
import socket
import sys
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from touchline.clients.sdk.commands import Choice
from touchline.clients.sdk.errors import CommandError, JoinError
from touchline.clients.sdk.joining import Request
from touchline.clients.sdk.role import Kind, Observation, Role
from touchline.clients.sdk.udp_wire import UdpPlayerWire, UdpStaffWire
from touchline.clients.sdk.wires import NativeWire, Wire
from touchline.protocol.native import MalformedError, Message

# UDP has no hang-up. A probe draws an answer from a server that is only waiting, and an error from a closed port.
PROBE_INTERVAL = 1.0
MAX_UNANSWERED_PROBES = 60
RETRY_INTERVAL = 0.1

_THINK = ("think",)
_READ_SIZE = 65536
_IP_RECVERR = 11  # On Linux, this option reports a closed port to a socket that has no fixed peer yet.


class Wait(NamedTuple):
    """Asks the driver to wait until a socket is ready, or until the timeout has passed."""

    socket: socket.socket | None  # With None, the driver only sleeps.
    timeout: float | None
    writing: bool = False


Result = TypeVar("Result")
Steps: TypeAlias = Generator[Wait, bool, Result]
Addresses: TypeAlias = Sequence[tuple[Any, ...]]  # These come from getaddrinfo.


class Link(Generic[Observation, Kind]):
    """Carries one role's messages to and from a server, over either wire."""

    _socket: socket.socket
    _wire: Wire

    def __init__(self, role: Role[Observation, Kind], request: Request) -> None:
        self.role, self.request = role, request
        role.seed, role.goalie = request.seed, request.fields()["goalie"]
        self.wire_name = ""
        self._outbox: deque[bytes] = deque()
        self._inbox: list[Message] = []
        self._gone = False
        self._unanswered = False

    def join(self, addresses: Addresses) -> Steps[None]:
        """Join the server at one of these addresses, or raise JoinError."""
        deadline = time.monotonic() + self.request.timeout
        while True:
            try:
                messages = yield from self._ask_to_join(addresses, deadline)
            except (OSError, MalformedError) as error:
                reason = getattr(error, "strerror", None) or error
                raise JoinError(f"no server answers at {self._where()}: {reason}") from None
            if messages[0][:2] != ("error", "no_such_team") or time.monotonic() + RETRY_INTERVAL > deadline:
                return self._absorb(messages)
            yield Wait(None, RETRY_INTERVAL)  # A coach can join only after one of its players.

    def next_turn(self) -> Steps[bool]:
        """Wait until the role's turn is due. Return False if it never will be again."""
        while self._outbox:
            yield Wait(self._socket, None, writing=True)
            self._flush()
        role, wire, probes = self.role, self._wire, 0
        if self._inbox and not role.due:
            self._absorb([])
        while not (role.finished or self._gone):
            if role.due and wire.patience is None:  # While the wire is waiting for more, a newer cycle has begun.
                return True
            if (yield Wait(self._socket, PROBE_INTERVAL if wire.patience is None else wire.patience)):
                probes = 0
                self._absorb(self._drain())
            elif wire.patience is not None:
                self._absorb(wire.lapse())
            elif probe := wire.probe():
                probes += 1
                self._gone = probes > MAX_UNANSWERED_PROBES
                self._send(probe)
        return role.due  # The server's last words may be the final whistle.

    def take_turn(self) -> Steps[None]:
        self.send(self.role.act())
        if self.role.pause:
            yield Wait(self._socket, self.role.pause)
        self.role.reflect()

    def next_observation(self) -> Steps[Observation | None]:
        """Wait for the next percept or sight of a user's own loop. An unanswered turn ends with no commands."""
        if self._unanswered:
            self.answer(None)
        while (yield from self.next_turn()):
            if self.role.can_observe:
                self._unanswered = True
                return self.role.observe()
            self.send(self.role.answer(None))
        return None

    def answer(self, choice: Choice[Kind]) -> None:
        if not self._unanswered:
            raise CommandError("act once for each percept or sight, with all of that cycle's commands")
        self.send(self.role.answer(choice))
        self._unanswered = False

    def send(self, messages: Sequence[Message]) -> None:
        """Send messages without blocking. What the socket cannot take at once goes out before the next turn."""
        self._send(self._wire.encode(messages))

    def close(self) -> None:
        if self.role.welcomed and not self.role.finished:
            self.send(self.role.farewell())
        if hasattr(self, "_socket"):
            self._socket.close()

    def _ask_to_join(self, addresses: Addresses, deadline: float) -> Steps[list[Message]]:
        """Ask to join, on each wire in turn, and return the server's first messages."""
        if self.request.wires != ("udp",):
            try:
                yield from self._connect(addresses, deadline)
                self.wire_name, self._wire = "native", NativeWire()
                self._socket.sendall(self._wire.hello(self.request.fields()))
            except OSError:
                if "udp" not in self.request.wires:
                    raise
                deadline = time.monotonic() + self.request.timeout
                self.wire_name = ""
        if self.wire_name != "native":
            self._send_init(addresses)
        while (yield Wait(self._socket, max(deadline - time.monotonic(), 0.0))):
            with contextlib.suppress(BlockingIOError):
                data, sender = self._socket.recvfrom(_READ_SIZE)
                if not data and self.wire_name == "native":
                    raise ConnectionError("the connection was closed")
                if messages := self._wire.decode(data):
                    if self.wire_name == "udp":
                        self._report_closed_ports(False)
                        self._socket.connect(sender)  # The server gives each client a port of its own.
                    return messages
        raise TimeoutError(f"nothing came in {self.request.timeout:g} s")

    def _connect(self, addresses: Addresses, deadline: float) -> Steps[None]:
        for family, _, _, _, (host, _, *scope) in addresses:
            self._open(family, socket.SOCK_STREAM)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            failure = self._socket.connect_ex((host, self.request.port, *scope))
            if failure in (errno.EINPROGRESS, errno.EWOULDBLOCK):
                ready = yield Wait(self._socket, max(deadline - time.monotonic(), 0.0), writing=True)
                failure = self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) if ready else errno.ETIMEDOUT
            if not failure:
                return
        raise OSError(os.strerror(failure))

    def _send_init(self, addresses: Addresses) -> None:
        # rcssserver listens on IPv4 only.
        family, _, _, _, (host, _, *scope) = min(addresses, key=lambda address: address[0] != socket.AF_INET)
        self._open(family, socket.SOCK_DGRAM)
        self.wire_name = "udp"
        self._wire = UdpPlayerWire() if self.request.role == "player" else UdpStaffWire()
        self._report_closed_ports(True)
        self._socket.sendto(self._wire.hello(self.request.fields()), (host, self.request.port_for_udp, *scope))

    def _open(self, family: socket.AddressFamily, kind: socket.SocketKind) -> None:
        if hasattr(self, "_socket"):
            self._socket.close()
        self._socket = socket.socket(family, kind)
        self._socket.setblocking(False)

    def _report_closed_ports(self, on: bool) -> None:
        if sys.platform == "linux":
            self._socket.setsockopt(socket.IPPROTO_IP, _IP_RECVERR, on)

    def _where(self) -> str:
        request = self.request
        ports = [
            f"TCP port {request.port}" if wire == "native" else f"UDP port {request.port_for_udp}"
            for wire in request.wires
        ]
        return f"{request.host}, {' or '.join(ports)}"

    def _drain(self) -> list[Message]:
        """Return every message that has arrived, so that a late agent acts on the newest cycle."""
        messages: list[Message] = []
        is_stream = self.wire_name == "native"
        while True:
            try:
                data = self._socket.recv(_READ_SIZE)
            except BlockingIOError:
                return messages
            except OSError:
                self._gone = True
                return messages
            messages += self._wire.decode(data)
            if is_stream and len(data) < _READ_SIZE:
                self._gone = not data
                return messages

    def _absorb(self, news: list[Message]) -> None:
        """Give the role the messages up to the last "think".

        What follows that waits for the next turn. Otherwise a race would decide what the agent knows.
        """
        messages, self._inbox = self._inbox + news, []
        if _THINK in messages:
            end = len(messages) - messages[::-1].index(_THINK)
            messages, self._inbox = messages[:end], messages[end:]
        for message in messages:
            if replies := self.role.absorb(message):
                self.send(replies)

    def _send(self, pieces: Sequence[bytes]) -> None:
        self._outbox.extend(pieces)
        self._flush()

    def _flush(self) -> None:
        outbox = self._outbox
        try:
            while outbox:
                sent = self._socket.send(outbox[0])
                if rest := outbox.popleft()[sent:]:
                    outbox.appendleft(rest)
        except BlockingIOError:
            pass
        except OSError:
            outbox.clear()
            self._gone = True


class BaseConnection(Generic[Observation, Kind]):
    """This is the base of the blocking connection and of trio's."""

    def __init__(self, link: Link[Observation, Kind]) -> None:
        self._link = link
        self.briefing = link.role.briefing
        self.wire = link.wire_name  # This is "native" or "udp".

    def act(self, choice: Choice[Kind]) -> None:
        """Answer the latest percept or sight with one command, several or None. This never waits."""
        self._link.answer(choice)


@contextlib.contextmanager
def looking_up(host: str) -> Iterator[None]:
    """Turn a failure to look up this host into a JoinError."""
    try:
        yield
    except (socket.gaierror, UnicodeError) as error:
        raise JoinError(f"cannot find the host {host!r}: {error}") from None
