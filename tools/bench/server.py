"""Times the server in synch mode with its logs on, side by side with rcssserver."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from touchline.tools.bench.dummy_clients import Crowd
from touchline.tools.bench.harness import Figure, Terms, running
from touchline.tools.runtime.processes import TOUCHLINE

_OPTIONS = ["server::synch_mode=true", "server::auto_mode=true", "server::kick_off_wait=3"]
_WARM_UP_CYCLES = 200
_SHARE_TIMED = 0.4  # This share of a match is timed, so that the timing ends within the first half.
# With coaches and a monitor, less is timed, because rcssserver then sleeps in every cycle.
_SHARE_TIMED_WITH_STAFF = 0.1


def measure(terms: Terms) -> Iterator[Figure]:
    ours = [*TOUCHLINE, "serve"]
    peers = [[str(terms.rcssserver)]] if terms.rcssserver else []
    servers = [(ours, "udp"), (ours, "native"), *((peer, "udp") for peer in peers)]
    udp, native, *peer = terms.medians(*(partial(_load, terms, command, wire, False) for command, wire in servers))
    ready, rate, cpu = peer[0] if peer else (None, None, None)
    yield Figure("serve: ready", "s", udp[0], ready)
    for wire, figures in ("UDP", udp), ("native", native):
        yield Figure(f"serve, 22 {wire} players: speed", "cycles/s", figures[1], rate)
        yield Figure(f"serve, 22 {wire} players: CPU", "us/cycle", figures[2], cpu)
    staffed, *peer = terms.medians(*(partial(_load, terms, command, "udp", True) for command in (ours, *peers)))
    yield Figure("serve, with coaches and a monitor: CPU", "us/cycle", staffed[2], peer[0][2] if peer else None)


def peer_load(terms: Terms) -> list[Callable[[], tuple[float, float, float]]]:
    """Return a list with the measure of rcssserver under 22 players, or an empty one if it is not to be timed."""
    return [partial(_load, terms, [str(terms.rcssserver)], "udp", False)] if terms.rcssserver else []


def _load(terms: Terms, command: Sequence[str], wire: str, with_staff: bool) -> tuple[float, float, float]:
    """Return a server's seconds until it is ready, its cycles a second, and its microseconds of CPU a cycle."""
    cycles = int(terms.cycles * (_SHARE_TIMED_WITH_STAFF if with_staff else _SHARE_TIMED))
    with running([*command, *_OPTIONS], terms.folder) as server, Crowd(server.port, wire) as crowd:
        crowd.add_players()
        if with_staff:
            crowd.add_staff()
        crowd.play(_WARM_UP_CYCLES)
        cpu, began = server.cpu_seconds(), time.perf_counter()
        crowd.play(cycles)
        return server.ready_seconds, cycles / (time.perf_counter() - began), (server.cpu_seconds() - cpu) / cycles * 1e6
