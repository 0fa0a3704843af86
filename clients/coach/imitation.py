"""Learning places in the match: a team that is being outplayed is taught those of its opponents."""

from typing import NamedTuple

import numpy as np

from touchline.clients.coach.phrases import Section, as_messages, rules_in
from touchline.clients.coach.places import learn_places, place_tips
from touchline.clients.coach.training_data import MatchData, SightRecorder, TooLittleData
from touchline.clients.sdk import Sight
from touchline.grammar import tree as t
from touchline.protocol import modes
from touchline.protocol.pitch import HALF_LENGTH, PENALTY_AREA_LENGTH
from touchline.protocol.records import Array

# An attack counts when the ball comes within the first distance of a goal, and ends when it is beyond the second.
ATTACK_BEGINS, ATTACK_ENDS = PENALTY_AREA_LENGTH, 2 * PENALTY_AREA_LENGTH
ATTACK_WORTH = 0.3  # An attack is worth this many goals, beside any that it scores.
# A team is taught if its balance of goals and attacks is below one of these, and the two teams' places are that many
# metres apart. Good teams' places differ by 5 to 9 m, and such a team loses by changing them unless it is far behind.
UNLIKE_WHEN_BELOW = {-1.2: 9.0, -5.0: 6.0}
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
        self.has_given_up = False

    def see(self, sight: Sight, *, may_speak: bool) -> list[t.Message]:
        """Take in one sight of the match, which the recorder has seen already."""
        mode = modes.NUMBERS[sight.mode]
        is_break = mode == modes.BEFORE_KICK_OFF or modes.KIND[mode] == modes.GOAL
        if self.has_given_up or not (may_speak and is_break) or sight.time <= self._reviewed:
            return []
        self._reviewed = sight.time
        match_data = self._recorder.match_data()
        lead = sight.score[self._side] - sight.score[1 - self._side]
        now = _Standing(sight.time, lead + ATTACK_WORTH * _attacks_ahead(match_data.team_data(self._side, "").ball))
        if self._began and _has_worsened(self._began, now):
            self.has_given_up = True
            return [t.Delete(self._sent)]
        if sight.time < FRESH_PLAY * self._learned or (not self._began and now.balance >= max(UNLIKE_WHEN_BELOW)):
            return []
        try:
            return self._teach(match_data, now)
        except TooLittleData:
            return []

    def _teach(self, match_data: MatchData, now: _Standing) -> list[t.Message]:
        theirs = learn_places(match_data.team_data(1 - self._side, "the opponents"))
        if not self._began:
            ours = learn_places(match_data.team_data(self._side, "our team"))
            self._wearers = theirs.wearers_among(ours)  # These are kept, so that nobody changes jobs twice.
            apart = theirs.renumbered(self._wearers).distance_to(ours)
            if not any(now.balance < below and apart >= least for below, least in UNLIKE_WHEN_BELOW.items()):
                return []
            self._began = now
        sections = [Section("", place_tips(theirs.renumbered(self._wearers)))]
        self._learned, self._sent = now.time, rules_in(sections)
        return as_messages(sections)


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
