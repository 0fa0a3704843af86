"""Observations as rows. They are in the team's own coordinates, so that one policy can play on either side."""

import math
from typing import Annotated

import numpy as np

from touchline.clients.player.mind import LOST, Mind
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import TINY, clamp, kickable_distance, length, polar
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.percepts import SEEN_BALL, Percept, Seen, SeenPlayer
from touchline.protocol.pitch import (
    HALF_LENGTH,
    LANDMARK_COUNT,
    LANDMARK_XY,
    LANDMARKS,
    LEFT,
    LINES,
    NOBODY,
    PLAYERS,
    RIGHT,
    TEAM_SIZE,
)
from touchline.protocol.records import Array, Record, Records, dtype_of
from touchline.server.soccer.areas import home
from touchline.server.soccer.halves import full_time
from touchline.server.soccer.state import Match
from touchline.tools.envs.columns import get, named, put
from touchline.tools.envs.soccer import episode_plan
from touchline.tools.envs.soccer.episode_plan import Plan

_SCALE = 1 / 50  # Lengths are multiplied by this.
_TURN = 1 / 180  # Degrees are multiplied by this.

_SITUATION = "clock left_lead play_on our_restart their_restart".split()
_BODY = named(["self"], "shirt stamina frozen")
_BALL = named(["ball"], "x y vx vy known")
_PLAYER = "x y vx vy body_x body_y known"
_OWN_VIEW = named(["self"], "x y vx vy body_x body_y can_kick") + named(["ball", "goal"], "distance ahead aside")
_HEAD = named(["self"], "speed speed_direction neck view_width saw")
_MARK = "seen distance direction"
_MOVER = f"{_MARK} distance_change direction_change"
_SEEN_PLAYER = f"{_MOVER} team shirt body"

_BALL_AT, _PLAYERS_AT = len(_SITUATION), len(_SITUATION + _BALL)
_SEEN_PLAYER_WIDTH = len(_SEEN_PLAYER.split())
_PLAYER_WIDTH, _MARK_WIDTH, _MOVER_WIDTH = (len(columns.split()) for columns in (_PLAYER, _MARK, _MOVER))
BODY_WIDTH, OWN_WIDTH = len(_BODY), len(_OWN_VIEW + _BODY)
# For each landmark, this is the one that takes its place when the pitch is turned round.
_OPPOSITE = np.array([np.abs(LANDMARK_XY + place).sum(axis=1).argmin() for place in LANDMARK_XY])


class TrueBody(Record):
    """The ball or a player, with those fields of the engine's that an observation shows."""

    playing: int
    x: float
    y: float
    vx: float
    vy: float
    body: float


class Truth(Record):
    """What a player has of the true state from fullstate. It stands in for a Match."""

    ball: TrueBody
    players: Annotated[Records[TrueBody], PLAYERS]


TRUTH = dtype_of(Truth)


def state_names(seats: int) -> list[str]:
    """Return the names of the state's columns, for this many players on the pitch."""
    return _SITUATION + _BALL + named([f"player_{number}" for number in range(seats)], _PLAYER)


def observation_names(kind: int, seats: int) -> list[str]:
    """Return the names of the columns of an observation of this kind."""
    if kind != episode_plan.PERCEPT:
        return state_names(seats) + _OWN_VIEW + _BODY
    marks = [name.replace(" ", "_") for name in (*LANDMARKS, *LINES)]
    others = [f"other_{number}" for number in range(seats - 1)]
    return _SITUATION + _HEAD + named(["ball"], _MOVER) + named(marks, _MARK) + named(others, _SEEN_PLAYER) + _BODY


@kernel
def write_senses(plan: Plan, number: int, mind: Mind, percept: Percept, playing: bool, row: Array) -> None:
    """Write all that the player in this seat knows by its own senses. For the true state, call `write_truth` first."""
    side, params, body = percept.side, mind.params, percept.body
    if plan.observation == episode_plan.PERCEPT:
        _write_percept(percept, playing, row)
    else:
        if plan.observation == episode_plan.MODEL:
            _write_belief(plan, mind, row)
        write_own_view(plan, params, number, percept.team_types[percept.shirt - 1], playing, row)
    write_situation(plan, params, side, percept.time, percept.mode, percept.our_score - percept.their_score, row)
    write_body(params, percept.shirt, body.stamina, body.tackle_expires > 0 or body.charged > 0 or not playing, row)


