"""Learning places in the match: a team that is being outplayed is taught those of its opponents."""

from typing import NamedTuple

import numpy as np

from touchline.clients.coach.phrases import Section, as_messages, rules_in
from touchline.clients.coach.places import learn_places, place_tips
from touchline.clients.coach.training_data import SightRecorder, TeamData, TooLittleData
from touchline.clients.sdk import Sight
from touchline.grammar import tree as t
from touchline.protocol import modes
from touchline.protocol.pitch import HALF_LENGTH, PENALTY_AREA_LENGTH
from touchline.protocol.records import Array

# An attack counts when the ball comes within the first distance of a goal, and ends when it is beyond the second.
ATTACK_BEGINS, ATTACK_ENDS = PENALTY_AREA_LENGTH, 2 * PENALTY_AREA_LENGTH
ATTACK_WORTH = 0.3  # An attack is worth this many goals, beside any that it scores.
# A good team loses by changing its places, even on a bad day. So a team is taught early only if it is behind in
# the balance of goals and attacks, its places are far from theirs, and it stands further from the ball.
BEHIND, FAR_APART, FURTHER = -1.2, 9.0, 1.5
ROUTED, APART = -8.0, 6.0  # A team that is this far behind is taught if the places are this many metres apart.
INVOLVED = 7  # A team's distance from the ball is that of this many of its nearest players.
FAIR_TRIAL = 1500  # Advice is given this many cycles before it is judged.
FRESH_PLAY = 1.5  # The places are learned again once the match is this many times as long.


class _Standing(NamedTuple):
    time: int
    balance: float


class Imitator:
    """Teaches the opponents' places if they are unlike ours and we are outplayed, and withdraws them if play worsens.

    The places fill several messages, so it speaks only while the clock stands still, when the channel takes them all.
    """

    def __init__(self, side: int, recorder: SightRecorder) -> None:
        self._side, self._recorder = side, recorder
        self._reviewed = 0
        self._learned = 0  # The places that stand were learned at this time.
        self._began: _Standing | None = None
        self._wearers: dict[int, int] = {}
        self._sent = t.ListedRules(())
        self._has_given_up = False

    def see(self, sight: Sight, *, may_speak: bool) -> list[t.Message]:
        """Take in one sight of the match, which the recorder has seen already."""
        mode = modes.NUMBERS[sight.mode]
        is_break = mode == modes.BEFORE_KICK_OFF or modes.KIND[mode] == modes.GOAL
        if self._has_given_up or not (may_speak and is_break) or sight.time <= self._reviewed:
            return []
        self._reviewed = sight.time
        match_data = self._recorder.match_data()
        own = match_data.team_data(self._side, "our team")
        lead = sight.score[self._side] - sight.score[1 - self._side]
        now = _Standing(sight.time, lead + ATTACK_WORTH * _attacks_ahead(own.ball))
        if self._began and _has_worsened(self._began, now):
            self._has_given_up = True
            return [t.Delete(self._sent)]
        if sight.time < FRESH_PLAY * self._learned or (not self._began and now.balance >= BEHIND):
            return []
        try:
            return self._teach(own, match_data.team_data(1 - self._side, "the opponents"), now)
        except TooLittleData:
            return []

    def _teach(self, own: TeamData, rivals: TeamData, now: _Standing) -> list[t.Message]:
        theirs = learn_places(rivals)
        if not self._began:
            ours = learn_places(own)
            self._wearers = theirs.wearers_among(ours)  # These are kept, so that nobody changes jobs twice.
            apart = theirs.renumbered(self._wearers).distance_to(ours)
            stands_badly = apart >= FAR_APART and _from_ball(own) - _from_ball(rivals) >= FURTHER
            if not (stands_badly or (now.balance < ROUTED and apart >= APART)):
                return []
            self._began = now
        sections = [Section("", place_tips(theirs.renumbered(self._wearers)))]
        self._learned, self._sent = now.time, rules_in(sections)
        return as_messages(sections)


def _from_ball(team_data: TeamData) -> float:
    return float(np.nanmean(np.sort(abs(team_data.places - team_data.ball[:, None]))[:, :INVOLVED]))


def _has_worsened(began: _Standing, now: _Standing) -> bool:
    """Return whether the team has lost ground faster with the advice than it did without."""
    cycles = now.time - began.time
    return cycles >= FAIR_TRIAL and (now.balance - began.balance) / cycles < began.balance / began.time


def _attacks_ahead(ball: Array) -> int:
    """Return how many more attacks have reached the right-hand goal than the left-hand one."""
    counts = []
    for distance in abs(ball - HALF_LENGTH), abs(ball + HALF_LENGTH):
        is_near = distance[(distance < ATTACK_BEGINS) | (distance > ATTACK_ENDS)] < ATTACK_BEGINS
        counts.append(int((np.diff(is_near.astype(int), prepend=0) > 0).sum()))
    return counts[0] - counts[1]
