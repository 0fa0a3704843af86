"""Logs as Arrow tables, written to Parquet or CSV."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute
import pyarrow.csv
import pyarrow.parquet

from touchline.protocol import modes
from touchline.protocol.commands import NAMES, SAY
from touchline.protocol.events import Event, detect
from touchline.protocol.football import terms
from touchline.protocol.logs.arrays import LOG_BALL, LOG_PLAYER
from touchline.protocol.logs.reader import CommandLog, FootballLog, Log, SoccerLog, Trace
from touchline.protocol.percepts import CARDS
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.protocol.records import by_key
from touchline.tools.logs.columns import Pieces, named, table_of
from touchline.tools.logs.football_stats import Play, plays_of
from touchline.tools.logs.trace_tables import trace_tables

_FRAMES_A_PIECE = 8192
_PLAYER_COLUMNS = [name for name in LOG_PLAYER.names or () if name not in ("side", "playing", "counts")]
_WORDS = {"action": ("none", "kicked", "tackling", "fouled"), "card": CARDS, "attention_side": SIDE_LETTERS}
_TYPES = {"int": pa.int64(), "float": pa.float64(), "str": pa.string()}
_FORMULA = r"^([=+\-@\t\r])"


def tables_of(log: Log) -> dict[str, Pieces]:
    if isinstance(log, SoccerLog):
        return {"tracking": _tracking(log), "events": [_events(log)]}
    if isinstance(log, Trace):
        return trace_tables(log)
    if isinstance(log, FootballLog):
        return {"tracking": [_football_tracking(log)], "events": [_rows(Play, plays_of(log))]}
    return {"commands": [_commands(log)], "lines": [_lines(log)]}


def write_table(pieces: Pieces, path: Path, as_csv: bool) -> int:
    """Write a table to a file, and return its number of rows."""
    writer, rows = None, 0
    with path.open("wb") as file:
        for piece in map(_safe_for_spreadsheets, pieces) if as_csv else pieces:
            writer = writer or (pa.csv.CSVWriter if as_csv else _parquet_writer)(file, piece.schema)
            writer.write_table(piece)
            rows += len(piece)
        assert writer
        writer.close()
    return rows


def _parquet_writer(file: Any, schema: pa.Schema) -> Any:
    repetitive = [column.name for column in schema if not pa.types.is_floating(column.type)]
    return pa.parquet.ParquetWriter(file, schema, compression="zstd", use_dictionary=repetitive)


def _tracking(log: SoccerLog) -> Iterator[pa.Table]:
    """Make the table that has a row for each frame and each player who is playing in it."""
    for first in range(0, max(len(log.frames), 1), _FRAMES_A_PIECE):
        frames = by_key(log.frames[first : first + _FRAMES_A_PIECE])
        playing = frames["players"]["playing"] != 0
        frame, side = np.nonzero(playing)[0], frames["players"]["side"][playing]
        columns = {"frame": frame + first, "time": frames["time"][frame], "stopped": frames["stopped"][frame]}
        columns |= {"mode": named(frames["mode"][frame], modes.NAMES)}
        columns |= {"team": named(side, log.teams), "side": named(side, SIDE_LETTERS)}
        columns |= {name: frames["players"][name][playing] for name in _PLAYER_COLUMNS}
        columns |= {name: named(columns[name], words) for name, words in _WORDS.items()}
        columns |= {f"ball_{name}": frames["ball"][name][frame] for name in LOG_BALL.names or ()}
        yield table_of(columns)


def _events(log: SoccerLog) -> pa.Table:
    table = _rows(Event, detect(log.frames, log.server))
    columns = {name: table[name].to_numpy() for name in table.column_names}
    for name in "side", "other_side":
        columns[name.replace("side", "team")] = named(columns[name], log.teams)
        columns[name] = named(columns[name], SIDE_LETTERS)
    for name, absent in ("shirt", 0), ("other_shirt", 0), ("end_frame", -1):
        columns[name] = pa.array(columns[name], mask=columns[name] == absent)
    for name in "x", "y", "end_x", "end_y":
        columns[name] = columns[name].astype(np.float32)
    return table_of(columns | {name: table[name] for name in ("kind", "outcome", "mode")})


def _football_tracking(log: FootballLog) -> pa.Table:
    frames = by_key(log.frames)
    frame, player = np.divmod(np.arange(len(frames) * terms.PLAYERS), terms.PLAYERS)
    columns = {name: frames[name][frame] for name in ("play", "step")} | {"player": named(player, terms.PLAYER_NAMES)}
    columns |= {name: frames["positions"][..., axis].ravel() for axis, name in enumerate("xy")}
    columns |= {f"ball_{name}": frames["ball"][frame, axis] for axis, name in enumerate("xyz")}
    columns |= {"carrier": named(frames["carrier"][frame], terms.PLAYER_NAMES)}
    return table_of(columns | {"action": named(frames["action"][frame], terms.ACTION_NAMES)})


def _commands(log: CommandLog) -> pa.Table:
    rows = by_key(log.commands())
    columns = {name: rows[name] for name in ("line", "time", "stopped")}
    columns |= {"team": named(rows["side"], log.teams), "side": named(rows["side"], SIDE_LETTERS)}
    columns |= {"shirt": rows["shirt"], "command": named(rows["kind"], NAMES)}
    arguments = {name: np.where(rows["kind"] == SAY, np.nan, rows[name]) for name in ("first", "second", "third")}
    return table_of(columns | arguments)


def _lines(log: CommandLog) -> pa.Table:
    lines = by_key(log.lines)
    texts = [log.data[start:end].decode(errors="replace") for start, end in lines[["start", "end"]].tolist()]
    columns = {"line": np.arange(len(lines)), "time": lines["time"], "stopped": lines["stopped"]}
    return table_of(columns | {"sender": named(lines["sender"], log.senders), "text": pa.array(texts, pa.string())})


def _rows(kind: Any, rows: Sequence[Any]) -> pa.Table:
    """Return named tuples of this kind as a table, with a column for each field."""
    names = (re.findall("int|float|str", str(annotation))[0] for annotation in kind.__annotations__.values())
    schema = pa.schema(zip(kind._fields, (_TYPES[name] for name in names), strict=True))
    return pa.Table.from_pylist([row._asdict() for row in rows], schema)


def _safe_for_spreadsheets(table: pa.Table) -> pa.Table:
    """Put an apostrophe before text such as "=A1", which a spreadsheet would otherwise run as a formula."""
    for place, column in enumerate(table.columns):
        if column.type == pa.string() and any(re.match(_FORMULA, text or "") for text in column.unique().to_pylist()):
            safe = pa.compute.replace_substring_regex(column, _FORMULA, r"'\1")
            table = table.set_column(place, table.column_names[place], safe)
    return table
