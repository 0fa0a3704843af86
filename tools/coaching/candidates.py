"""The advice that a rehearsal may try. A candidate takes at most one option from each choice on a menu."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from touchline.clients.coach.footage import Footage
from touchline.clients.coach.formation import DEFENDER, FORWARD, LINES, MIDFIELDER, learn_formation, on_pitch
from touchline.clients.coach.lesson import Lesson
from touchline.clients.coach.phrases import (
    EVERYONE,
    IN_PLAY,
    THEY_HAVE_IT,
    Box,
    Section,
    Tip,
    all_of,
    disc,
    do,
    rule,
    rules_in,
)
from touchline.grammar import tree as t
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from touchline.tools.coaching.stand_in import fit_anchors

Candidate: TypeAlias = Mapping[str, str]  # an option for each choice that is made

SHIFTS = {"8 m back": -8.0, "8 m forward": 8.0}
WIDTHS = {"narrower": 0.7, "wider": 1.3}
SUREST = 4  # rules in a subset
DANGER_LINE = -28.0  # with the ball behind it, a team keeps its own shape
_COVERED = 0.99  # the share of a player's usual movement that its new home still holds
_LINE_CHOICES = {f"{line}s": line for line in LINES}


class Menu:
    """`own` is footage of the team to be coached, playing uncoached."""

    def __init__(self, lesson: Lesson, own: Footage, random: np.random.Generator) -> None:
        formation = learn_formation(own.places, random)
        self._roles = {shirt: role for shirt, role in formation.roles.items() if role in LINES}
        self._usual = {shirt: _usual_home(own, shirt) for shirt in self._roles}
        # Duties go by where this team's players stand, not the model's.
        ours = Lesson(lesson.model, lesson.opponent, formation)
        offered: dict[str, dict[str, Section | None]] = {
            "formation": {"the model's": lesson.homes()},
            "marking": {"their forwards": ours.marking(), "the nearest": self._mark_nearest()},
            "offensive rules": {"all": ours.offence(), "the surest": ours.offence(SUREST)},
            "defensive rules": {"all": ours.defence(), "the surest": ours.defence(SUREST)},
            "pressing": {f"within {radius} m": _press(radius) for radius in (6, 10)},
            "shooting": {f"within {radius} m": _shoot(radius) for radius in (14, 20)},
            "dribbling": {"not in our half": _pass_it_out(), "at their goal": self._run_at_goal()},
            "set plays": {"standing": lesson.set_plays},
        }
        self._sections = {
            (choice, option): section
            for choice, options in offered.items()
            for option, section in options.items()
            if section and rules_in([section]).names
        }
        shapes = [(choice, shift) for choice in _LINE_CHOICES for shift in SHIFTS]
        self.options = [*self._sections, *shapes, *(("width", width) for width in WIDTHS)]

    def advice(self, candidate: Candidate) -> list[Section]:
        sections = [section for (choice, option), section in self._sections.items() if candidate.get(choice) == option]
        return sections + self._reshaped(candidate)

    def _reshaped(self, candidate: Candidate) -> list[Section]:
        """The team's own formation, shifted and rescaled. Where it applies, it outranks the model's."""
        shifts = {line: SHIFTS[candidate[choice]] for choice, line in _LINE_CHOICES.items() if choice in candidate}
        width = WIDTHS.get(candidate.get("width", ""), 1.0)
        safe = t.BallIn(_zone(DANGER_LINE, HALF_LENGTH))
        tips = []
        for shirt, (centre, size) in self._usual.items():
            moved = complex(on_pitch(complex(centre.real + shifts.get(self._roles[shirt], 0), width * centre.imag)))
            if abs(moved - centre) > 1:
                home = t.RegionAction("home", Box(moved, size).region)
                tips.append(Tip(rule(f"Shape{shirt}", safe, do([shirt], home))))
        changes = ", ".join(
            f"{choice} {candidate[choice]}" for choice in (*_LINE_CHOICES, "width") if choice in candidate
        )
        return [Section(f"Our own formation, with {changes}.", tips)] if tips else []

    def _shirts(self, *lines: str) -> list[int]:
        return [shirt for shirt, role in self._roles.items() if role in lines]

    def _mark_nearest(self) -> Section:
        asked = all_of(IN_PLAY, THEY_HAVE_IT, t.BallIn(_zone(-HALF_LENGTH, DANGER_LINE)))
        marking = do(self._shirts(DEFENDER, MIDFIELDER), t.ShirtAction("mark", EVERYONE))
        return Section("Near our goal, mark the nearest opponent.", [Tip(rule("Tight", asked, marking))])

    def _run_at_goal(self) -> Section:
        running = do(self._shirts(MIDFIELDER, FORWARD), t.RegionAction("dribble", disc(HALF_LENGTH - 8, 5)))
        asked = all_of(IN_PLAY, t.BallIn(_zone(0, HALF_LENGTH)), t.Not(t.BallIn(disc(HALF_LENGTH, 18))))
        return Section("In their half, run at the goal.", [Tip(rule("Run", asked, running))])


def _usual_home(own: Footage, shirt: int) -> Box:
    """Centred on the player's place with the ball in the middle, and roomy, so that moving it only moves the player."""
    centre = complex(fit_anchors(own, shirt)[1])
    strays = own.places[:, shirt - 1] - centre
    strays = strays[np.isfinite(strays)]
    return Box(centre, 2 * complex(np.quantile(abs(strays.real), _COVERED), np.quantile(abs(strays.imag), _COVERED)))


def _zone(from_x: float, to_x: float) -> t.Rectangle:
    return Box((from_x + to_x) / 2, complex(to_x - from_x, 2 * HALF_WIDTH)).region


def _press(radius: float) -> Section:
    near = (t.Variable("X"),)
    asked = all_of(IN_PLAY, THEY_HAVE_IT, t.PlayersIn("our", near, 1, TEAM_SIZE, t.Arc(t.Ball(), 0, radius, 0, 360)))
    tackling = t.Command(True, "our", near, (t.ShirtAction("tackle", EVERYONE),))
    return Section(f"Everyone within {radius} m closes the ball down.", [Tip(rule("Press", asked, tackling))])


def _shoot(radius: float) -> Section:
    asked = all_of(IN_PLAY, t.BallIn(disc(HALF_LENGTH, radius)))
    return Section(f"Shoot within {radius} m.", [Tip(rule("Shoot", asked, do(EVERYONE, t.PlainAction("shoot"))))])


def _pass_it_out() -> Section:
    ban = t.Command(False, "our", EVERYONE, (t.RegionAction("dribble", _zone(-HALF_LENGTH, 0)),))
    return Section("Do not dribble in our half.", [Tip(rule("NoRun", IN_PLAY, ban))])