@kernel
def write_truth(plan: Plan, match: Match | Truth, side: int, row: Array) -> None:
    """Write the true ball and players as one team sees them. Its own players come first."""
    way, ball = -home(side), match.ball
    put(row, _BALL_AT, (way * _SCALE * ball.x, way * _SCALE * ball.y, way * ball.vx, way * ball.vy, 1.0))
    for number in range(plan.seat_count):
        player = match.players[plan.seats[number].index]
        sign = way * player.playing
        body_x, body_y = polar(sign, player.body)
        x, y, known = sign * _SCALE * player.x, sign * _SCALE * player.y, float(player.playing)
        put(row, _place(plan, side, number), (x, y, sign * player.vx, sign * player.vy, body_x, body_y, known))


@kernel
def turn_round(plan: Plan, left_row: Array, row: Array) -> None:
    """Write the right team's true ball and players from the left team's, which is quicker than `write_truth`."""
    _write_negated(left_row, _BALL_AT, row, _BALL_AT, _PLAYERS_AT - _BALL_AT)
    for number in range(plan.seat_count):
        _write_negated(left_row, _place(plan, LEFT, number), row, _place(plan, RIGHT, number), _PLAYER_WIDTH)


@kernel
def _write_negated(source: Array, start: int, row: Array, at: int, width: int) -> None:
    """Copy one thing's columns with their signs changed, apart from the last, which is `known`."""
    for column in range(width - 1):
        row[at + column] = -source[start + column]
    row[at + width - 1] = source[start + width - 1]


@kernel
def _write_belief(plan: Plan, mind: Mind, row: Array) -> None:
    """Write the same columns from a world model. `known` fades with a sighting's age, and what is lost is all zeros."""
    ball = mind.ball
    kept = _flag(ball.age < LOST)
    x, y = kept * _SCALE * ball.x, kept * _SCALE * ball.y
    put(row, _BALL_AT, (x, y, kept * ball.vx, kept * ball.vy, 1.0 - min(ball.age, LOST) / LOST))
    for number in range(plan.seat_count):
        index = (plan.seats[number].index + TEAM_SIZE * mind.side) % (2 * TEAM_SIZE)
        track = mind.players[index]
        kept, known = _flag(track.age < LOST), 1.0 - min(track.age, LOST) / LOST
        # A track holds the last step, whereas the engine holds the velocity that is left of it.
        decay = kept * track.lag / (1.0 + track.lag)
        vx, vy = (mind.me.vx, mind.me.vy) if index == mind.index else (decay * track.vx, decay * track.vy)
        x, y = kept * _SCALE * track.x, kept * _SCALE * track.y
        put(row, _place(plan, mind.side, number), (x, y, vx, vy, kept * track.body_x, kept * track.body_y, known))


