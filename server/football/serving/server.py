"""A football server from start to finish: its port, its clock and its log."""

import contextlib
import socket
from collections.abc import AsyncIterator

import structlog

from touchline.server.football.serving.host import FootballHost, Series
from touchline.server.football.serving.link import FootballLink
from touchline.server.shared import sockets, tcp
from touchline.server.shared.config import Settings
from touchline.server.shared.network import Network
from touchline.server.shared.server import Server, serving

log = structlog.get_logger()


class FootballConnection(FootballLink, tcp.Connection):
    def __init__(self, network: Network, sock: socket.socket, address: str, host: FootballHost) -> None:
        tcp.Connection.__init__(self, network, sock, address)
        FootballLink.__init__(self, host)


@contextlib.asynccontextmanager
async def open_server(
    series: Series, settings: Settings, seed: int, address: str, port: int
) -> AsyncIterator[Server[FootballHost]]:
    """Open the port for a series of plays, or raise PortError or ConfigError. Port 0 is any that is free."""
    with (
        sockets.listen(address, port, socket.SOCK_STREAM, "server::port") as listener,
        serving(FootballHost(series, settings, seed), listener, FootballConnection) as server,
    ):
        log.info("ready", game="football", host=address, native_port=server.native_port, seed=seed)
        yield server
