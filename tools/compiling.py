"""The first compilation, on two cores where there are two, and with a word to the user."""

import gc
import sys

from touchline.protocol.jit import is_cached
from touchline.tools.processes import CONTEXT, become_child, cores


def compile_first(*, server: bool = True, players: bool = False, driver: bool = False) -> None:
    """Leaves the server's and the driver's kernels loaded, for workers to share, and the players' in the cache."""
    missing_players = missing_driver = missing_server = False
    if players:
        from touchline.clients.player import agent

        missing_players = not is_cached(agent.decide_first)
    if driver:
        from touchline.tools.inprocess.loop import run_cycles

        missing_driver = not is_cached(run_cycles)
    if server:
        from touchline.server.sessions import kernels

        missing_server = not is_cached(kernels.advance)
    if missing_players or missing_driver or missing_server:
        announce()
    helper = None
    if missing_players and missing_server and cores() > 1:
        helper = CONTEXT.Process(target=_compile_players, daemon=True)
        helper.start()
    if server:
        kernels.warm_up()
    if helper:
        helper.join()
    elif missing_players:
        agent.warm_up()
    if driver:
        from touchline.tools.inprocess.driver import warm_up

        warm_up()


def compile_for_the_clock(*, server: bool = True, players: bool = False) -> None:
    """For a command that may play in real time."""
    compile_first(server=server, players=players)
    gc.freeze()  # a full collection, through all of Numba's objects, would make some tick 20 ms late


def announce() -> None:
    print("Compiling for this machine. It takes a minute or two, the first time only.", file=sys.stderr, flush=True)


def _compile_players() -> None:
    from touchline.clients.player import agent

    become_child()
    agent.warm_up()