@kernel
def write_own_view(plan: Plan, params: Parameters, number: int, player_type: int, playing: bool, row: Array) -> None:
    """Repeat the player's own columns in a fixed place, and add where the ball and the goal are from there."""
    own = _place(plan, plan.seats[number].index // TEAM_SIZE, number)
    x, y, vx, vy = get(row, own), get(row, own + 1), get(row, own + 2), get(row, own + 3)
    body_x, body_y = get(row, own + 4), get(row, own + 5)
    ball = _relative(row[_BALL_AT] - x, row[_BALL_AT + 1] - y, body_x, body_y)
    reach = _SCALE * kickable_distance(params, params.types[player_type])
    can_kick = _flag((ball[0] <= reach) & (row[_PLAYERS_AT - 1] > 0.0) & playing)
    at = put(row, len(row) - OWN_WIDTH, (x, y, vx, vy, body_x, body_y, can_kick))
    put(row, put(row, at, ball), _relative(_SCALE * HALF_LENGTH - x, -y, body_x, body_y))


@kernel
def write_body(params: Parameters, shirt: int, stamina: float, frozen: bool, row: Array) -> None:
    """Write the last columns, which hold what the body sense tells exactly."""
    put(row, len(row) - BODY_WIDTH, (shirt / TEAM_SIZE, stamina / max(params.stamina_max, 1.0), _flag(frozen)))


@kernel
def _write_percept(percept: Percept, playing: bool, row: Array) -> None:
    """Write a percept as it is. Whatever was not sensed is 0, and players are in the order seen."""
    for column in range(len(row)):
        row[column] = 0.0
    if not playing:
        return
    body, turned = percept.body, percept.side != LEFT
    course = _TURN * body.speed_direction if body.speed else 0.0  # At rest, the direction would give away the side.
    head = body.speed, course, _TURN * body.neck, body.view_width - 1.0, float(percept.saw)
    at = put(row, _BALL_AT, head)
    if percept.ball_count:
        _write_mover(percept.balls[0], percept.balls[0].id != SEEN_BALL, row, at)
    at += _MOVER_WIDTH
    for i in range(percept.flag_count):
        seen = percept.flags_seen[i]
        if seen.id < LANDMARK_COUNT:
            _write_mark(seen, row, at + _MARK_WIDTH * (_OPPOSITE[seen.id] if turned else seen.id))
    at += _MARK_WIDTH * LANDMARK_COUNT
    for i in range(percept.line_count):
        _write_mark(percept.lines[i], row, at + _MARK_WIDTH * (percept.lines[i].id ^ turned))
    at += _MARK_WIDTH * len(LINES)
    # A match may have more players than the scenario in which a policy was trained.
    for i in range(min(percept.player_count, (len(row) - BODY_WIDTH - at) // _SEEN_PLAYER_WIDTH)):
        other = percept.players[i]
        team = 0.0 if other.side == NOBODY else 1.0 if other.side == percept.side else -1.0
        at = _write_mover(other, other.felt != 0, row, at)
        at = put(row, at, (team, other.shirt / TEAM_SIZE, _TURN * _or_zero(other.body)))


@kernel
def write_situation(plan: Plan, params: Parameters, side: int, time: int, mode: int, lead: int, row: Array) -> None:
    """Write the clock, the team's lead and the play mode.

    The clock is the share of the match that has been played. A drill's limit is no part of its game, so there the clock
    stays at 0.
    """
    length_of_match = full_time(params) * plan.shows_clock
    clock = time / length_of_match if length_of_match > 0 else 0.0
    restart, ours = modes.IS_RESTART[mode], modes.SIDE[mode] == side
    goals = clamp(lead * plan.shows_lead / 5.0, -1.0, 1.0)
    put(row, 0, (clock, goals, _flag(mode == modes.PLAY_ON), _flag(restart and ours), _flag(restart and not ours)))


@kernel
def _place(plan: Plan, side: int, number: int) -> int:
    """Return the first column of the player in this seat, in a row for this side."""
    if side != LEFT:
        number += -plan.left_count if number >= plan.left_count else plan.seat_count - plan.left_count
    return _PLAYERS_AT + _PLAYER_WIDTH * number


@kernel
def _relative(dx: float, dy: float, body_x: float, body_y: float) -> tuple[float, float, float]:
    """Return an offset's length, and the cosine and sine of its bearing from the body."""
    distance = length(dx, dy)
    shrink = 1.0 / (distance + TINY)
    return distance, shrink * (dx * body_x + dy * body_y), shrink * (dy * body_x - dx * body_y)


@kernel
def _write_mark(seen: Seen | SeenPlayer, row: Array, at: int) -> int:
    return put(row, at, (1.0, _SCALE * seen.distance, _TURN * seen.direction))


@kernel
def _write_mover(seen: Seen | SeenPlayer, felt: bool, row: Array, at: int) -> int:
    swing = clamp(_TURN * _or_zero(seen.direction_change), -1.0, 1.0)
    end = put(row, _write_mark(seen, row, at), (_or_zero(seen.distance_change), swing))
    row[at] = 0.5 if felt else 1.0
    return end


@kernel
def _or_zero(value: float) -> float:
    return 0.0 if math.isnan(value) else value


@kernel
def _flag(holds: bool) -> float:
    return 1.0 if holds else 0.0
