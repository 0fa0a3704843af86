"""Planning a restart: hill-climb the waypoints of several templates against the weighted opponent models."""

from itertools import product
from typing import NamedTuple

import numpy as np

from touchline.clients.coach.formation import on_pitch
from touchline.clients.coach.opponent_models import MODELS, PACE, predict
from touchline.clients.coach.training_data import Scene
from touchline.protocol import modes
from touchline.protocol.pitch import CENTRE_RADIUS, HALF_LENGTH, PENALTY_AREA_LENGTH
from touchline.protocol.records import Array

# A template has a letter and an offset for each pass or dribble. +y is towards the middle of the pitch.
TEMPLATES = (
    ("pp", (8 + 6j, 12 + 4j)),  # The ball goes up the line.
    ("pd", (3 + 10j, 9)),  # The ball goes inside, and its receiver runs.
    ("ppp", (-6 + 7j, 2 + 16j, 15)),  # The ball goes back, across and forward.
    ("ppd", (12 + 2j, 2 + 12j, 8)),  # The ball goes forward, and is laid off.
    ("pdp", (-3 + 9j, 6 + 3j, 14)),
    ("pppd", (-8 + 4j, 6 + 12j, 12 - 4j, 7)),
)
CENTRAL = 12.0  # Within this many metres of the middle, each template is tried towards both wings.
CLIMBS, NEIGHBOURS, FIRST_STRIDE, LAST_STRIDE = 8, 10, 5.0, 1.0

PASS_SPEED, DRIBBLE_SPEED, CONTROL_CYCLES = 1.8, 0.7, 3
SHORTEST_LEG, LONGEST_PASS, LONGEST_DRIBBLE = 6.0, 26.0, 12.0
REACH, REACTION, CHASE_SPEED = 1.0, 2.0, 0.8  # These describe an opponent who goes for a moving ball.
SETTLING_CYCLES = 20  # Receivers have this many cycles before the kick.
# A finished plan is worth these for keeping the ball, for each metre gained, and for ending within range of the goal.
BALL_WORTH, METRE_WORTH, GOAL_WORTH, GOAL_RANGE = 1.0, 0.03, 3.0, 15.0

_LEGS = max(len(moves) for moves, _ in TEMPLATES)
_NO_OFFSIDE = (modes.KICK_IN, modes.CORNER_KICK, modes.GOAL_KICK)


class Step(NamedTuple):
    """A pass to a player, or a dribble if that player has the ball already."""

    shirt: int
    to: complex


class Plan(NamedTuple):
    """A planned restart, with its chance of keeping the ball and its expected worth."""

    taker: int
    steps: list[Step]
    cycles: int  # The plan takes this many cycles from the kick.
    safety: float
    worth: float


class _Drafts(NamedTuple):
    """The templates as laid on the pitch, with a row for each, padded to the same number of legs."""

    waypoints: Array
    holders: Array  # This is the index of the player who has the ball at each waypoint.
    is_leg: Array
    is_pass: Array


def plan_restart(kind: int, scene: Scene, taker: int, weights: Array, random: np.random.Generator) -> Plan | None:
    """Return the best plan for a kind of play mode, or None if the team has too few players for any."""
    drafts = _draft(scene, taker)
    if drafts is None:
        return None
    judge, rows = _Judge(kind, scene, drafts, weights), np.arange(len(drafts.waypoints))
    waypoints = drafts.waypoints
    for stride in np.geomspace(FIRST_STRIDE, LAST_STRIDE, CLIMBS):
        shape = NEIGHBOURS, *waypoints.shape
        nudges = stride * (random.normal(size=shape) + 1j * random.normal(size=shape)) * (random.random(shape) < 0.5)
        nudges[0] = 0  # The first neighbour is the plan so far.
        tried = judge.legal(waypoints + nudges)
        worth, safety, cycles = judge.weigh(tried)
        best = worth.argmax(axis=0)
        waypoints = tried[best, rows]
    at, row = np.unravel_index(worth.argmax(), worth.shape)
    legs = np.flatnonzero(drafts.is_leg[row])
    steps = [Step(int(drafts.holders[row, leg]) + 1, complex(waypoints[row, leg])) for leg in legs]
    return Plan(taker, steps, round(cycles[at, row]), float(safety[at, row]), float(worth[at, row]))


def likely_taker(kind: int, scene: Scene) -> int:
    """Return the shirt of the goalie for a goal kick, and otherwise that of the player nearest to the ball."""
    place = complex(-HALF_LENGTH) if kind == modes.GOAL_KICK else scene.ball
    return int(np.nan_to_num(abs(scene.ours - place), nan=np.inf).argmin()) + 1


