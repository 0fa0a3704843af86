"""Reads a trace into arrays."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgpack
import numpy as np

from touchline.protocol.logs import trace_format as form
from touchline.protocol.logs.faults import UNFINISHED
from touchline.protocol.logs.source import CHUNK, LogError, Source
from touchline.protocol.pitch import SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array, Records

Values = TypeVar("Values")

_RECORDS: tuple[np.dtype[Any], ...] = (form.TURN, form.OPTION, form.ORDER, form.SHAPE)
_MOST_RECORDS = (1, form.MAX_OPTIONS, form.MAX_ORDERS, form.MAX_SHAPES)
_LONGEST_LIST = 256
_MOST_PLAYERS = 1000  # A player who reconnects is introduced again.
_MOST_TURNS = 2 * TEAM_SIZE * (form.MAX_PLAYER_BYTES // form.TURN.itemsize + 1)


class TracedPlayer(NamedTuple):
    side: int
    shirt: int
    team: str
    agent: str  # This is the player's class as module:Class, or "bundled".

    @property
    def name(self) -> str:
        """The viewer's name for the player, such as "l9"."""
        return f"{SIDE_LETTERS[self.side]}{self.shirt}"


class Rows(NamedTuple, Generic[Values]):
    """Things of which a turn may have several, in the order of their turns."""

    turn: Array  # For each of the values, this is the index of its turn.
    values: Values


@dataclass(frozen=True, repr=False)
class Trace:
    """A trace that has been read. Its records are those of `trace_format`, in each player's own coordinates."""

    path: Path
    compressed: bool
    problems: list[str]
    """Why the trace is not complete."""
    words: dict[str, list[str]]
    """The header's `choices`, `plays` and `verbs`, which the records index."""
    players: list[TracedPlayer]
    turns: Records[form.Turn]
    options: Rows[Records[form.TracedOption]]
    orders: Rows[Records[form.TracedOrder]]
    shapes: Rows[Records[form.Shape]]
    labels: Array
    """The words of each shape, which are None unless it is a text."""
    notes: Rows[Array]
    format: str = f"trace {form.VERSION}"

    @property
    def complete(self) -> bool:
        return not self.problems

    def __repr__(self) -> str:
        return f"<Trace of {', '.join(player.name for player in self.players) or 'nobody'}, {len(self.turns)} turns>"


