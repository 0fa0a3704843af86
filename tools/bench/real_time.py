"""One `touchline match` at 10 Hz, as a viewer sees it."""

import socket
import time
from collections.abc import Iterator
from typing import Any

import msgpack
import numpy as np

from touchline.protocol import modes, native
from touchline.server.serving import LOOPBACK
from touchline.tools.bench.harness import PATIENCE, BenchError, Figure, Running, Terms, running
from touchline.tools.launcher import TOUCHLINE

_CYCLE_SECONDS = 0.1
_ENDS = 20  # ticks, whose earliest stands for the clock at each end of the match


def measure(terms: Terms) -> Iterator[Figure]:
    ticks: list[float] = []
    with running([*TOUCHLINE, "match", "--seed=1", terms.half_time], terms.folder) as match:
        for name, content in _watch(match.port):
            if name == "frame" and (ticks or content["mode"] != modes.BEFORE_KICK_OFF):
                ticks.append(time.perf_counter())
                if len(ticks) == terms.cycles:
                    break
        else:
            raise BenchError("the match ended early")
        memory = _memory(match)
    offsets = np.array(ticks) - _CYCLE_SECONDS * np.arange(len(ticks))
    yield Figure("match: kick-off", "s", ticks[0] - match.began)
    yield Figure("match: memory of all processes", "MB", memory / 1e6)
    yield Figure(
        f"match: drift in {len(ticks)} cycles", "ms", abs(offsets[-_ENDS:].min() - offsets[:_ENDS].min()) * 1e3
    )
    yield Figure("match: 99% of ticks are within", "ms", np.percentile(abs(offsets - np.median(offsets)), 99) * 1e3)


def _watch(port: int) -> Iterator[tuple[str, Any]]:
    with socket.create_connection((LOOPBACK, port), PATIENCE) as sock:
        sock.sendall(native.pack(["join", {"protocol": native.VERSION, "role": "viewer"}]))
        for message in msgpack.Unpacker(sock.makefile("rb", buffering=0)):
            yield message[0], message[-1]


def _memory(match: Running) -> int:
    """Shared pages count once where the system can tell, and not at all elsewhere."""
    usages = (process.memory_full_info() for process in match.family())
    return sum(getattr(usage, "pss", usage.uss) for usage in usages)
