"""The clock that drives a game: in real time, or in synch mode as fast as its clients answer."""

import math
from collections.abc import Sequence
from typing import Protocol

import trio

from touchline.server.shared.barrier import Barrier
from touchline.server.shared.network import Network

DEFAULT_SYNCH_WAIT = 1.25  # rcssserver also waits this many seconds for a slow client.
LOBBY_SECONDS = 0.05  # An idle cycle lasts at least this long, since `connect_wait` is counted in cycles.
_MOST_CYCLES_TO_CATCH_UP = 10
_QUIET_SHARE = 0.4  # No slow message is begun in this last share of a real-time cycle.


class Game(Protocol):
    """What the clock needs of a game."""

    barrier: Barrier
    synchronous: bool
    cycle_seconds: float
    finished: bool
    held: bool  # No cycle starts while this is true.

    @property
    def is_idling(self) -> bool:
        """Whether cycles now only pass the time, as before the first kick-off."""

    def advance(self) -> None:
        """End one cycle and begin the next."""

    def interludes(self) -> Sequence[float]:
        """Return the times at which `interlude` is due, in seconds after this cycle's start."""

    def interlude(self) -> None: ...


async def run(game: Game, network: Network, synch_wait: float = DEFAULT_SYNCH_WAIT) -> None:
    """Play until the game is finished."""
    await network.serve(math.inf, lambda: game.held)
    if game.synchronous:
        await _run_in_step(game, network, synch_wait)
    else:
        await _run_in_real_time(game, network)


async def _run_in_step(game: Game, network: Network, synch_wait: float) -> None:
    barrier = game.barrier
    while not game.finished:
        began = trio.current_time()
        network.renew_allowances()
        game.advance()
        await network.serve(began + synch_wait, lambda: barrier.awaited)
        barrier.end_wait()
        if game.is_idling:
            await network.serve(began + LOBBY_SECONDS)
        for _ in game.interludes():
            game.interlude()


async def _run_in_real_time(game: Game, network: Network) -> None:
    """Start each cycle at a fixed time, so that lateness does not add up."""
    due, period = trio.current_time(), game.cycle_seconds
    while not game.finished:
        began = trio.current_time()
        if began - due > _MOST_CYCLES_TO_CATCH_UP * period:  # The process has been suspended.
            due = began
        network.renew_allowances()
        network.tick_is_near = max(due + period * (1 - _QUIET_SHARE), began + period / 4)
        game.advance()
        for delay in game.interludes():
            await network.serve(due + delay)
            game.interlude()
        due += period
        # Clients get time to act even while the clock is catching up.
        await network.serve(max(due, began + period / 2))
