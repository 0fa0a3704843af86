"""The serve loop of either game: a host, the network that its clients reach it through, and the clock."""

import contextlib
import math
import socket
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import trio

from touchline.server.shared import clock, tcp
from touchline.server.shared.host import BaseHost
from touchline.server.shared.network import Network

AnyHost = TypeVar("AnyHost", bound=BaseHost)


@dataclass
class Server(Generic[AnyHost]):
    host: AnyHost
    network: Network
    native_port: int
    side_tasks: list[Callable[[], Awaitable[None]]] = field(default_factory=list)  # They run while the game does.

    async def play(self, synch_wait: float = clock.DEFAULT_SYNCH_WAIT) -> None:
        """Run the clock until the game is finished. A game that has no end runs until it is cancelled."""
        self.host.excuses_floods = synch_wait < math.inf
        async with trio.open_nursery() as nursery:
            for task in self.side_tasks:
                nursery.start_soon(task)
            await clock.run(self.host, self.network, synch_wait)
            nursery.cancel_scope.cancel()


@contextlib.contextmanager
def serving(
    host: AnyHost, listener: socket.socket, connect: Callable[[Network, socket.socket, str, AnyHost], tcp.Connection]
) -> Iterator[Server[AnyHost]]:
    """Accept native clients for this host. The sockets and the logs are closed on leaving, whatever the reason."""
    with contextlib.closing(host), contextlib.closing(Network()) as network:
        network.chores.append(host.flush_logs)
        tcp.Listener(network, listener, lambda sock, address: connect(network, sock, address, host))
        yield Server(host, network, listener.getsockname()[1])
