"""A football server from start to finish: its port, its clock and its log."""

import contextlib
import math
import socket
from collections.abc import AsyncIterator
from dataclasses import dataclass

import structlog

from touchline.server.football.serving.host import FootballHost, Series
from touchline.server.football.serving.sessions import FootballLink
from touchline.server.shared import clock, sockets, tcp
from touchline.server.shared.config import Settings
from touchline.server.shared.network import Network

log = structlog.get_logger()


class FootballConnection(FootballLink, tcp.Connection):
    def __init__(self, network: Network, sock: socket.socket, address: str, host: FootballHost) -> None:
        tcp.Connection.__init__(self, network, sock, address)
        FootballLink.__init__(self, host)


@dataclass
class FootballServer:
    host: FootballHost
    network: Network
    port: int

    async def play(self, synch_wait: float = clock.DEFAULT_SYNCH_WAIT) -> None:
        """Until the series ends, or until cancelled."""
        self.host.excuses_floods = synch_wait < math.inf
        await clock.run(self.host, self.network, synch_wait)


@contextlib.asynccontextmanager
async def open_server(
    series: Series, settings: Settings, seed: int, address: str, port: int
) -> AsyncIterator[FootballServer]:
    """Port 0 is any that is free. Raises PortError or ConfigError. The log is closed on leaving, come what may."""
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(sockets.listen(address, port, socket.SOCK_STREAM, "server::port"))
        host = FootballHost(series, settings, seed)
        stack.callback(host.close)
        network = stack.enter_context(contextlib.closing(Network()))
        network.chores.append(host.flush_log)
        tcp.Listener(network, listener, lambda sock, peer: FootballConnection(network, sock, peer, host))
        port = listener.getsockname()[1]
        log.info("ready", game="football", host=address, native_port=port, seed=seed)
        yield FootballServer(host, network, port)
