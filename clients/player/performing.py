"""Carries out the skill that a Python player has chosen, within the rules of the play mode."""

import math

from touchline.clients.player.action_selection import choose, play
from touchline.clients.player.decide import note_restart_taken
from touchline.clients.player.geometry import towards
from touchline.clients.player.goalkeeping import keep_goal, try_catch
from touchline.clients.player.intent import (
    BUNDLED,
    CLEAR,
    DRIBBLE,
    FACE,
    GO_TO,
    HOLD,
    INTERCEPT,
    KEEP_GOAL,
    KICK_TO,
    MARK,
    OPTION,
    PASS,
    RAW,
    SHOOT,
    TACKLE,
    Intent,
)
from touchline.clients.player.kicking import top_speed
from touchline.clients.player.marking import mark
from touchline.clients.player.mind import CLEAR as CLEARANCE
from touchline.clients.player.mind import FORBIDDEN, HORIZON, LOST, NO_ONE, OURS, Mind
from touchline.clients.player.options import TWO_KICK_SHARE, offer, offer_clearances
from touchline.clients.player.passing import offer_passes
from touchline.clients.player.pressing import aim_tackle
from touchline.clients.player.restarts import is_lining_up, line_up_at, prepare_restart, restart_owner, stand_off
from touchline.clients.player.running import face, search, walk_to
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
from touchline.clients.player.stamina import go_to_target
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import heading, length, wrap
from touchline.protocol.pitch import HALF_LENGTH

ARRIVED = 0.5  # A run with a given effort ends this near its point.
KICK_OFF_X = -1.0  # At a kick-off, players stay behind this x.
ARRIVAL_SPEED = 0.5  # A kick with no given speed is still this fast at its point.


@kernel
def is_possible(mind: Mind, intent: Intent, mode: int) -> bool:
    """Return whether a skill can be performed now, as far as the player knows."""
    skill = intent.skill
    if skill in (BUNDLED, RAW):
        return True
    if is_lining_up(mode):
        return bool(skill == GO_TO or (skill == FACE and mind.tick > 0))
    if mind.me.frozen or mode == modes.TIME_OVER:
        return False
    if skill in (GO_TO, FACE):
        return True
    if mind.ball.age >= LOST:
        return False
    if skill == KEEP_GOAL:
        return bool(mind.index == 0)
    if skill == MARK:
        return bool(mind.players[intent.number].age < LOST)
    if skill == TACKLE:
        return tackle_odds(mind) > 0.0
    if skill == INTERCEPT:
        return bool(not mind.barred and (is_ball_live(mind) or restart_owner(mind) == OURS))
    if skill == PASS and (intent.number == mind.index or mind.players[intent.number].age >= LOST):
        return False
    return can_kick(mind) and (is_ball_live(mind) or skill not in (HOLD, DRIBBLE))


@kernel
def perform(mind: Mind, intent: Intent, mode: int) -> None:
    """Set `mind.act` to one cycle of a skill. If it is not possible, the player turns to the ball or looks for it."""
    me, ball, skill = mind.me, mind.ball, intent.skill
    intent.was_possible = is_possible(mind, intent, mode)
    if mind.tick > 0 and not is_ball_live(mind) and not is_lining_up(mode):
        mind.intercept.possession = restart_owner(mind)
    if not intent.was_possible:
        _wait(mind, mode)
    elif skill == GO_TO:
        _go_to(mind, intent, mode)
    elif skill == FACE:
        face(mind, heading(intent.x - me.x, intent.y - me.y))
    elif skill == MARK:
        mind.target_x, mind.effort, mind.pressing = mind.players[intent.number].x, 1.0, 0
        mark(mind, intent.number, True)
        go_to_target(mind)
    elif skill == TACKLE:
        mind.act.kind = kinds.TACKLE
        mind.act.direction = aim_tackle(mind, wrap(heading(ball.x - me.x, ball.y - me.y) - me.body))[0]
    elif skill == KEEP_GOAL and is_ball_live(mind) and try_catch(mind):
        pass
    elif skill == KEEP_GOAL and not (is_ball_live(mind) and can_kick(mind)):
        keep_goal(mind)
    elif not is_ball_live(mind) and not _is_ready_for_restart(mind, skill):
        pass
    elif skill == INTERCEPT and mind.intercept.my_cycles > 0:
        intercept(mind)
    else:
        _use_ball(mind, intent)
        note_restart_taken(mind)


