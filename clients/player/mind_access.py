"""A Python player's mind, with its kernels and quick access to its fields."""

import functools
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from touchline import grammar
from touchline.clients.advice.records import Order
from touchline.clients.advice.rule_base import RuleBase
from touchline.clients.player import entry_points
from touchline.clients.player.intent import ANSWER, INTENT
from touchline.clients.player.mind import MIND, Mind
from touchline.protocol.commands import COMMANDS
from touchline.protocol.jit import bind
from touchline.protocol.percepts import PERCEPT, Percept
from touchline.protocol.records import Records, dtype_of, new_records

ORDER = dtype_of(Order)
_INTENT = struct.Struct("qqdddqq")


class Kernels(NamedTuple):
    begin_turn: Callable[..., None]
    end_turn: Callable[..., None]
    ask: Callable[..., None]
    measure_region: Callable[..., tuple[bool, float, float, float, float]]


@functools.cache
def warm_up() -> Kernels:
    """Compile or load every kernel that a SkilledPlayer calls, and its parser."""
    grammar.warm_up()
    minds, percepts, commands = new_records(MIND, 1), new_records(PERCEPT, 1), new_records(COMMANDS, 1)
    intents, answers = new_records(INTENT, 1), new_records(ANSWER, 1)
    return Kernels(
        bind(entry_points.begin_turn, minds, percepts, RuleBase().program(), answers),
        bind(entry_points.end_turn, minds, percepts, commands, intents, False),
        bind(entry_points.ask, minds, intents, answers, 0, 0),
        bind(entry_points.measure_region, new_records(ORDER, 1), 0.0, 0.0),
    )


def memory_of(records: Records[Any]) -> memoryview:
    """Return the bytes of some records, without copying them."""
    return records.view(np.uint8, np.ndarray).data


def locate(dtype: np.dtype[Any], path: str) -> tuple[int, np.dtype[Any]]:
    """Return the offset and the type of a field such as "me.x"."""
    offset = 0
    for name in path.split("."):
        assert dtype.fields
        dtype, start = dtype.fields[name][:2]
        offset += start
    return offset, dtype


def reader(dtype: np.dtype[Any], paths: str) -> struct.Struct:
    """Return a Struct that unpacks these fields of a record, which must be named in their own order.

    One such call takes less time than NumPy needs for a single field.
    """
    form, end = "=", 0
    for path in paths.split():
        offset, kind = locate(dtype, path)
        if offset < end:
            raise ValueError(f"{path} is named out of order")
        form, end = f"{form}{offset - end}x{'d' if kind.kind == 'f' else 'q'}", offset + kind.itemsize
    return struct.Struct(f"{form}{dtype.itemsize - end}x")


class MindAccess:
    def __init__(self, minds: Records[Mind]) -> None:
        self.minds, self.kernels = minds, warm_up()
        self.intents, self.answers = new_records(INTENT, 1), new_records(ANSWER, 1)
        self.memory = memory_of(minds)
        self.intent_memory, self.answer_memory = memory_of(self.intents), memory_of(self.answers)
        self.percepts: Records[Percept] = new_records(PERCEPT, 1)
        self.turn = 0  # This is odd during a turn, and even between turns.
        self.intend = functools.partial(_INTENT.pack_into, self.intent_memory, 0)

    def ask(self, question: int, mode: int = 0) -> None:
        self.kernels.ask(self.minds, self.intents, self.answers, question, mode)