def _draft(scene: Scene, taker: int) -> _Drafts | None:
    """Lay each template at the ball, and give each pass to the nearest outfield player who has no part yet."""
    playing = np.flatnonzero(np.isfinite(scene.ours)).tolist()
    outfield = sorted(playing, key=lambda index: scene.ours[index].real)[1:]
    rows = []
    wings = [wing for wing in (1, -1) if wing * scene.ball.imag < CENTRAL]
    for (moves, offsets), wing in product(TEMPLATES, wings):
        free = [index for index in outfield if index != taker - 1]
        if len(free) < moves.count("p"):
            continue
        inwards = np.real(offsets) + 1j * wing * np.imag(offsets)
        waypoints, holders = on_pitch(scene.ball + inwards.cumsum()), list[int]()
        for move, waypoint in zip(moves, waypoints, strict=True):
            holders.append(free.pop(abs(scene.ours[free] - waypoint).argmin()) if move == "p" else holders[-1])
        padded = np.minimum(np.arange(_LEGS), len(moves) - 1)
        letters = np.array(list(moves.ljust(_LEGS)))
        rows.append((waypoints[padded], np.array(holders)[padded], letters != " ", letters == "p"))
    return _Drafts(*map(np.array, zip(*rows, strict=True))) if rows else None


class _Judge:
    """Judges many plans at once. Their waypoints are indexed by neighbour, template and leg."""

    def __init__(self, kind: int, scene: Scene, drafts: _Drafts, weights: Array) -> None:
        self._kind, self._scene, self._drafts, self._weights = kind, scene, drafts, weights
        away = scene.theirs[np.isfinite(scene.theirs)] - scene.ball
        # With no opponents, one stands in who can do nothing.
        away = away if len(away) else np.array([4 * HALF_LENGTH + 0j])
        self._theirs = scene.ball + np.maximum(abs(away), CENTRE_RADIUS) * np.exp(1j * np.angle(away))
        self._offside_line = max(0.0, float(np.sort(self._theirs.real)[-2:][0])) - 1

    def legal(self, waypoints: Array) -> Array:
        """Return the nearest waypoints that are on the pitch and onside."""
        waypoints = on_pitch(waypoints, margin=2.0)
        ball_x = np.array(self._scene.ball.real)
        for leg in range(_LEGS):
            x = waypoints[..., leg].real  # This is a view, so the changes below reach the waypoints.
            if leg == 0 and self._kind == modes.KICK_OFF:
                np.minimum(x, -1, out=x)
            elif leg == 0 and self._kind == modes.GOAL_KICK:
                np.maximum(x, PENALTY_AREA_LENGTH - HALF_LENGTH + 2, out=x)
            elif leg or self._kind not in _NO_OFFSIDE:
                np.minimum(x, np.maximum(ball_x, self._offside_line), out=x, where=self._drafts.is_pass[:, leg])
            ball_x = x
        return waypoints

    def weigh(self, waypoints: Array) -> tuple[Array, Array, Array]:
        """Return each plan's expected worth, its chance of not being intercepted, and its length in cycles."""
        scene, drafts, shape = self._scene, self._drafts, waypoints.shape[:-1]
        ball, elapsed, strain = np.full(shape, scene.ball), np.zeros(shape), np.zeros(shape)
        theirs = np.broadcast_to(self._theirs, (len(MODELS), *shape, len(self._theirs)))
        safety = np.ones((len(MODELS), *shape))
        for leg in range(_LEGS):
            is_leg, is_pass = drafts.is_leg[:, leg], drafts.is_pass[:, leg]
            end = np.where(is_leg, waypoints[..., leg], ball)
            length, speed = abs(end - ball), np.where(is_pass, PASS_SPEED, DRIBBLE_SPEED)
            safety *= np.where(is_leg, _unintercepted(theirs, ball[..., None], end[..., None], speed[:, None]), 1)
            cycles = is_leg * (length / speed + CONTROL_CYCLES)
            elapsed = elapsed + cycles
            # The strain is the metres by which the leg is too short or too long, or its receiver would be late.
            longest = np.where(is_pass, LONGEST_PASS, LONGEST_DRIBBLE)
            late = abs(end - scene.ours[drafts.holders[:, leg]]) - PACE * (SETTLING_CYCLES + elapsed)
            strain += is_leg * abs(length - np.clip(length, SHORTEST_LEG, longest)) + is_pass * np.maximum(late, 0)
            if leg < _LEGS - 1:
                theirs = predict(theirs, ball[..., None], end[..., None], cycles[..., None])
            ball = end
        odds = np.tensordot(self._weights, safety, 1)
        threat = np.exp(-abs(HALF_LENGTH - ball) / GOAL_RANGE)
        prize = np.maximum(BALL_WORTH + METRE_WORTH * (ball - scene.ball).real + GOAL_WORTH * threat, 0.01)
        return odds * prize * np.exp(-strain / 2), odds, elapsed


def _unintercepted(theirs: Array, start: Array, end: Array, speed: Array) -> Array:
    """Return the chance that no opponent gets to the lane before the ball has passed."""
    length = abs(end - start) + 1e-9
    seen_along = (theirs - start) * (np.conj(end - start) / length)
    along = np.clip(seen_along.real, 0, length)
    spare = abs(seen_along - along) - REACH - CHASE_SPEED * np.maximum(along / speed - REACTION, 0)
    return np.asarray((1 / (1 + np.exp(-np.clip(spare, -30, 30)))).prod(axis=-1))
