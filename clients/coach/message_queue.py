"""The coach's queue of messages, which knows when the server will take each.

During play the server takes a few messages of each kind in a window of time, and freeform ones only now and then.
At other times it takes any. But a restart becomes play at the touch of a boot, perhaps between the coach's decision
and the server's reading. So each message is sent as if the ball were in play, and counts against the window only if
it turns out that it may have been. Only while the clock stands still, two modes away from play, is a spent window
ignored. One message is under way at a time, so even one that is refused and sent again keeps its place.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from touchline import grammar
from touchline.clients.sdk import Advise, Briefing, CommandError, Sight
from touchline.grammar.tree import Freeform
from touchline.protocol import modes
from touchline.protocol.native import Message

LATENESS = 2  # This many cycles may pass before the server reads a message.
ANSWER_WAIT = 20  # After this many sights, a message or its answer must have been lost.

_ALLOWANCES = {
    "meta": "clang_meta_win",
    "info": "clang_info_win",
    "advice": "clang_advice_win",
    "define": "clang_define_win",
    "delete": "clang_del_win",
    "rule": "clang_rule_win",
}
_FINAL_REFUSALS = ("could_not_parse_say", "said_too_many_freeform_messages")
_PASSING_REFUSALS = ("said_too_many_", "cannot_say_")


@dataclass
class _UnderWay:
    during_play: bool
    sights: int = 0


class Pacer:
    """A queue of advice that leaves in order, as fast as the channel allows. Call `release` with every sight.

    A `bold` pacer also ignores a spent window during restarts, as set plays need. If play resumes first, the server
    refuses the message, and it goes again later.
    """

    def __init__(self, briefing: Briefing, *, bold: bool = False) -> None:
        self._params, self._bold = briefing.params, bold
        self._window = int(self._params.clang_win_size)
        self._queue: deque[grammar.Message] = deque()
        self._under_way: _UnderWay | None = None  # This is set while the head of the queue awaits its answer.
        # These are the latest times at which the server may have charged each kind's messages, as many as it allows.
        self._charges = {kind: deque[int](maxlen=max(int(self._params[name]), 0)) for kind, name in _ALLOWANCES.items()}
        self._freeforms = 0
        self._time = 0
        self._play_began: tuple[int, int] | None = None  # These are the earliest and the latest that it can have been.

    @property
    def empty(self) -> bool:
        """Whether the server has answered all the advice."""
        return not self._queue

    def is_free(self, mode: str) -> bool:
        """Return whether rules that are added now can be deleted, defined and switched without waiting."""
        return self.empty and all(self._may_send(kind, mode) for kind in ("delete", "define", "rule"))

    def add(self, advice: Iterable[grammar.Message]) -> None:
        """Queue advice of any length. Raises CommandError, and queues none of it, if some could never be sent."""
        try:
            messages = grammar.pack(advice)
        except grammar.TooLong as error:
            raise CommandError(str(error)) from None
        freeforms = [message for message in messages if isinstance(message, Freeform)]
        longest, most = self._params.say_coach_msg_size, self._params.say_coach_cnt_max
        if any(len(message.text) > longest for message in freeforms):
            raise CommandError(f"a freeform message may have {longest} characters (server::say_coach_msg_size)")
        if 0 <= most < self._freeforms + len(freeforms):
            raise CommandError(f"a coach may send {most} freeform messages (server::say_coach_cnt_max)")
        self._freeforms += len(freeforms)
        self._queue.extend(messages)

    def release(self, sight: Sight, *, hold: bool = False) -> list[Advise]:
        """Return what to say in this cycle. With `hold`, say nothing and only keep track of the channel."""
        if "play_on" in sight.calls:
            self._play_began = self._time, sight.time
        self._time = sight.time
        if self._under_way:
            self._settle(self._under_way, sight)
        if hold or self._under_way or not self._queue or not self._may_send(grammar.kind(self._queue[0]), sight.mode):
            return []
        self._under_way = _UnderWay(during_play=sight.mode == "play_on")
        return [Advise(self._queue[0])]

    def _settle(self, under_way: _UnderWay, sight: Sight) -> None:
        under_way.sights += 1
        under_way.during_play |= sight.mode == "play_on" or "play_on" in sight.calls
        answer = next(filter(None, map(_answer_to_say, sight.replies)), None)
        if answer is None and under_way.sights < ANSWER_WAIT:
            return
        self._under_way = None
        charges = self._charges.get(grammar.kind(self._queue[0]))
        if charges is not None and answer == "later":  # An earlier coach must have spent the window.
            charges.extend([sight.time] * (charges.maxlen or 0))
        elif charges is not None and under_way.during_play:
            charges.append(sight.time)
        if answer in ("taken", "never"):
            self._queue.popleft()

    def _may_send(self, kind: str, mode: str) -> bool:
        if modes.CLOCK_STOPS[modes.NUMBERS[mode]] or (self._bold and mode != "play_on"):
            return True
        if kind == "freeform":
            return mode == "play_on" and self._freeform_is_open()
        # Keeping to a sliding window keeps to the server's fixed ones too, whenever those begin.
        charges = self._charges[kind]
        return len(charges) != charges.maxlen or (bool(charges) and self._time - charges[0] > self._window)

    def _freeform_is_open(self) -> bool:
        wait, period = self._params.freeform_wait_period, self._params.freeform_send_period
        if self._play_began is None or wait <= 0:
            return False
        earliest, latest = self._play_began
        spans = range(self._time - latest, self._time + LATENESS - earliest + 1)
        return all(span > wait and span % wait < period for span in spans)


def _answer_to_say(reply: Message) -> str | None:
    match reply:
        case ["ok", "say"]:
            return "taken"
        case ["error" | "warning", str(code), *_] if code in _FINAL_REFUSALS:
            return "never"
        case ["error" | "warning", str(code), *_] if code.startswith(_PASSING_REFUSALS):
            return "later"
    return None
