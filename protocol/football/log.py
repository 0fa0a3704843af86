"""The football log: a stream of msgpack arrays, which are also what a live viewer is sent.

    ["touchline-football", VERSION, header]     a viewer has the header's fields in its "welcome" instead
    ["snap", {...}]  ["frame", {...}] ...  ["result", {...}]     for each play
    ["teams", [left, right]]  ["down", {...}]     in a whole game, once at its start and after each play or kick

Each message has the fields of the record type of its name below. Players are in the order of the header's `players`,
and coordinates are those of `terms`. A snap also has the name of its `quarterback`. That and `radii` may be absent.

A whole game has GAME_VERSION. Its header has `half_seconds`, its downs have the fields of `game.Down`, and its snaps
have their `situation` too.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, cast

import msgpack
import numpy as np

from touchline.protocol.football import terms
from touchline.protocol.football.game import MAX_DRIVE, Down, read_down
from touchline.protocol.football.terms import ACTIONS, MAX_WAYPOINTS, NOBODY, PLAYERS
from touchline.protocol.records import (
    AnyRecord,
    DType,
    Float32,
    Matrix,
    Record,
    Records,
    Tensor,
    Vector,
    as_records,
    dtype_of,
)

MAGIC, VERSION = "touchline-football", 1
GAME_VERSION = 2  # A program that reads only version 1 would take a whole game for a series of separate plays.
SUFFIX = ".tfl"


class Snap(Record):
    """How a play was lined up."""

    play: int
    offence: int  # These two index the header's `offences` and `defences`.
    defence: int
    line: float  # This is the x of the line of scrimmage.
    # Each player's route is its start and then its waypoints. The last point repeats to fill the row.
    routes: Annotated[Tensor[Float32], PLAYERS, MAX_WAYPOINTS + 1, 2]
    tasks: Annotated[Vector[int], PLAYERS]  # Each player does this after its route. It indexes the header's `tasks`.
    marks: Annotated[Vector[int], PLAYERS]  # Each player covers this one man to man, or NOBODY.
    # Each player whose task is a zone guards one of this radius. A record has NaN if the log does not say.
    radii: Annotated[Vector[Float32], PLAYERS]


class Frame(Record):
    """One step of a play. Each whole number from `carrier` on is NOBODY while there is none."""

    play: int
    step: int
    carrier: int  # This player has the ball.
    receiver: int  # The ball has been thrown to this player.
    action: int  # The quarterback chose this on seeing the frame.
    cluster: int  # The quarterback knows the defence by this number.
    recognised: int  # This is the true defence that the cluster has most often gone with in earlier plays.
    ball: Annotated[Vector[Float32], 3]  # This holds x, y and the height.
    aim: Annotated[Vector[Float32], 2]  # The pass comes down here, once there is a `receiver`.
    positions: Annotated[Matrix[Float32], PLAYERS, 2]
    # The quarterback gave each action this value. If it gave none, a message has nil here and a record has NaN.
    values: Annotated[Vector[Float32], ACTIONS]


class Result(Record):
    """How a play ended."""

    play: int
    outcome: int  # This indexes the header's `outcomes`.
    yards: float
    reward: float


SNAP = dtype_of(Snap)
FRAME = dtype_of(Frame)
RESULT = dtype_of(Result)

_SIGNATURE = b"\x93" + bytes(msgpack.packb(MAGIC))
_CHUNK_BYTES = 1 << 16
_MAX_MESSAGE_BYTES = 1 << 20
_NO_VALUES, _NO_RADII = (math.nan,) * ACTIONS, (math.nan,) * PLAYERS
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
class LoggedPlays:
    """The whole plays of a football log, as arrays.

    Row i of `snaps` and of `results` is one play, whose frames are `frames[starts[i] : starts[i + 1]]`.
    """

    header: dict[str, Any]
    snaps: Records[Snap]
    results: Records[Result]
    frames: Records[Frame]
    starts: np.ndarray[Any, Any]
    quarterbacks: list[str]  # This has the name of each play's quarterback, which is empty if the log does not say.
    downs: list[Down]  # These are the downs of a whole game. A series of separate plays has none.
    complete: bool  # This is False if the log was cut off or damaged. It then has the whole plays before that point.

    @property
    def is_game(self) -> bool:
        """Whether this is a whole game, whose header names its `teams`."""
        return "half_seconds" in self.header

    @property
    def score(self) -> tuple[int, int]:
        """The left and the right team's points after the last down of a whole game."""
        return self.downs[-1].score if self.downs else (0, 0)

    @property
    def winner(self) -> int | None:
        """The side that won a whole game that was played to its end, or None."""
        left, right = self.score
        return None if left == right or not self.downs[-1].is_last else int(right > left)


def header(
    *,
    seed: int,
    engine: int,
    playbook: str,
    noise: float,
    offences: Sequence[str],
    defences: Sequence[str],
    plays: int | None = None,
    half_seconds: int | None = None,
) -> dict[str, Any]:
    """Return the fields of a log's header.

    `playbook`, `offences` and `defences` are users' text. `plays` is the length of the series, if it has an end.
    `half_seconds` is given for a whole game.
    """
    names = {"playbook": playbook, "offences": tuple(offences), "defences": tuple(defences)}
    game = {} if half_seconds is None else {"half_seconds": half_seconds}
    return {"seed": seed, "engine": engine, "noise": noise, "plays": plays, **game, **names, **_CONSTANTS}


