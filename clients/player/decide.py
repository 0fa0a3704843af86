"""One cycle of the bundled player: sense, choose what the body does, then look and talk."""

import math

from touchline.clients.advice.instructions import Program
from touchline.clients.player.coach_advice import evaluate_advice
from touchline.clients.player.communication import speak
from touchline.clients.player.goalkeeping import keep_goal
from touchline.clients.player.intercept import find_offside_line, update_intercept_table
from touchline.clients.player.mind import LOST, NO_ONE, STAND, STRIDE, Mind
from touchline.clients.player.on_ball import use_ball
from touchline.clients.player.positioning import choose_target
from touchline.clients.player.restarts import line_up
from touchline.clients.player.running import chase, face
from touchline.clients.player.stamina import go_to_target
from touchline.clients.player.tasks import (
    CHASE,
    DONE,
    KEEP_GOAL,
    TAKE_POSITION,
    USE_BALL,
    task_in_play,
    task_in_stoppage,
)
from touchline.clients.player.view_control import look
from touchline.clients.player.world_model import update_world_model
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.commanding import add, clear
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES
from touchline.protocol.percepts import NARROW, Percept

SEARCH_TURN = 2.0  # A player who has lost the ball turns by this many radians after each look.


@kernel
def decide(mind: Mind, percept: Percept, commands: Commands, program: Program) -> None:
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
        update_world_model(mind, percept)
        update_intercept_table(mind)
    # It has rules, or old orders to forget.
    if program[mind.index].high > program[mind.index].low or mind.orders.slots:
        evaluate_advice(mind, percept, program)
    act.kind, act.ball_ax, act.ball_ay, mind.urgency = STAND, 0.0, 0.0, 0.0
    mind.held_for = mind.held_for + 1 if mind.intercept.my_cycles == 0 else 0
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
        mind.barred = modes.IS_RESTART[mind.mode] and act.kind == kinds.KICK
    elif task == CHASE:
        chase(mind, mind.intercept.my_cycles, mind.kickable)
    elif task == KEEP_GOAL:
        keep_goal(mind)
    elif task == TAKE_POSITION:
        choose_target(mind)
        go_to_target(mind)
    command_body(mind, commands)
    if started:
        look(mind, percept, commands)
        speak(mind, commands)


@kernel
def command_body(mind: Mind, commands: Commands) -> None:
    """Add the commands that carry out the mind's act."""
    act = mind.act
    degrees = act.direction * DEGREES
    if not math.isfinite(act.power + degrees):  # Some parameters leave a player unable to move or kick.
        act.kind, act.power, act.direction, act.ball_ax, act.ball_ay = STAND, 0.0, 0.0, 0.0, 0.0
    elif act.kind == STRIDE:
        add(commands, kinds.DASH_LEFT, act.power, min(degrees, 0.0))
        add(commands, kinds.DASH_RIGHT, act.power, max(degrees, 0.0))
    elif act.kind == kinds.DASH or act.kind == kinds.KICK:
        add(commands, act.kind, act.power, degrees)
    elif act.kind == kinds.MOVE:
        add(commands, kinds.MOVE, act.x, act.y)
    elif act.kind != STAND:
        add(commands, act.kind, degrees, 0.0)
