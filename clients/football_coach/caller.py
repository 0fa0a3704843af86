"""The base of the bundled coaches. They all kick by one rule, so that games between them measure their plays."""

from abc import abstractmethod

from touchline.clients.sdk import FootballCoach, KickCall, Situation
from touchline.protocol.football.game import DOWNS

_LONGEST_FIELD_GOAL = 52
_LAST_PLAY_SECONDS, _LATE_SECONDS = 15, 240
_INCHES, _MIDFIELD = 1, 50
_FIELD_GOAL_POINTS = 3


class Caller(FootballCoach):
    """A coach that kicks by the usual rule. A subclass chooses the plays."""

    @abstractmethod
    def choose(self, situation: Situation, has_ball: bool) -> int:
        """Return the index of this team's play: an offensive one if it `has_ball`, and otherwise a defensive one."""

    def call_offence(self, situation: Situation) -> int | KickCall:
        return usual_kick(situation) or self.choose(situation, True)

    def call_defence(self, situation: Situation) -> int:
        return self.choose(situation, False)

    def play_count(self, has_ball: bool) -> int:
        """Return how many plays there are to choose from."""
        return len(self.briefing.offences if has_ball else self.briefing.defences)


def usual_kick(situation: Situation) -> KickCall | None:
    """Return the kick that most coaches would call, or None if they would run a play."""
    is_in_range = situation.field_goal_length <= _LONGEST_FIELD_GOAL
    deficit = -situation.lead if situation.half == 2 and situation.clock <= _LATE_SECONDS else 0
    if deficit > _FIELD_GOAL_POINTS * is_in_range:
        return None
    if is_in_range and situation.clock <= _LAST_PLAY_SECONDS:
        return KickCall.FIELD_GOAL
    if situation.down < DOWNS or (situation.distance <= _INCHES and situation.line >= _MIDFIELD):
        return None
    return KickCall.FIELD_GOAL if is_in_range else KickCall.PUNT
