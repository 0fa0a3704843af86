"""A soccer game log, and the draft of one that each format's reader fills."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from touchline.protocol import modes
from touchline.protocol.logs.arrays import LOG_FRAME
from touchline.protocol.logs.source import MAX_ENTRIES, MAX_FRAMES, Source
from touchline.protocol.names import COACH_NAMES, NO_TEAM
from touchline.protocol.parameters import DEFAULTS, Values
from touchline.protocol.records import Array, Records

_ADVICE = re.compile(rf"\(({'|'.join(COACH_NAMES)}) \d+ (\(.*\))\)", re.DOTALL)
_FRAME_BYTES, _PACKED_FRAME_BYTES, _SPARE_ROOM = 2500, 500, 1024
_LARGEST_SCORE = 2**31 - 1

Pair = tuple[int, int]


class Note(NamedTuple):
    """Words for one of a monitor's boards. `frame` is the index of the first frame after them."""

    frame: int
    time: int
    board: int
    text: str


class Advice(NamedTuple):
    """A coach's CLang, which its players heard in time to act on `frame`."""

    frame: int
    time: int
    side: int
    text: str


class Tile(NamedTuple):
    """A piece of a team's logo, as the rows of an XPM image."""

    side: int
    x: int
    y: int
    rows: list[str]


class Standing(NamedTuple):
    score: Pair = (0, 0)
    penalty_goals: Pair = (0, 0)
    penalty_misses: Pair = (0, 0)


@dataclass(frozen=True, repr=False)
class SoccerLog:
    path: Path
    format: str
    compressed: bool
    teams: tuple[str, str]
    score: Pair
    penalty_goals: Pair
    penalty_misses: Pair
    frames: Records
    parameters: dict[str, Values]
    """Those that the log states, under "server" and "player"."""
    types: list[dict[str, float]]
    notes: list[Note]
    tiles: list[Tile]
    problems: list[str]
    """Why the log is not complete."""

    @property
    def complete(self) -> bool:
        return not self.problems

    @property
    def server(self) -> Values:
        """The server's parameters, with defaults for those that the log leaves out."""
        return DEFAULTS["server"] | self.parameters["server"]

    @property
    def advice(self) -> list[Advice]:
        heard = ((note, _ADVICE.fullmatch(note.text)) for note in self.notes)
        return [Advice(note.frame, note.time, COACH_NAMES.index(found[1]), found[2]) for note, found in heard if found]

    def __repr__(self) -> str:
        return f"<SoccerLog {self.teams[0]} {self.score[0]}-{self.score[1]} {self.teams[1]}, {len(self.frames)} frames>"


@dataclass
class Draft:
    """Modes and standings are noted under the index of the first frame that they apply to."""

    source: Source
    frames: Array = field(init=False)
    teams: tuple[str, str] = (NO_TEAM, NO_TEAM)
    parameters: dict[str, Values] = field(default_factory=lambda: {"server": {}, "player": {}})
    types: list[dict[str, float]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)
    modes: dict[int, int] = field(default_factory=lambda: {0: modes.BEFORE_KICK_OFF})
    standings: dict[int, Standing] = field(default_factory=lambda: {0: Standing()})
    entries: int = 0

    def __post_init__(self) -> None:
        """Room that is never written to costs no memory, so start with more than the file is likely to need."""
        likely = self.source.file_size // (_PACKED_FRAME_BYTES if self.source.compressed else _FRAME_BYTES)
        self.frames = np.empty(min(likely, MAX_FRAMES) + _SPARE_ROOM, LOG_FRAME)

    def make_room(self, used: int, more: int) -> None:
        if used > MAX_FRAMES:
            raise self.source.too_large(f"{MAX_FRAMES:,} frames")
        if used + more > len(self.frames):
            larger = np.empty(min(4 * len(self.frames), MAX_FRAMES) + more, LOG_FRAME)
            larger.view(np.uint8)[: self.frames[:used].nbytes] = self.frames[:used].view(np.uint8)
            self.frames = larger

    def count_entries(self, count: int) -> None:
        self.entries += count
        if self.entries > MAX_ENTRIES:
            raise self.source.too_large(f"{MAX_ENTRIES:,} messages")

    def set_teams(self, frame: int, left: str, right: str, standing: Standing) -> None:
        if not all(0 <= count <= _LARGEST_SCORE for pair in standing for count in pair):
            raise ValueError("a score is out of range")
        self.teams, self.standings[frame] = (left or NO_TEAM, right or NO_TEAM), standing

    def finish(self, name: str, count: int) -> SoccerLog:
        frames = self.frames[:count]
        frames["mode"] = _spread(self.modes, count)
        for place, standings in enumerate(np.moveaxis(_spread(self.standings, count), 1, 0)):
            frames[Standing._fields[place]] = standings
        indices, time = np.arange(count), frames["time"]
        frames["stopped"] = indices - np.maximum.accumulate(np.where(time != np.roll(time, 1), indices, 0))
        source = self.source
        is_over = count and frames["mode"][-1] == modes.TIME_OVER
        if not (source.problems or is_over or any(note.text.startswith("(result ") for note in self.notes)):
            source.problems.append("it ends before the match does")
        return SoccerLog(
            source.path,
            name,
            source.compressed,
            self.teams,
            *self.standings[max(self.standings)],
            frames.view(np.recarray),
            self.parameters,
            self.types,
            self.notes,
            self.tiles,
            source.problems,
        )


def _spread(changes: dict[int, int] | dict[int, Standing], count: int) -> Array:
    """Each frame's value."""
    return np.repeat(np.array(list(changes.values())), np.diff([*changes, count]), axis=0)