def encode_start(fields: dict[str, Any]) -> bytes:
    """Return the first bytes of a log with this header."""
    return bytes(msgpack.packb((MAGIC, GAME_VERSION if "half_seconds" in fields else VERSION, fields)))


def encode(messages: Iterable[Sequence[Any]]) -> bytes:
    """Return the bytes of plays' messages, or of ("end",), which closes the log."""
    return b"".join(map(msgpack.Packer(use_single_float=True).pack, messages))


def is_football_log(start: bytes) -> bool:
    """Return whether a file's first 32 bytes or more, after any gunzipping, are a football log's."""
    return start.startswith(_SIGNATURE)


def read_log(data: bytes) -> LoggedPlays:
    """Read the bytes of a football log, or raise FootballLogError. `protocol.logs.reader.read_log` reads a file."""
    if not is_football_log(data):
        raise FootballLogError("not a football log")
    messages = _messages(data)
    fields = _read_header(next(messages, None))
    snaps, results, frames, quarterbacks, complete = [], [], [], [], False
    no_snap, downs = snap_rows([]), list[Down]()
    snap, quarterback, under_way = no_snap, "", list[Any]()
    try:
        for name, *body in messages:
            if name == "snap":
                snap, quarterback, under_way = snap_rows(body), quarterback_of(body[0]), []
            elif name == "frame":
                under_way.append(body[0])
                if len(under_way) > terms.MAX_STEPS + 1:
                    raise ValueError("a play is too long")
            elif name == "result":
                result, shown = rows(RESULT, body), frame_rows(under_way)
                _check_play(fields, snap, shown, result)
                snaps.append(snap)
                results.append(result)
                frames.append(shown)
                quarterbacks.append(quarterback)
                snap = no_snap
            elif name == "teams":
                fields["teams"] = teams_of(body[0])
            elif name == "down":
                down = read_down(body[0])
                if len(downs) >= MAX_DRIVE and downs[-MAX_DRIVE].situation.drive == down.situation.drive:
                    raise ValueError("a drive is too long")
                downs.append(down)
            complete = name == "end"
    except (ValueError, TypeError, LookupError, OverflowError):
        complete = False
    starts = np.cumsum([0, *map(len, frames)])
    arrays = _joined(SNAP, snaps), _joined(RESULT, results), _joined(FRAME, frames)
    return LoggedPlays(fields, *arrays, starts, quarterbacks, downs, complete)


def _messages(data: bytes) -> Any:
    """Yield the messages, up to the first that is cut off or is not msgpack."""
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
    if version not in (VERSION, GAME_VERSION):
        raise FootballLogError(f"the football log has version {version!r:.20}, and this program reads 1 and 2")
    for key in "offences", "defences":
        names = fields.get(key) if isinstance(fields, dict) else None
        if not (isinstance(names, tuple) and all(isinstance(name, str) for name in names)):
            raise FootballLogError(f"the football log's header does not name its {key}")
    teams = {"teams": teams_of(fields.get("teams"))} if "half_seconds" in fields else {}
    return dict(fields) | _CONSTANTS | teams


def teams_of(names: Any) -> tuple[str, str]:
    """Return the two teams' names in a header or a "teams" message. One that has none yet goes by its side."""
    left, right = names if isinstance(names, list | tuple) and len(names) == 2 else ("", "")
    return str(left) or "left", str(right) or "right"


def snap_rows(bodies: Sequence[dict[str, Any]]) -> Records[Snap]:
    """Return the fields of "snap" messages as records."""
    return rows(SNAP, [{"radii": _NO_RADII} | body for body in bodies])


def quarterback_of(snap: dict[str, Any]) -> str:
    """Return the quarterback's name in the fields of a "snap" message, or an empty string."""
    name = snap.get("quarterback")
    return name if isinstance(name, str) else ""


def frame_rows(bodies: Sequence[dict[str, Any]]) -> Records[Frame]:
    """Return the fields of "frame" messages as records."""
    return rows(FRAME, [body | {"values": body["values"] or _NO_VALUES} for body in bodies])


def rows(dtype: DType[AnyRecord], bodies: Sequence[dict[str, Any]]) -> Records[AnyRecord]:
    """Return messages' fields as records."""
    return cast(
        Records[AnyRecord], np.array([tuple(body[name] for name in dtype.names or ()) for body in bodies], dtype)
    )


def _check_play(fields: dict[str, Any], snap: Records[Snap], frames: Records[Frame], result: Records[Result]) -> None:
    """Raise ValueError if a number that readers use as an index is out of range."""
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


def _joined(dtype: DType[AnyRecord], parts: list[Records[AnyRecord]]) -> Records[AnyRecord]:
    return as_records(np.concatenate([np.zeros(0, dtype), *parts], dtype=dtype), dtype)
