"""One cycle of the bundled player: sense, choose what the body does, then look and talk."""

import math

from touchline.clients.player.goalkeeping import keep_goal
from touchline.clients.player.heeding import consult
from touchline.clients.player.looking import look
from touchline.clients.player.mind import (
    CATCH,
    DASH,
    KICK,
    LOST,
    MOVE,
    NO_ONE,
    STAND,
    STRIDE,
    TURN,
)
from touchline.clients.player.on_ball import use_ball
from touchline.clients.player.pacing import go_to_station
from touchline.clients.player.race import find_offside_line, run_race
from touchline.clients.player.restarts import line_up
from touchline.clients.player.running import chase, face
from touchline.clients.player.sensing import sense
from touchline.clients.player.stationing import choose_station
from touchline.clients.player.talk import speak
from touchline.clients.player.tasks import (
    CHASE,
    DONE,
    KEEP_GOAL,
    TAKE_STATION,
    USE_BALL,
    task_in_play,
    task_in_stoppage,
)
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.commanding import add, clear
from touchline.protocol.jit import Record, Records, kernel
from touchline.protocol.motion import DEGREES
from touchline.protocol.percepts import NARROW

SEARCH_TURN = 2.0  # radians after each look for a lost ball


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
    if program[mind.index].high > program[mind.index].low or mind.orders.slots:  # it has rules, or had
        consult(mind, percept, program)
    act.kind, act.ball_ax, act.ball_ay, mind.urgency = STAND, 0.0, 0.0, 0.0
    mind.held_for = mind.held_for + 1 if mind.race.my_cycles == 0 else 0
    task, mind.watching = DONE, NO_ONE
    if percept.mode == modes.BEFORE_KICK_OFF or modes.KIND[percept.mode] == modes.GOAL:
        line_up(mind)
    elif mind.ball.age >= LOST:
        face(mind, mind.me.body + SEARCH_TURN * (mind.gaze.waited == 0))
    elif percept.mode != modes.TIME_OVER and not mind.me.frozen:
        find_offside_line(mind)
        task = task_in_play(mind) if percept.mode == modes.PLAY_ON else task_in_stoppage(mind)
    if task == USE_BALL:
        use_ball(mind)
        mind.barred = modes.IS_RESTART[mind.mode] and act.kind == KICK
    elif task == CHASE:
        chase(mind, mind.race.my_cycles, mind.kickable)
    elif task == KEEP_GOAL:
        keep_goal(mind)
    elif task == TAKE_STATION:
        choose_station(mind)
        go_to_station(mind)
    command_body(mind, commands)
    if started:
        look(mind, percept, commands)
        speak(mind, commands)


@kernel
def command_body(mind: Record, commands: Record) -> None:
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
        kind = kinds.TURN if act.kind == TURN else kinds.CATCH if act.kind == CATCH else kinds.TACKLE
        add(commands, kind, degrees, 0.0)
