"""A football server from start to finish: its port, its clock and its log."""

import contextlib
import socket
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

import structlog

from touchline.server.football.serving.link import FootballLink
from touchline.server.football.serving.play_host import PlayHost
from touchline.server.shared import sockets, tcp
from touchline.server.shared.network import Network
from touchline.server.shared.server import Server, serving

AnyPlayHost = TypeVar("AnyPlayHost", bound=PlayHost)

log = structlog.get_logger()


class FootballConnection(FootballLink, tcp.Connection):
    def __init__(self, network: Network, sock: socket.socket, address: str, host: PlayHost) -> None:
        tcp.Connection.__init__(self, network, sock, address)
        FootballLink.__init__(self, host)


@contextlib.asynccontextmanager
async def open_server(
    make_host: Callable[[], AnyPlayHost], address: str, port: int
) -> AsyncIterator[Server[AnyPlayHost]]:
    """Open the port and then make its host, or raise PortError or ConfigError. Port 0 is any that is free."""
    with (
        sockets.listen(address, port, socket.SOCK_STREAM, "server::port") as listener,
        serving(make_host(), listener, FootballConnection) as server,
    ):
        log.info("ready", game="football", host=address, native_port=server.native_port, seed=server.host.seed)
        yield server
