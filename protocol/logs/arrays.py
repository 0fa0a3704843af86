"""A logged frame: the fields of a FRAME that logs hold, under the same names, in 32 bits."""

from typing import Any

import numpy as np

from touchline.protocol.frames import FRAME
from touchline.protocol.percepts import COUNTS
from touchline.protocol.pitch import NOBODY, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Array, new_records
from touchline.protocol.records import UntypedRecords as Records


def _fields(names: str, kind: Any) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


# The floats are in the order of a text log's, which its scanner relies on.
_PLAYER_FLOATS = "x y vx vy body neck arm_x arm_y view_angle focus_distance focus_direction stamina effort recovery"
LOG_PLAYER = np.dtype(
    _fields("side shirt playing goalie type state action card high_quality attention_side attention_shirt", np.int32)
    + _fields(_PLAYER_FLOATS + " capacity", np.float32)
    + [("counts", [(name, np.int32) for name in COUNTS.names or ()])]
)
LOG_BALL = np.dtype(_fields("x y vx vy", np.float32))
LOG_FRAME = np.dtype(
    _fields("time stopped mode", np.int32)
    + _fields("score penalty_goals penalty_misses", (np.int32, 2))
    + [("ball", LOG_BALL), ("players", LOG_PLAYER, PLAYERS)]
)


def _blank() -> Array:
    frame = np.zeros(1, LOG_FRAME)
    players = frame["players"][0]
    players["side"], players["shirt"] = np.arange(PLAYERS) // TEAM_SIZE, np.arange(PLAYERS) % TEAM_SIZE + 1
    players["attention_side"], players["high_quality"] = NOBODY, 1
    for name in *_PLAYER_FLOATS.split()[2:], "capacity":
        players[name] = np.nan
    frame["ball"]["vx"] = frame["ball"]["vy"] = np.nan
    return frame


BLANK = _blank()
"""One frame with nobody playing. What a log leaves out keeps its value from here, so floats stay NaN."""


def word(dtype: np.dtype[Any], name: str) -> int:
    """A field's offset, in 32-bit words."""
    assert dtype.fields
    return int(dtype.fields[name][1]) // 4


def copy_fields(source: Array, target: Array) -> None:
    """Each field that both arrays of records have."""
    for name in set(source.dtype.names or ()) & set(target.dtype.names or ()):
        if target[name].dtype.names:
            copy_fields(source[name], target[name])
        else:
            target[name] = source[name]


def widened(frames: Records) -> Records:
    """Logged frames as FRAME records, for code that the server shares."""
    wide = new_records(FRAME, len(frames))
    copy_fields(np.asarray(frames), np.asarray(wide))
    wide["penalties_taken"] = (frames["penalty_goals"] + frames["penalty_misses"]).sum(axis=1)
    return wide


def moments(time: Array, stopped: Array) -> Array:
    """One number for each cycle, which grows even while the clock is stopped."""
    return np.asarray(np.asarray(time, np.int64) << 32 | stopped)
