"""Place learning: where each player stands, as a function of the ball and of who has it.

The function is held as the player's places for a grid of places of the ball, between which it is linear.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from scipy.linalg import solve_banded
from threadpoolctl import threadpool_limits

from touchline.clients.coach.formation import FEWEST_CYCLES, LINES, cut_into_lines
from touchline.clients.coach.marking import pair_off
from touchline.clients.coach.phrases import THEY_HAVE_IT, Tip, all_of, do, point, rule
from touchline.clients.coach.training_data import TeamData, TooLittleData
from touchline.grammar import tree as t
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from touchline.protocol.records import Array

GRID_X = np.array([-HALF_LENGTH, -38.0, -19.0, 0.0, 19.0, 38.0, HALF_LENGTH])
GRID_Y = np.array([-HALF_WIDTH, 0.0, HALF_WIDTH])
ATTACKING, DEFENDING = range(2)
GRID_SHAPE = 2, len(GRID_X), len(GRID_Y)

TOUCH = 1.3  # The ball is taken to be played by a player who is this near.
LAG = 18.0  # A player takes about this many cycles to answer a change of its place.
STRIDE = 3  # Neighbouring cycles say much the same, so only one in this many is used.
ASTRAY = 4.0  # A player who is more than this many metres from its place is probably doing something else.
AT_THE_LINE = 2.5  # A player who is this near the offside line is taken to be held back by it.
KICK_OFF_JUMP = 5.0  # A ball that moves further than this in a cycle, to the centre, has been put there.
SETTLING = 40  # After a kick-off, the players need this many cycles to reach their places.
ROUNDS = 4  # The samples are weighed again this many times.
# Where the ball has seldom been, a player is taken to follow these shares of its movement along and across the pitch.
USUAL_FOLLOWING = 0.65 + 0.3j
# These weights hold each step of the grid to that, and a player's place to the same with either possession.
SMOOTHNESS, STEADINESS = 1.0, 2.0
_BEYOND = 20.0  # The outer cells reach this far past the lines.


@dataclass(frozen=True)
class Places:
    """Each outfield shirt's places, indexed by possession and by the ball's place in GRID_X and GRID_Y."""

    grids: Mapping[int, Array]

    @property
    def centres(self) -> dict[int, complex]:
        """Each shirt's mean place."""
        return {shirt: complex(grid.mean()) for shirt, grid in self.grids.items()}

    @property
    def roles(self) -> dict[int, str]:
        return cut_into_lines({shirt: centre.real for shirt, centre in self.centres.items()})

    def wearers_among(self, ours: "Places") -> dict[int, int]:
        """Return, for each shirt here, the shirt of `ours` that has least far to go to its places."""
        middle = complex(np.mean(list(self.centres.values())) - np.mean(list(ours.centres.values())))
        return pair_off(self.centres, {shirt: centre + middle for shirt, centre in ours.centres.items()})

    def renumbered(self, shirts: Mapping[int, int]) -> "Places":
        """Return the places of the shirts that are keys of `shirts`, each under its new shirt."""
        grids = {shirts[old]: grid for old, grid in self.grids.items() if old in shirts}
        return Places(dict(sorted(grids.items())))

    def with_goalie_as_one(self) -> "Places":
        """Return the places with those of an outfield shirt 1 given to a free shirt, since our shirt 1 keeps goal."""
        free = min(set(range(2, TEAM_SIZE + 1)) - self.grids.keys(), default=1)
        return self.renumbered({shirt: free if shirt == 1 else shirt for shirt in self.grids})

    def distance_to(self, other: "Places") -> float:
        """Return the mean distance between the places of the shirts that both have."""
        return float(
            np.mean([abs(grid - other.grids[shirt]) for shirt, grid in self.grids.items() if shirt in other.grids])
        )


def learn_places(team_data: TeamData) -> Places:
    """Fit each outfield player's places by robust least squares, or raise TooLittleData.

    A player heads for where the ball is going, and gets there late. So its track is explained by the places of the
    next touches, averaged over the last few cycles. A plain fit to the ball would have it follow too little.
    """
    places, rivals = team_data.places, team_data.rivals
    present = np.flatnonzero(np.isfinite(places).sum(axis=0) >= FEWEST_CYCLES)
    if len(present) <= len(LINES):
        raise TooLittleData(
            f"there is too little of {team_data.name} to learn from: places need {len(LINES) + 1} players in"
            f" {FEWEST_CYCLES} cycles of open play; there are {np.isfinite(places).any(axis=0).sum()} in {len(places)}"
        )
    outfield = np.delete(present, np.nanmean(places[:, present].real, axis=0).argmin())
    ball, possession = _next_touches(team_data)
    causes = _lagged(_grid_weights(ball, possession))[::STRIDE]
    busy = np.nan_to_num(abs(places - ball[:, None]), nan=np.inf).argmin(axis=1)
    line = np.maximum(np.sort(np.nan_to_num(rivals.real, nan=-np.inf))[:, -2], np.maximum(team_data.ball.real, 0))
    has_jumped = np.append(True, abs(np.diff(team_data.ball)) > KICK_OFF_JUMP) & (abs(team_data.ball) < KICK_OFF_JUMP)
    is_settled = np.convolve(has_jumped, np.ones(SETTLING))[: len(ball)] == 0
    grids = {}
    with threadpool_limits(1):  # The matrices are small, and idle threads would spin on the players' cores.
        for index in outfield.tolist():
            # The player at the ball has left its place, and takes a while to get back.
            is_free = np.isfinite(places[:, index]) & (busy != index) & is_settled
            freedom = (is_free * (1 - _lagged(1.0 * (busy == index))))[::STRIDE] ** 2
            grids[index + 1] = _fit(causes, np.nan_to_num(places[::STRIDE, index]), freedom, line[::STRIDE])
    return Places(grids)


