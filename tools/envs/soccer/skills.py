"""The bundled player's skills as actions. Each lasts one cycle, and works from the player's own world model."""

import math

from touchline.clients.player import mind as acts
from touchline.clients.player.action_selection import choose, play
from touchline.clients.player.field_evaluation import list_threats
from touchline.clients.player.geometry import compass, towards
from touchline.clients.player.goalkeeping import keep_goal, try_catch
from touchline.clients.player.intercept import find_offside_line, my_interception, update_intercept_table
from touchline.clients.player.kicking import kick, kick_strength
from touchline.clients.player.mind import LOST, NO_ONE, OURS, Mind
from touchline.clients.player.options import offer, offer_carry, offer_dribbles, offer_shots
from touchline.clients.player.passing import offer_pass
from touchline.clients.player.positioning import choose_target
from touchline.clients.player.restarts import restart_owner
from touchline.clients.player.running import chase, face, run_to, walk_to
from touchline.clients.player.world_model import update_world_model
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import heading, rotate, tackle_failure, wrap
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import HALF_LENGTH, TEAM_SIZE
from touchline.tools.envs.soccer.keepaway_play import find_space
from touchline.tools.envs.soccer.terms import (
    CATCH,
    DIRECTIONS,
    DRIBBLE,
    HOLD,
    INTERCEPT,
    MOVE,
    PASS,
    POSITION,
    SHOOT,
    TACKLE,
    WAIT,
)

_DEGREES_APART, _DIRECTION_COUNT = DIRECTIONS.step, len(DIRECTIONS)
_RUN_AHEAD, _RUN_CYCLES = 10.0, 10  # A move heads for a point this far away, as if over this many cycles.
_DRIBBLE_CYCLES = 5  # Dribbles of about this many cycles are preferred.
_CATCHING_RANGE = 2.0
_SEARCH_TURN = 1.0  # A waiting player who has lost the ball turns by this many radians in each cycle.
_SLOWEST_PASS, _PASS_SPEED_A_METRE = 0.5, 0.15  # These give the speed of a pass that the bundled player would not list.
_LEAST_FIT = 0.7  # A dribble must fit the direction better than this cosine.
# Running on fits this much better, and each cycle off the preferred length worse.
_CARRY_BONUS, _CYCLE_COST = 0.1, 0.02


@kernel
def perceive(mind: Mind, percept: Percept) -> None:
    """Update a learner's world model from its percept, and clear its last act."""
    update_world_model(mind, percept)
    update_intercept_table(mind)
    find_offside_line(mind)
    mind.act.kind, mind.act.ball_ax, mind.act.ball_ay = acts.STAND, 0.0, 0.0
    mind.urgency, mind.watching = 0.0, NO_ONE


@kernel
def is_possible(mind: Mind, skill: int) -> bool:
    """Return whether a skill can be performed now, as far as the player knows."""
    me, ball, mode = mind.me, mind.ball, mind.mode
    if skill == WAIT or me.frozen:
        return skill == WAIT
    if _is_move(skill) or ball.age >= LOST:
        return _is_move(skill)
    if skill in (POSITION, INTERCEPT):
        return skill == POSITION or mind.intercept.my_cycles > 0
    in_play = mode == modes.PLAY_ON or modes.IS_SHOOTOUT[mode]
    if skill == CATCH:
        return bool(in_play and mind.index == 0 and mind.ball_distance < _CATCHING_RANGE)
    if skill == TACKLE:
        if not in_play or mind.ball_distance > mind.params.tackle_dist + mind.params.tackle_width:
            return False
        ahead, aside = rotate(ball.x - me.x, ball.y - me.y, -me.body)
        return tackle_failure(mind.params, ahead, aside, mind.params.tackle_exponent) < 1.0
    if mind.intercept.my_cycles > 0:
        return False
    may_kick = in_play or (modes.IS_RESTART[mode] and restart_owner(mind) == OURS)
    if _is_pass(skill):
        return bool(may_kick and skill - PASS != mind.index and mind.players[skill - PASS].age < LOST)
    return bool(may_kick if skill == SHOOT else in_play)


