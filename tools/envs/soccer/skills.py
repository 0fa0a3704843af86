"""The bundled player's skills as actions. Each lasts one cycle, and works from the player's own world model."""

from touchline.clients.player.geometry import compass
from touchline.clients.player.goalkeeping import keep_goal, try_catch
from touchline.clients.player.mind import LOST, Mind
from touchline.clients.player.positioning import choose_target
from touchline.clients.player.running import face, run_to, walk_to
from touchline.clients.player.skill_kernels import (
    begin_options,
    can_kick,
    dribble,
    hold,
    intercept,
    is_ball_live,
    pass_to,
    shoot,
    tackle_odds,
)
from touchline.protocol import commands as kinds
from touchline.protocol.jit import kernel
from touchline.protocol.motion import heading, wrap
from touchline.protocol.pitch import HALF_LENGTH, TEAM_SIZE
from touchline.protocol.records import Array
from touchline.tools.envs.soccer.episode_plan import (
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
from touchline.tools.envs.soccer.keepaway_play import find_space

_DEGREES_APART, _DIRECTION_COUNT = DIRECTIONS.step, len(DIRECTIONS)
_RUN_AHEAD, _RUN_CYCLES = 10.0, 10  # A move heads for a point this far away, as if over this many cycles.
_CATCHING_RANGE = 2.0
_SEARCH_TURN = 1.0  # A waiting player who has lost the ball turns by this many radians in each cycle.


@kernel
def is_possible(mind: Mind, skill: int) -> bool:
    """Return whether a skill can be performed now, as far as the player knows."""
    me, ball = mind.me, mind.ball
    if skill == WAIT or me.frozen:
        return skill == WAIT
    if _is_move(skill) or ball.age >= LOST:
        return _is_move(skill)
    if skill in (POSITION, INTERCEPT):
        return skill == POSITION or mind.intercept.my_cycles > 0
    if skill == CATCH:
        return bool(is_ball_live(mind) and mind.index == 0 and mind.ball_distance < _CATCHING_RANGE)
    if skill == TACKLE:
        return tackle_odds(mind) > 0.0
    if _is_pass(skill):
        return bool(can_kick(mind) and skill - PASS != mind.index and mind.players[skill - PASS].age < LOST)
    return can_kick(mind) and (skill == SHOOT or is_ball_live(mind))


@kernel
def write_mask(mind: Mind, playing: bool, mask: Array) -> None:
    """Write a 1 for each skill that is possible, and a 0 for each other."""
    for skill in range(len(mask)):
        mask[skill] = is_possible(mind, skill) if playing else skill == WAIT


@kernel
def perform(mind: Mind, skill: int) -> None:
    """Set `mind.act` to one cycle of a skill. The player waits if the skill is not possible."""
    me, ball = mind.me, mind.ball
    if skill == WAIT or not is_possible(mind, skill):
        face(mind, me.body + _SEARCH_TURN if ball.age >= LOST else heading(ball.x - me.x, ball.y - me.y))
    elif skill == POSITION:
        _take_position(mind)
    elif skill == INTERCEPT:
        intercept(mind)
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
    begin_options(mind)
    if skill == SHOOT:
        shoot(mind)
    elif skill == HOLD:
        hold(mind)
    elif _is_pass(skill):
        pass_to(mind, skill - PASS, mind.players[skill - PASS].x, mind.players[skill - PASS].y)
    else:
        way_x, way_y = compass((skill - DRIBBLE) * _DEGREES_APART, 1.0, 0.0)
        dribble(mind, way_x, way_y)