def place_tips(places: Places) -> list[Tip]:
    """Return a rule for each cell of the grid and each possession, with a moving home for every shirt."""
    tips = []
    for possession, (column, (back, front)), (row, (left, right)) in product(
        (ATTACKING, DEFENDING), enumerate(pairwise(GRID_X)), enumerate(pairwise(GRID_Y))
    ):
        low, high = complex(back, left), complex(front, right)
        homes = [
            do(
                [shirt],
                t.RegionAction("home", _following(grid[possession, column : column + 2, row : row + 2], low, high)),
            )
            for shirt, grid in places.grids.items()
        ]
        owner = THEY_HAVE_IT if possession == DEFENDING else t.Not(THEY_HAVE_IT)
        cell = t.BallIn(t.Rectangle((point(_widened(low)), point(_widened(high)))))
        name = f"{'Def' if possession == DEFENDING else 'Att'}{column + 1}{'LR'[row]}"
        tips.append(Tip(rule(name, all_of(cell, owner), *homes)))
    return tips


def _following(corners: Array, low: complex, high: complex) -> t.Point:
    """Return the moving point that best fits a cell. In CLang, a coordinate can follow only the ball's same one."""
    size, middle = high - low, (low + high) / 2
    along = round(float(np.diff(corners.real, axis=0).mean() / size.real), 2)
    across = round(float(np.diff(corners.imag, axis=1).mean() / size.imag), 2)
    offset = corners.mean() - complex(along * middle.real, across * middle.imag)
    return t.Arithmetic(t.Arithmetic(t.Ball(), "*", t.Fixed(along, across)), "+", point(offset))


def _widened(corner: complex) -> complex:
    x, y = corner.real, corner.imag
    return complex(x + _BEYOND * np.sign(x) * (abs(x) == HALF_LENGTH), y + _BEYOND * np.sign(y))


def _next_touches(team_data: TeamData) -> tuple[Array, Array]:
    """Return, for each cycle, where the ball is next played and whether the team is ATTACKING or DEFENDING then."""
    ball = team_data.ball
    ours, theirs = (np.fmin.reduce(abs(team - ball[:, None]), axis=1) for team in (team_data.places, team_data.rivals))
    is_touched = np.fmin(ours, theirs) < TOUCH
    # A ball that jumps has gone out of play, or into a goal.
    ends = np.flatnonzero(is_touched | np.append(abs(np.diff(ball)) > 3 * TOUCH, True))
    following = ends[np.searchsorted(ends, np.arange(len(ball)))]
    return ball[following], np.where(theirs[following] < ours[following], DEFENDING, ATTACKING)


def _grid_weights(ball: Array, possession: Array) -> Array:
    """Return, for each cycle, the share that each point of the grid has in a player's place."""
    along, across = (
        np.column_stack([np.interp(values, grid, unit) for unit in np.eye(len(grid))])
        for values, grid in ((ball.real, GRID_X), (ball.imag, GRID_Y))
    )
    return np.asarray(np.einsum("tp,tx,ty->tpxy", np.eye(2)[possession], along, across).reshape(len(ball), -1))


def _lagged(series: Array) -> Array:
    """Return the running mean of each column, in which the past fades over LAG cycles."""
    bands = np.repeat([[LAG + 1], [-LAG]], len(series), axis=1)
    bands[0, 0] = 1
    return np.asarray(solve_banded((1, 0), bands, series))


def _fit(causes: Array, track: Array, freedom: Array, line: Array) -> Array:
    """Return one player's grid. `freedom` weighs the samples, and `line` is the offside line in each."""
    points = np.eye(causes.shape[1]).reshape(*GRID_SHAPE, -1)
    steps = np.concatenate(
        [
            weight * np.diff(points, axis=axis).reshape(-1, len(causes.T))
            for axis, weight in enumerate((STEADINESS, SMOOTHNESS, SMOOTHNESS))
        ]
    )
    usual = USUAL_FOLLOWING.real * GRID_X[:, None] + 1j * USUAL_FOLLOWING.imag * GRID_Y
    stiffness, weights, wanted = steps.T @ steps, freedom, track
    pull = stiffness @ np.broadcast_to(usual, GRID_SHAPE).ravel()
    is_held = track.real > line - AT_THE_LINE
    for _ in range(ROUNDS):
        weighted = causes.T * weights
        sums = weighted @ wanted.real + 1j * (weighted @ wanted.imag)
        grid = np.linalg.solve(weighted @ causes + stiffness + 1e-6 * np.eye(len(pull)), sums + pull)
        fitted = causes @ grid.real + 1j * (causes @ grid.imag)
        wanted = track + is_held * np.maximum(fitted.real - track.real, 0)
        weights = freedom / (1 + (abs(wanted - fitted) / ASTRAY) ** 2)
    return np.asarray(grid.reshape(GRID_SHAPE))
