import contextlib
import math
import socket

import trio

from touchline.server.network import Endpoint, Network


class Reader(Endpoint):
    heard = b""

    def read(self):
        self.heard += self.socket.recv(100)
        return 1


async def test_just_before_a_tick_a_slow_clients_message_waits_for_the_next_cycle():
    with contextlib.closing(Network()) as network, contextlib.ExitStack() as stack:
        readers = []
        for is_slow in False, True:
            ours, theirs = socket.socketpair()
            stack.enter_context(ours).send(b"hello")
            readers.append(Reader(network, theirs))
            readers[-1].is_slow = is_slow
        network.tick_is_near = trio.current_time()
        await network.serve(trio.current_time() + 0.15)
        assert [reader.heard for reader in readers] == [b"hello", b""]
        network.renew_allowances()
        network.tick_is_near = math.inf
        await network.serve(trio.current_time())
        assert readers[1].heard == b"hello"