class _Gathering:
    """The entries of a trace so far. Each method raises ValueError for an entry that is not well formed."""

    def __init__(self) -> None:
        self.players: dict[tuple[int, int], TracedPlayer] = {}
        self.remarks: list[str] = []
        self.has_ended = False
        self.records = [bytearray() for _ in _RECORDS]
        self.labels: list[str] = []
        self.notes: list[str] = []
        self.counts: list[int] = []  # Each turn adds its numbers of records of the four kinds, of labels and of notes.
        self._notices = 0

    def add_turn(self, entry: list[Any]) -> None:
        *parts, labels, notes = entry
        counts = []
        for part, record, most in zip(parts, _RECORDS, _MOST_RECORDS, strict=True):
            if type(part) is not bytes or len(part) % record.itemsize or len(part) > most * record.itemsize:
                raise ValueError
            counts.append(len(part) // record.itemsize)
        if not (counts[0] and _are_words(labels, form.MAX_SHAPES) and _are_words(notes, form.MAX_NOTES)):
            raise ValueError
        for records, part in zip(self.records, parts, strict=True):
            records += part
        self.labels += labels
        self.notes += notes
        self.counts += (*counts, len(labels), len(notes))

    def add_notice(self, entry: Any) -> None:
        self._notices += 1
        match entry if self._notices <= _MOST_PLAYERS else None:
            case {"type": "player", "side": int(side), "shirt": int(shirt), "team": str(team), "agent": str(agent)}:
                if side not in (0, 1) or not 1 <= shirt <= TEAM_SIZE:
                    raise ValueError
                self.players[side, shirt] = TracedPlayer(int(side), int(shirt), team, agent)
            case {"type": "full", "side": int(side), "shirt": int(shirt)} if (side, shirt) in self.players:
                limit = form.MAX_PLAYER_BYTES >> 20
                self.remarks.append(f"the trace of {self.players[side, shirt].name} ends at the limit of {limit} MiB")
            case {"type": "end"}:
                self.has_ended = True
            case _:
                raise ValueError


def read_trace(source: Source) -> Trace:
    """Read a trace as far as it is whole."""
    source.read(len(form.MAGIC))
    unpacker = msgpack.Unpacker(max_buffer_size=2 * CHUNK, max_array_len=_LONGEST_LIST, max_map_len=_LONGEST_LIST)
    found, words, is_damaged = _Gathering(), None, False
    try:
        while data := source.read():
            unpacker.feed(data)
            for entry in unpacker:
                if words is None:
                    words = _read_header(source, entry)
                elif type(entry) is list:
                    found.add_turn(entry)
                else:
                    found.add_notice(entry)
            if len(found.records[0]) > _MOST_TURNS * form.TURN.itemsize:
                raise source.too_large(f"{_MOST_TURNS:,} turns")
    except LogError:
        raise
    except (ValueError, msgpack.UnpackException):
        is_damaged = True
    if words is None:
        raise LogError(f"{source.path} is a trace whose header is cut off or damaged")
    return _assemble(source, words, found, is_damaged)


def _read_header(source: Source, header: Any) -> dict[str, list[str]]:
    if not isinstance(header, dict) or not isinstance(version := header.get("version"), int):
        raise ValueError
    if version != form.VERSION:
        raise LogError(f"{source.path} is a trace of version {version}, and this release reads {form.VERSION}")
    words = {name: header.get(name, 0) for name in ("choices", "plays", "verbs")}
    if not all(_are_words(each, _LONGEST_LIST) for each in words.values()):
        raise ValueError
    return words


def _are_words(value: Any, most: int) -> bool:
    return type(value) is list and len(value) <= most and (not value or all(type(each) is str for each in value))


def _assemble(source: Source, words: dict[str, list[str]], found: _Gathering, is_damaged: bool) -> Trace:
    """Make the arrays. They end before the first turn that holds an impossible value."""
    counts = np.array(found.counts, int).reshape(-1, len(_RECORDS) + 2)
    columns: list[Any] = [np.frombuffer(data, record) for data, record in zip(found.records, _RECORDS, strict=True)]
    columns += [np.array(found.labels, object), np.array(found.notes, object)]
    rows = [Rows(np.repeat(np.arange(len(counts)), counts[:, place]), each) for place, each in enumerate(columns)]
    sound = _sound_turns(words, found, rows, counts[:, -2])
    turns, options, orders, shapes, labels, notes = (
        Rows(each.turn[:end], each.values[:end]) for each in rows for end in [np.searchsorted(each.turn, sound)]
    )
    by_shape = np.full(len(shapes.turn), None, object)
    by_shape[shapes.values["kind"] == form.TEXT] = labels.values
    damage = source.problems or [f"it is damaged after {sound:,} turns"] * (is_damaged or sound < len(counts))
    problems = [*(damage or [UNFINISHED] * (not found.has_ended)), *found.remarks]
    players = sorted(found.players.values())
    return Trace(
        source.path, source.compressed, problems, words, players, turns.values, options, orders, shapes, by_shape, notes
    )


def _sound_turns(words: dict[str, list[str]], found: _Gathering, rows: list[Rows[Any]], label_counts: Array) -> int:
    (_, turns), options, orders, shapes, *_ = rows
    is_known = np.zeros((256, 256), bool)
    for player in found.players:
        is_known[player] = True
    is_bad = ~is_known[turns["side"], turns["shirt"]] | (turns["time"] < 0) | (turns["stopped"] < 0)
    is_bad |= turns["choice"].astype(int) >= len(words["choices"])
    is_bad |= (turns["play"] < form.NO_PLAY) | (turns["play"].astype(int) >= len(words["plays"]))
    is_bad[options.turn[options.values["play"].astype(int) >= len(words["plays"])]] = True
    is_bad[orders.turn[orders.values["verb"].astype(int) >= len(words["verbs"])]] = True
    is_bad[shapes.turn[~np.isin(shapes.values["kind"], range(len(form.SHAPE_KINDS)))]] = True
    is_bad |= np.bincount(shapes.turn[shapes.values["kind"] == form.TEXT], minlength=len(turns)) != label_counts
    return int(is_bad.argmax()) if is_bad.any() else len(turns)
