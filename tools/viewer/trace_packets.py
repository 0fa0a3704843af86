"""Turns traces into packets. Coordinates stay each player's own, and page/soccer_trace.js turns them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from touchline.protocol.logs.reader import SoccerLog, Trace
from touchline.protocol.logs.trace_format import SHAPE_KINDS, UNKNOWN_AGE, Turn
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array, Records
from touchline.tools.logs.traces import frames_of_turns, players_of_turns
from touchline.tools.viewer.packets import BATCH, column_shapes, finite, frames_packet, notice, packet

MAX_DETAILS = 2_000_000  # The page is sent at most this many options, orders, shapes and notes.

_SCALES = dict.fromkeys(("x", "y", "ball_x", "ball_y", "ball_vx", "ball_vy", "target_x", "target_y"), 100)
_SCALES |= {"players_x": 10, "players_y": 10}
_SCALES |= dict.fromkeys(("body", "ball_age", "players_age", "turned", "dropped"), 1)
_SCALES |= dict.fromkeys(("choice", "bundled", "possible", "play", "other"), 1)


def traced_players(traces: Sequence[Trace]) -> list[int]:
    return sorted({player.side * TEAM_SIZE + player.shirt - 1 for trace in traces for player in trace.players})


def trace_packets(log: SoccerLog, traces: Sequence[Trace]) -> Iterator[bytes]:
    room = MAX_DETAILS
    for trace in traces:
        if trace.problems:
            yield notice(f"The trace is incomplete: {'; '.join(trace.problems)}.")
        frames, players = frames_of_turns(log, trace), players_of_turns(trace)
        shapes = column_shapes(_columns(trace.turns[:0], np.zeros(0, int), 0))
        for side, shirt, _, agent in trace.players:
            player = side * TEAM_SIZE + shirt - 1
            words = trace.words | {"shapes": list(SHAPE_KINDS)}
            yield packet("tracing", player=player, agent=agent, words=words, columns=shapes, unknown=UNKNOWN_AGE)
            own = np.flatnonzero((players == player) & (frames >= 0))
            for first in range(0, len(log.frames), BATCH):
                turns = own[(frames[own] >= first) & (frames[own] < first + BATCH)]
                columns = _columns(trace.turns[turns], frames[turns] - first, min(BATCH, len(log.frames) - first))
                details, count = _details(trace, turns, frames) if room > 0 else ({}, 0)
                yield frames_packet(first, columns, "trace", player=player, details=details)
                room -= count
    if room <= 0:
        yield notice(f"Only the trace's first {MAX_DETAILS:,} options, orders, shapes and notes are shown.")


def _columns(turns: Records[Turn], rows: Array, count: int) -> dict[str, tuple[Array, float]]:
    """Spread turns over `count` frames. A frame in which the player had no turn holds NaN."""
    columns: dict[str, tuple[Array, float]] = {}
    for name, scale in _SCALES.items():
        values = np.full((count, *turns[name].shape[1:]), np.nan)
        values[rows] = turns[name]
        columns[name] = values, scale
    return columns


def _details(trace: Trace, turns: Array, frames: Array) -> tuple[dict[int, dict[str, list[Any]]], int]:
    """Return these turns' options, orders, shapes and notes by frame, and how many there are in all."""
    details: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    count = 0
    for name in "options", "orders", "shapes", "notes":
        turn, values = getattr(trace, name)
        low, high = np.searchsorted(turn, [turns[0], turns[-1] + 1]) if len(turns) else (0, 0)
        wanted = low + np.flatnonzero(np.isin(turn[low:high], turns))
        rows = finite(values[wanted].tolist())
        if name == "shapes":
            rows = [[*row, label] for row, label in zip(rows, trace.labels[wanted], strict=True)]
        for frame, row in zip(frames[turn[wanted]].tolist(), rows, strict=True):
            details[frame][name].append(row)
        count += len(rows)
    return details, count
