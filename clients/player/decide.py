"""One cycle of a player, in three steps: it perceives, chooses what its body does, and acts.

The bundled team takes all three as they are. Python players and the environments put a choice of their own between
the first and the last.
"""

import math

from touchline.clients.advice.instructions import Program
from touchline.clients.player.coach_advice import evaluate_advice
from touchline.clients.player.communication import speak
from touchline.clients.player.goalkeeping import keep_goal
from touchline.clients.player.intercept import find_offside_line, update_intercept_table
from touchline.clients.player.mind import LOST, NO_ONE, STAND, STRIDE, Mind
from touchline.clients.player.on_ball import use_ball
from touchline.clients.player.positioning import choose_target
from touchline.clients.player.restarts import is_lining_up, line_up
from touchline.clients.player.running import chase, search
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
from touchline.protocol.chance import uniform
from touchline.protocol.commanding import add, clear
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES
from touchline.protocol.percepts import NARROW, Percept


@kernel
def decide(mind: Mind, percept: Percept, commands: Commands, program: Program) -> None:
    """Fill `commands` for this cycle as the bundled player does. `program` is the advice, from `RuleBase.program`."""
    started = has_started(percept)
    clear(commands)
    greet(mind, commands)
    perceive(mind, percept, program, started)
    choose_act(mind, percept)
    act(mind, percept, commands, True, started, started)


@kernel
def has_started(percept: Percept) -> bool:
    """A player senses nothing before the first kick-off, so that the length of the wait cannot change the match."""
    return bool(percept.time > 0 or percept.mode != modes.BEFORE_KICK_OFF)


@kernel
def greet(mind: Mind, commands: Commands) -> None:
    """In the first cycle, ask the server for the way of seeing that the world model expects."""
    if not mind.greeted:
        add(commands, kinds.GAUSSIAN_SEE, 0.0, 0.0)
        add(commands, kinds.CHANGE_VIEW, float(NARROW), float(kinds.ANY_QUALITY))
        mind.greeted = 1


@kernel
def perceive(mind: Mind, percept: Percept, program: Program, senses: bool) -> None:
    """Bring the world model and the coach's orders up to this cycle, and clear the last act."""
    intercept = mind.intercept
    if senses:
        update_world_model(mind, percept)
        update_intercept_table(mind)
    # It has rules, or old orders to forget.
    if program[mind.index].high > program[mind.index].low or mind.orders.slots or mind.placed:
        evaluate_advice(mind, percept, program)
    find_offside_line(mind)
    mind.act.kind, mind.act.ball_ax, mind.act.ball_ay = STAND, 0.0, 0.0
    mind.urgency, mind.watching = 0.0, NO_ONE
    mind.held_for = mind.held_for + 1 if intercept.my_cycles == 0 else 0
    if mind.barred and percept.mode == modes.PLAY_ON and mind.ball.age < LOST and not mind.me.frozen:
        mind.barred = min(intercept.mate_cycles, intercept.their_cycles) > 0 or mind.tick <= mind.plan_tick + 1


@kernel
def choose_act(mind: Mind, percept: Percept) -> None:
    """Set `mind.act` to the bundled player's own choice."""
    task = DONE
    if is_lining_up(percept.mode):
        line_up(mind)
    elif mind.ball.age >= LOST:
        search(mind)
    elif percept.mode != modes.TIME_OVER and not mind.me.frozen:
        task = task_in_play(mind) if percept.mode == modes.PLAY_ON else task_in_stoppage(mind)
    if task == USE_BALL:
        use_ball(mind)
        note_restart_taken(mind)
    elif task == CHASE:
        chase(mind, mind.intercept.my_cycles, mind.kickable)
    elif task == KEEP_GOAL:
        keep_goal(mind)
    elif task == TAKE_POSITION:
        choose_target(mind)
        go_to_target(mind)
    mind.task = task


@kernel
def note_restart_taken(mind: Mind) -> None:
    """A player who kicks at a restart may not play the ball again until another has."""
    mind.barred = modes.IS_RESTART[mind.mode] and mind.act.kind == kinds.KICK


@kernel
def act(mind: Mind, percept: Percept, commands: Commands, moves: bool, looks: bool, talks: bool) -> None:
    """Add the commands that carry out `mind.act`, those that look and those that talk, as far as they are wanted."""
    if moves:
        _command_body(mind, commands)
    if looks:
        look(mind, percept, commands)
    if talks:
        speak(mind, commands)


@kernel
def _command_body(mind: Mind, commands: Commands) -> None:
    body, habits = mind.act, mind.habits
    degrees = body.direction * DEGREES
    if not math.isfinite(body.power + degrees):  # Some parameters leave a player unable to move or kick.
        body.kind, body.power, body.direction, body.ball_ax, body.ball_ay = STAND, 0.0, 0.0, 0.0, 0.0
    elif body.kind == STRIDE:
        add(commands, kinds.DASH_LEFT, body.power * habits.pace, min(degrees, 0.0))
        add(commands, kinds.DASH_RIGHT, body.power * habits.pace, max(degrees, 0.0))
    elif body.kind == kinds.DASH:
        add(commands, kinds.DASH, body.power * habits.pace, degrees)
    elif body.kind == kinds.KICK:
        if habits.kick_error > 0.0:
            degrees = (degrees + uniform(mind.stream, -habits.kick_error, habits.kick_error) + 180.0) % 360.0 - 180.0
        add(commands, kinds.KICK, body.power, degrees)
    elif body.kind == kinds.MOVE:
        add(commands, kinds.MOVE, body.x, body.y)
    elif body.kind != STAND:
        add(commands, body.kind, degrees, 0.0)
