"""The advice that a rehearsal may try: places with a shape, and at most one option from each choice on a menu."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from touchline.clients.coach.formation import learn_formation
from touchline.clients.coach.lesson import Lesson
from touchline.clients.coach.phrases import Section, rules_in
from touchline.clients.coach.places import learn_places, place_tips
from touchline.clients.coach.training_data import TeamData
from touchline.protocol.records import Array
from touchline.tools.coaching.shapes import STEPS, reshaped
from touchline.tools.coaching.tactics import tactics

OWN, MODELS, OPPONENTS = "our own", "the model's", "the opponent's"
SUREST = 4  # The option "the surest" keeps this many rules.


class Candidate(NamedTuple):
    """Some advice to try. The default is none."""

    options: Mapping[str, str] = {}  # This maps each choice that it makes to one option.
    places: str = ""  # This says whose places it gives, if any.
    shape: Array = np.zeros(STEPS)  # This changes those places.


class Menu:
    """The choices of advice for one team. `own` is the data of that team, from matches without a coach."""

    def __init__(self, lesson: Lesson, own: TeamData, random: np.random.Generator) -> None:
        usual, ours = learn_formation(own.places, random), learn_places(own)
        self.places = {OWN: ours}
        if theirs := lesson.places:
            self.places[MODELS if lesson.model else OPPONENTS] = theirs.renumbered(theirs.wearers_among(ours))
        # Duties go by where this team's players stand, not the model's.
        duties = Lesson(lesson.model, lesson.opponent, usual)
        learned: dict[str, dict[str, Section | None]] = {
            "marking": {"their forwards": duties.marking()},
            "offensive rules": {"all": duties.offence(), "the surest": duties.offence(SUREST)},
            "defensive rules": {"all": duties.defence(), "the surest": duties.defence(SUREST)},
            "set plays": {"standing": lesson.set_plays},
        }
        self._sections = {
            (choice, option): section
            for offered in (tactics(usual.roles), learned)
            for choice, options in offered.items()
            for option, section in options.items()
            if section and rules_in([section]).names
        }
        self.options = list(self._sections)

    def advice(self, candidate: Candidate) -> list[Section]:
        sections = [section for key, section in self._sections.items() if key in candidate.options.items()]
        if not candidate.places:
            return sections
        title = f"Places: {candidate.places}, with each line's depth and width as rehearsed."
        return [Section(title, place_tips(reshaped(self.places[candidate.places], candidate.shape))), *sections]
