"""The football log: a stream of msgpack arrays, which are also what a live viewer is sent.

    ["touchline-football", VERSION, header]     a viewer has the header's fields in its "welcome" instead
    ["snap", {...}]  ["frame", {...}] ...  ["result", {...}]     for each play

Each message has the fields of the record type of its name below. Players are in the order of the header's `players`,
and coordinates are those of `terms`.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgpack
import numpy as np

from touchline.protocol.football import terms
from touchline.protocol.football.terms import ACTIONS, MAX_WAYPOINTS, NOBODY, PLAYERS
from touchline.protocol.records import Record, dtype_of, layout
from touchline.protocol.records import UntypedRecords as Records

MAGIC, VERSION = "touchline-football", 1
SUFFIX = ".tfl"

SNAP = layout(
    ints="play offence defence",  # the last two index the header's `offences` and `defences`
    floats="line",  # x of the line of scrimmage
    routes=(np.float32, (PLAYERS, MAX_WAYPOINTS + 1, 2)),  # the start, then waypoints; the last repeats to fill the row
    tasks=(np.int64, (PLAYERS,)),  # what each does after its route; they index the header's `tasks`
    marks=(np.int64, (PLAYERS,)),  # whom a player covers man to man, or NOBODY
)
FRAME = layout(
    # `carrier` is NOBODY while the ball flies, and `receiver` is NOBODY until it is thrown. `action` is what the
    # quarterback chose on seeing this frame, and `cluster` the number by which it knows the defence. `recognised` is
    # the true defence that this number has most often gone with in earlier plays. Each is NOBODY if there is none.
    ints="play step carrier receiver action cluster recognised",
    ball=(np.float32, (3,)),  # x, y and height
    aim=(np.float32, (2,)),  # where the pass comes down, once there is a `receiver`
    positions=(np.float32, (PLAYERS, 2)),
    values=(np.float32, (ACTIONS,)),  # of each action, by the quarterback; if it gave none, nil in a message, else NaN
)


class Result(Record):
    """How a play ended."""

    play: int
    outcome: int  # This indexes the header's `outcomes`.
    yards: float
    reward: float


RESULT = dtype_of(Result)

_SIGNATURE = b"\x93" + bytes(msgpack.packb(MAGIC))
_CHUNK_BYTES = 1 << 16
_MAX_MESSAGE_BYTES = 1 << 20
_NO_VALUES = (math.nan,) * ACTIONS
_CONSTANTS = {
    "step_seconds": terms.STEP_SECONDS,
    "field": (terms.FIELD_LENGTH, terms.FIELD_WIDTH),
    "players": terms.PLAYER_NAMES,
    "actions": terms.ACTION_NAMES,
    "tasks": terms.TASK_NAMES,
    "outcomes": terms.OUTCOME_NAMES,
}


class FootballLogError(ValueError):
    """Bytes that are not a football log which this version reads."""


@dataclass(frozen=True)
class FootballLog:
    """Row i of `snaps` and of `results` is one play, whose frames are `frames[starts[i] : starts[i + 1]]`."""

    header: dict[str, Any]
    snaps: Records
    results: Records
    frames: Records
    starts: np.ndarray[Any, Any]
    complete: bool  # False if the log was cut off or damaged; it then has the whole plays before that point


def header(
    *,
    seed: int,
    engine: int,
    playbook: str,
    noise: float,
    offences: Sequence[str],
    defences: Sequence[str],
    plays: int | None = None,
) -> dict[str, Any]:
    """`playbook`, `offences` and `defences` are users' text. `plays` is the series' length, if it has an end."""
    names = {"playbook": playbook, "offences": tuple(offences), "defences": tuple(defences)}
    return {"seed": seed, "engine": engine, "noise": noise, "plays": plays, **names, **_CONSTANTS}


def encode_start(fields: dict[str, Any]) -> bytes:
    return bytes(msgpack.packb((MAGIC, VERSION, fields)))


def encode(messages: Iterable[Sequence[Any]]) -> bytes:
    """Plays' messages, and ("end",) to close the log."""
    return b"".join(map(msgpack.Packer(use_single_float=True).pack, messages))


