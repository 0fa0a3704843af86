import contextlib
import math
import socket

import pytest
import trio
from support import free_port, port_options

from touchline.clients.sdk import CoachRole, PlayerRole, connect_async
from touchline.server.shared.config import read_options
from touchline.server.shared.network import Endpoint, Network
from touchline.server.soccer.serving.server import open_server


class Reader(Endpoint):
    heard = b""

    def read(self):
        self.heard += self.socket.recv(100)
        return 1


class SlowReader(Reader):
    is_slow = True


async def test_just_before_a_tick_a_slow_clients_message_waits_for_the_next_cycle():
    with contextlib.closing(Network()) as network, contextlib.ExitStack() as stack:
        readers = []
        for kind in Reader, SlowReader:
            ours, theirs = socket.socketpair()
            stack.enter_context(ours).send(b"hello")
            readers.append(kind(network, theirs))
        network.tick_is_near = trio.current_time()
        await network.serve(trio.current_time() + 0.15)
        assert [reader.heard for reader in readers] == [b"hello", b""]
        network.renew_allowances()
        network.tick_is_near = math.inf
        await network.serve(trio.current_time())
        assert readers[1].heard == b"hello"


@pytest.mark.parametrize("wire", ["native", "udp"])
async def test_on_either_wire_coaches_are_slow_and_players_are_not(wire):
    port = free_port()
    settings = read_options([*port_options(port), "server::game_logging=false", "server::text_logging=false"])
    async with open_server(settings, 1) as server, trio.open_nursery() as nursery:
        nursery.start_soon(server.network.serve, math.inf)
        async with connect_async(PlayerRole, "A", port=port, wire=wire):
            assert not any(endpoint.is_slow for endpoint in server.network._endpoints)
            async with connect_async(CoachRole, "A", port=port, wire=wire):
                assert sum(endpoint.is_slow for endpoint in server.network._endpoints) == 1 + (wire == "udp")
        nursery.cancel_scope.cancel()
