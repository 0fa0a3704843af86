"""The game's formulas without its noise, for the engine and for agents that predict it. Angles are in radians.

`abilities` is a PLAYER_TYPE record and `params` a PARAMETERS record.
"""

import math

import numpy as np

from touchline.protocol.jit import Record, kernel

DEGREES = 180.0 / math.pi  # multiply radians by this
RADIANS = math.pi / 180.0  # multiply degrees by this
TINY = 1e-10


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@kernel
def heading(x: float, y: float) -> float:
    return 0.0 if x == 0.0 and y == 0.0 else math.atan2(y, x)


@kernel
def polar(radius: float, angle: float) -> tuple[float, float]:
    return radius * math.cos(angle), radius * math.sin(angle)


@kernel
def rotate(x: float, y: float, angle: float) -> tuple[float, float]:
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos


@kernel
def wrap(angle: float) -> float:
    """The same angle, from -pi to pi."""
    if abs(angle) > 2 * math.pi:
        angle = np.fmod(angle, 2 * math.pi)
    if angle < -math.pi:
        return angle + 2 * math.pi
    return angle - 2 * math.pi if angle > math.pi else angle


@kernel
def quantise(value: float, step: float) -> float:
    return value if step < TINY else float(np.rint(value / step) * step)


@kernel
def kickable_distance(params: Record, abilities: Record) -> float:
    return float(abilities.player_size + params.ball_size + abilities.kickable_margin)


@kernel
def dash_efficiency(params: Record, direction: float) -> float:
    """The share of a dash's power that is left when it points away from the body."""
    return dash_efficiency_at_degrees(params, direction * DEGREES)


@kernel
def dash_efficiency_at_degrees(params: Record, direction: float) -> float:
    side, back, off_axis = params.side_dash_rate, params.back_dash_rate, abs(direction)
    if off_axis > 90.0:
        return clamp(back - (back - side) * (1.0 - (off_axis - 90.0) / 90.0), 0.0, 1.0)
    return clamp(side + (1.0 - side) * (1.0 - off_axis / 90.0), 0.0, 1.0)


@kernel
def turn_resistance(abilities: Record, speed: float) -> float:
    """What a turn's moment is divided by."""
    return float(1.0 + abilities.inertia_moment * speed)


@kernel
def kick_awkwardness(params: Record, abilities: Record, ball_distance: float, ball_bearing: float) -> float:
    """The share of a kick's power that is lost: 0 for a ball at the toes, 0.5 for one far behind."""
    gap = ball_distance - abilities.player_size - params.ball_size
    return float(0.25 * (abs(ball_bearing) / math.pi + gap / abilities.kickable_margin))


@kernel
def tackle_failure(params: Record, ahead: float, aside: float, exponent: float) -> float:
    """The odds, 1 or more if certain, of missing a ball this far ahead of and beside the body."""
    reach = params.tackle_dist if ahead > 0.0 else params.tackle_back_dist
    if reach <= 1e-5:
        return math.inf
    return float((abs(ahead) / reach) ** exponent + (abs(aside) / params.tackle_width) ** exponent)


@kernel
def tackle_push(params: Record, direction: float, ball_bearing: float) -> float:
    """The ball's acceleration from a tackle in this direction from the body."""
    spread = params.max_tackle_power - params.max_back_tackle_power
    power = params.max_back_tackle_power + spread * (1.0 - abs(direction) / math.pi)
    return float(power * params.tackle_power_rate * (1.0 - 0.5 * abs(ball_bearing) / math.pi))
