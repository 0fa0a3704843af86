"""The coach that works during the match: it plans our restarts, and learns from what it sees."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from touchline import grammar
from touchline.clients.coach.basic import BasicCoach
from touchline.clients.coach.formation import GOALIE, LINES, Formation
from touchline.clients.coach.imitation import Imitator
from touchline.clients.coach.lesson import learn
from touchline.clients.coach.marking import pair_off
from touchline.clients.coach.opponent_models import Beliefs
from touchline.clients.coach.pass_model import import_learners
from touchline.clients.coach.phrases import Section, as_messages, rules_in
from touchline.clients.coach.set_play_rules import LEAST_SAFETY, plan_tips
from touchline.clients.coach.set_plays import likely_taker, plan_restart
from touchline.clients.coach.techniques import (
    DEFAULT_TECHNIQUES,
    FORMATION,
    PLACES,
    RULES,
    read_techniques,
    split_techniques,
)
from touchline.clients.coach.training_data import REACTION_CYCLES, Scene, SightRecorder, TooLittleData, scene_of
from touchline.clients.sdk import Briefing, CoachCommand, Sight
from touchline.grammar import tree as t
from touchline.protocol import modes
from touchline.protocol.events import SightWatcher
from touchline.protocol.parameter_records import Parameters

# The coach first learns from the match at this cycle, and then after each period.
FIRST_REVIEW, REVIEW_PERIOD = 400, 1000
REVIEW_PATIENCE = 200  # A review waits up to this many cycles for a stoppage, in which its advice can go at once.
PLANNING_DELAY = 4  # A restart is planned after this many cycles, in which the players show where they are going.
KICK_WAIT = 60  # A plan allows this many cycles for its first kick.


class OnlineCoach(BasicCoach):
    """Sends `advice`, and applies `techniques` to the match: S plans restarts, and the others learn from play."""

    def __init__(
        self,
        choose_types: Callable[[Parameters], Sequence[int]] | None = None,
        advice: Iterable[grammar.Message] = (),
        techniques: str = DEFAULT_TECHNIQUES,
    ) -> None:
        super().__init__(choose_types, advice)
        self._techniques = read_techniques(techniques)
        if RULES in self._techniques:
            import_learners()

    def start(self, briefing: Briefing) -> None:
        super().start(briefing)
        learned, planned = split_techniques(self._techniques)
        self.planner = Planner(briefing) if planned else None
        self._recorder = SightRecorder(SightWatcher(briefing.server) if RULES in learned else None)
        self.learners: list[Imitator | Learner] = []
        if PLACES in learned:
            self.learners.append(Imitator(briefing.side, self._recorder))
        if others := learned.replace(PLACES, ""):
            self.learners.append(Learner(briefing, others, self._recorder))

    @property
    def idle(self) -> bool:
        return False

    @property
    def dozing(self) -> bool:
        return super().idle and not self.learners and bool(self.planner and self.planner.at_rest)

    def act(self, sight: Sight) -> list[CoachCommand]:
        assert self._pacer is not None, "a coach is briefed before it acts"
        # All wait for a free channel: advice that had to queue would be stale when heard.
        if self.planner and (plan := self.planner.see(sight, may_speak=self._pacer.is_free(sight.mode))):
            self._pacer.add(plan)
        if self.learners:
            self._recorder.see(sight)
        for learner in self.learners:
            if lesson := learner.see(sight, may_speak=self._pacer.is_free(sight.mode)):
                self._pacer.add(lesson)
                self._pacer.release(sight, hold=True)  # Learning takes cycles, so the next sight must say what may go.
                return []
        return super().act(sight)


class Planner:
    """Plans each of our restarts, reads the opponents' answer to it, and deletes the plan at the next stoppage."""

    def __init__(self, briefing: Briefing) -> None:
        self.beliefs = Beliefs()
        self._side, self._random = briefing.side, np.random.default_rng(briefing.seed)
        self._mode, self._began = modes.BEFORE_KICK_OFF, 0
        self._waiting: Sight | None = None  # This is the latest sight of our restart, until the answer to it is read.
        self._is_planned = False
        self._sent = t.ListedRules(())

    @property
    def at_rest(self) -> bool:
        """Whether nothing is to be done until the mode changes."""
        return self._waiting is None and (self._mode == modes.PLAY_ON or not self._sent.names)

    def see(self, sight: Sight, *, may_speak: bool) -> list[t.Message]:
        """Take in one sight of the match."""
        mode = modes.NUMBERS[sight.mode]
        if mode != self._mode:
            self._mode, self._began, self._is_planned = mode, sight.time, False
        if mode == modes.PLAY_ON:
            self._read_answer(sight)
            return []
        self._waiting = sight if _is_our_restart(sight, self._side) else None
        if not may_speak or self._is_planned or mode == modes.TIME_OVER:
            return []
        if self._sent.names:
            stale, self._sent = self._sent, t.ListedRules(())
            return [t.Delete(stale)]
        kind = int(modes.KIND[mode])
        if self._waiting and (kind == modes.KICK_OFF or sight.time >= self._began + PLANNING_DELAY):
            self._is_planned = True
            return self._plan(kind, scene_of(sight, self._side), sight.time)
        return []

    def _plan(self, kind: int, scene: Scene, time: int) -> list[t.Message]:
        plan = plan_restart(kind, scene, likely_taker(kind, scene), self.beliefs.weights, self._random)
        if plan is None or plan.safety < LEAST_SAFETY:
            return []
        sections = [Section("", plan_tips(kind, plan, time + KICK_WAIT + plan.cycles))]
        self._sent = rules_in(sections)
        return as_messages(sections)

    def _read_answer(self, sight: Sight) -> None:
        if self._waiting and (cycles := sight.time - self._waiting.time) >= REACTION_CYCLES:
            self.beliefs.update(scene_of(self._waiting, self._side), scene_of(sight, self._side), cycles)
            self._waiting = None


