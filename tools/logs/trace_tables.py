"""A trace as Arrow tables. Coordinates are the game log's, so that the tables can be joined with its tracking data."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from touchline.protocol.logs.trace import Rows, Trace
from touchline.protocol.logs.trace_format import SHAPE_KINDS, UNKNOWN_AGE
from touchline.protocol.pitch import SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array
from touchline.tools.logs.columns import Pieces, named, table_of

_TURNS_A_PIECE = 8192


def trace_tables(trace: Trace) -> dict[str, Pieces]:
    notes = _keys(trace, trace.notes.turn) | {"text": pa.array(trace.notes.values, pa.string())}
    return {
        "turns": [_turns(trace)],
        "beliefs": _beliefs(trace),
        "options": [_options(trace)],
        "orders": [_orders(trace)],
        "notes": [table_of(notes)],
        "shapes": [_shapes(trace)],
    }


def _keys(trace: Trace, turn: Array) -> dict[str, Any]:
    """Return the columns that say whose turn each row belongs to, and when it was."""
    time, stopped, side, shirt = (trace.turns[name][turn] for name in ("time", "stopped", "side", "shirt"))
    teams = {player.side: player.team for player in trace.players}
    team = named(side, [teams.get(each, "") for each in range(2)])
    return {
        "time": time,
        "stopped": stopped,
        "team": team,
        "side": named(side, SIDE_LETTERS),
        "shirt": shirt.astype(np.int32),
    }


def _on_pitch(trace: Trace, rows: Rows[Any], *names: str) -> dict[str, Any]:
    is_turned = trace.turns["turned"][rows.turn] != 0
    return {name: np.where(is_turned, -rows.values[name], rows.values[name]) for name in names}


def _unless(values: Array, absent: int) -> Any:
    return pa.array(values.astype(np.int32), mask=values == absent)


def _turns(trace: Trace) -> pa.Table:
    turns = trace.turns
    rows = Rows(np.arange(len(turns)), turns)
    columns = _keys(trace, rows.turn) | {"choice": named(turns["choice"], trace.words["choices"])}
    columns |= {name: turns[name] != 0 for name in ("bundled", "possible", "can_kick")}
    columns |= {"play": named(turns["play"], trace.words["plays"]), "other_shirt": _unless(turns["other"], 0)}
    columns |= _on_pitch(trace, rows, "target_x", "target_y", "x", "y", "vx", "vy")
    with np.errstate(invalid="ignore"):  # A damaged angle may be infinite.
        columns |= {
            name: (turns[name] + np.float32(180) * (1 + (turns["turned"] != 0))) % 360 - 180
            for name in ("body", "face")
        }
    ball = _on_pitch(trace, rows, "ball_x", "ball_y", "ball_vx", "ball_vy")
    columns |= {"stamina": turns["stamina"]}
    columns |= {name: np.where(turns["ball_age"] == UNKNOWN_AGE, np.nan, values) for name, values in ball.items()}
    return table_of(columns | {"ball_age": _unless(turns["ball_age"], UNKNOWN_AGE), "dropped": turns["dropped"]})


def _beliefs(trace: Trace) -> Iterator[pa.Table]:
    """Make the table that has a row for each turn and each other player whose place was known in it."""
    for first in range(0, max(len(trace.turns), 1), _TURNS_A_PIECE):
        turns = trace.turns[first : first + _TURNS_A_PIECE]
        turn, other = np.nonzero(turns["players_age"] != UNKNOWN_AGE)
        sign = np.where(turns["turned"][turn], -1, 1).astype(np.float32)
        columns = _keys(trace, turn + first)
        columns |= {"other_side": named(turns["side"][turn] ^ (other // TEAM_SIZE), SIDE_LETTERS)}
        columns |= {"other_shirt": (other % TEAM_SIZE + 1).astype(np.int32)}
        columns |= {axis: sign * turns[f"players_{axis}"][turn, other] for axis in "xy"}
        yield table_of(columns | {"age": turns["players_age"][turn, other].astype(np.int32)})


def _options(trace: Trace) -> pa.Table:
    turn, options = trace.options
    columns = _keys(trace, turn) | {"rank": np.arange(len(turn)) - np.searchsorted(turn, turn) + 1}
    columns |= {"play": named(options["play"], trace.words["plays"]), "receiver": _unless(options["receiver"], 0)}
    columns |= _on_pitch(trace, trace.options, "x", "y") | {name: options[name] for name in ("odds", "worth")}
    return table_of(columns | {name: options[name] != 0 for name in ("advised", "chosen")})


def _orders(trace: Trace) -> pa.Table:
    turn, orders = trace.orders
    masks, which = np.unique(orders["shirts"], return_inverse=True)
    shirts = [" ".join(str(shirt) for shirt in range(1, TEAM_SIZE + 1) if mask >> shirt & 1) for mask in masks.tolist()]
    columns = _keys(trace, turn) | {"verb": named(orders["verb"], trace.words["verbs"])}
    columns |= {"forbidden": orders["forbidden"] != 0, "shirts": named(which, shirts)}
    return table_of(columns | _on_pitch(trace, trace.orders, "x", "y"))


def _shapes(trace: Trace) -> pa.Table:
    turn, shapes = trace.shapes
    colours, which = np.unique(shapes["colour"] & 0xFFFFFF, return_inverse=True)
    columns = _keys(trace, turn) | {"kind": named(shapes["kind"], SHAPE_KINDS)}
    columns |= _on_pitch(trace, trace.shapes, "x", "y", "end_x", "end_y") | {"radius": shapes["radius"]}
    columns |= {"colour": named(which, [f"#{colour:06x}" for colour in colours.tolist()])}
    return table_of(columns | {"text": pa.array(trace.labels, pa.string())})
