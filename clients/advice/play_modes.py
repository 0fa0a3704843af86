"""The referee's play modes in CLang's terms."""

import numpy as np

from touchline.clients.advice.records import OTHER_MODE
from touchline.grammar.tree import MODES
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.records import Array

_NEUTRAL = {modes.BEFORE_KICK_OFF: "bko", modes.TIME_OVER: "time_over", modes.PLAY_ON: "play_on"}
_SIDED = {
    modes.KICK_OFF: "ko",
    modes.KICK_IN: "ki",
    modes.FREE_KICK: "fk",
    modes.INDIRECT_FREE_KICK: "fk",
    modes.CORNER_KICK: "ck",
    modes.GOAL_KICK: "gk",
    modes.GOAL: "ag",
}


def _table() -> Array:
    table = np.full((2, 2, len(modes.NAMES)), OTHER_MODE)
    for side, after_catch, mode in np.ndindex(table.shape):
        kind = modes.KIND[mode]
        if kind in _NEUTRAL:
            table[side, after_catch, mode] = MODES.index(_NEUTRAL[kind])
        elif kind in _SIDED:
            restart = "gc" if after_catch and kind == modes.FREE_KICK else _SIDED[kind]
            table[side, after_catch, mode] = MODES.index(restart + ("_our" if modes.SIDE[mode] == side else "_opp"))
    return table


_TABLE = _table()


@kernel
def clang_mode(mode: int, our_side: int, after_catch: bool) -> int:
    """Return the value for `situation.mode`.

    The referee calls a goalie's catch a free kick, so `after_catch` must tell the two apart.
    """
    found: int = _TABLE[our_side, 1 if after_catch else 0, mode]
    return found