def is_football_log(start: bytes) -> bool:
    """Whether a file's first 32 bytes or more, after any gunzipping, are a football log's."""
    return start.startswith(_SIGNATURE)


def read_log(data: bytes) -> FootballLog:
    """Raises FootballLogError."""
    if not is_football_log(data):
        raise FootballLogError("not a football log")
    messages = _messages(data)
    fields = _read_header(next(messages, None))
    snaps, results, frames, complete = [], [], [], False
    snap, under_way = None, list[Any]()
    try:
        for name, *body in messages:
            if name == "snap":
                snap, under_way = rows(SNAP, body), []
            elif name == "frame":
                under_way.append(body[0])
            elif name == "result":
                result, shown = rows(RESULT, body), frame_rows(under_way)
                _check_play(fields, snap, shown, result)
                snaps.append(snap)
                results.append(result)
                frames.append(shown)
                snap = None
            complete = name == "end"
    except (ValueError, TypeError, LookupError, OverflowError):
        complete = False
    starts = np.cumsum([0, *map(len, frames)])
    return FootballLog(fields, _joined(SNAP, snaps), _joined(RESULT, results), _joined(FRAME, frames), starts, complete)


def _messages(data: bytes) -> Any:
    """Up to the first that is cut off or is not msgpack."""
    unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=_MAX_MESSAGE_BYTES)
    try:
        for start in range(0, len(data), _CHUNK_BYTES):
            unpacker.feed(data[start : start + _CHUNK_BYTES])
            yield from unpacker
    except (ValueError, msgpack.UnpackException):
        yield ("damage",)


def _read_header(message: Any) -> dict[str, Any]:
    if message is None or len(message) != 3:
        raise FootballLogError("the football log is cut off or damaged within its header")
    _, version, fields = message
    if version != VERSION:
        raise FootballLogError(f"the football log has version {version!r:.20}, and this program reads {VERSION}")
    for key in "offences", "defences":
        names = fields.get(key) if isinstance(fields, dict) else None
        if not (isinstance(names, tuple) and all(isinstance(name, str) for name in names)):
            raise FootballLogError(f"the football log's header does not name its {key}")
    return dict(fields) | _CONSTANTS


def frame_rows(bodies: Sequence[dict[str, Any]]) -> Records:
    return rows(FRAME, [body | {"values": body["values"] or _NO_VALUES} for body in bodies])


def rows(dtype: np.dtype[Any], bodies: Sequence[dict[str, Any]]) -> Records:
    """Messages' fields as records."""
    return np.array([tuple(body[name] for name in dtype.names or ()) for body in bodies], dtype)


def _check_play(fields: dict[str, Any], snap: Records, frames: Records, result: Records) -> None:
    """Readers use these numbers as indices."""
    defences = len(fields["defences"])
    ranges = [
        (snap["offence"], 0, len(fields["offences"])),
        (snap["defence"], 0, defences),
        (snap["tasks"], 0, len(terms.TASK_NAMES)),
        (snap["marks"], NOBODY, PLAYERS),
        (frames["carrier"], NOBODY, PLAYERS),
        (frames["receiver"], NOBODY, PLAYERS),
        (frames["action"], NOBODY, ACTIONS),
        (frames["recognised"], NOBODY, defences),
        (result["outcome"], 0, len(terms.OUTCOME_NAMES)),
    ]
    if len(snap) != 1 or len(result) != 1 or any(row.min() < low or row.max() >= end for row, low, end in ranges):
        raise ValueError("a damaged play")


def _joined(dtype: np.dtype[Any], parts: list[Records]) -> Records:
    return np.concatenate([np.zeros(0, dtype), *parts], dtype=dtype).view(np.recarray)
