"""A soccer game log, and the draft of one that each format's reader fills."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from touchline.protocol import modes
from touchline.protocol.logs.arrays import LOG_FRAME, LogFrame
from touchline.protocol.logs.faults import UNFINISHED, problems_of, team_faults
from touchline.protocol.logs.source import MAX_DAMAGED, MAX_ENTRIES, MAX_FRAMES, Source
from touchline.protocol.names import COACH_NAMES, NO_TEAM
from touchline.protocol.parameters import DEFAULTS, Values
from touchline.protocol.pitch import LEFT, RIGHT
from touchline.protocol.records import Array, Records, as_records, by_key

_ADVICE = re.compile(rf"\(({'|'.join(COACH_NAMES)}) \d+ (\(.*\))\)", re.DOTALL)
# After a shoot-out, each team's part of the result ends in its penalty goals, and in "w" if it won the toss.
_SHOOTOUT_RESULT = re.compile(r"\(result \S+ .{1,99}_\d+_(\d{1,9})(w?)-vs-.{1,99}_\d+_(\d{1,9})(w?)\)")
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
    """The left and the right team's goals, and their goals and misses in a shoot-out."""

    score: Pair = (0, 0)
    penalty_goals: Pair = (0, 0)
    penalty_misses: Pair = (0, 0)


@dataclass(frozen=True, repr=False)
class SoccerLog:
    """A soccer game log that has been read. docs/logs.md describes its fields."""

    path: Path
    format: str
    compressed: bool
    teams: tuple[str, str]
    score: Pair
    penalty_goals: Pair
    penalty_misses: Pair
    frames: Records[LogFrame]
    parameters: dict[str, Values]
    """The parameters that the log states, under "server" and "player"."""
    types: list[dict[str, float]]
    notes: list[Note]
    tiles: list[Tile]
    toss_winner: int | None
    """The side that won a level shoot-out under `pen_random_winner`."""
    damage: list[str]
    """What is wrong with the file itself."""

    @property
    def complete(self) -> bool:
        return not self.problems

    @property
    def problems(self) -> list[str]:
        """Why the log is not complete."""
        return problems_of(self.damage, self._is_unfinished, list(self.team_faults))

    @property
    def faults(self) -> list[str]:
        """Why the match does not count as a result. The list is empty for a sound match."""
        faults = [*[UNFINISHED] * self._is_unfinished, *self.team_faults]
        if self._is_practice or not len(self.frames):
            return faults
        if NO_TEAM in self.teams:
            faults.append(f"no team played on the {'left' if self.teams[LEFT] == NO_TEAM else 'right'}")
        if (first := self.frames["time"][0]) > MAX_DAMAGED + 1:  # Skipped lines cannot explain so late a start.
            faults.append(f"it starts at cycle {first}")
        if self.is_over and self._had_shootout and self.server["pen_random_winner"] and self._leader is None:
            faults.append("it does not say who won the toss after the shoot-out")
        return faults

    @cached_property
    def team_faults(self) -> dict[str, int]:
        """Each loss of players and each silence, with the index of the frame at which it began."""
        return {} if self._is_practice else team_faults(by_key(self.frames), self.teams)

    @property
    def is_over(self) -> bool:
        """Whether the log reaches the final whistle. Servers also write a result when they are stopped before it."""
        return bool(len(self.frames) and self.frames["mode"][-1] == modes.TIME_OVER)

    @property
    def winner(self) -> int | None:
        """The side that won by goals, on penalties or by the toss. A draw has none, and nor has a faulty match."""
        return self._leader if self.is_over and not self.faults else None

    @property
    def _leader(self) -> int | None:
        if self.toss_winner is not None:
            return self.toss_winner
        taken = np.add(self.penalty_goals, self.penalty_misses)
        # When the kicks run out, rcssserver lets one team take one more, which decides nothing.
        ran_out = taken.max() > int(self.server["pen_nr_kicks"]) + int(self.server["pen_max_extra_kicks"])
        is_undecided = ran_out and taken[LEFT] != taken[RIGHT]
        left, right = zip(self.score, (0, 0) if is_undecided else self.penalty_goals, strict=True)
        return None if left == right else LEFT if left > right else RIGHT

    @property
    def _had_shootout(self) -> bool:
        return any(self.penalty_goals + self.penalty_misses)

    @property
    def _is_unfinished(self) -> bool:
        return not (self.is_over or self._is_practice)

    @property
    def _is_practice(self) -> bool:
        """Whether this is a session that has no final whistle, such as keepaway, and its server closed it properly."""
        server = self.server
        is_shootout = server["penalty_shoot_outs"] and not (server["nr_normal_halfs"] or server["nr_extra_halfs"])
        has_no_referee = server["coach"] and not server["coach_w_referee"]
        has_no_end = server["keepaway"] or has_no_referee or (float(server["half_time"]) <= 0 and not is_shootout)
        return bool(has_no_end and not self.is_over and any(note.text.startswith("(result ") for note in self.notes))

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
    """A game log while it is being read. Modes and standings are noted under the first frame that they apply to."""

    source: Source
    frames: Records[LogFrame] = field(init=False)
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
        self.frames = _room_for(min(likely, MAX_FRAMES) + _SPARE_ROOM)

    def make_room(self, used: int, more: int) -> None:
        if used > MAX_FRAMES:
            raise self.source.too_large(f"{MAX_FRAMES:,} frames")
        if used + more > len(self.frames):
            larger = _room_for(min(4 * len(self.frames), MAX_FRAMES) + more)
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
        standing, toss_winner = self.standings[max(self.standings)], None
        results = (_SHOOTOUT_RESULT.fullmatch(note.text) for note in reversed(self.notes))
        if modes.IS_SHOOTOUT[frames["mode"]].any() and (result := next(filter(None, results), None)):
            # The binary formats have a shoot-out's goals nowhere else.
            standing = standing._replace(penalty_goals=(int(result[1]), int(result[3])))
            toss_winner = LEFT if result[2] else RIGHT if result[4] else None
        return SoccerLog(
            source.path,
            name,
            source.compressed,
            self.teams,
            *standing,
            as_records(frames, LOG_FRAME),
            self.parameters,
            self.types,
            self.notes,
            self.tiles,
            toss_winner,
            source.problems,
        )


def _room_for(count: int) -> Records[LogFrame]:
    return by_key(as_records(np.empty(count, LOG_FRAME), LOG_FRAME))


def _spread(changes: dict[int, int] | dict[int, Standing], count: int) -> Array:
    """Return each frame's value, given the frames at which the value changes."""
    return np.repeat(np.array(list(changes.values())), np.diff([*changes, count]), axis=0)
