"""One cycle of the bundled player: sense, choose what the body does, then look and talk."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.player.challenging import try_tackle
from touchline.clients.player.geometry import in_our_box, room_inside
from touchline.clients.player.goalkeeping import keep_goal, try_catch
from touchline.clients.player.heeding import consult
from touchline.clients.player.looking import look
from touchline.clients.player.mind import (
    CATCH,
    DASH,
    HORIZON,
    KICK,
    LOST,
    MOVE,
    NO_ONE,
    OURS,
    STAND,
    STRIDE,
    THEIRS,
    TURN,
)
from touchline.clients.player.on_ball import use_ball
from touchline.clients.player.race import find_offside_line, run_race
from touchline.clients.player.restarts import is_taker, line_up, prepare_restart, restart_owner, stand_off
from touchline.clients.player.running import chase, face, run_to, walk_to
from touchline.clients.player.sensing import sense
from touchline.clients.player.shootout import takes_penalty, wait_for_penalty
from touchline.clients.player.stationing import choose_station
from touchline.clients.player.talk import speak
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.commanding import add, clear
from touchline.protocol.jit import Record, Records, kernel
from touchline.protocol.motion import DEGREES, clamp, heading, length
from touchline.protocol.percepts import NARROW

# What a player does in a cycle.
DONE, USE_BALL, CHASE, KEEP_GOAL, TAKE_STATION = range(5)
GOALIE_KICK_X = 24.0  # teams spread out for a goalie's kick as if the ball were this far from the centre


@kernel
def decide(mind: Record, percept: Record, commands: Record, program: Records) -> None:
    """Fill `commands` for this cycle. `program` is the coach's advice, from `RuleBase.program`."""
    clear(commands)
    act = mind.act
    if not mind.greeted:
        add(commands, kinds.GAUSSIAN_SEE, 0.0, 0.0)
        add(commands, kinds.CHANGE_VIEW, float(NARROW), float(kinds.ANY_QUALITY))
        mind.greeted = 1
    # The player senses nothing before the first kick-off, so the length of the wait cannot change the match.
    started = percept.time > 0 or percept.mode != modes.BEFORE_KICK_OFF
    if started:
        sense(mind, percept)
        run_race(mind)
    if program[mind.index].high > program[mind.index].low or mind.orders.slots:
        consult(mind, percept, program)
    act.kind, act.ball_ax, act.ball_ay, mind.urgency = STAND, 0.0, 0.0, 0.0
    mind.held_for = mind.held_for + 1 if mind.race.my_cycles == 0 else 0
    task, mind.watching = DONE, NO_ONE
    if percept.mode == modes.BEFORE_KICK_OFF or modes.KIND[percept.mode] == modes.GOAL:
        line_up(mind)
    elif mind.ball.age >= LOST:
        face(mind, mind.me.body + 2.0 * (mind.gaze.waited == 0))
    elif percept.mode != modes.TIME_OVER and not mind.me.frozen:
        find_offside_line(mind)
        task = _in_play(mind) if percept.mode == modes.PLAY_ON else _in_stoppage(mind)
    if task == USE_BALL:
        use_ball(mind)
        mind.barred = modes.IS_RESTART[mind.mode] and act.kind == KICK
    elif task == CHASE:
        chase(mind, mind.race.my_cycles, mind.kickable)
    elif task == KEEP_GOAL:
        keep_goal(mind)
    elif task == TAKE_STATION:
        choose_station(mind)
        _go_to_station(mind)
    _command_body(mind, commands)
    if started:
        look(mind, percept, commands)
        speak(mind, commands)


@kernel
def _in_play(mind: Record) -> int:
    race, ball = mind.race, mind.ball
    if mind.barred and min(race.mate_cycles, race.their_cycles) == 0 and mind.tick > mind.plan_tick + 1:
        mind.barred = 0
    if mind.barred:
        return KEEP_GOAL if mind.index == 0 else TAKE_STATION
    if mind.index == 0 and try_catch(mind):
        return DONE
    if race.my_cycles == 0:
        mate = mind.players[max(race.mate, 0)]
        shared = race.mate_cycles == 0 and length(mate.x - ball.x, mate.y - ball.y) < mind.ball_distance - 0.1
        return DONE if shared and race.their_cycles > 1 else USE_BALL
    if mind.ball_distance < mind.params.tackle_dist + 0.1 and try_tackle(mind):
        return DONE
    if mind.index == 0:
        return KEEP_GOAL
    return CHASE if _should_chase(mind) else TAKE_STATION


