"""Callers that learn nothing. They are there to measure other coaches by."""

from random import Random

from touchline.clients.football_coach.caller import Caller
from touchline.clients.sdk import GameBriefing, Situation

_SHORT, _LONG = 3, 8


class RandomCaller(Caller):
    """Calls every play equally often."""

    def start(self, briefing: GameBriefing) -> None:
        self.chance = Random(briefing.seed)

    def choose(self, situation: Situation, has_ball: bool) -> int:
        return self.chance.randrange(self.play_count(has_ball))


class FixedCaller(Caller):
    """Always calls the playbook's first offensive play and its first defence."""

    def choose(self, situation: Situation, has_ball: bool) -> int:
        return 0


class HabitCaller(RandomCaller):
    """Has a favourite play for first downs, and for later downs with a short, a medium and a long way to go.

    The favourites are drawn anew for each game, so an opponent can learn them only during that game.
    """

    loyalty = 0.8  # It calls its favourite this often, and otherwise any play.

    def start(self, briefing: GameBriefing) -> None:
        super().start(briefing)
        self._favourites = {
            (has_ball, kind): self.chance.randrange(self.play_count(has_ball))
            for has_ball in (True, False)
            for kind in ("first", "short", "medium", "long")
        }

    def choose(self, situation: Situation, has_ball: bool) -> int:
        if self.chance.random() >= self.loyalty:
            return super().choose(situation, has_ball)
        way = "short" if situation.distance <= _SHORT else "long" if situation.distance >= _LONG else "medium"
        return self._favourites[has_ball, "first" if situation.down == 1 else way]