@kernel
def perform(mind: Mind, skill: int) -> None:
    """Set `mind.act` to one cycle of a skill. The player waits if the skill is not possible."""
    me, ball = mind.me, mind.ball
    if skill == WAIT or not is_possible(mind, skill):
        face(mind, me.body + _SEARCH_TURN if ball.age >= LOST else heading(ball.x - me.x, ball.y - me.y))
    elif skill == POSITION:
        _take_position(mind)
    elif skill == INTERCEPT:
        chase(mind, my_interception(mind, 1, mind.kickable), mind.kickable)
    elif skill == TACKLE:
        mind.act.kind, mind.act.direction = kinds.TACKLE, wrap(heading(HALF_LENGTH - ball.x, -ball.y) - me.body)
    elif skill == CATCH:
        try_catch(mind)
    elif _is_move(skill):
        dx, dy = compass((skill - MOVE) * _DEGREES_APART, _RUN_AHEAD, 0.0)
        run_to(mind, me.x + dx, me.y + dy, 1.0, _RUN_CYCLES, 0.5)
    else:
        _play_ball(mind, skill)


@kernel
def _is_move(skill: int) -> bool:
    return 0 <= skill - MOVE < _DIRECTION_COUNT


@kernel
def _is_pass(skill: int) -> bool:
    return 0 <= skill - PASS < TEAM_SIZE


@kernel
def _take_position(mind: Mind) -> None:
    if mind.params.keepaway:
        find_space(mind)
    elif mind.index == 0:
        keep_goal(mind)
        return
    else:
        choose_target(mind)
    walk_to(mind, mind.target_x, mind.target_y, mind.effort, 1.0)


@kernel
def _play_ball(mind: Mind, skill: int) -> None:
    """Shoot, pass, dribble or hold.

    If the target is too far or too near for the bundled player to list such a kick, the ball goes straight at it.
    """
    me, ball = mind.me, mind.ball
    mind.strength, mind.option_count = kick_strength(mind, ball.x - me.x, ball.y - me.y), 0
    list_threats(mind)
    best, x, y, speed = NO_ONE, HALF_LENGTH, 0.0, mind.params.ball_speed_max
    if skill == SHOOT:
        offer_shots(mind, math.inf)
        best = choose(mind, 0.0)
    elif _is_pass(skill):
        receiver = skill - PASS
        x, y = mind.players[receiver].x, mind.players[receiver].y
        offer_pass(mind, receiver, x, y, 1.0)
        best = mind.option_count - 1  # The last pass that was listed takes the fewest kicks.
        speed = min(speed, _SLOWEST_PASS + _PASS_SPEED_A_METRE * towards(x - ball.x, y - ball.y)[2])
    else:
        best = NO_ONE if skill == HOLD else _best_dribble(mind, (skill - DRIBBLE) * _DEGREES_APART)
        if best == NO_ONE:
            offer(mind, acts.HOLD, ball.x, ball.y, 1, 0, 1.0)
            best = mind.option_count - 1
    if best == NO_ONE:
        ux, uy, _ = towards(x - ball.x, y - ball.y)
        kick(mind, speed * ux, speed * uy)
    else:
        play(mind, mind.options[best])


@kernel
def _best_dribble(mind: Mind, degrees: int) -> int:
    """Return the option of the dribble that is nearest to this direction, or NO_ONE.

    A ball that is already rolling that way is followed, and not kicked again.
    """
    offer_dribbles(mind)
    offer_carry(mind)
    way_x, way_y = compass(degrees, 1.0, 0.0)
    best, highest = NO_ONE, _LEAST_FIT
    for index in range(mind.option_count):
        option = mind.options[index]
        ux, uy, _ = towards(option.x - mind.me.x, option.y - mind.me.y)
        fit = ux * way_x + uy * way_y
        fit += _CARRY_BONUS if option.kind == acts.CARRY else -_CYCLE_COST * abs(option.cycles - _DRIBBLE_CYCLES)
        if fit > highest:
            best, highest = index, fit
    return best