@kernel
def _should_chase(mind: Record) -> bool:
    race, called, ball = mind.race, mind.called, mind.ball
    quickest = race.my_cycles <= race.mate_cycles
    if mind.orders.forbidden[verbs.INTERCEPT].given and not (quickest and in_our_box(race.x, race.y)):
        return False
    if mind.orders.advised[verbs.INTERCEPT].given and race.mate_cycles > 0:
        return True
    if race.mate_cycles == 0:
        return False
    roll = mind.roll[min(race.my_cycles, HORIZON)]
    if ball.touched_by != OURS and room_inside(ball.x + ball.vx * roll, ball.y + ball.vy * roll) < -1.0:
        return False
    passed = ball.touched_by == OURS and mind.tick - called.tick < 20
    if passed and called.receiver == mind.index:
        return bool(race.my_cycles <= race.mate_cycles + 4 and race.my_cycles <= race.their_cycles + 4)
    if passed and called.receiver == race.mate and race.mate_cycles <= race.their_cycles:
        return bool(race.my_cycles < race.mate_cycles - 2)
    return bool(quickest and race.my_cycles <= race.their_cycles + mind.habits.chase_margin + 0.5 * (race.x > 0.0))


@kernel
def _in_stoppage(mind: Record) -> int:
    kind, race, ball = modes.KIND[mind.mode], mind.race, mind.ball
    if modes.IS_SHOOTOUT[mind.mode]:
        taking = takes_penalty(mind)
        if taking and (kind == modes.PENALTY_READY or kind == modes.PENALTY_TAKEN):
            return USE_BALL if race.my_cycles == 0 else CHASE
        if mind.index == 0 and kind == modes.PENALTY_TAKEN and modes.SIDE[mind.mode] != mind.side:
            ball.touched_by = THEIRS
            return DONE if try_catch(mind) else USE_BALL if race.my_cycles == 0 else KEEP_GOAL
        wait_for_penalty(mind, taking and kind == modes.PENALTY_SETUP)
        return DONE
    race.possession = restart_owner(mind)
    rolling = kind == modes.GOAL_KICK and length(ball.vx, ball.vy) > 0.3 and ball.touched_by == OURS
    if rolling and race.possession == OURS and mind.index > 0 and _should_chase(mind):
        return CHASE
    if race.possession == OURS and not rolling and not mind.barred and is_taker(mind):
        return USE_BALL if prepare_restart(mind) else DONE
    race.x, race.y = ball.x, ball.y
    if mind.index > 0 and (mind.caught or kind == modes.GOAL_KICK):
        race.x, race.y = clamp(ball.x, -GOALIE_KICK_X, GOALIE_KICK_X), 0.0
    if kind == modes.KICK_OFF and (mind.index == 0 or not mind.orders.advised[verbs.POS].given):
        face(mind, heading(-mind.me.x, -mind.me.y))
        return DONE
    return KEEP_GOAL if mind.index == 0 else TAKE_STATION


@kernel
def _go_to_station(mind: Record) -> None:
    me, called, params = mind.me, mind.called, mind.params
    if mind.mode != modes.PLAY_ON and mind.race.possession != OURS:
        stand_off(mind)
    if modes.KIND[mind.mode] == modes.KICK_OFF:
        mind.station_x = min(mind.station_x, -1.0)
    if called.receiver == mind.index and mind.tick == called.tick:
        run_to(mind, called.x, called.y, 1.0, 4, 0.5)
        return
    rested = (me.stamina / params.stamina_max - params.recover_dec_thr) / (1.0 - params.recover_dec_thr)
    if params.stamina_capacity >= 0.0 and params.half_cycles > 0:
        left = 1.0 - mind.time % params.half_cycles / params.half_cycles
        rested = min(rested, 0.5 + 12.0 * ((me.capacity + me.stamina - 4000.0) / params.stamina_capacity - 0.93 * left))
    effort, tolerance = mind.effort, 0.5 + mind.habits.tolerance * mind.ball_distance
    if mind.pressing or mind.orders.advised[verbs.POS].given:
        tolerance = 0.3 if mind.pressing else min(tolerance, 1.0)
    elif effort < 1.0 or mind.race.possession == OURS:
        effort *= min(1.0, 0.1 + mind.habits.thrift * max(rested, 0.0))
    walk_to(mind, mind.station_x, mind.station_y, effort, tolerance)


@kernel
def _command_body(mind: Record, commands: Record) -> None:
    act = mind.act
    degrees = act.direction * DEGREES
    if not math.isfinite(act.power + degrees):  # as under parameters that leave a player unable to move or kick
        act.kind, act.power, act.direction, act.ball_ax, act.ball_ay = STAND, 0.0, 0.0, 0.0, 0.0
    elif act.kind == STRIDE:
        add(commands, kinds.DASH_LEFT, act.power, min(degrees, 0.0))
        add(commands, kinds.DASH_RIGHT, act.power, max(degrees, 0.0))
    elif act.kind == DASH or act.kind == KICK:
        add(commands, kinds.DASH if act.kind == DASH else kinds.KICK, act.power, degrees)
    elif act.kind == MOVE:
        add(commands, kinds.MOVE, act.power, act.direction)
    elif act.kind != STAND:
        add(
            commands,
            kinds.TURN if act.kind == TURN else kinds.CATCH if act.kind == CATCH else kinds.TACKLE,
            degrees,
            0.0,
        )
