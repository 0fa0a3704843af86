"""The msgpack wire, which is a TCP stream of arrays that each start with a name. See docs/native-protocol.md."""

import math
import operator
import struct
from collections.abc import Sequence
from typing import Any, TypeAlias

import msgpack
import numpy as np

from touchline.protocol import commands as command_table
from touchline.protocol.commands import ARGUMENTS, COMMANDS, MAX_COMMANDS, SAY, SAY_CHARACTERS, Commands
from touchline.protocol.frames import COACH_FIELDS, FRAME_PLAYER, Frame
from touchline.protocol.percepts import LISTS, MAX_SAY, Percept
from touchline.protocol.pitch import NOBODY, TEAM_SIZE
from touchline.protocol.records import Records

VERSION = 1
MAX_MESSAGE_BYTES = 16 * 1024  # A client's message may be this long.
MAX_BACKLOG_BYTES = 4 * 1024 * 1024  # A client may leave this much unread.

Message: TypeAlias = Sequence[Any]
ARRAY = (list, tuple)

_CHOICES = {
    "change_view": (range(3), range(3)),
    "attentionto": (range(2), range(1, TEAM_SIZE + 1)),
    "ear": (range(2), range(NOBODY, 2), range(1, 4)),
}
_ARGUMENTS = 3  # A Command record holds this many.
_FORMS = {
    name: (kind, (0,) * (_ARGUMENTS - len(arguments)), _CHOICES.get(name))
    for kind, (name, arguments) in enumerate(ARGUMENTS.items())
}
# These pack the start of a Commands record, for each count of commands. They are much quicker than NumPy's assignments.
_LISTS = [struct.Struct("qq" + "qddd" * count) for count in range(MAX_COMMANDS + 1)]
_TEXT_OFFSET = _LISTS[-1].size
_PLAYER_WORDS = FRAME_PLAYER.itemsize // 8
_COACH_COLUMNS = np.array([(FRAME_PLAYER.names or ()).index(name) for name in COACH_FIELDS])
_COACH_ANGLES = slice(COACH_FIELDS.index("body"), COACH_FIELDS.index("pointing") + 1)
_COACH_ROW = struct.Struct("".join("d" if FRAME_PLAYER[name].kind == "f" else "q" for name in COACH_FIELDS))
PERCEPT_NUMBERS = ("time", "mode", "side", "shirt", "our_score", "their_score", "saw")


class MalformedError(ValueError):
    """A message that the protocol does not allow."""


def pack(message: Message) -> bytes:
    """Return a message's bytes."""
    return bytes(msgpack.packb(message))


def percept_message(percept: Percept) -> Message:
    """Return the "percept" message for a record. Each row is an array, in the order of its record's fields."""
    fields: dict[str, Any] = {name: int(percept[name]) for name in PERCEPT_NUMBERS}
    fields["body"] = percept["body"].item()
    fields["team_types"] = percept["team_types"].tolist()
    for name, count in LISTS.items():
        fields[name] = percept[name][: percept[count]].tolist() if percept[count] else []
    fields["heard"] = [(*row[:-1], row[-1][: row[-3]].tobytes().decode()) for row in fields["heard"]]
    return "percept", fields


def read_percept(fields: dict[str, Any], percept: Percept) -> None:
    """Fill a record from a percept message whose arrays were unpacked as tuples."""
    for name in (*PERCEPT_NUMBERS, "body", "team_types"):
        percept[name] = fields[name]
    for name, count in LISTS.items():
        rows = fields[name]
        if name == "heard":
            rows = [(*row[:-1], np.frombuffer(row[-1].encode().ljust(MAX_SAY, b"\0"), np.uint8)) for row in rows]
        percept[count] = len(rows)
        if rows:
            percept[name][: len(rows)] = list(rows)


def sight_fields(frame: Frame) -> dict[str, Any]:
    """Return what a coach sees of a frame, as the fields of a message."""
    everyone = frame["players"]
    words = everyone.view((np.int64, _PLAYER_WORDS))  # Plain columns are much quicker to pick than fields.
    seen = words.take(_COACH_COLUMNS, axis=1).compress(everyone["playing"], axis=0)
    angles = seen.view(np.float64)[:, _COACH_ANGLES]
    np.rint(angles, out=angles)
    return {
        "time": int(frame["time"]),
        "mode": int(frame["mode"]),
        "score": frame["score"].tolist(),
        "ball": frame["ball"].item(),
        "players": list(_COACH_ROW.iter_unpack(seen.data)),
    }


def frame_fields(frame: Frame) -> dict[str, Any]:
    """Return a whole frame as the fields of a message, for viewers and fullstate."""
    return {name: frame[name].tolist() for name in frame.dtype.names or ()}


def command_rows(commands: Commands) -> list[Message]:
    """Return the rows of a "do" message. Each is a command's name and its arguments, or "say" and a string."""
    rows: list[Message] = []
    for kind, *arguments in commands["entries"][: commands["count"]].tolist():
        name = command_table.NAMES[kind]
        if kind == SAY:
            start, length = int(arguments[0]), int(arguments[1])
            rows.append((name, commands["text"][start : start + length].tobytes().decode()))
        else:
            rows.append((name, *arguments[: len(ARGUMENTS[name])]))
    return rows


def read_commands(rows: Any, commands: Records[Commands]) -> None:
    """Fill an array's first list of commands from the rows of a "do" message, or say what is wrong with them."""
    if not isinstance(rows, ARRAY) or len(rows) > MAX_COMMANDS:
        raise MalformedError(f"expected an array of at most {MAX_COMMANDS} commands")
    values: list[Any] = []
    text = b""
    for row in rows:
        try:
            (kind, padding, choices), arguments = _FORMS[row[0]], row[1:]
        except (TypeError, LookupError):
            raise MalformedError(f"unknown command {row!r:.60}") from None
        if kind == SAY:
            words = _speech(arguments)
            arguments, text = (len(text), len(words)), text + words
        try:
            if len(arguments) + len(padding) != _ARGUMENTS or not all(map(math.isfinite, arguments)):
                raise TypeError
        except TypeError:
            wanted = ", ".join(ARGUMENTS[row[0]]) or "none"
            raise MalformedError(f"{row[0]} takes these finite numbers: {wanted}") from None
        if choices and not all(map(operator.contains, choices, arguments)):
            allowed = (f"{name} in {list(each)}" for name, each in zip(ARGUMENTS[row[0]], choices, strict=True))
            raise MalformedError(f"{row[0]} takes {', '.join(allowed)}")
        values += kind, *arguments, *padding
    if text:
        text = text[: COMMANDS["text"].itemsize]
        struct.pack_into(f"{len(text)}s", commands, _TEXT_OFFSET, text)
    _LISTS[len(rows)].pack_into(commands, 0, len(rows), len(text), *values)


def _speech(arguments: Sequence[Any]) -> bytes:
    words = arguments[0].encode() if len(arguments) == 1 and isinstance(arguments[0], str) else b""
    if not words or words.translate(None, SAY_CHARACTERS):
        raise MalformedError("say takes one string of letters, digits, spaces and ().+-*/?<>_")
    return words
