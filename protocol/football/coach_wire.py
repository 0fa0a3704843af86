"""The messages between a football server and a coach, on the msgpack wire. docs/football-games.md describes them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from touchline.protocol.football.calls import KickCall, PlayCall, index_of_call
from touchline.protocol.football.game import Situation, read_situation
from touchline.protocol.football.terms import PLAYERS
from touchline.protocol.native import Message
from touchline.protocol.records import Array

_COORDINATE = np.dtype("<f4")
_KICKS = tuple(kick.value for kick in KickCall)


class SeenDown(NamedTuple):
    """What a coach could observe of a down. It never has the other side's call."""

    situation: Situation
    had_ball: bool
    call: PlayCall | None  # This is the coach's own call. It is None if the other side kicked.
    outcome: str  # This is one of OUTCOME_NAMES or KICK_OUTCOMES.
    yards: int  # The offence gained this many. For a kick, this is its length.
    # This has an x and a y for each of the 16 players, at the snap and after each step. It has the quarterback's
    # coordinates and noise, and no rows for a kick.
    positions: Array


def seen_down_message(seen: SeenDown) -> Message:
    """Return the message that tells a coach about a down."""
    packed = {"situation": seen.situation._asdict(), "positions": seen.positions.astype(_COORDINATE).tobytes()}
    return "down", seen._asdict() | packed | {"call": _written(seen.call)}


def read_seen_down(fields: dict[str, Any]) -> SeenDown:
    """Return what a "down" message's fields describe."""
    call = KickCall(fields["call"]) if fields["call"] in _KICKS else fields["call"]
    positions = np.frombuffer(fields["positions"], _COORDINATE).reshape(-1, PLAYERS, 2).copy()
    situation = read_situation(fields["situation"])
    return SeenDown(situation, fields["had_ball"], call, fields["outcome"], fields["yards"], positions)


def call_message(situation: Situation, call: PlayCall) -> Message:
    """Return the message that gives a coach's call for one down."""
    return "call", situation.number, _written(call)


def checked_call(call: object, has_ball: bool, offences: Sequence[str], defences: Sequence[str]) -> PlayCall:
    """Return the call that a kick, its name, or a play's index or name stands for, or raise ValueError."""
    names = offences if has_ball else defences
    if isinstance(call, KickCall) or (isinstance(call, str) and call in _KICKS):
        if not has_ball:
            raise ValueError("only the side that has the ball may kick")
        return KickCall(call)
    return index_of_call(call, names, "offence" if has_ball else "defence")


def _written(call: PlayCall | None) -> int | str | None:
    return call.value if isinstance(call, KickCall) else call
