"""Formation learning: a home rectangle for each player, in the two phases of Riley, Veloso and Kaminka."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count

import numpy as np

from touchline.clients.coach.phrases import ALWAYS, Box, Tip, do, rule
from touchline.clients.coach.training_data import TooLittleData
from touchline.grammar import tree as t
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN
from touchline.protocol.records import Array

GOALIE, DEFENDER, MIDFIELDER, FORWARD = "goalie", "defender", "midfielder", "forward"
LINES = (DEFENDER, MIDFIELDER, FORWARD)
FEWEST_CYCLES = 200

# These are the paper's sigma, gamma, beta and M, for phase 1.
SPREAD, COVER_WEIGHT, COVER_POWER, USUAL_AREA = 10.0, 0.95, 1 / 3, 900.0
TRIALS = 20_000
# These are the paper's w, b and m, and the learning rate, for phase 2.
ANCHOR_WEIGHT, TENSION, TENSION_SLOPE, STEP = 0.5, 0.1, -0.01, 0.1
NUDGES = 5000

# Rectangles have their edges on a grid of this many metres, so that counting the places inside is a look-up.
_CELL = 0.5
_CORNER = complex(HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN)
_CELLS = round(2 * _CORNER.real / _CELL), round(2 * _CORNER.imag / _CELL)


@dataclass(frozen=True)
class Formation:
    """A home rectangle for each shirt."""

    homes: Mapping[int, Box]
    unrelaxed: Mapping[int, Box]  # These are the rectangles as they were after phase 1.

    @cached_property
    def roles(self) -> dict[int, str]:
        """Each shirt's role. The deepest player keeps goal, and the others are cut into the three most level lines."""
        goalie, *outfield = sorted(self.homes, key=lambda shirt: self.homes[shirt].centre.real)
        roles = cut_into_lines({shirt: self.homes[shirt].centre.real for shirt in outfield})
        return dict(sorted({goalie: GOALIE, **roles}.items()))

    def centres(self, *roles: str) -> dict[int, complex]:
        """Return the centre of the home of each shirt that has one of these roles."""
        return {shirt: self.homes[shirt].centre for shirt, role in self.roles.items() if role in roles}

    def nearest(self, place: complex) -> int:
        """Return the shirt of the outfield player whose home is nearest to a place."""
        centres = self.centres(*LINES)
        return min(centres, key=lambda shirt: abs(centres[shirt] - place))

    def renumbered(self, shirts: Mapping[int, int]) -> "Formation":
        """Return the formation with other shirts. `shirts` gives the new shirt for each old one that changes."""
        homes, unrelaxed = (
            dict(sorted((shirts.get(shirt, shirt), box) for shirt, box in boxes.items()))
            for boxes in (self.homes, self.unrelaxed)
        )
        return Formation(homes, unrelaxed)


def cut_into_lines(depths: Mapping[int, float]) -> dict[int, str]:
    """Return each outfield shirt's role, from the cut of their depths into the three most level lines."""
    shirts = sorted(depths, key=depths.__getitem__)
    ordered = np.array([depths[shirt] for shirt in shirts])
    cuts = min(
        combinations(range(1, len(shirts)), len(LINES) - 1),
        key=lambda cuts: sum(line.var() * len(line) for line in np.split(ordered, cuts)),
    )
    return {shirt: LINES[sum(rank >= cut for cut in cuts)] for rank, shirt in enumerate(shirts)}


def learn_formation(places: Array, random: np.random.Generator) -> Formation:
    """Learn a formation from `places`, which has a row for each cycle, or raise TooLittleData.

    A player who was seldom on the pitch gets no home.
    """
    present = np.flatnonzero(np.isfinite(places).sum(axis=0) >= FEWEST_CYCLES)
    if len(present) <= len(LINES):
        raise TooLittleData(
            f"a formation needs {len(LINES) + 1} players in {FEWEST_CYCLES} cycles of open play;"
            f" there are {np.isfinite(places).any(axis=0).sum()} in {len(places)}"
        )
    places = places[:, present]
    boxes = [best_rectangle(track[np.isfinite(track)], random) for track in places.T]
    gaps = np.array(
        [np.ma.masked_invalid(abs(places - track[:, None])).mean(axis=0).filled(np.nan) for track in places.T]
    )
    centres = relax(np.array([box.centre for box in boxes]), gaps, random)
    shirts = (present + 1).tolist()
    homes = [Box(complex(on_pitch(centre)), box.size) for centre, box in zip(centres, boxes, strict=True)]
    return Formation(dict(zip(shirts, homes, strict=True)), dict(zip(shirts, boxes, strict=True)))


