"""Agents in plain Python that the benchmarks put into matches."""

import itertools
import random
import time

from touchline import grammar
from touchline.clients.sdk import Advise, Briefing, ChangeView, Coach, Command, Dash, Kick, Percept, Player, Sight, Turn

_LATE_SECONDS = 0.09  # The wordy coach waits up to this long into a cycle before it speaks.
_CYCLES_APART = 301  # Messages are this far apart, so that each falls in a window of its own.
_FULL_SIZE_RULES = 56


class Runner(Player):
    """A player that sees in every cycle, so that each of its percepts is as large as a percept gets."""

    def act(self, percept: Percept) -> Command:
        if percept.body.view_width != "narrow":
            return ChangeView("narrow")
        if percept.ball is None or abs(percept.ball.direction) > 15:
            return Turn(percept.ball.direction if percept.ball else 55)
        return Kick(100, 0) if (percept.ball.distance or 9) < 1 else Dash(60)


class WordyCoach(Coach):
    """A coach that sends messages of full size, at any moment of a cycle.

    They differ from each other, since a reader remembers the messages that it has parsed.
    """

    def start(self, briefing: Briefing) -> None:
        self._chance, self._sights = random.Random(briefing.seed), itertools.count()

    def act(self, sight: Sight) -> list[Advise]:
        turn, wait = divmod(next(self._sights), _CYCLES_APART)
        if wait:
            return []
        rules = (
            f"(definerule R{number} direc ((and (playm play_on) (bpos (rec (pt {number} -34) (pt {number + 1} 34)))"
            f" (bowner our {{0}})) (dont our {{2}} (pass (rec (pt -53 -9) (pt -{10 + turn % 40} 9))))))"
            for number in range(_FULL_SIZE_RULES)
        )
        advice = grammar.pack(grammar.read_advice(f"(define {' '.join(rules)})"))[0]
        time.sleep(self._chance.uniform(0, _LATE_SECONDS))
        return [Advise(advice), Advise("(rule (on all))")]
