"""The advice that a rehearsal may try. A candidate takes at most one option from each choice on a menu."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from touchline.clients.coach.formation import LINES, home_tips, learn_formation, on_pitch
from touchline.clients.coach.lesson import Lesson
from touchline.clients.coach.phrases import Box, Section, rules_in
from touchline.clients.coach.training_data import TeamData
from touchline.tools.coaching.tactics import tactics

Candidate: TypeAlias = Mapping[str, str]  # A candidate maps each choice that it makes to one option.

SHIFTS = {"6 m back": -6.0, "6 m forward": 6.0}
WIDTHS = {"narrower": 0.75, "wider": 1.25}
SUREST = 4  # The option "the surest" keeps this many rules.
_FORMATION, _WIDTH = "formation", "width"
_LINE_CHOICES = {f"{line}s": line for line in LINES}


class Menu:
    """The choices of advice for one team. `own` is the data of that team, from matches without a coach."""

    def __init__(self, lesson: Lesson, own: TeamData, random: np.random.Generator) -> None:
        self._usual, self._models = learn_formation(own.places, random), lesson.ours
        # Duties go by where this team's players stand, not the model's.
        ours = Lesson(lesson.model, lesson.opponent, self._usual)
        learned: dict[str, dict[str, Section | None]] = {
            "marking": {"their forwards": ours.marking()},
            "offensive rules": {"all": ours.offence(), "the surest": ours.offence(SUREST)},
            "defensive rules": {"all": ours.defence(), "the surest": ours.defence(SUREST)},
            "set plays": {"standing": lesson.set_plays},
        }
        self._sections = {
            (choice, option): section
            for offered in (tactics(self._usual.roles), learned)
            for choice, options in offered.items()
            for option, section in options.items()
            if section and rules_in([section]).names
        }
        shapes = [(_FORMATION, "the model's")] * bool(lesson.model) + [(_WIDTH, width) for width in WIDTHS]
        self.options = [*self._sections, *shapes, *((choice, shift) for choice in _LINE_CHOICES for shift in SHIFTS)]

    def advice(self, candidate: Candidate) -> list[Section]:
        sections = [section for (choice, option), section in self._sections.items() if candidate.get(choice) == option]
        return self._reshaped(candidate) + sections

    def _reshaped(self, candidate: Candidate) -> list[Section]:
        """Return the candidate's formation, which is the model's or the team's own, shifted and rescaled."""
        imitates = _FORMATION in candidate
        formation = self._models if imitates else self._usual
        shifts = {line: SHIFTS[candidate[choice]] for choice, line in _LINE_CHOICES.items() if choice in candidate}
        width, roles, homes = WIDTHS.get(candidate.get(_WIDTH, ""), 1.0), formation.roles, {}
        for shirt, centre in formation.centres(*LINES).items():
            moved = complex(on_pitch(complex(centre.real + shifts.get(roles[shirt], 0), width * centre.imag)))
            if imitates or abs(moved - centre) > 1:
                homes[shirt] = Box(moved, formation.homes[shirt].size)
        changes = (f", {choice} {candidate[choice]}" for choice in (*_LINE_CHOICES, _WIDTH) if choice in candidate)
        title = "".join(["The model's formation" if imitates else "Our own formation", *changes, "."])
        return [Section(title, home_tips(homes, roles))] if homes else []
