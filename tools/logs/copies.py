"""Finds the logs that hold one and the same match, whatever their names and formats, and also if one is cut short.

A few numbers from each log rule out nearly every pair. The two logs of a pair that remains are read again and compared
in full, so memory does not grow with the length of the matches.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from touchline.protocol.logs.reader import FootballLog, SoccerLog, read_log
from touchline.protocol.records import Array, by_key

_SAMPLED = 2 ** np.arange(15)  # These are the cycles, or the plays, that a fingerprint has numbers from.
_COARSE_STEP, _FINE_STEP = 1 / 16, 1e-4  # Formats round places to one of these, in metres.
_SLACK = 1e-4  # This allows for the error of 32-bit floats, and for a second rounding.
_FOOTBALL_SETTING = ("seed", "playbook", "noise", "offences", "defences", "half_seconds", "teams")
_ORIGIN = re.compile(r"\(touchline .{0,99}\((seed) (\d+)\)|\((result) (\d+) ")


class Copy(NamedTuple):
    """A log that holds the same match as another."""

    file: Path
    original: Path

    def __str__(self) -> str:
        if self.file == self.original:
            return f"{self.file} is named more than once, and counts once"
        return f"{self.file} holds the same match as {self.original}, which counts once"


@dataclass(frozen=True)
class Fingerprint:
    """The few facts about a log that rule out most others as its copies."""

    path: Path
    setting: Hashable
    """This is the teams' names, or a football log's header. It is the same in all logs of one match."""
    origin: dict[str, str]
    """This is Touchline's seed, or else the minute at which rcssserver began, if the log has either."""
    sample: Array
    """These are numbers from a few moments, with NaN for the moments that the log lacks."""
    merit: tuple[int, ...]
    """When several logs hold one match, the one with the greatest merit is counted."""


def as_facts(copies: Sequence[Copy]) -> list[dict[str, str]]:
    return [{"file": str(copy.file), "same_as": str(copy.original)} for copy in copies]


def fingerprint(log: SoccerLog | FootballLog) -> Fingerprint:
    sample = np.full((len(_SAMPLED), 4), np.nan)
    if isinstance(log, FootballLog):
        plays = _SAMPLED[len(log.results) >= _SAMPLED] - 1
        sample[: len(plays), 0] = log.results["yards"][plays]
        setting = repr([log.header.get(key) for key in _FOOTBALL_SETTING])
        return Fingerprint(log.path, setting, {}, sample.ravel(), (not log.faults, len(log.results), log.complete))
    _, rows, frames = np.intersect1d(_SAMPLED, _lone_times(log), return_indices=True)
    places = _places(log, frames)
    sample[rows] = np.hstack([places[:, 0], places[:, 1:].mean(axis=1)])
    last_time = int(log.frames["time"].max(initial=0))
    # Text holds more than binary, but a conversion from binary 1 or 2 only adds stamina that nobody measured.
    is_coarse = _is_coarse(places)
    detail = not is_coarse, log.format.startswith("binary") == is_coarse
    merit = (log.is_over, last_time, -len(log.damage), *detail, len(log.frames), len(log.notes))
    return Fingerprint(log.path, log.teams, _origin(log), sample.ravel(), merit)


def find_copies(prints: Sequence[Fingerprint]) -> dict[int, Copy]:
    """Return the copies among these logs, by index.

    A log is a copy if another holds the same match better, or holds it as well and is earlier in the list.
    """
    groups = defaultdict(list)
    for index in sorted(range(len(prints)), key=lambda index: prints[index].merit, reverse=True):
        groups[prints[index].setting].append(index)
    copies = {}
    for group in groups.values():
        originals, samples = list[Fingerprint](), np.empty((len(group), len(prints[0].sample)))
        for index in group:
            candidate = prints[index]
            differs = (np.abs(samples[: len(originals)] - candidate.sample) > _COARSE_STEP + _SLACK).any(axis=1)
            alike = (originals[place] for place in np.flatnonzero(~differs))
            if original := next((each for each in alike if _is_same_match(each, candidate)), None):
                copies[index] = Copy(candidate.path, original.path)
            else:
                samples[len(originals)] = candidate.sample
                originals.append(candidate)
    return dict(sorted(copies.items()))


def _is_same_match(one: Fingerprint, other: Fingerprint) -> bool:
    if any(one.origin[key] != other.origin[key] for key in one.origin.keys() & other.origin.keys()):
        return False
    has_sample = not np.isnan(other.sample).all()
    if not (one.path.is_file() and other.path.is_file()):  # A pipe cannot be read again.
        return has_sample
    if one.path.samefile(other.path):
        return True
    match read_log(one.path), read_log(other.path):
        case SoccerLog() as first, SoccerLog() as second:
            return _have_same_play(first, second)
        case FootballLog() as series, FootballLog() as other_series:
            return _begin_alike(series.frames, other_series.frames) and _begin_alike(
                series.results, other_series.results
            )
    return False


def _begin_alike(rows: Array, other_rows: Array) -> bool:
    """Return whether the shorter table has rows, and is the start of the longer one."""
    shared, names = min(len(rows), len(other_rows)), rows.dtype.names or ()
    return shared > 0 and all(
        np.array_equal(rows[key][:shared], other_rows[key][:shared], equal_nan=True) for key in names
    )


def _have_same_play(one: SoccerLog, other: SoccerLog) -> bool:
    """Return whether the logs share some cycles, and agree on all of those. `one` does not end before `other`."""
    if other.is_over and (one.score, one.frames["time"][-1]) != (other.score, other.frames["time"][-1]):
        return False
    times, ours, theirs = np.intersect1d(_lone_times(one), _lone_times(other), return_indices=True)
    ours, theirs = ours[times >= 0], theirs[times >= 0]
    if not (len(ours) and all((one.frames[key][ours] == other.frames[key][theirs]).all() for key in ("mode", "score"))):
        return False
    places, other_places = _places(one, ours), _places(other, theirs)
    step = _COARSE_STEP if _is_coarse(places) != _is_coarse(other_places) else _FINE_STEP
    return not (np.abs(places - other_places) > step + _SLACK).any()


def _lone_times(log: SoccerLog) -> Array:
    """Return each frame's time, or -1 while the clock is stopped, where a skipped line would put copies out of step."""
    times = log.frames["time"]
    is_shared = (np.diff(times, prepend=-1) == 0) | (np.diff(times, append=-1) == 0)
    return np.where(is_shared, -1, times)


def _places(log: SoccerLog, indices: Array) -> Array:
    """Return the x and y of the ball and then of each player, in these frames. A player who is not playing is at 0."""
    frames = by_key(log.frames)
    ball, players = frames["ball"], frames["players"]
    playing = players["playing"][indices] != 0
    axes = [np.column_stack([ball[axis][indices], np.where(playing, players[axis][indices], 0)]) for axis in "xy"]
    return np.asarray(np.nan_to_num(np.stack(axes, axis=-1), posinf=0, neginf=0), float)


def _is_coarse(places: Array) -> bool:
    """Return whether these places have been through binary version 1 or 2."""
    return not (places % _COARSE_STEP).any()


def _origin(log: SoccerLog) -> dict[str, str]:
    found = next(filter(None, (_ORIGIN.match(note.text) for note in log.notes)), None)
    return {found[1] or found[3]: found[2] or found[4]} if found else {}
