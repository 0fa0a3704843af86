"""The rules between the plays of a whole game: downs and distance, possession, the score and the clock."""

import math
from random import Random
from typing import NamedTuple

from touchline.protocol.football import terms
from touchline.protocol.football.calls import KickCall
from touchline.protocol.football.game import DOWNS, GOAL_LINE, YARDS_TO_GAIN, Down, Situation
from touchline.protocol.football.terms import NOBODY, OUTCOME_NAMES
from touchline.server.football import kicks
from touchline.server.shared.seeds import derived_seed

_TOUCHDOWN, _FIELD_GOAL, _SAFETY = 6, 3, 2
_KICK_OFF_LINE, _AFTER_A_SAFETY, _TOUCHBACK_LINE = 25, 35, 20  # The side that gets the ball starts on these lines.
_KICKERS_DEPTH = 7  # After a missed field goal, the other side has the ball this far behind the line.
_WHISTLE_SECONDS, _KICK_SECONDS = 3, 6  # A play takes this much more than its steps, and a kick this much in all.
# While the clock runs, the next snap takes this many seconds, and fewer in a half's last two minutes.
_HUDDLE_SECONDS, _HURRIED_SECONDS, _LAST_SECONDS = 30, 12, 120


class _Ruling(NamedTuple):
    """What a down leads to."""

    line: int  # The next down is on this line, as the side that then has the ball counts it.
    ending: str = ""
    points: tuple[int, int] = (0, 0)  # These are the offence's and the defence's.
    keeps_ball: bool = False  # An offence that gives up a touchdown gets the ball again, in a new drive.


class Referee:
    """Keeps a game's situation. The left side has the ball first, and the right side after half time."""

    def __init__(self, half_seconds: int, seed: int) -> None:
        self._half_seconds, self._seed = half_seconds, seed
        self.situation = Situation(0, 0, 1, half_seconds, 0, 1, YARDS_TO_GAIN, _KICK_OFF_LINE, (0, 0))
        self.downs: list[Down] = []

    def rule_on_play(
        self, play: int, outcome: int, spot: float, steps: int, missed_calls: tuple[int, ...] = ()
    ) -> Down:
        """Rule on a play that took this many steps, and ended with the ball at the x of `spot`."""
        now, name = self.situation, OUTCOME_NAMES[outcome]
        line = now.line if outcome == terms.INCOMPLETE else min(max(round(spot), 1), GOAL_LINE - 1)
        yards, seconds = line - now.line, math.ceil(steps * terms.STEP_SECONDS) + _WHISTLE_SECONDS
        if outcome in (terms.INTERCEPTION, terms.FUMBLE):
            yards, ruling = 0, _Ruling(_TOUCHBACK_LINE if spot >= GOAL_LINE else GOAL_LINE - line, name)
            if spot <= 0:
                ruling = _Ruling(_KICK_OFF_LINE, name, (0, self._touchdown_points()), keeps_ball=True)
        elif outcome == terms.TOUCHDOWN:
            yards, ruling = GOAL_LINE - now.line, _Ruling(_KICK_OFF_LINE, name, (self._touchdown_points(), 0))
        elif outcome != terms.INCOMPLETE and spot <= 0:
            yards, ruling = -now.line, _Ruling(_AFTER_A_SAFETY, "safety", (0, _SAFETY))
        elif now.down == DOWNS and yards < now.distance:
            ruling = _Ruling(GOAL_LINE - line, "downs")
        else:
            ruling = _Ruling(line, keeps_ball=True)
            if outcome != terms.INCOMPLETE:
                seconds += _HURRIED_SECONDS if now.clock <= _LAST_SECONDS else _HUDDLE_SECONDS
        return self._enter(play, name, yards, seconds, ruling, missed_calls)

    def rule_on_kick(self, kick: KickCall, missed_calls: tuple[int, ...] = ()) -> Down:
        """Draw a kick's result, and rule on it."""
        now = self.situation
        if kick is KickCall.PUNT:
            length = min(kicks.punt_length(self._chance()), GOAL_LINE - now.line)
            ruling = _Ruling(GOAL_LINE - now.line - length or _TOUCHBACK_LINE, "punt")
        elif kicks.is_field_goal_good(self._chance(), length := now.field_goal_length):
            ruling = _Ruling(_KICK_OFF_LINE, "field_goal", (_FIELD_GOAL, 0))
        else:
            line = min(max(GOAL_LINE - now.line + _KICKERS_DEPTH, _TOUCHBACK_LINE), GOAL_LINE - 1)
            ruling = _Ruling(line, "missed_field_goal")
        return self._enter(NOBODY, ruling.ending, length, _KICK_SECONDS, ruling, missed_calls)

    def _enter(
        self, play: int, outcome: str, yards: int, seconds: int, ruling: _Ruling, missed_calls: tuple[int, ...]
    ) -> Down:
        """Note a down, and set up the next."""
        now, ending, line = self.situation, ruling.ending, ruling.line
        score = now.score[0] + ruling.points[now.side], now.score[1] + ruling.points[1 - now.side]
        half, clock, side = now.half, max(now.clock - seconds, 0), now.side if ruling.keeps_ball else 1 - now.side
        is_last = not clock and half == 2
        if not clock:
            ending = ending or "end_of_half"
            if not is_last:
                half, clock, side, line = 2, self._half_seconds, 1, _KICK_OFF_LINE
        if ending or yards >= now.distance:
            down, distance = 1, min(YARDS_TO_GAIN, GOAL_LINE - line)
        else:
            down, distance = now.down + 1, now.distance - yards
        drive = now.drive + bool(ending)
        self.situation = Situation(now.number + 1, drive, half, clock, side, down, distance, line, score)
        self.downs.append(Down(now, play, outcome, yards, ending, score, is_last, missed_calls))
        return self.downs[-1]

    def _touchdown_points(self) -> int:
        return _TOUCHDOWN + kicks.is_extra_point_good(self._chance())

    def _chance(self) -> Random:
        return Random(derived_seed(self._seed, f"kick {self.situation.number}"))
