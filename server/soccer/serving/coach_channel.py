"""The channel that carries a coach's CLang. During play it limits the number of messages, and delays them."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from touchline import grammar
from touchline.server.shared.session import Refusal

MAX_QUEUED = 256


@dataclass(frozen=True)
class Advice:
    said_at: int
    text: str
    relayed: str
    versions: tuple[int, int]


class Channel:
    """A channel belongs to the team and not to its coach, so a coach that joins again gets no new allowance."""

    def __init__(self, server: Mapping[str, Any], normal_time: int) -> None:
        self._server, self._normal_time = server, normal_time
        self.queue: deque[Advice] = deque()
        self._window = 0
        self._said_in_window: Counter[str] = Counter()
        self._freeforms = 0

    def accept(self, message: grammar.Message, time: int, play_began: int | None) -> None:
        """Queue a message or refuse it. `play_began` is None while play is stopped."""
        kind = grammar.kind(message).replace("delete", "del")
        too_many = Refusal(f"said_too_many_{kind}_messages")
        if len(self.queue) >= MAX_QUEUED:
            raise too_many
        if kind == "freeform":
            if play_began is not None and not self._freeform_is_open(time - play_began):
                raise Refusal("cannot_say_freeform_while_playon")
            renewals = time // self._normal_time if self._normal_time > 0 else 0
            if 0 <= self._server["say_coach_cnt_max"] * (1 + renewals) <= self._freeforms:
                raise too_many
            self._freeforms += 1
        elif play_began is not None:
            # A window's allowance arrives as the clock leaves a multiple of the window's size.
            window = max(time - 1, 0) // self._server["clang_win_size"]
            if window != self._window:
                self._window, self._said_in_window = window, Counter()
            if self._said_in_window[kind] >= self._server[f"clang_{kind}_win"]:
                raise too_many
            self._said_in_window[kind] += 1
        self.queue.append(
            Advice(time, grammar.to_text(message), grammar.to_relayed_text(message), grammar.versions(message))
        )

    def release(self, time: int, in_play: bool) -> list[Advice]:
        """Remove and return the advice that players are to hear as this cycle ends."""
        due = []
        while self.queue and self._server["clang_mess_per_cycle"] > 0:
            if in_play and time - self.queue[0].said_at < self._server["clang_mess_delay"]:
                break
            due.append(self.queue.popleft())
        return due

    def _freeform_is_open(self, cycles_in_play: int) -> bool:
        wait = self._server["freeform_wait_period"]
        return bool(cycles_in_play > wait and cycles_in_play % wait < self._server["freeform_send_period"])
