"""The msgpack wire: a TCP stream of arrays, each starting with its name. docs/native-protocol.md describes it."""

import math
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import msgpack
import numpy as np

from touchline.protocol import commands as command_table
from touchline.protocol.commands import ARGUMENTS, MAX_COMMANDS, SAY, SAY_CHARACTERS
from touchline.protocol.frames import COACH_FIELDS
from touchline.protocol.percepts import LISTS, MAX_SAY
from touchline.protocol.pitch import NOBODY, TEAM_SIZE
from touchline.protocol.records import Record

VERSION = 1
MAX_MESSAGE_BYTES = 16 * 1024  # from a client
MAX_BACKLOG_BYTES = 4 * 1024 * 1024  # unread by a client

Message: TypeAlias = Sequence[Any]
ARRAY = (list, tuple)

_KINDS = {name: kind for kind, name in enumerate(command_table.NAMES)}
_CHOICES = {
    "change_view": (range(3), range(3)),
    "attentionto": (range(2), range(1, TEAM_SIZE + 1)),
    "ear": (range(2), range(NOBODY, 2), range(1, 4)),
}
PERCEPT_NUMBERS = ("time", "mode", "side", "shirt", "our_score", "their_score", "saw")


class MalformedError(ValueError):
    """A message that the protocol does not allow."""


def pack(message: Message) -> bytes:
    return bytes(msgpack.packb(message))


def percept_message(percept: Record) -> Message:
    """Rows are arrays, in the order of their record's fields."""
    fields: dict[str, Any] = {name: int(percept[name]) for name in PERCEPT_NUMBERS}
    fields["body"] = percept["body"].item()
    fields["team_types"] = percept["team_types"].tolist()
    for name, count in LISTS.items():
        fields[name] = percept[name][: percept[count]].tolist() if percept[count] else []
    fields["heard"] = [(*row[:-1], row[-1][: row[-3]].tobytes().decode()) for row in fields["heard"]]
    return "percept", fields


def read_percept(fields: dict[str, Any], percept: Record) -> None:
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


def sight_fields(frame: Record) -> dict[str, Any]:
    """What a coach sees of a frame."""
    everyone = frame["players"]
    players = everyone[everyone["playing"] == 1][list(COACH_FIELDS)]
    for angle in "body", "neck", "pointing":
        players[angle] = np.rint(players[angle])
    return {
        "time": int(frame["time"]),
        "mode": int(frame["mode"]),
        "score": frame["score"].tolist(),
        "ball": frame["ball"].item(),
        "players": players.tolist(),
    }


def frame_fields(frame: Record) -> dict[str, Any]:
    """A whole frame, for viewers and fullstate."""
    return {name: frame[name].tolist() for name in frame.dtype.names}


def command_rows(commands: Record) -> list[Message]:
    """A list of commands as the rows of a "do" message: a name and its arguments, or "say" and a string."""
    rows: list[Message] = []
    for kind, *arguments in commands["entries"][: commands["count"]].tolist():
        name = command_table.NAMES[kind]
        if kind == SAY:
            start, length = int(arguments[0]), int(arguments[1])
            rows.append((name, commands["text"][start : start + length].tobytes().decode()))
        else:
            rows.append((name, *arguments[: len(ARGUMENTS[name])]))
    return rows


def read_commands(rows: Any, commands: Record) -> None:
    """Fill a list of commands from the rows of a "do" message, or say what is wrong with them."""
    if not isinstance(rows, ARRAY) or len(rows) > MAX_COMMANDS:
        raise MalformedError(f"expected an array of at most {MAX_COMMANDS} commands")
    entries, text = [], b""
    for row in rows:
        if not (isinstance(row, ARRAY) and row and isinstance(row[0], str) and row[0] in _KINDS):
            raise MalformedError(f"unknown command {row!r:.60}")
        name, *arguments = row
        if name == "say":
            words = _speech(arguments)
            arguments, text = [len(text), len(words)], text + words
        elif len(arguments) != len(ARGUMENTS[name]) or not _are_finite(arguments):
            raise MalformedError(f"{name} takes these finite numbers: {', '.join(ARGUMENTS[name]) or 'none'}")
        elif name in _CHOICES and not all(map(operator.contains, _CHOICES[name], arguments)):
            allowed = (
                f"{each} in {list(choices)}" for each, choices in zip(ARGUMENTS[name], _CHOICES[name], strict=True)
            )
            raise MalformedError(f"{name} takes {', '.join(allowed)}")
        entries.append((_KINDS[name], *arguments, 0, 0, 0)[:4])
    if text:
        text = text[: len(commands["text"])]
        commands["text"][: len(text)] = np.frombuffer(text, np.uint8)
    commands["count"], commands["text_length"] = len(entries), len(text)
    commands["entries"][: len(entries)] = entries


def _are_finite(values: list[Any]) -> bool:
    try:
        return all(map(math.isfinite, values))
    except TypeError:
        return False


def _speech(arguments: list[Any]) -> bytes:
    words = arguments[0].encode() if len(arguments) == 1 and isinstance(arguments[0], str) else b""
    if not words or words.translate(None, SAY_CHARACTERS):
        raise MalformedError("say takes one string of letters, digits, spaces and ().+-*/?<>_")
    return words
