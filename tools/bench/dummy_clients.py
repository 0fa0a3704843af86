"""Clients that cost next to nothing, so that a server in synch mode runs as fast as it can.

Each player sees every cycle, runs, turns or kicks, turns its neck, and sometimes talks.
"""

import contextlib
import itertools
import random
import selectors
import socket
from collections.abc import Callable, Iterator
from typing import Any

from touchline.protocol import native
from touchline.protocol.addresses import LOOPBACK
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.text.writing import player_text
from touchline.tools.bench.harness import PATIENCE, BenchError

_TEAMS = "AB"
_SCRIPT_LENGTH = 5003
_TALKING = 0.15
_THINK = native.pack(["think"])


class Crowd(contextlib.ExitStack):
    def __init__(self, port: int, wire: str) -> None:
        super().__init__()
        self._port, self._is_native = port, wire == "native"
        self._selector = self.enter_context(selectors.DefaultSelector())

    def add_players(self) -> None:
        script = itertools.cycle([self._encode(rows) for rows in _script()])
        for index in range(PLAYERS):
            team, number = _TEAMS[index // TEAM_SIZE], index % TEAM_SIZE
            if self._is_native:
                sock = self.enter_context(socket.create_connection((LOOPBACK, self._port)))
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                sock.send(native.pack(["join", {"protocol": native.VERSION, "role": "player", "team": team}]))
            else:
                sock = self._greet(self._port, f"(init {team} (version 19))")
            sock.send(self._encode([("move", -5 - 4 * number, index * 13 % 50 - 25), ("change_view", 0, 1), ("done",)]))
            self._selector.register(sock, selectors.EVENT_READ, script.__next__)

    def add_staff(self) -> None:
        """Add two coaches who watch the match, and a monitor."""
        for team in _TEAMS:
            coach = self._greet(self._port + 2, f"(init {team} (version 19))")
            coach.send(b"(eye on)\0")
            self._selector.register(coach, selectors.EVENT_READ, lambda: b"(done)\0")
        self._selector.register(self._greet(self._port, "(dispinit version 5)"), selectors.EVENT_READ, bytes)

    def play(self, cycles: int) -> None:
        """Answer until everyone who is asked to think has been asked this often."""
        thinkers = sum(key.data is not bytes for key in self._selector.get_map().values())
        answers, is_think = cycles * thinkers, self._think_test()
        while answers > 0:
            if not (ready := self._selector.select(PATIENCE)):
                raise BenchError("the server fell silent")
            for key, _ in ready:
                sock: Any = key.fileobj
                if not (data := sock.recv(1 << 16)):
                    raise BenchError("the server hung up")
                if is_think(data):
                    sock.send(key.data())
                    answers -= 1

    def _think_test(self) -> Callable[[bytes], bool]:
        return (lambda data: data.endswith(_THINK)) if self._is_native else (lambda data: data.startswith(b"(think"))

    def _encode(self, rows: list[native.Message]) -> bytes:
        return native.pack(["do", rows]) if self._is_native else "".join(map(player_text, rows)).encode() + b"\0"

    def _greet(self, port: int, greeting: str) -> socket.socket:
        sock = self.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        sock.settimeout(PATIENCE)
        sock.sendto(greeting.encode() + b"\0", (LOOPBACK, port))
        sock.connect(sock.recvfrom(1 << 16)[1])
        sock.settimeout(None)
        return sock


def _script() -> Iterator[list[native.Message]]:
    chance = random.Random(0)
    for _ in range(_SCRIPT_LENGTH):
        power, angle = chance.uniform(20, 60), chance.uniform(-170, 170)
        body = chance.choices([("dash", power, 0), ("turn", angle), ("kick", power, angle)], [5, 3, 1])[0]
        talk = [("say", f"{chance.getrandbits(32):08x}")] if chance.random() < _TALKING else []
        yield [body, ("turn_neck", chance.randint(-90, 90)), *talk, ("done",)]
