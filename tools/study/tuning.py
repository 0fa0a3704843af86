"""Tuning a style by play.

Every match is played by a random variation of the style, and the style moves towards the variations that did well
(simultaneous perturbation). Goals are too rare to steer by alone, so chances count too.
"""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from touchline.clients.player.style import ANCHORS, HABITS, Place, Style, load_style
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, RIGHT, TEAM_SIZE
from touchline.protocol.records import Array, by_key
from touchline.tools.inprocess import driver
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup
from touchline.tools.runtime.processes import map_in_order

SECTIONS = (*dict.fromkeys(habit.section for habit in HABITS.values() if habit.section != "handicap"), "players")
ROUND = 20  # The style takes one step after this many matches.
HABIT_SPREAD = 0.1  # A variation changes a habit by this share of its range.
PLACE_SPREAD = 2.5  # A variation moves a place by this many metres.
GLANCE = 4  # Chances are looked for once in this many cycles.
CHANCE_RADIUS = 12.0  # Having the ball this many metres from the goal counts as half a chance.
CHANCE_WORTH = 0.6  # A whole chance is worth this many goals.
CONTROL_DISTANCE = 1.5
ATTACKING_THIRD = HALF_LENGTH / 3


class Space:
    """The numbers of a style that are being tuned, as one vector. Mirrored places stay mirrored."""

    def __init__(self, style: Style, sections: Sequence[str]) -> None:
        self._style = style
        self._habits = [name for name, habit in HABITS.items() if habit.section in sections]
        self._mirrors = _mirrors(style) if "players" in sections else {}
        rows = [
            (style.habits[name], *HABITS[name][2:], HABIT_SPREAD * np.ptp(HABITS[name][2:])) for name in self._habits
        ]
        for (shirt, mirror), anchor in itertools.product(self._mirrors.items(), ANCHORS):
            x, y = getattr(style.places[shirt], anchor)
            rows.append((x, -HALF_LENGTH, HALF_LENGTH, PLACE_SPREAD))
            rows.append((y, -HALF_WIDTH, HALF_WIDTH, 0.0 if mirror == shirt else PLACE_SPREAD))
        self.start, self._lowest, self._highest, self.spread = np.array(rows).T

    def bound(self, vector: Array) -> Array:
        return np.clip(vector, self._lowest, self._highest)

    def style(self, vector: Array) -> Style:
        numbers = iter(self.bound(vector).tolist())
        habits = {name: float(f"{next(numbers):.3g}") for name in self._habits}
        places = dict(self._style.places)
        for shirt, mirror in self._mirrors.items():
            points = [(round(next(numbers), 1), round(next(numbers), 1)) for _ in ANCHORS]
            places[mirror] = Place(places[mirror].role, *((x, -y) for x, y in points))
            places[shirt] = Place(places[shirt].role, *points)
        return dataclasses.replace(self._style, habits={**self._style.habits, **habits}, places=places)


def _mirrors(style: Style) -> dict[int, int]:
    """Return each pair of shirts whose places mirror each other, once. A shirt with no twin is paired with itself."""
    shirts = {place.home: shirt for shirt, place in style.places.items()}
    twins = {shirt: shirts.get((place.home[0], -place.home[1]), shirt) for shirt, place in style.places.items()}
    return {shirt: twin for shirt, twin in twins.items() if shirt <= twin}


def attack_scores(left: Style, right: Style, seed: int, options: Sequence[str] = ()) -> Array:
    """Play a match, and return each side's score: its goals, plus the best chance of each spell in the last third."""
    game = driver.Driver(arrange([lineup(left), lineup(right)], options, None, fast=True), seed)
    game.seat_everyone()
    match = by_key(game.host.matches)
    ball, players = match["ball"][0], match["players"][0]
    xs, ys = players["x"].reshape(2, TEAM_SIZE), players["y"].reshape(2, TEAM_SIZE)
    chances, spell = np.zeros(2), np.zeros(2)
    while not game.host.finished:
        game.step(GLANCE)
        x, y = float(ball["x"]), float(ball["y"])
        side = LEFT if x > 0 else RIGHT
        if abs(x) < ATTACKING_THIRD:
            chances, spell = chances + spell, np.zeros(2)
        elif np.hypot(xs[side] - x, ys[side] - y).min() < CONTROL_DISTANCE:
            spell[side] = max(spell[side], 1 / (1 + (np.hypot(HALF_LENGTH - abs(x), y) / CHANCE_RADIUS) ** 4))
    scores: Array = np.array(game.host.score) + CHANCE_WORTH * (chances + spell)
    return scores


@dataclasses.dataclass(frozen=True)
class Search:
    """The settings of one tuning run. `touchline tune --help` describes them."""

    matches: int
    sections: tuple[str, ...]
    against: tuple[str, ...]
    defence: float
    rate: float
    seed: int
    workers: int | None
    options: tuple[str, ...]


def tune(style: Style, search: Search) -> Iterator[tuple[Style, float]]:
    """Yield the style so far after each round, with the mean attacking score of its variations."""
    if unknown := set(search.sections) - set(SECTIONS):
        raise ValueError(f"there is no section '{min(unknown)}'; choose from {', '.join(SECTIONS)}")
    space, random = Space(style, search.sections), np.random.default_rng(search.seed)
    rivals, centre = [None, *map(load_style, search.against)], space.start
    driver.warm_up()
    for played in range(0, search.matches, ROUND):
        rival = rivals[played // ROUND % len(rivals)]
        nudges = random.choice([-1.0, 1.0], (min(ROUND, search.matches - played), 2, len(centre))) * space.spread
        jobs = [
            (
                space.style(centre + ours),
                rival or space.style(centre + theirs),
                search.seed + played + i,
                search.options,
            )
            for i, (ours, theirs) in enumerate(nudges)
        ]
        scores = np.array(list(map_in_order(attack_scores, jobs, search.workers)))
        varied = slice(1 if rival else 2)
        rewards = (scores - search.defence * scores[:, ::-1])[:, varied]
        advantages = (rewards - rewards.mean()) / (rewards.std() or 1.0)
        rate = search.rate * (1 - 2 / 3 * played / search.matches)
        centre = space.bound(centre + rate * np.einsum("ms,msn->n", advantages, nudges[:, varied]))
        yield space.style(centre), float(scores[:, varied].mean())
