"""Waiting on all sockets at once, and sharing the server's time fairly among them.

A task for each socket would cost a task switch for each datagram. So one task waits here and then takes one datagram
from every socket that has any, round after round, until its deadline.
"""

import math
import selectors
import socket
import time
from abc import ABC, abstractmethod
from collections.abc import Callable

import trio

# One socket may send ALLOWANCE bytes in a cycle, or in ALLOWANCE_SECONDS if the cycle is longer. A message counts as
# its size plus MESSAGE_COST. The rest waits in the system's buffer, and is dropped when that is full.
ALLOWANCE = 48 * 1024
ALLOWANCE_SECONDS = 0.1
MESSAGE_COST = 64

_BLOCKING_SECONDS = 0.002  # A wait this short blocks the thread, since trio would take as long just to arrange it.
_FAIRNESS_SECONDS = 0.01  # trio's other tasks get a turn at least this often.


class Endpoint(ABC):
    """A socket that never blocks. A subclass says what is done with its input."""

    def __init__(self, network: "Network", sock: socket.socket) -> None:
        self.network, self.socket = network, sock
        self.spent = self.period = 0
        self.open = True
        sock.setblocking(False)
        network.add(self)

    @property
    def is_slow(self) -> bool:
        """Whether one message may take many milliseconds."""
        return False

    @abstractmethod
    def read(self) -> int:
        """Handle a little input, and return its cost."""

    def on_flood(self) -> None:  # noqa: B027
        """React to the socket's having spent its allowance. Nothing more is read from it until that is renewed."""

    def tend(self) -> None:  # noqa: B027
        """Do any upkeep. The network calls this now and then, whether or not there is input."""

    def close(self) -> None:
        if self.open:
            self.open = False
            self.network.remove(self)
            self.socket.close()


class Network:
    def __init__(self) -> None:
        self.unfinished: set[Endpoint] = set()  # These endpoints have received input that they have not yet handled.
        self.chores: list[Callable[[], None]] = []  # These are called every ALLOWANCE_SECONDS.
        self.tick_is_near = math.inf  # From this time on trio's clock, slow endpoints wait for the next cycle.
        self._selector = selectors.DefaultSelector()
        self._endpoints: set[Endpoint] = set()
        self._muted: set[Endpoint] = set()
        self._period = 0
        self._next_chores = self._next_checkpoint = 0.0

    def add(self, endpoint: Endpoint) -> None:
        self._endpoints.add(endpoint)
        self._selector.register(endpoint.socket, selectors.EVENT_READ, endpoint)

    def remove(self, endpoint: Endpoint) -> None:
        if endpoint not in self._muted:
            self._selector.unregister(endpoint.socket)
        for group in self._endpoints, self._muted, self.unfinished:
            group.discard(endpoint)

    def close(self) -> None:
        for endpoint in list(self._endpoints):
            endpoint.close()
        self._selector.close()

    def renew_allowances(self) -> None:
        self._period += 1
        while self._muted:
            endpoint = self._muted.pop()
            self._selector.register(endpoint.socket, selectors.EVENT_READ, endpoint)

    async def serve(self, deadline: float, is_waiting: Callable[[], object] = lambda: True) -> None:
        """Handle input until this time on trio's clock, or until there is nothing more to wait for."""
        patience = 0.0
        while True:
            busy = self._take_turns(patience)
            now = time.monotonic()
            if now >= self._next_chores:
                self._do_chores(now)
            if now >= self._next_checkpoint:
                await trio.lowlevel.checkpoint()
                self._next_checkpoint = now + _FAIRNESS_SECONDS
            remaining = deadline - trio.current_time()
            if remaining <= 0 or not is_waiting():
                return
            if busy or not patience:
                patience = min(_BLOCKING_SECONDS, remaining)
            else:
                await self._sleep(min(remaining, ALLOWANCE_SECONDS))
                patience = 0.0

    def _take_turns(self, patience: float) -> bool:
        unfinished = self.unfinished - self._muted if self.unfinished else ()
        ready = [key.data for key, _ in self._selector.select(0 if unfinished else patience)]
        for endpoint in {*ready, *unfinished} if unfinished else ready:
            if not endpoint.open:
                continue
            if endpoint.is_slow and trio.current_time() >= self.tick_is_near:
                self._mute(endpoint)
                continue
            if endpoint.period != self._period:
                endpoint.period, endpoint.spent = self._period, 0
            endpoint.spent += endpoint.read()
            if endpoint.spent > ALLOWANCE and endpoint.open:
                self._mute(endpoint)
                endpoint.on_flood()
        return bool(ready or unfinished)

    def _mute(self, endpoint: Endpoint) -> None:
        self._muted.add(endpoint)
        self._selector.unregister(endpoint.socket)

    def _do_chores(self, now: float) -> None:
        self._next_chores = now + ALLOWANCE_SECONDS
        self.renew_allowances()
        for endpoint in list(self._endpoints):
            endpoint.tend()
        for chore in self.chores:
            chore()

    async def _sleep(self, seconds: float) -> None:
        """Sleep until there is input. Where the selector cannot be waited on, as on Windows, sleep only briefly."""
        if hasattr(self._selector, "fileno"):
            with trio.move_on_after(seconds):
                await trio.lowlevel.wait_readable(self._selector.fileno())
        else:
            await trio.sleep(min(seconds, _BLOCKING_SECONDS))
