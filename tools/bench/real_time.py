"""`touchline match` at 10 Hz, as a viewer sees it. One coach plans and learns, and the other sends long messages."""

import itertools
import socket
import time
from collections.abc import Iterator
from typing import Any

import msgpack
import numpy as np

from touchline.clients.coach.techniques import PAPER_TECHNIQUES
from touchline.protocol import modes, native
from touchline.protocol.addresses import LOOPBACK
from touchline.tools.bench.agents import WordyCoach
from touchline.tools.bench.browser import watched
from touchline.tools.bench.harness import PATIENCE, BenchError, Figure, Running, Terms, running
from touchline.tools.bench.timed_player import TURNS, TimedPlayer
from touchline.tools.matches.lineup import class_name
from touchline.tools.runtime.processes import TOUCHLINE

_CYCLE_SECONDS = 0.1
_LEAD_SECONDS = 0.002  # A player may learn of a tick this much earlier than the viewer does.
_ENDS = 20  # Drift is measured between the least late of this many ticks at each end of the match.


def measure(terms: Terms) -> Iterator[Figure]:
    command = [*TOUCHLINE, "match", "--seed=1", terms.half_time]
    with running(command, terms.folder) as match:
        next(_ticks(match.port))
        yield Figure("match: kick-off", "s", time.perf_counter() - match.began)
        yield Figure("match: memory of all processes", "MB", _memory(match) / 1e6)
    teams = [class_name(TimedPlayer)] * 2 + [
        f"--techniques={PAPER_TECHNIQUES}",
        f"--right-coach={class_name(WordyCoach)}",
    ]
    with running([*command, *teams, *["--watch"] * bool(terms.browser)], terms.folder) as match, watched(match, terms):
        ticks = np.fromiter(itertools.islice(_ticks(match.port), terms.cycles), float)
    offsets = ticks - _CYCLE_SECONDS * np.arange(len(ticks))
    errors = abs(offsets - np.median(offsets)) * 1e3
    drift = abs(offsets[-_ENDS:].min() - offsets[:_ENDS].min()) * 1e3
    yield Figure(f"match: drift in {len(ticks)} cycles", "ms", drift)
    yield Figure("match: 99% of ticks are within", "ms", np.percentile(errors, 99))
    yield Figure("match: all ticks are within", "ms", errors.max())
    # A player has missed a cycle if none of its turns ended between that tick and the next.
    edges = offsets.min() + _CYCLE_SECONDS * np.arange(len(ticks)) - _LEAD_SECONDS
    turns = [np.histogram(np.loadtxt(path), edges)[0] for path in terms.folder.glob(f"*.{TURNS}")]
    yield Figure("match: cycles that players missed", "%", 100 * float(np.mean(np.equal(turns, 0))))


def _ticks(port: int) -> Iterator[float]:
    """Yield the time at which each frame arrives, from the first kick-off on."""
    modes_seen = (content["mode"] for name, content in _watch(port) if name == "frame")
    for _ in itertools.dropwhile(lambda mode: mode == modes.BEFORE_KICK_OFF, modes_seen):
        yield time.time()
    raise BenchError("the match ended early")


def _watch(port: int) -> Iterator[tuple[str, Any]]:
    with socket.create_connection((LOOPBACK, port), PATIENCE) as sock:
        sock.sendall(native.pack(["join", {"protocol": native.VERSION, "role": "viewer"}]))
        for message in msgpack.Unpacker(sock.makefile("rb", buffering=0)):
            yield message[0], message[-1]


def _memory(match: Running) -> int:
    """Return the memory of a match's processes.

    Shared pages count once where the system can tell, or else not at all.
    """
    usages = (process.memory_full_info() for process in match.family())
    return sum(getattr(usage, "pss", usage.uss) for usage in usages)
