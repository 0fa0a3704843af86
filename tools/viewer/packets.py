"""What the page is sent. A packet is the lengths of its two parts, a JSON header, and a body of 32-bit integers.

All numbers are little-endian. page/feed.js is the other end.
"""

import json
import math
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np

from touchline.protocol.records import Array

MISSING = -(1 << 30)
MAX_FRAMES = 200_000
BATCH = 1024  # A packet holds at most this many frames.


class Passing(bytes):
    """A packet that the next one replaces, such as a frame of the wait for kick-off."""


class Opening(bytes):
    """The packet that starts a match. It replaces all the packets before it."""


def packet(kind: str, body: Array | None = None, **fields: Any) -> bytes:
    header = json.dumps({"type": kind, **fields}, separators=(",", ":"), allow_nan=False).encode()
    numbers = b"" if body is None else body.astype("<i4").tobytes()
    return struct.pack("<II", len(header), len(numbers)) + header + numbers


def opening(game: str, columns: Mapping[str, tuple[Array, float]], **fields: Any) -> Opening:
    """Return the packet that starts a match."""
    return Opening(packet("start", game=game, columns=column_shapes(columns), missing=MISSING, **fields))


def column_shapes(columns: Mapping[str, tuple[Array, float]]) -> list[tuple[str, int, float]]:
    """Return each column's name, width and scale. The columns may have no rows."""
    return [(name, math.prod(values.shape[1:]), scale) for name, (values, scale) in columns.items()]


def frames_packet(first: int, columns: Mapping[str, tuple[Array, float]], kind: str = "frames", **fields: Any) -> bytes:
    """Return a packet of frames.

    Each column is an array with a row for each frame, and the number by which to scale it before rounding. The body
    holds one value through all the frames and then the next value. It holds them as differences, which an export
    compresses well.
    """
    scaled = [values.reshape(len(values), -1) * float(scale) for values, scale in columns.values()]
    rows = np.hstack(scaled, dtype=float)
    rows = np.where(np.abs(rows) < -MISSING, np.rint(rows), MISSING).astype(np.int32)
    return packet(kind, np.diff(rows, axis=0, prepend=np.int32(0)).T, first=first, count=len(rows), **fields)


def notice(text: str) -> bytes:
    return packet("notice", text=text)


def finite(value: Any) -> Any:
    """Round nested numbers for a header, and put None for those that JSON cannot spell."""
    if isinstance(value, list | tuple):
        return [finite(item) for item in value]
    if isinstance(value, float):
        return round(value, 3) if math.isfinite(value) else None
    return value
