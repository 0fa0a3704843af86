"""What the players of an episode keep from one step to the next.

Most of a mind is scratch space or never changes, and most of a percept is used up at once. So each thread has one set
of whole minds and percepts, and each episode only a row of words with their lasting parts.
"""

import numpy as np

from touchline.clients.player.mind import MIND, Mind
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import PERCEPT, Percept
from touchline.protocol.pitch import NOBODY
from touchline.protocol.records import Array, Records
from touchline.tools.envs.columns import copy
from touchline.tools.envs.soccer.episode_plan import Plan

WORD = 8
# The orders follow from the situation, and the options are scratch space. The rest never change.
_NOT_KEPT = ("habits", "roll", "places", "params", "orders", "options")
assert PERCEPT.fields
_PERCEPT_HEAD = PERCEPT.fields["flags_seen"][1] // WORD  # These words hold the time, the mode and the body sense.


def lay_out(plan: Plan, remembering: list[bool]) -> int:
    """Give each seat that remembers a place in an episode's memory, and return the memory's length in words."""
    assert MIND.fields
    lasts = np.zeros(MIND.itemsize + 2 * WORD, bool)
    for name, (kind, offset, *_) in MIND.fields.items():
        lasts[WORD + offset : WORD + offset + kind.itemsize] = name not in _NOT_KEPT
    starts, ends = np.flatnonzero(np.diff(lasts.reshape(-1, WORD).any(axis=1))).reshape(-1, 2).T
    plan.part_count = len(starts)
    plan.parts[: len(starts)] = np.column_stack([starts, ends - starts])
    each = int((ends - starts).sum()) + _PERCEPT_HEAD
    plan.seats["memory"][: len(remembering)] = np.where(remembering, each * (np.cumsum(remembering) - 1), NOBODY)
    return each * sum(remembering)


@kernel
def exchange(plan: Plan, minds: Records[Mind], percepts: Records[Percept], memory: Array, storing: bool) -> None:
    """Copy the lasting parts of the minds and the percepts to an episode's memory, or back from it."""
    for number in range(plan.seat_count if len(memory) else 0):
        at, index = plan.seats[number].memory, plan.seats[number].index
        if at == NOBODY:
            continue
        mind, percept = minds[number : number + 1].view(np.uint64), percepts[index : index + 1].view(np.uint64)
        for part in range(plan.part_count):
            start, count = plan.parts[part, 0], plan.parts[part, 1]
            _copy_either_way(mind[start : start + count], memory[at : at + count], storing)
            at += count
        _copy_either_way(percept[:_PERCEPT_HEAD], memory[at : at + _PERCEPT_HEAD], storing)


@kernel
def exchange_first(
    plans: Records[Plan], minds: Records[Mind], percepts: Records[Percept], memory: Array, storing: bool
) -> None:
    """Do `exchange` for Python, which passes arrays to a kernel more quickly than records."""
    exchange(plans[0], minds, percepts, memory, storing)


@kernel
def copy_whole(source: Array, index: int, target: Array, to: int) -> None:
    """Copy a large record from one array to another, word by word."""
    copy(source[index : index + 1].view(np.uint64), target[to : to + 1].view(np.uint64))


@kernel
def _copy_either_way(whole: Array, kept: Array, storing: bool) -> None:
    if storing:
        copy(whole, kept)
    else:
        copy(kept, whole)
