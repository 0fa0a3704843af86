"""The throw, the ball's flight under gravity, and the catch."""

import math

from touchline.protocol.chance import happens, uniform
from touchline.protocol.football.terms import (
    IN_PLAY,
    INCOMPLETE,
    INTERCEPTION,
    NOBODY,
    PLAYERS,
    QB,
    SIDE_SIZE,
    STEP_SECONDS,
)
from touchline.protocol.jit import kernel
from touchline.server.football.bodies import gap, inside, nearest
from touchline.server.football.state import Ball, Game

HAND_HEIGHT = 1.7

_GRAVITY = 10.73 * STEP_SECONDS**2  # The ball's upward speed falls by this many yards a step in each step.
# A pass flies this many yards in a step, and more for each point of the passer's power.
_SLOWEST_BALL, _BALL_SPEED_A_POWER = 2.0, 0.1
_WIND_UP = 1  # This many steps are added to each flight.
# A pass strays by up to this share of its length, less some for each point of skill.
_SCATTER_A_YARD, _SCATTER_A_SKILL = 0.11, 0.008
_PRESSURE_RANGE = 3.0  # A rusher this near starts to spoil the aim, and doubles the scatter at arm's length.
_REACH = 1.3  # The receiver can get its hands on a ball that is this near along each axis.
# A catch has this chance, more for each point of skill and less for each yard of the pass.
_CATCH, _CATCH_A_SKILL, _CATCH_A_YARD = 0.80, 0.025, 0.006
_CONTEST_RANGE = 3.5  # A defender's effect grows from nothing at this distance to all of it at the ball.
# A defender at the ball spoils this share of catches, and more for each point of its lead in skill.
_BREAK_UP, _BREAK_UP_A_SKILL = 0.62, 0.03
_INTERCEPT_A_SKILL = 0.005
_GATHER_STEPS = 2  # A receiver takes this many steps from the catch until it runs.
_PACE_WITH_BALL = 0.93


@kernel
def throw(game: Game, receiver: int) -> None:
    """Throw to a receiver, leading it as though it would keep to its last step's movement."""
    passer, target, ball = game.players[QB], game.players[receiver], game.ball
    speed = _SLOWEST_BALL + _BALL_SPEED_A_POWER * passer.power
    x, y, steps = target.x, target.y, 0
    for _ in range(2):
        steps = _WIND_UP + math.ceil(gap(passer, x, y) / speed)
        x, y = inside(target.x + steps * target.dx, target.y + steps * target.dy)
    rusher = nearest(game, SIDE_SIZE, PLAYERS, passer.x, passer.y)
    pressure = max(_PRESSURE_RANGE - gap(rusher, passer.x, passer.y), 0.0) / (_PRESSURE_RANGE - 1.0)
    ball.length = gap(passer, x, y)
    scatter = ball.length * (_SCATTER_A_YARD - _SCATTER_A_SKILL * passer.skill) * (1.0 + pressure)
    ball.aim_x = x + uniform(game.chance, -scatter, scatter)
    ball.aim_y = y + uniform(game.chance, -scatter, scatter)
    ball.dx, ball.dy = (ball.aim_x - ball.x) / steps, (ball.aim_y - ball.y) / steps
    ball.dz = _GRAVITY * (steps - 1) / 2
    ball.thrown_at, ball.lands_at = game.step, game.step + steps
    game.carrier, game.receiver = NOBODY, receiver


@kernel
def fly(ball: Ball) -> None:
    """Move a thrown ball on by one step."""
    ball.x += ball.dx
    ball.y += ball.dy
    ball.z += ball.dz
    ball.dz -= _GRAVITY


@kernel
def come_down(game: Game) -> int:
    """Settle a pass that has arrived, and return the play's outcome, which is IN_PLAY after a catch."""
    ball, receiver = game.ball, game.players[game.receiver]
    within_reach = abs(receiver.x - ball.x) < _REACH and abs(receiver.y - ball.y) < _REACH
    catch = _CATCH + _CATCH_A_SKILL * receiver.skill - _CATCH_A_YARD * ball.length if within_reach else 0.0
    safe = 1.0
    for index in range(SIDE_SIZE, PLAYERS):
        defender = game.players[index]
        closeness = 1.0 - gap(defender, ball.x, ball.y) / _CONTEST_RANGE
        if closeness > 0.0 and not defender.held:
            catch *= 1.0 - closeness * (_BREAK_UP + _BREAK_UP_A_SKILL * (defender.skill - receiver.skill))
            safe *= 1.0 - closeness * _INTERCEPT_A_SKILL * defender.skill
    if happens(game.chance, catch):
        game.carrier, receiver.held = game.receiver, _GATHER_STEPS + 1
        receiver.pace *= _PACE_WITH_BALL
        return IN_PLAY
    return INCOMPLETE if happens(game.chance, safe) else INTERCEPTION
