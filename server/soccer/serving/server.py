"""A soccer server from start to finish: its ports, its clock, the teams that it starts, and its logs."""

import contextlib
import socket
from collections.abc import AsyncIterator

import structlog
import trio

from touchline import grammar
from touchline.protocol.addresses import LOOPBACK
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.server.shared import sockets
from touchline.server.shared.children import child
from touchline.server.shared.config import Settings
from touchline.server.shared.server import Server, serving
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.serving.console_output import ConsoleOutput
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.wires import text_joining, udp
from touchline.server.soccer.serving.wires.native_connection import NativeConnection

_UDP_PORTS = {
    "port": text_joining.at_player_port,
    "coach_port": text_joining.at_trainer_port,
    "olcoach_port": text_joining.at_coach_port,
}
_POLL_SECONDS = 0.05

log = structlog.get_logger()


@contextlib.asynccontextmanager
async def open_server(
    settings: Settings, seed: int, address: str = LOOPBACK, native_port: int | None = None, *, prints: bool = False
) -> AsyncIterator[Server[Host]]:
    """Open the ports for one match, or raise PortError or ConfigError.

    With `prints`, the server prints rcssserver's lines on standard output.
    """
    ports = settings.server
    native_port = native_port or ports["port"]
    with contextlib.ExitStack() as stack:
        opened = {
            name: stack.enter_context(sockets.listen(address, ports[name], socket.SOCK_DGRAM, f"server::{name}"))
            for name in _UDP_PORTS
        }
        option = "server::port" if native_port == ports["port"] else "--native-port"
        listener = stack.enter_context(sockets.listen(address, native_port, socket.SOCK_STREAM, option))
        kernels.warm_up()
        grammar.warm_up()
        server = stack.enter_context(serving(Host(settings, seed), listener, NativeConnection))
        server.side_tasks.append(lambda: _start_teams(server.host))
        for name, admit in _UDP_PORTS.items():
            udp.Port(server.network, opened[name], server.host, admit)
        for name in settings.ineffective():
            log.warning("this option has no effect", option=f"server::{name}")
        log.info(
            "ready", host=address, **{name: ports[name] for name in _UDP_PORTS}, native_port=native_port, seed=seed
        )
        if prints:
            server.host.console = ConsoleOutput(server.host)
        yield server


async def _start_teams(host: Host) -> None:
    """Run the teams' start commands. The right team waits for the left, since the first to join takes the left side."""
    async with contextlib.AsyncExitStack() as teams:
        for side, letter in enumerate(SIDE_LETTERS):
            if command := host.settings.server[f"team_{letter}_start"]:
                while side and not host.teams[0]:  # noqa: ASYNC110
                    await trio.sleep(_POLL_SECONDS)
                log.info("starting a team", command=command)
                await teams.enter_async_context(child(command))
        await trio.sleep_forever()
