"""One cycle of each skill, worked out from the player's own world model.

Python players reach these through skills.py, and the environments through their actions.
"""

import math

from touchline.clients.player.action_selection import choose, play
from touchline.clients.player.field_evaluation import list_threats
from touchline.clients.player.geometry import towards
from touchline.clients.player.intercept import my_interception
from touchline.clients.player.kicking import kick, kick_strength
from touchline.clients.player.mind import CARRY, HOLD, LOST, NO_ONE, OURS, Mind
from touchline.clients.player.options import offer, offer_carry, offer_dribbles, offer_shots
from touchline.clients.player.passing import offer_pass
from touchline.clients.player.restarts import restart_owner
from touchline.clients.player.running import chase
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.commands import Command
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, clamp, length, polar, rotate, tackle_failure, turn_resistance
from touchline.protocol.pitch import HALF_LENGTH

DRIBBLE_CYCLES = 5  # Dribbles of about this many cycles are preferred.
LEAST_FIT = 0.7  # A dribble must fit the direction better than this cosine.
# Running on fits this much better, and each cycle off the preferred length worse.
CARRY_BONUS, CYCLE_COST = 0.1, 0.02
SLOWEST_PASS, PASS_SPEED_A_METRE = 0.5, 0.15  # These give the speed of a pass that the bundled player would not list.


@kernel
def is_ball_live(mind: Mind) -> bool:
    """Return whether the ball may be tackled, held and dribbled."""
    return bool(mind.mode == modes.PLAY_ON or modes.IS_SHOOTOUT[mind.mode])


@kernel
def can_kick(mind: Mind) -> bool:
    """Return whether the ball is in reach, and the rules let this player kick it."""
    if mind.intercept.my_cycles > 0 or mind.ball.age >= LOST or mind.me.frozen or mind.barred:
        return False
    return bool(is_ball_live(mind) or (modes.IS_RESTART[mind.mode] and restart_owner(mind) == OURS))


@kernel
def tackle_odds(mind: Mind) -> float:
    """Return the chance that a tackle reaches the ball now."""
    me, ball, params = mind.me, mind.ball, mind.params
    if not is_ball_live(mind) or me.frozen or ball.age >= LOST:
        return 0.0
    if mind.ball_distance > params.tackle_dist + params.tackle_width:
        return 0.0
    ahead, aside = rotate(ball.x - me.x, ball.y - me.y, -me.body)
    return max(0.0, 1.0 - tackle_failure(params, ahead, aside, params.tackle_exponent))


@kernel
def intercept(mind: Mind) -> None:
    """Run to meet the ball as early as possible."""
    chase(mind, my_interception(mind, 1, mind.kickable), mind.kickable)


@kernel
def begin_options(mind: Mind) -> None:
    """Empty the list of options with the ball. The kernels below add to it."""
    mind.strength, mind.option_count = kick_strength(mind, mind.ball.x - mind.me.x, mind.ball.y - mind.me.y), 0
    list_threats(mind)


@kernel
def shoot(mind: Mind) -> None:
    """Play the shot with the best odds. From too far out for any, kick hard at the middle of the goal."""
    offer_shots(mind, math.inf)
    _play_or_kick(mind, choose(mind, 0.0), HALF_LENGTH, 0.0, mind.params.ball_speed_max)


@kernel
def pass_to(mind: Mind, receiver: int, x: float, y: float) -> None:
    """Pass to a point for a team-mate. If the bundled player would list no such pass, kick straight at the point."""
    first = mind.option_count
    offer_pass(mind, receiver, x, y, 1.0)
    speed = SLOWEST_PASS + PASS_SPEED_A_METRE * towards(x - mind.ball.x, y - mind.ball.y)[2]
    best = mind.option_count - 1 if mind.option_count > first else NO_ONE  # The last takes the fewest kicks.
    _play_or_kick(mind, best, x, y, min(speed, mind.params.ball_speed_max))


@kernel
def hold(mind: Mind) -> None:
    """Keep the ball in reach, where opponents are least likely to get it."""
    play(mind, offer(mind, HOLD, mind.ball.x, mind.ball.y, 1, 0, 1.0))


@kernel
def dribble(mind: Mind, way_x: float, way_y: float) -> None:
    """Dribble along a unit vector, or hold the ball if no dribble goes that way.

    A ball that is already rolling that way is followed, and not kicked again.
    """
    offer_dribbles(mind)
    offer_carry(mind)
    best, highest = NO_ONE, LEAST_FIT
    for index in range(mind.option_count):
        option = mind.options[index]
        ux, uy, _ = towards(option.x - mind.me.x, option.y - mind.me.y)
        fit = ux * way_x + uy * way_y
        fit += CARRY_BONUS if option.kind == CARRY else -CYCLE_COST * abs(option.cycles - DRIBBLE_CYCLES)
        if fit > highest:
            best, highest = index, fit
    if best == NO_ONE:
        hold(mind)
    else:
        play(mind, mind.options[best])


@kernel
def expect(mind: Mind, command: Command) -> None:
    """Tell the world model what a raw turn or kick should do. Call it once the command is in the list."""
    me, ball, act, params = mind.me, mind.ball, mind.act, mind.params
    if command.kind == kinds.TURN:
        resistance = turn_resistance(params.types[mind.players[mind.index].kind], length(me.vx, me.vy))
        act.kind, act.rotation = (
            kinds.TURN,
            clamp(command.first, params.minmoment, params.maxmoment) * RADIANS / resistance,
        )
    elif command.kind == kinds.KICK:
        push = kick_strength(mind, ball.x - me.x, ball.y - me.y) * min(command.first / params.maxpower, 1.0)
        act.kind = kinds.KICK
        act.ball_ax, act.ball_ay = polar(push, me.body + command.second * RADIANS)


@kernel
def _play_or_kick(mind: Mind, best: int, x: float, y: float, speed: float) -> None:
    if best == NO_ONE:
        ux, uy, _ = towards(x - mind.ball.x, y - mind.ball.y)
        kick(mind, speed * ux, speed * uy)
    else:
        play(mind, mind.options[best])