@kernel
def _wait(mind: Mind, mode: int) -> None:
    if mind.tick == 0 or mind.me.frozen:
        return
    if mind.ball.age >= LOST and not is_lining_up(mode):
        search(mind)
    else:
        face(mind, heading(mind.ball.x - mind.me.x, mind.ball.y - mind.me.y))


@kernel
def _go_to(mind: Mind, intent: Intent, mode: int) -> None:
    mind.target_x, mind.target_y, mind.pressing = intent.x, intent.y, 0
    if is_lining_up(mode):
        line_up_at(mind, min(intent.x, KICK_OFF_X), intent.y)
    elif mind.ball.age >= LOST and length(intent.x - mind.me.x, intent.y - mind.me.y) < mind.habits.roaming + 1.0:
        search(mind)
    elif math.isnan(intent.amount):
        mind.effort = mind.habits.work_rate
        go_to_target(mind)
    else:
        if not is_ball_live(mind) and mind.intercept.possession != OURS:
            stand_off(mind)
        walk_to(mind, mind.target_x, mind.target_y, intent.amount, ARRIVED)


@kernel
def _is_ready_for_restart(mind: Mind, skill: int) -> bool:
    """Walk to the ball and look round. Return True once a kick should be played."""
    ball = mind.ball
    if mind.intercept.my_cycles > 0 and length(ball.vx, ball.vy) > 0.0:  # A goal kick is rolling out of the box.
        return True
    return prepare_restart(mind) and skill != INTERCEPT


@kernel
def _use_ball(mind: Mind, intent: Intent) -> None:
    skill, ball = intent.skill, mind.ball
    if skill == OPTION:
        play(mind, mind.options[intent.number])
        return
    begin_options(mind)
    if skill == SHOOT:
        shoot(mind)
    elif skill == DRIBBLE:
        ux, uy, _ = towards(intent.x - mind.me.x, intent.y - mind.me.y)
        dribble(mind, ux, uy)
    elif skill == KICK_TO:
        _kick_to(mind, intent.x, intent.y, intent.amount)
    elif skill == PASS and not math.isnan(intent.x):
        pass_to(mind, intent.number, intent.x, intent.y)
    elif skill in (PASS, CLEAR, KEEP_GOAL):
        best = _best_pass_or_clearance(mind, intent.number if skill == PASS else NO_ONE)
        if best != NO_ONE:
            play(mind, mind.options[best])
        elif skill == PASS:
            pass_to(mind, intent.number, mind.players[intent.number].x, mind.players[intent.number].y)
        else:
            _kick_to(mind, HALF_LENGTH, ball.y, mind.params.ball_speed_max)
    else:
        hold(mind)


@kernel
def _best_pass_or_clearance(mind: Mind, receiver: int) -> int:
    """Return the best pass to a team-mate, or the best clearance if `receiver` is NO_ONE. There may be none."""
    for outlet in mind.outlets:
        outlet.worth = 0.0
    if receiver == NO_ONE:
        offer_clearances(mind)
    else:
        offer_passes(mind)
    for index in range(mind.option_count):
        if mind.options[index].receiver != receiver:
            mind.options[index].favour = FORBIDDEN
    return choose(mind, 0.0)


@kernel
def _kick_to(mind: Mind, x: float, y: float, speed: float) -> None:
    """Kick at a point. A speed that one kick cannot give is prepared with a first touch."""
    ball, params = mind.ball, mind.params
    is_prepared = mind.plan_tick == mind.tick - 1 and mind.plan.kicks == 2
    option = offer(mind, CLEARANCE, x, y, HORIZON, 1, 1.0)
    if math.isnan(speed):
        speed = ARRIVAL_SPEED + (1.0 - params.ball_decay) * length(x - ball.x, y - ball.y)
    option.speed = min(speed, TWO_KICK_SHARE * params.ball_speed_max)
    at_once = top_speed(mind, ball.vx, ball.vy, mind.strength, option.ux, option.uy)
    if at_once < option.speed and not is_prepared and is_ball_live(mind):
        option.kicks = 2
    elif at_once > 0.0:
        option.speed = min(speed, at_once)
    play(mind, option)
