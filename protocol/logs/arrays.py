"""A logged frame. It has those fields of a `frames.Frame` that logs hold, with the same meanings, in 32 bits."""

from typing import Annotated, Any, TypeAlias

import numpy as np

from touchline.protocol.frames import FRAME, Frame
from touchline.protocol.pitch import NOBODY, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Array, Float32, Int32, Record, Records, Vector, by_key, dtype_of, new_records


class LogCounts(Record):
    """How many of each command the server has carried out for a player."""

    kick: Int32
    dash: Int32
    turn: Int32
    catch: Int32
    move: Int32
    turn_neck: Int32
    change_view: Int32
    say: Int32
    tackle: Int32
    pointto: Int32
    attentionto: Int32
    change_focus: Int32


class LogPlayer(Record):
    """A player, as in `frames.FramePlayer`. The floats are in a text log's order, which its scanner relies on."""

    side: Int32
    shirt: Int32
    playing: Int32
    goalie: Int32
    type: Int32
    state: Int32
    action: Int32
    card: Int32
    high_quality: Int32
    attention_side: Int32
    attention_shirt: Int32
    x: Float32
    y: Float32
    vx: Float32
    vy: Float32
    body: Float32
    neck: Float32
    arm_x: Float32
    arm_y: Float32
    view_angle: Float32
    focus_distance: Float32
    focus_direction: Float32
    stamina: Float32
    effort: Float32
    recovery: Float32
    capacity: Float32
    counts: LogCounts


class LogBall(Record):
    """The ball's position and velocity."""

    x: Float32
    y: Float32
    vx: Float32
    vy: Float32


class LogFrame(Record):
    """One cycle, as in `frames.Frame`."""

    time: Int32
    stopped: Int32
    mode: Int32
    score: Annotated[Vector[Int32], 2]
    penalty_goals: Annotated[Vector[Int32], 2]
    penalty_misses: Annotated[Vector[Int32], 2]
    ball: LogBall
    players: Annotated[Records[LogPlayer], PLAYERS]


LOG_PLAYER = dtype_of(LogPlayer)
LOG_BALL = dtype_of(LogBall)
LOG_FRAME = dtype_of(LogFrame)

AnyFrames: TypeAlias = Records[Frame] | Records[LogFrame]
"""Live frames or logged ones, for code that reads both."""


def _blank() -> Records[LogFrame]:
    frame = by_key(new_records(LOG_FRAME, 1))
    players = frame["players"][0]
    players["side"], players["shirt"] = np.arange(PLAYERS) // TEAM_SIZE, np.arange(PLAYERS) % TEAM_SIZE + 1
    players["attention_side"], players["high_quality"] = NOBODY, 1
    for name in LOG_PLAYER.names or ():
        if LOG_PLAYER[name].kind == "f" and name not in ("x", "y"):
            players[name] = np.nan
    frame["ball"]["vx"] = frame["ball"]["vy"] = np.nan
    return frame


BLANK = _blank()
"""One frame with nobody playing. What a log leaves out keeps its value from here, so floats stay NaN."""


def word(dtype: np.dtype[Any], name: str) -> int:
    """Return a field's offset in 32-bit words."""
    assert dtype.fields
    return int(dtype.fields[name][1]) // 4


def copy_fields(source: Array, target: Array) -> None:
    """Copy each field that both arrays of records have."""
    for name in set(source.dtype.names or ()) & set(target.dtype.names or ()):
        if target[name].dtype.names:
            copy_fields(source[name], target[name])
        else:
            target[name] = source[name]


def widened(frames: Records[LogFrame]) -> Records[Frame]:
    """Return logged frames as the server's Frame records, for code that is shared with it."""
    wide = new_records(FRAME, len(frames))
    copy_fields(np.asarray(frames), np.asarray(wide))
    wide["penalties_taken"] = (frames["penalty_goals"] + frames["penalty_misses"]).sum(axis=1)
    return wide


def moments(time: Array, stopped: Array) -> Array:
    """Return one number for each cycle, which grows even while the clock is stopped."""
    return np.asarray(np.asarray(time, np.int64) << 32 | stopped)