def best_rectangle(track: Array, random: np.random.Generator) -> Box:
    """Do phase 1: of many random rectangles, return the one that best combines holding the track with being small."""
    cells, edges = [], []
    for values, size in zip(((track + _CORNER).real, (track + _CORNER).imag), _CELLS, strict=True):
        cells.append(np.clip(values / _CELL, 0, size - 1).astype(int))
        mean, deviation, strays = values.mean(), values.std(), SPREAD * random.standard_normal((TRIALS, 2))
        drawn = mean - deviation + strays[:, 0], mean + deviation + strays[:, 1]
        ordered = np.minimum(*drawn), np.maximum(*drawn)
        edges.append([np.rint(edge / _CELL).clip(0, size).astype(int) for edge in ordered])
    counts = np.bincount(np.ravel_multi_index(tuple(cells), _CELLS), minlength=_CELLS[0] * _CELLS[1]).reshape(_CELLS)
    below = np.pad(counts.cumsum(axis=0).cumsum(axis=1), (1, 0))
    (left, right), (top, bottom) = edges
    at, near, far = below.take, left * len(below.T), right * len(below.T)  # Flat indices are quicker than pairs.
    inside = at(far + bottom) - at(near + bottom) - at(far + top) + at(near + top)
    covers = COVER_WEIGHT * (np.arange(len(track) + 1) / len(track)) ** COVER_POWER
    area = (right - left) * (bottom - top) * _CELL**2
    best = np.argmax(covers[inside] + (1 - COVER_WEIGHT) * (1 - area / USUAL_AREA))
    low, high = complex(left[best], top[best]) * _CELL, complex(right[best], bottom[best]) * _CELL
    return Box((low + high) / 2 - _CORNER, high - low)


def relax(origins: Array, gaps: Array, random: np.random.Generator) -> Array:
    """Do phase 2, and return the centres.

    Springs pull each pair to the players' mean distance, and each to its origin.
    """
    # There is no spring between two players who never played together.
    tensions = np.nan_to_num(TENSION * np.exp(TENSION_SLOPE * gaps))
    gaps, anchors, centres = np.nan_to_num(gaps), origins.tolist(), origins.tolist()
    springs = [list(zip(count(), *rows)) for rows in zip(tensions.tolist(), gaps.tolist(), strict=True)]
    # Python's own numbers are quicker than arrays as short as these.
    for player in random.integers(len(centres), size=NUDGES).tolist():
        centre = centres[player]
        pull = TENSION * ANCHOR_WEIGHT * (centre - anchors[player])
        for other, tension, gap in springs[player]:
            if offset := centre - centres[other]:
                pull += tension * (1 - gap / abs(offset)) * offset
        centres[player] -= STEP * 2 * pull
    return np.array(centres)


def on_pitch(places: Array | complex, margin: float = 0.0) -> Array:
    """Return the nearest places that are at least `margin` inside the pitch."""
    x, y = HALF_LENGTH - margin, HALF_WIDTH - margin
    places = np.asarray(places)
    return np.asarray(np.clip(places.real, -x, x) + 1j * np.clip(places.imag, -y, y))


def home_tips(homes: Mapping[int, Box], roles: Mapping[int, str]) -> list[Tip]:
    """Return a `home` rule for each shirt."""
    return [
        Tip(rule(f"Home{shirt}", ALWAYS, do([shirt], t.RegionAction("home", box.region))), roles[shirt].capitalize())
        for shirt, box in homes.items()
    ]
