"""The server in synch mode, with logs on, beside rcssserver."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from touchline.tools.bench.dummy_clients import Crowd
from touchline.tools.bench.harness import Figure, Terms, running
from touchline.tools.runtime.processes import TOUCHLINE

_OPTIONS = ["server::synch_mode=true", "server::auto_mode=true", "server::kick_off_wait=3"]
_WARM_UP_CYCLES = 200
_SHARE_TIMED = 0.4  # of a match, which stays inside its first half
_SHARE_TIMED_WITH_STAFF = 0.1  # rcssserver then sleeps in every cycle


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
    """The measure of rcssserver with 22 players, if it is to be timed."""
    return [partial(_load, terms, [str(terms.rcssserver)], "udp", False)] if terms.rcssserver else []


def _load(terms: Terms, command: Sequence[str], wire: str, with_staff: bool) -> tuple[float, float, float]:
    """Seconds until ready, cycles a second, and microseconds of CPU a cycle."""
    cycles = int(terms.cycles * (_SHARE_TIMED_WITH_STAFF if with_staff else _SHARE_TIMED))
    with running([*command, *_OPTIONS], terms.folder) as server, Crowd(server.port, wire) as crowd:
        crowd.add_players()
        if with_staff:
            crowd.add_staff()
        crowd.play(_WARM_UP_CYCLES)
        cpu, began = server.cpu_seconds(), time.perf_counter()
        crowd.play(cycles)
        return server.ready_seconds, cycles / (time.perf_counter() - began), (server.cpu_seconds() - cpu) / cycles * 1e6
