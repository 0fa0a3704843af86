"""Kicks, tackles and catches."""

import math

from touchline.protocol import frames, modes
from touchline.protocol.chance import happens
from touchline.protocol.jit import kernel
from touchline.protocol.motion import (
    RADIANS,
    TINY,
    clamp,
    heading,
    kick_awkwardness,
    length,
    polar,
    rotate,
    tackle_failure,
    tackle_push,
    wrap,
)
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import NOBODY
from touchline.server.soccer import collisions, offside, referee
from touchline.server.soccer.calls import call
from touchline.server.soccer.fouls import has_ball
from touchline.server.soccer.movement import scatter
from touchline.server.soccer.state import Match, Player

_AIMED_TACKLE_VERSION = 12  # For clients before this version, a tackle's argument is a power.


@kernel
def kick(match: Match, index: int, power: float, direction: float) -> None:
    """Carry out a kick, whose direction is in degrees from the body."""
    params, player, ball = match.params, match.players[index], match.ball
    player.kicked = 1
    player.marks |= frames.KICK
    if modes.CLOCK_STOPS[match.mode] or not has_ball(match, player):
        player.marks |= frames.KICK_FAULT
        offside.on_miss(match, player)
        return
    player.counts.kick += 1
    abilities, power = params.types[player.type], clamp(power, params.minpower, params.maxpower)
    dx, dy = ball.x - player.x, ball.y - player.y
    awkwardness = kick_awkwardness(params, abilities, length(dx, dy), wrap(heading(dx, dy) - player.body))
    push = power * abilities.kick_power_rate * (1.0 - awkwardness)
    noise = player.kick_noise * power / params.maxpower * (0.5 + awkwardness + _liveliness(match))
    referee.on_touch(match, index, True, _strike(match, push, player.body + _moment(params, direction), noise))


@kernel
def tackle(match: Match, index: int, aim: float, intentional: bool) -> None:
    """Carry out a tackle. `aim` is a direction in degrees, or a power for old clients."""
    params, player = match.params, match.players[index]
    player.counts.tackle += 1
    player.tackle_cycles = params.tackle_cycles
    intentional = intentional and _opponent_has_ball(match, player.side)
    ahead, aside = rotate(match.ball.x - player.x, match.ball.y - player.y, -player.body)
    failure = tackle_failure(params, ahead, aside, params.foul_exponent if intentional else params.tackle_exponent)
    if failure < 1.0:
        player.marks |= frames.TACKLE
    if happens(match.chance, failure):
        player.marks |= frames.TACKLE_FAULT
        if failure < math.inf:
            offside.on_miss(match, player)
        return
    if modes.CLOCK_STOPS[match.mode]:
        return
    if intentional:
        player.tackle_cycles = 0
    noise = player.kick_noise * params.tackle_rand_factor * (1.0 - failure / 2 + _liveliness(match))
    if player.version >= _AIMED_TACKLE_VERSION:
        direction = _moment(params, aim)
        push = tackle_push(params, direction, heading(ahead, aside))
    else:
        power = clamp(aim, -params.max_back_tackle_power, params.max_tackle_power)
        share = power / max(params.max_tackle_power, TINY)
        direction, push = 0.0, share * tackle_push(params, 0.0, heading(ahead, aside))
        noise *= share if power >= 0.0 else -power / params.max_back_tackle_power
    referee.on_tackle(match, index, _strike(match, push, player.body + direction, noise), intentional)


@kernel
def catch(match: Match, index: int, direction: float) -> None:
    """Carry out a catch, whose direction is in degrees from the body."""
    params, player, ball = match.params, match.players[index], match.ball
    player.marks |= frames.CATCH | frames.CATCH_FAULT
    if not player.goalie or player.catch_ban > 0 or not (match.mode == modes.PLAY_ON or modes.IS_SHOOTOUT[match.mode]):
        return
    player.catch_ban = params.catch_ban_cycle
    angle = player.body + _moment(params, clamp(direction, params.min_catch_angle, params.max_catch_angle))
    ahead, aside = rotate(ball.x - player.x, ball.y - player.y, -angle)
    # A long reach is an unsure one: the odds fall to nothing over the last two stretches.
    stretch = params.catchable_area_l * (params.types[player.type].catchable_area_l_stretch - 1.0)
    spare = params.catchable_area_l + stretch - ahead
    if ahead < 0.0 or spare < 0.0 or abs(aside) > params.catchable_area_w / 2:
        return
    player.counts.catch += 1
    player.moves_since_catch = 0
    caught = happens(match.chance, params.catch_probability * (1.0 if spare >= 2 * stretch else spare / (2 * stretch)))
    if caught:
        _gather(match, player)
    else:
        parry, _ = rotate(ball.vx, ball.vy, -angle)
        ax, ay = polar(-2.0 * parry, angle)
        ball.ax, ball.ay = ball.ax + ax, ball.ay + ay
    referee.on_hands(match, index, caught)


@kernel
def _gather(match: Match, goalie: Player) -> None:
    """The goalie dives to the ball and faces it."""
    dx, dy = match.ball.x - goalie.x, match.ball.y - goalie.y
    distance = length(dx, dy)
    share = (distance - (match.ball.radius + goalie.radius)) / max(distance, TINY)
    goalie.x, goalie.y = goalie.x + dx * share, goalie.y + dy * share
    goalie.vx = goalie.vy = 0.0
    goalie.next_body = heading(dx * share, dy * share)
    goalie.marks &= ~frames.CATCH_FAULT
    if not modes.IS_SHOOTOUT[match.mode]:
        call(match, modes.CALL_CATCH, goalie.side, 0)
    collisions.resolve(match)
    match.referee.touches = 0


@kernel
def _strike(match: Match, push: float, angle: float, noise: float) -> float:
    """Accelerate the ball, and return by how much."""
    ax, ay = polar(push, angle)
    noise_x, noise_y = scatter(match.chance, noise)
    match.ball.ax += ax + noise_x
    match.ball.ay += ay + noise_y
    match.referee.holder = NOBODY
    return length(ax + noise_x, ay + noise_y)


@kernel
def _liveliness(match: Match) -> float:
    """Return the noise that the ball's speed adds to a kick, since a fast ball is harder to hit cleanly."""
    ball = match.ball
    return float(0.5 + 0.5 * length(ball.vx, ball.vy) / (ball.speed_max * ball.decay))


@kernel
def _moment(params: Parameters, degrees: float) -> float:
    return clamp(degrees, params.minmoment, params.maxmoment) * RADIANS


@kernel
def _opponent_has_ball(match: Match, side: int) -> bool:
    found = False
    for player in match.players:
        found |= player.side != side and has_ball(match, player)
    return found
