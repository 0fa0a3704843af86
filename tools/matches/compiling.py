"""Compiles the kernels on the first run, on two cores where there are two, and tells the user."""

import gc

from touchline.protocol.jit import is_cached
from touchline.tools.runtime.compile_notice import announce
from touchline.tools.runtime.processes import CONTEXT, become_child, cores


def compile_first(*, server: bool = True, players: bool = False, more_to_come: bool = False) -> None:
    """Load the server's kernels, for workers to share, and put the players' in the cache.

    `more_to_come` says that the caller has a kernel of its own to compile, which the user should hear of too.
    """
    missing_players = missing_server = False
    if players:
        from touchline.clients.player import agent

        missing_players = not is_cached(agent.decide_first)
    if server:
        from touchline.server.soccer.serving import kernels

        missing_server = not is_cached(kernels.advance)
    if missing_players or missing_server or more_to_come:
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


def compile_for_the_clock(*, server: bool = True, players: bool = False) -> None:
    """Compile for a command that may play in real time, so that nothing delays a tick."""
    compile_first(server=server, players=players)
    gc.freeze()  # A full collection walks all of Numba's objects, and would make a tick 20 ms late.


def _compile_players() -> None:
    from touchline.clients.player import agent

    become_child()
    agent.warm_up()
