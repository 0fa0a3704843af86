"""A soccer server from start to finish: its ports, its clock, the teams that it starts, and its logs."""

import contextlib
import math
import socket
from collections.abc import AsyncIterator
from dataclasses import dataclass

import structlog
import trio

from touchline import grammar
from touchline.protocol.addresses import LOOPBACK
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.server.shared import clock, sockets, tcp
from touchline.server.shared.children import child
from touchline.server.shared.config import Settings
from touchline.server.shared.network import Network
from touchline.server.soccer.serving import kernels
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


@dataclass
class Server:
    host: Host
    network: Network

    async def play(self, synch_wait: float = clock.DEFAULT_SYNCH_WAIT) -> None:
        """Until auto mode ends the match; without auto mode, until cancelled."""
        self.host.excuses_floods = synch_wait < math.inf
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._start_teams)
            await clock.run(self.host, self.network, synch_wait)
            nursery.cancel_scope.cancel()

    async def _start_teams(self) -> None:
        """The right team waits for the left, since the first to join takes the left side."""
        async with contextlib.AsyncExitStack() as teams:
            for side, letter in enumerate(SIDE_LETTERS):
                if command := self.host.settings.server[f"team_{letter}_start"]:
                    while side and not self.host.teams[0]:  # noqa: ASYNC110
                        await trio.sleep(_POLL_SECONDS)
                    log.info("starting a team", command=command)
                    await teams.enter_async_context(child(command))
            await trio.sleep_forever()


@contextlib.asynccontextmanager
async def open_server(
    settings: Settings, seed: int, address: str = LOOPBACK, native_port: int | None = None
) -> AsyncIterator[Server]:
    """Raises PortError or ConfigError. The logs are closed and named on leaving, whatever the reason."""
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
        host = Host(settings, seed)
        stack.callback(host.recorder.close)
        network = stack.enter_context(contextlib.closing(Network()))
        network.chores.append(host.recorder.flush)
        for name, admit in _UDP_PORTS.items():
            udp.Port(network, opened[name], host, admit)
        tcp.Listener(network, listener, lambda sock, address: NativeConnection(network, sock, address, host))
        for name in settings.ineffective():
            log.warning("this option has no effect", option=f"server::{name}")
        log.info(
            "ready", host=address, **{name: ports[name] for name in _UDP_PORTS}, native_port=native_port, seed=seed
        )
        yield Server(host, network)
