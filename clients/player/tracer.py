"""Writes one player's part of a trace."""

import functools
from collections.abc import Callable
from typing import Any

import structlog

from touchline.clients.advice.records import VERBS
from touchline.clients.player import intent, trace_kernels
from touchline.clients.player.drawing import Sheet
from touchline.clients.player.mind import MIND
from touchline.clients.player.mind_access import MindAccess, locate, memory_of, reader
from touchline.clients.player.trace_kernels import CHOICES, PAGE
from touchline.clients.player.world import OPTION_KINDS
from touchline.clients.sdk.briefing import Briefing
from touchline.protocol.jit import bind
from touchline.protocol.logs import trace_format
from touchline.protocol.logs.trace_format import OPTION, ORDER, TURN, TraceWriter
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.records import new_records

log = structlog.get_logger()

HEADER = {"version": trace_format.VERSION, "choices": CHOICES, "plays": OPTION_KINDS, "verbs": VERBS}

_CAN_KICK = reader(intent.ANSWER, "can_kick").unpack
_OPTIONS_AT, _ORDERS_AT = locate(PAGE, "options")[0], locate(PAGE, "orders")[0]


@functools.cache
def warm_up() -> tuple[Callable[..., tuple[int, int]], Callable[..., int]]:
    """Compile or load the kernels of a trace."""
    pages, minds = new_records(PAGE, 1), new_records(MIND, 1)
    return (
        bind(trace_kernels.note_beliefs, pages, minds, new_records(PERCEPT, 1), False),
        bind(trace_kernels.note_choice, pages, minds, new_records(intent.INTENT, 1), 0),
    )


class Tracer:
    """Call `introduce` once. Then call `note_beliefs`, `note_choice` and `write` in each cycle."""

    def __init__(self, writer: TraceWriter, agent: str) -> None:
        self.sheet = Sheet()
        self._writer, self._agent = writer, agent
        self._pages = new_records(PAGE, 1)
        self._memory = memory_of(self._pages)
        self._note_beliefs, self._note_choice = warm_up()
        self._option_count = self._order_count = self._size = self._users_size = 0
        self._is_over = False

    def introduce(self, briefing: Briefing) -> None:
        self._player = {"side": briefing.side, "shirt": briefing.shirt}
        self._writer.add({"type": "player", **self._player, "team": briefing.team, "agent": self._agent})

    def note_beliefs(self, access: MindAccess) -> None:
        if can_kick := _CAN_KICK(access.answer_memory)[0] > 0:
            access.ask(intent.ASK_OPTIONS)
        self._option_count, self._order_count = self._note_beliefs(self._pages, access.minds, access.percepts, can_kick)

    def note_choice(self, access: MindAccess) -> None:
        self._option_count = self._note_choice(self._pages, access.minds, access.intents, self._option_count)

    def write(self) -> None:
        if self._is_over:
            return
        sheet, memory = self.sheet, self._memory
        if dropped := sheet.dropped:
            self._pages[0].turn.dropped = min(dropped, 2**31 - 1)
        entry: list[Any] = [
            memory[: TURN.itemsize],
            memory[_OPTIONS_AT : _OPTIONS_AT + self._option_count * OPTION.itemsize],
            memory[_ORDERS_AT : _ORDERS_AT + self._order_count * ORDER.itemsize],
            b"".join(sheet.shapes),
            sheet.labels,
            sheet.notes,
        ]
        size = self._writer.add(entry)
        self._size += size
        if sheet.notes or sheet.shapes or dropped:
            self._users_size += size - sum(map(len, entry[:3]))
            sheet.is_full = self._users_size > trace_format.MAX_USER_BYTES
            sheet.clear()
        if dropped:
            self._pages[0].turn.dropped = 0
        if self._size > trace_format.MAX_PLAYER_BYTES:
            self._writer.add({"type": "full", **self._player})
            self._is_over = sheet.is_full = True
        elif failure := self._writer.failure:
            log.error("cannot write the trace", path=str(self._writer.path), cause=failure.strerror)
            self._is_over = sheet.is_full = True