class Learner:
    """Now and then replaces its advice with what the match so far teaches.

    With no model team, the offensive rules repeat our own completed passes. The formation is left alone unless the
    opponents lead, and is then theirs for the rest of the match.
    """

    def __init__(self, briefing: Briefing, techniques: str, recorder: SightRecorder) -> None:
        self._briefing, self._techniques, self._recorder = briefing, techniques, recorder
        self._due = FIRST_REVIEW
        self._imitates = False
        self._sent = t.ListedRules(())

    def see(self, sight: Sight, *, may_speak: bool) -> list[t.Message]:
        """Take in one sight of the match, which the recorder has seen already."""
        is_busy = sight.mode == "play_on" or _is_our_restart(sight, self._briefing.side)
        if not may_speak or sight.time < self._due + REVIEW_PATIENCE * is_busy or sight.mode == "time_over":
            return []
        self._due = sight.time + REVIEW_PERIOD
        with contextlib.suppress(TooLittleData):
            sections = self._review(sight)
            stale, self._sent = self._sent, rules_in(sections)
            return [t.Delete(stale), *as_messages(sections)] if stale.names else as_messages(sections)
        return []

    def _review(self, sight: Sight) -> list[Section]:
        side, seed, match_data = self._briefing.side, self._briefing.seed, self._recorder.match_data()
        own, theirs = match_data.team_data(side, "our team"), match_data.team_data(1 - side, "the opponents")
        self._imitates |= FORMATION in self._techniques and sight.score[side] < sight.score[1 - side]
        lesson = learn(own, theirs, seed, self._techniques)
        assert lesson.model and lesson.opponent
        ours = lesson.model.formation
        if not self._imitates:
            return replace(lesson, ours=ours).sections(self._techniques.replace(FORMATION, ""))
        return replace(lesson, ours=_worn_by(ours, lesson.opponent.formation)).sections(self._techniques)


def _worn_by(ours: Formation, theirs: Formation) -> Formation:
    """Return their formation, with each home given to the player of ours who has least far to go."""
    shirts = pair_off(theirs.centres(GOALIE), ours.centres(GOALIE)) | pair_off(
        theirs.centres(*LINES), ours.centres(*LINES)
    )
    return Formation(*({new: boxes[old] for old, new in shirts.items()} for boxes in (theirs.homes, theirs.unrelaxed)))


def _is_our_restart(sight: Sight, side: int) -> bool:
    mode = modes.NUMBERS[sight.mode]
    return bool(modes.IS_RESTART[mode] and modes.SIDE[mode] == side)
