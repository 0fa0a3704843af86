"""The game's formulas without its noise, for the engine and for agents that predict it. Angles are in radians."""

import math

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.parameter_records import Parameters, PlayerType

DEGREES = 180.0 / math.pi  # Multiply radians by this to get degrees.
RADIANS = math.pi / 180.0  # Multiply degrees by this to get radians.
TINY = 1e-10


@kernel
def clamp(value: float, low: float, high: float) -> float:
    """Return the nearest number to `value` that is from `low` to `high`."""
    return low if value < low else high if value > high else value


@kernel
def length(x: float, y: float) -> float:
    """Return a vector's length."""
    return math.sqrt(x * x + y * y)


@kernel
def heading(x: float, y: float) -> float:
    """Return a vector's direction, which is 0 for the zero vector."""
    return 0.0 if x == 0.0 and y == 0.0 else math.atan2(y, x)


@kernel
def polar(radius: float, angle: float) -> tuple[float, float]:
    """Return the vector with this length and direction."""
    return radius * math.cos(angle), radius * math.sin(angle)


@kernel
def rotate(x: float, y: float, angle: float) -> tuple[float, float]:
    """Return a vector turned by this angle."""
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos


@kernel
def wrap(angle: float) -> float:
    """Return the same direction as an angle from -pi to pi."""
    if abs(angle) > 2 * math.pi:
        angle = np.fmod(angle, 2 * math.pi)
    if angle < -math.pi:
        return angle + 2 * math.pi
    return angle - 2 * math.pi if angle > math.pi else angle


@kernel
def quantise(value: float, step: float) -> float:
    """Round a value to a multiple of `step`. A step of 0 leaves it as it is."""
    return value if step < TINY else float(np.rint(value / step) * step)


@kernel
def kickable_distance(params: Parameters, abilities: PlayerType) -> float:
    """Return the greatest distance, between their centres, at which a player can kick the ball."""
    return abilities.player_size + params.ball_size + abilities.kickable_margin


@kernel
def dash_efficiency(params: Parameters, direction: float) -> float:
    """Return the share of a dash's power that is left when it points in this direction from the body."""
    return dash_efficiency_at_degrees(params, direction * DEGREES)


@kernel
def dash_efficiency_at_degrees(params: Parameters, direction: float) -> float:
    """Return `dash_efficiency` for a direction in degrees."""
    side, back, off_axis = params.side_dash_rate, params.back_dash_rate, abs(direction)
    if off_axis > 90.0:
        return clamp(back - (back - side) * (1.0 - (off_axis - 90.0) / 90.0), 0.0, 1.0)
    return clamp(side + (1.0 - side) * (1.0 - off_axis / 90.0), 0.0, 1.0)


@kernel
def turn_resistance(abilities: PlayerType, speed: float) -> float:
    """Return the number by which a turn's moment is divided at this speed."""
    return 1.0 + abilities.inertia_moment * speed


@kernel
def kick_awkwardness(params: Parameters, abilities: PlayerType, ball_distance: float, ball_bearing: float) -> float:
    """Return the share of a kick's power that is lost, from 0 for a ball at the toes to 0.5 for one far behind."""
    gap = ball_distance - abilities.player_size - params.ball_size
    return 0.25 * (abs(ball_bearing) / math.pi + gap / abilities.kickable_margin)


@kernel
def tackle_failure(params: Parameters, ahead: float, aside: float, exponent: float) -> float:
    """Return the chance of missing a ball this far ahead of and beside the body. From 1 up, a miss is certain."""
    reach = params.tackle_dist if ahead > 0.0 else params.tackle_back_dist
    if reach <= 1e-5:
        return math.inf
    return float((abs(ahead) / reach) ** exponent + (abs(aside) / params.tackle_width) ** exponent)


@kernel
def tackle_push(params: Parameters, direction: float, ball_bearing: float) -> float:
    """Return the ball's acceleration from a tackle in this direction from the body."""
    spread = params.max_tackle_power - params.max_back_tackle_power
    power = params.max_back_tackle_power + spread * (1.0 - abs(direction) / math.pi)
    return power * params.tackle_power_rate * (1.0 - 0.5 * abs(ball_bearing) / math.pi)
