"""Turns football plays into packets."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from touchline.protocol.football import terms
from touchline.protocol.football.log import FRAME, Result, Snap
from touchline.protocol.logs.football import FootballLog
from touchline.protocol.records import Array, by_key
from touchline.tools.viewer.packets import BATCH, MAX_FRAMES, finite, frames_packet, notice, opening, packet

_HEADER_FIELDS = ("offences", "defences", "players", "actions", "tasks", "outcomes")
_SCALES = dict.fromkeys(["play", "step", "carrier", "receiver", "action", "cluster", "recognised"], 1)
_SCALES |= dict.fromkeys(["ball", "aim", "positions", "values"], 100)


def football_opening(header: Mapping[str, Any], **fields: Any) -> bytes:
    names = {name: header[name] for name in _HEADER_FIELDS}
    # The reader does not check these two, so only text is sure to suit a packet.
    names |= {name: str(finite(header.get(name, "unknown"))) for name in ("playbook", "noise")}
    field = {"length": terms.FIELD_LENGTH, "width": terms.FIELD_WIDTH, "end_zone": terms.END_ZONE}
    return opening("football", _columns(np.zeros(0, FRAME)), field=field, **names, **fields)


def play_fields(record: Snap | Result, frame: int) -> dict[str, Any]:
    """Return the fields of a snap with its play's first frame, or those of a result with its play's last frame."""
    return {name: finite(record[name].tolist()) for name in record.dtype.names or ()} | {"frame": frame}


def snap_fields(snap: Snap, quarterback: str, frame: int) -> dict[str, Any]:
    return play_fields(snap, frame) | {"quarterback": quarterback}


def football_frames(first: int, frames: Array) -> bytes:
    return frames_packet(first, _columns(frames))


def replay(log: FootballLog, first_play: int = 0) -> Iterator[bytes]:
    """Yield the packets of as many whole plays as the page holds, starting at the number `first_play`."""
    first = int(np.searchsorted(log.snaps["play"], first_play))
    starts = log.starts[first:] - log.starts[first]
    count = int(np.searchsorted(starts, MAX_FRAMES, side="right")) - 1
    frames = by_key(log.frames)[log.starts[first] : log.starts[first + count]]
    yield football_opening(log.header, live=False, title=log.path.name, length=len(frames))
    if not log.complete:
        yield notice(f"This log is incomplete: {'; '.join(log.problems)}.")
    if count < len(log.snaps):
        yield notice(f"This is {count:,} of the log's {len(log.snaps):,} plays. --first-play chooses which.")
    snaps, results, names = by_key(log.snaps)[first:], by_key(log.results)[first:], log.quarterbacks[first:]
    for batch in range(0, count, BATCH // 8):
        plays = range(batch, min(batch + BATCH // 8, count))
        yield packet("snaps", snaps=[snap_fields(snaps[play], names[play], int(starts[play])) for play in plays])
        yield football_frames(int(starts[batch]), frames[starts[batch] : starts[plays.stop]])
        yield packet("results", results=[play_fields(results[play], int(starts[play + 1]) - 1) for play in plays])
    yield packet("end")


def _columns(frames: Array) -> dict[str, tuple[Array, float]]:
    return {name: (frames[name], scale) for name, scale in _SCALES.items()}
