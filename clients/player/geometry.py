"""The small geometric formulas that the player's other modules share."""

import math

import numpy as np

from touchline.clients.player.mind import Mind
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, TINY, clamp
from touchline.protocol.parameter_records import PlayerType
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_HALF_WIDTH, PENALTY_AREA_LENGTH

_COMPASS = np.array([(math.cos(degree * RADIANS), math.sin(degree * RADIANS)) for degree in range(360)])
LEAST_GAIN = 0.05  # A runner's squared speed counts as at least this much above its quarry's, so that they do meet.


@kernel
def compass(degrees: float, x: float, y: float) -> tuple[float, float]:
    """Return (x, y) turned by a whole number of degrees.

    Servers send only whole degrees, and a table is quicker than a sine.
    """
    row = int(degrees) % 360
    cos, sin = _COMPASS[row, 0], _COMPASS[row, 1]
    return x * cos - y * sin, x * sin + y * cos


@kernel
def half_view(mind: Mind, width: int) -> float:
    """Return half the angle of a view of this width, in degrees."""
    return mind.params.visible_angle * (width + 1) / 3.0


@kernel
def towards(x: float, y: float) -> tuple[float, float, float]:
    """Return the x and y of a vector's unit direction, and its length."""
    size = math.sqrt(x * x + y * y)
    return (1.0, 0.0, 0.0) if size < TINY else (x / size, y / size, size)


@kernel
def odds(margin: float, width: float) -> float:
    """Turn a margin into a chance, which rises smoothly from 0 at -width to 1 at +width."""
    share = min(1.0, max(0.0, 0.5 + 0.5 * margin / width))
    return share * share * (3.0 - 2.0 * share)


@kernel
def room_inside(x: float, y: float) -> float:
    """Return the distance to the nearest line of the pitch, which is negative outside it."""
    return min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y))


@kernel
def in_our_box(x: float, y: float) -> bool:
    """Return whether a point is in our penalty area."""
    return x < PENALTY_AREA_LENGTH - HALF_LENGTH and abs(y) < PENALTY_AREA_HALF_WIDTH


@kernel
def meeting(dx: float, dy: float, vx: float, vy: float, speed: float, head_start: float) -> float:
    """Return the cycles until a runner catches something slower that starts at (dx, dy) from it.

    The runner's head start is in metres.
    """
    gap = dx * dx + dy * dy - head_start * head_start
    if gap <= 0.0:
        return 0.0
    gain = max(speed * speed - vx * vx - vy * vy, LEAST_GAIN)
    closing = speed * head_start - dx * vx - dy * vy
    return (math.sqrt(closing * closing + gain * gap) - closing) / gain


@kernel
def usable_decay(abilities: PlayerType) -> float:
    """Return a player type's decay, kept off 0 and 1 because the player divides by it and by its complement."""
    return clamp(abilities.player_decay, 0.01, 0.99)


@kernel
def glide(decay: float, cycles: int) -> float:
    """Return how far a player of unit speed drifts in this many cycles."""
    left = decay if cycles == 1 else decay * decay if cycles == 2 else decay * decay * decay if cycles == 3 else 0.0
    return (1.0 - left) / (1.0 - decay)


@kernel
def up_field(x: float, y: float) -> float:
    """Return the direction to face while waiting with or for the ball, which is forwards and a little inwards."""
    return math.atan2(-0.5 * y, HALF_LENGTH - x)
