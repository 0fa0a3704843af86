"""Game logs of versions 1 to 3: rcssserver's C structs, big-endian, each after a 16-bit tag."""

import math
import struct

import numpy as np

from touchline.protocol import modes
from touchline.protocol.logs.arrays import BLANK, copy_fields
from touchline.protocol.logs.entries import add_note
from touchline.protocol.logs.scanning import spell_out_states
from touchline.protocol.logs.soccer import Draft, Note, SoccerLog, Standing
from touchline.protocol.logs.source import CHUNK, Source
from touchline.protocol.parameters import TYPE_FIRST_VERSION
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Array

_SHOW, _MESSAGE, _DRAWING, _BLANK, _MODE, _TEAMS, _PLAYER_TYPE, _SERVER_PARAMETERS, _PLAYER_PARAMETERS = range(1, 10)
_FINE = 65536  # Version 3 has this many units to the metre or the radian.
_COARSE_SCALES = dict.fromkeys("xy", 1 / 16)
_FINE_SCALES = dict.fromkeys(["x", "y", "vx", "vy", "stamina", "effort", "recovery"], 1 / _FINE)
_FINE_SCALES |= dict.fromkeys(["body", "neck", "view_angle"], math.degrees(1 / _FINE))
V1_ENTRY = 2052  # In version 1 every entry has this many bytes, whatever its kind.

_TEAMS_FORM = struct.Struct(">16sh16sh")
_SPOT = [("state", ">u2"), ("", "V4"), ("body", ">i2"), ("x", ">i2"), ("y", ">i2")]
_COARSE_SHOW = np.dtype(
    [("mode", "u1"), ("", "V1"), ("teams", "V36"), ("ball", _SPOT), ("players", _SPOT, PLAYERS), ("time", ">u2")]
)
_FINE_PLAYER = np.dtype(
    [
        ("state", ">u2"),
        ("type", ">i2"),
        *((name, ">i4") for name in ("x", "y", "vx", "vy", "body", "neck", "view_angle")),
        ("high_quality", ">i2"),
        *((name, ">i4") for name in ("stamina", "effort", "recovery")),
        (
            "counts",
            [(name, ">u2") for name in ("kick", "dash", "turn", "say", "turn_neck", "catch", "move", "change_view")],
        ),
    ],
    align=True,
)
_FINE_BALL = [(name, ">i4") for name in ("x", "y", "vx", "vy")]
_FINE_SHOW = np.dtype([("ball", _FINE_BALL), ("players", _FINE_PLAYER, PLAYERS), ("time", ">u2")], align=True)
_SIZES = {_DRAWING: 74, _BLANK: 0, _MODE: 1, _TEAMS: 36}
_SIZES |= {_PLAYER_TYPE: 88, _SERVER_PARAMETERS: 396, _PLAYER_PARAMETERS: 132}
_ABILITIES = [name for name, version in TYPE_FIRST_VERSION.items() if version <= 14]
# These are the offsets of the server's parameters that tools use.
_PARAMETERS = {"goal_width": 0, "stamina_max": 32, "ball_decay": 108}


def looks_like_version_1(head: bytes) -> bool:
    """Return whether a file starts as a log of version 1 does. That has no header, so the entries' tags decide."""
    tags = [int.from_bytes(head[at : at + 2]) for at in range(0, len(head) - 1, V1_ENTRY)]
    return len(head) >= V1_ENTRY and all(_SHOW <= tag <= _BLANK for tag in tags)


def read_binary(source: Source, version: int) -> SoccerLog:
    """Read a game log of version 1, 2 or 3."""
    reader = _Reader(source, version)
    data, offset = b"", len(source.read(4 if version > 1 else 0))
    try:
        while chunk := source.read(CHUNK):
            data += chunk
            used = reader.read_entries(data)
            data, offset = data[used:], offset + used
        if data:
            source.problems.append("its last entry is cut off")
    except _Nonsense as mistake:
        source.problems.append(f"it is damaged from byte {offset + mistake.args[0]} on")
    return reader.draft.finish(f"binary {version}", reader.count)


class _Nonsense(ValueError):
    """An entry, at the offset in the first argument, cannot be read. Nothing then tells where the next one starts."""


class _Reader:
    def __init__(self, source: Source, version: int) -> None:
        self.draft, self.count = Draft(source), 0
        self._version, self._time = version, 0
        self._show = _FINE_SHOW if version == 3 else _COARSE_SHOW
        self._sizes = _SIZES | {_SHOW: self._show.itemsize}

    def read_entries(self, data: bytes) -> int:
        """Read the whole entries at the start of the data, and return how many bytes they took."""
        at, shows = 0, list[bytes]()
        try:
            while at + 2 <= len(data):
                tag = int.from_bytes(data[at : at + 2])
                if tag != _MESSAGE and tag not in self._sizes:
                    raise _Nonsense(at)
                if self._version == 1:
                    end = at + V1_ENTRY
                else:
                    end = at + 2 + (4 + int.from_bytes(data[at + 4 : at + 6]) if tag == _MESSAGE else self._sizes[tag])
                if end > len(data):
                    break
                self._read_entry(tag, data[at + 2 : end], shows, at)
                at = end
        finally:
            self._add_frames(np.frombuffer(b"".join(shows), self._show))
        return at

    def _read_entry(self, tag: int, body: bytes, shows: list[bytes], at: int) -> None:
        draft, frame = self.draft, self.count + len(shows)
        is_coarse_show = tag == _SHOW and self._version < 3
        if tag == _MODE or is_coarse_show:
            if body[0] >= len(modes.NAMES):
                raise _Nonsense(at)
            draft.modes[frame] = body[0]
        if tag == _TEAMS or is_coarse_show:
            left, left_score, right, right_score = _TEAMS_FORM.unpack_from(body, 2 if is_coarse_show else 0)
            draft.set_teams(frame, _text(left), _text(right), Standing((max(left_score, 0), max(right_score, 0))))
        if tag == _SHOW:
            shows.append(body[: self._show.itemsize])
            self._time = np.frombuffer(body, self._show, 1)[0]["time"].item()
            return
        draft.count_entries(1)
        if tag == _MESSAGE:
            add_note(
                draft, Note(frame, self._time, int.from_bytes(body[:2]), _text(body[2 if self._version == 1 else 4 :]))
            )
        elif tag == _PLAYER_TYPE:
            draft.types.append({name: _fixed(body, 4 + 4 * place) for place, name in enumerate(_ABILITIES)})
        elif tag == _SERVER_PARAMETERS:
            draft.parameters["server"] = {name: _fixed(body, offset) for name, offset in _PARAMETERS.items()}

    def _add_frames(self, shows: Array) -> None:
        self.draft.make_room(self.count, len(shows))
        frames = self.draft.frames[self.count : self.count + len(shows)]
        self.count += len(shows)
        frames[:] = BLANK
        copy_fields(shows, frames)
        for part in "ball", "players":
            for name, scale in (_FINE_SCALES if self._version == 3 else _COARSE_SCALES).items():
                if name in (frames[part].dtype.names or ()):
                    frames[part][name] *= scale
        spell_out_states(frames)


def _fixed(body: bytes, offset: int) -> float:
    return round(int.from_bytes(body[offset : offset + 4], signed=True) / _FINE, 4)


def _text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode(errors="replace")
