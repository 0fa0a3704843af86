"""Follows each side's advice through a match, and gathers what is counted for each rule."""

import itertools
from collections.abc import Sequence

import numpy as np

from touchline.clients.advice import ORDERS, SITUATION
from touchline.clients.advice import records as verbs
from touchline.clients.advice.instructions import FORBID, MODELS
from touchline.protocol.events import Event, detect, last_touchers
from touchline.protocol.logs.soccer import Advice, SoccerLog
from touchline.protocol.records import Array, Records, by_key, new_records
from touchline.tools.logs.adherence.conduct import conduct_of
from touchline.tools.logs.adherence.counting import COUNT, SLOTS, Count, count, describe_all
from touchline.tools.logs.adherence.results import ActionReport, Adherence, RuleReport
from touchline.tools.logs.adherence.rules import TracedRules
from touchline.tools.logs.adherence.true_state import parse_heard

MAX_MESSAGES = 5000  # A side's advice is judged until this many messages have been heard.

_PLACES = (verbs.HOME, verbs.POS, verbs.OLINE, verbs.MARK, verbs.MARKL)
_UNITS = {verbs.TACKLE: "duel", FORBID + verbs.TACKLE: "duel", FORBID + verbs.INTERCEPT: "ball"}


def adherence(log: SoccerLog, advice: Sequence[Advice]) -> Adherence:
    """Report on every rule of this advice, which must be in the order of its frames."""
    found = Adherence()
    if not advice or not len(log.frames):
        return found
    touchers, events = last_touchers(log.frames), detect(log.frames, log.server)
    # A player who is about to play the ball takes itself for the owner, and its rules depend on that.
    owners = np.append(touchers[1:], touchers[-1])
    for side in sorted({each.side for each in advice}):
        tally = _Tally(log, side, owners, events)
        tally.follow([each for each in advice if each.side == side])
        found.rules.extend(map(tally.report, tally.rules.names))
        found.problems.extend((side, problem) for problem in dict.fromkeys(tally.problems))
    return found


class _Tally:
    def __init__(self, log: SoccerLog, side: int, owners: Array, events: Sequence[Event]) -> None:
        self.rules, self.problems = TracedRules(), list[str]()
        self._side, self._conduct = side, conduct_of(log, side, owners, events)
        self._situations, self._scratch = new_records(SITUATION, len(log.frames)), new_records(ORDERS, 2)
        describe_all(by_key(log.frames), side, owners, self._situations)
        self._counts: dict[str, Records[Count]] = {}  # Only the rules that can order something have counts.
        self._applied: dict[str, list[Array]] = {}

    def follow(self, advice: Sequence[Advice]) -> None:
        ends = [*(each.frame for each in advice[1:]), len(self._situations)]
        for heard, end in itertools.islice(zip(advice, ends, strict=True), MAX_MESSAGES):
            if message := parse_heard(heard.text):
                self.rules.hear(message, heard.time)
            else:
                self.problems.append(f"the message at cycle {heard.time} is not valid CLang")
            if heard.frame < end:
                self._count(heard.frame, end)
            self.problems += self.rules.problems
            self.rules.problems.clear()
        if len(advice) > MAX_MESSAGES:
            time = advice[MAX_MESSAGES].time
            self.problems.append(
                f"there are over {MAX_MESSAGES:,} messages, so nothing is counted from cycle {time} on"
            )

    def report(self, name: str) -> RuleReport:
        frames = np.concatenate([np.zeros(0, int), *self._applied.get(name, ())])
        actions = [_action(slot, each) for slot, each in enumerate(self._counts.get(name, ())) if each.given]
        if name not in self.rules.were_on:
            remark = "never switched on"
        elif name not in self._counts:
            remark = "orders nothing"
        else:
            remark = "" if actions else "never applied"
        return RuleReport(self._side, name, frames, actions, remark)

    def _count(self, first: int, end: int) -> None:
        all_rules, state = self.rules.program(), (self._situations, self._conduct)
        for name, program in self.rules.programs().items():
            if program[0].low == program[MODELS - 1].high:  # It has no entry for any of the eleven.
                continue
            if name not in self._counts:
                self._counts[name], self._applied[name] = new_records(COUNT, SLOTS), []
            applied = np.zeros(end - first, bool)
            count(program, all_rules, *state, first, self._scratch, self._counts[name], applied)
            self._applied[name].append(first + np.flatnonzero(applied))


def _action(slot: int, counted: Count) -> ActionReport:
    is_forbidden, verb = divmod(slot, FORBID)
    pairs = zip(counted.followed.tolist(), counted.chances.tolist(), strict=True)
    return ActionReport(
        action=f"{'dont' if is_forbidden else 'do'} {verbs.VERBS[verb]}",
        unit="possession" if verbs.WITH_BALL >> verb & 1 else _UNITS.get(slot, "cycle"),
        by_shirt={shirt: pair for shirt, pair in enumerate(pairs, 1) if pair[1]},
        overruled=int(counted.overruled),
        metres=float(counted.metres) if verb in _PLACES and not is_forbidden else None,
    )
