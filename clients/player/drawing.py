"""A player's own notes and drawings, which go into its trace."""

import contextlib
import math
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from touchline.protocol.logs import trace_format as trace

Place: TypeAlias = tuple[float, float]

COLOURS = {
    "white": 0xFFFFFF,
    "black": 0x000000,
    "red": 0xFF5C5C,
    "orange": 0xFF9F43,
    "yellow": 0xFDE047,
    "green": 0x4ADE80,
    "blue": 0x60A5FA,
    "purple": 0xC4A7FF,
    "pink": 0xFF8AD8,
}
_FARTHEST = 1000.0


class Sheet:
    """The notes and shapes of one cycle. A mistake becomes a note, since an error would make a traced match differ."""

    def __init__(self) -> None:
        self.is_full = False  # The player has used up its room in the trace.
        self.clear()

    def clear(self) -> None:
        self.notes: list[str] = []
        self.shapes: list[bytes] = []
        self.labels: list[str] = []  # There is one for each shape that is a text.
        self.dropped = 0

    def note(self, *values: object) -> None:
        if self.is_full or len(self.notes) >= trace.MAX_NOTES:
            self.dropped += 1
        else:
            self.notes.append(" ".join(map(_words, values))[: trace.MAX_TEXT])

    def add(self, kind: int, colour: Any, place: Any, detail: Any = None) -> None:
        """Add a shape. Its `detail` is a line's end, a circle's radius or a text's words."""
        if self.is_full or len(self.shapes) >= trace.MAX_SHAPES:
            self.dropped += 1
            return
        try:
            end = _place(detail) if kind == trace.LINE else (math.nan, math.nan)
            radius = _radius(detail) if kind == trace.CIRCLE else math.nan
            self.shapes.append(trace.pack_shape(kind, _colour(colour), *_place(place), *end, radius))
        except ValueError as error:
            self.note(f"draw.{trace.SHAPE_KINDS[kind]}:", error)
            return
        if kind == trace.TEXT:
            self.labels.append(_words(detail)[: trace.MAX_TEXT])


class Drawing:
    """Draws on the pitch in the viewer, for this cycle, in the team's coordinates. Without a trace it does nothing.

    A place is a `Point` or a pair. A colour is "#rrggbb", or one of white, black, red, orange, yellow, green, blue,
    purple and pink. A wrong argument is never an error: it leaves a note in the trace.
    """

    def __init__(self, sheet: Callable[[], Sheet | None]) -> None:
        self._sheet = sheet

    def point(self, place: Place, colour: str = "pink") -> None:
        """Draw a dot."""
        if sheet := self._sheet():
            sheet.add(trace.POINT, colour, place)

    def line(self, start: Place, end: Place, colour: str = "pink") -> None:
        """Draw a straight line."""
        if sheet := self._sheet():
            sheet.add(trace.LINE, colour, start, end)

    def circle(self, centre: Place, radius: float, colour: str = "pink") -> None:
        """Draw a circle, whose radius is in metres."""
        if sheet := self._sheet():
            sheet.add(trace.CIRCLE, colour, centre, radius)

    def text(self, place: Place, words: object, colour: str = "pink") -> None:
        """Write some words, or any value as `str` spells it."""
        if sheet := self._sheet():
            sheet.add(trace.TEXT, colour, place, words)


def _words(value: object) -> str:
    try:
        return str(value)
    except Exception:
        return f"<a {type(value).__name__} that cannot be printed>"


def _place(place: Any) -> Place:
    with contextlib.suppress(Exception):
        x, y = place[0], place[1]  # Indexing, unlike unpacking, cannot use up an iterator of the player's.
        if len(place) == 2 and abs(x) < _FARTHEST > abs(y):
            return float(x), float(y)
    raise ValueError(f"a place is a Point or a pair of metres, not {_words(place):.80}")


def _radius(radius: Any) -> float:
    with contextlib.suppress(Exception):
        if 0 <= radius < _FARTHEST:
            return float(radius)
    raise ValueError(f"a radius is from 0 to {_FARTHEST:g} metres, not {_words(radius):.80}")


def _colour(colour: Any) -> int:
    name = _words(colour).lower()
    if name in COLOURS:
        return COLOURS[name]
    if re.fullmatch("#[0-9a-f]{6}", name):
        return int(name[1:], 16)
    raise ValueError(f"a colour is #rrggbb or one of {', '.join(COLOURS)}, not {name:.80}")
