"""The format of a trace, which says what some players believed and chose in each cycle. docs/tracing.md describes it.

A trace is a stream of MessagePack values. Several processes append to one file, each value in a single write.
Coordinates are the player's own, so its team attacks towards +x, and angles are in degrees. NaN means "none".
"""

import struct
from pathlib import Path
from typing import Annotated, Any

import msgpack

from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Float32, Int8, Int32, Record, UInt8, Vector, dtype_of

VERSION = 1
SUFFIX = ".trace"
MAGIC: bytes = msgpack.packb("touchline trace")

MAX_OPTIONS = 6  # These four limits are for one player in one cycle.
MAX_ORDERS = 26
MAX_NOTES = 20
MAX_SHAPES = 100
MAX_TEXT = 200  # A note or a label is cut to this many characters.
MAX_USER_BYTES = 16 << 20  # A player's notes and shapes are dropped once they have taken this much.
MAX_PLAYER_BYTES = 40 << 20  # A player's trace ends at this size.

SHAPE_KINDS = ("point", "line", "circle", "text")
POINT, LINE, CIRCLE, TEXT = range(len(SHAPE_KINDS))
UNKNOWN_AGE = 255
NO_PLAY = -1


class Turn(Record):
    """What one player believed and chose in one cycle."""

    time: Int32
    stopped: Int32  # The player has had this many earlier turns at this `time`.
    dashes: Int32  # This is the server's count of the player's dashes, which ties the trace to its game log.
    dropped: Int32  # This many notes and shapes were beyond the limits.
    x: Float32
    y: Float32
    vx: Float32
    vy: Float32
    body: Float32
    face: Float32
    stamina: Float32
    ball_x: Float32
    ball_y: Float32
    ball_vx: Float32
    ball_vy: Float32
    target_x: Float32
    target_y: Float32
    players_x: Annotated[Vector[Float32], PLAYERS]  # Team-mates are at shirt - 1, and opponents follow.
    players_y: Annotated[Vector[Float32], PLAYERS]
    players_age: Annotated[Vector[UInt8], PLAYERS]  # An age counts cycles, or is UNKNOWN_AGE.
    ball_age: UInt8
    side: UInt8
    shirt: UInt8
    turned: UInt8  # This is 1 if the player's coordinates are the pitch's, turned through 180 degrees.
    can_kick: UInt8
    choice: UInt8  # This indexes the header's `choices`.
    bundled: UInt8  # This is 1 if the bundled player made the choice.
    possible: UInt8  # This is 0 if the skill was impossible, so that the player waited instead.
    play: Int8  # This is what it did with the ball. It indexes the header's `plays`, or is NO_PLAY.
    other: UInt8  # This is the shirt that it passed to or marked, or 0.


class TracedOption(Record):
    """One of the best things that a player could do with the ball."""

    x: Float32
    y: Float32
    odds: Float32
    worth: Float32
    play: UInt8  # This indexes the header's `plays`.
    receiver: UInt8  # This is a shirt, or 0.
    advised: UInt8
    chosen: UInt8


class TracedOrder(Record):
    """What the coach's rules asked for with one CLang action."""

    x: Float32  # This point is well inside the region.
    y: Float32
    shirts: Int32  # This mask has bit n for shirt n.
    verb: UInt8  # This indexes the header's `verbs`.
    forbidden: UInt8


class Shape(Record):
    """One thing that a user's code drew."""

    kind: Int32  # This indexes SHAPE_KINDS.
    colour: Int32  # This is 0xRRGGBB.
    x: Float32
    y: Float32
    end_x: Float32
    end_y: Float32
    radius: Float32


TURN, OPTION, ORDER, SHAPE = dtype_of(Turn), dtype_of(TracedOption), dtype_of(TracedOrder), dtype_of(Shape)
pack_shape = struct.Struct("<iifffff").pack


class TraceWriter:
    """Appends values to a trace. If a write fails, as on a full disk, the file keeps what it has and takes no more."""

    def __init__(self, path: Path, *, is_shared: bool) -> None:
        """A file that `is_shared` with other processes is written at once, so that a killed one loses nothing."""
        self.path = path
        self.failure: OSError | None = None
        self._file = path.open("ab", buffering=0 if is_shared else 1 << 16)
        self._pack = msgpack.Packer(unicode_errors="replace").pack

    def add(self, value: Any) -> int:
        """Append a value, and return its size."""
        data = self._pack(value)
        try:
            if not self.failure and self._file.write(data) < len(data):
                self.failure = OSError(0, "only part of a cycle could be written")
        except OSError as error:
            self.failure = error
        return len(data)

    def close(self) -> None:
        try:
            self._file.close()
        except OSError as error:
            self.failure = error
