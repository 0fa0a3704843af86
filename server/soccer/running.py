"""Dashes and turns.

Senses truncate directions to whole degrees, and a dash from rest points at exactly one. So sums here keep
rcssserver's order of operations: another order would flip a 90 to an 89.
"""

from touchline.protocol.chance import uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import (
    RADIANS,
    clamp,
    dash_efficiency_at_degrees,
    length,
    polar,
    turn_resistance,
    wrap,
)
from touchline.protocol.parameter_records import Parameters
from touchline.server.soccer.movement import slowness
from touchline.server.soccer.state import Leg, Match, Player

_DASH_MEMORY = 2  # For fouls, a player counts as running for this many cycles after a dash.


@kernel
def turn(match: Match, player: Player, moment: float) -> None:
    """Carry out a turn, whose moment is in degrees."""
    params = match.params
    moment = clamp(moment, params.minmoment, params.maxmoment) * RADIANS
    resistance = turn_resistance(params.types[player.type], length(player.vx, player.vy))
    player.next_body = wrap(player.body + _wobble(match, player) * moment / resistance)


@kernel
def dash(match: Match, player: Player) -> None:
    """Carry out a dash. Each leg pushes on its own: their mean moves the player, and their difference turns it."""
    params, left, right = match.params, player.legs[0], player.legs[1]
    player.counts.dash += 1
    player.dash_memory = _DASH_MEMORY
    left_cost, right_cost = _cost(left), _cost(right)
    if left_cost + right_cost < 1e-5:
        return
    spent = min(left_cost + right_cost, player.stamina + params.types[player.type].extra_stamina)
    if spent <= 0.0:
        return
    # The left leg goes short first, so an exhausted player veers, as on rcssserver.
    left_cost = spent * left_cost / (left_cost + right_cost)
    right_cost = spent * right_cost / (left_cost + right_cost)
    left_x, left_y = _leg_velocity(params, player, left, left_cost)
    right_x, right_y = _leg_velocity(params, player, right, right_cost)
    player.ax += (right_x + left_x) / 2.0 - player.vx
    player.ay += (right_y + left_y) / 2.0 - player.vy
    if left.dashing and (left_x != right_x or left_y != right_y):
        forward_x, forward_y = polar(1.0, player.body)
        lead = (forward_x * left_x + forward_y * left_y) - (forward_x * right_x + forward_y * right_y)
        player.next_body = wrap(player.body + _wobble(match, player) * (lead / (2.0 * player.radius)))
    player.stamina = max(0.0, player.stamina - spent)


@kernel
def _wobble(match: Match, player: Player) -> float:
    return 1.0 + uniform(match.chance, -player.noise, player.noise)


@kernel
def _cost(leg: Leg) -> float:
    """Return the stamina that one leg's dash costs, which is half its power, or all of it backwards."""
    if not leg.dashing:
        return 0.0
    return float(-leg.power if leg.power < 0.0 else leg.power * 0.5)


@kernel
def _leg_velocity(params: Parameters, player: Player, leg: Leg, cost: float) -> tuple[float, float]:
    if not leg.dashing:
        return player.vx, player.vy
    power = clamp(-cost if leg.power < 0.0 else cost * 2.0, params.min_dash_power, params.max_dash_power)
    efficiency = dash_efficiency_at_degrees(params, leg.direction)
    push = player.effort * power * efficiency * params.types[player.type].dash_power_rate / slowness(params, player)
    ax, ay = polar(push, wrap(player.body + leg.direction * RADIANS))
    return player.vx + ax, player.vy + ay
