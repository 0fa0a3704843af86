"""The pitch's areas, and the spots where the referee puts the ball."""

import math

from touchline.protocol.jit import kernel
from touchline.protocol.motion import TINY, clamp
from touchline.protocol.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_LENGTH,
    HALF_LENGTH,
    HALF_WIDTH,
    LEFT,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_LENGTH,
    POST_RADIUS,
    RIGHT,
)
from touchline.server.soccer.state import Match

PENALTY_LINE = HALF_LENGTH - PENALTY_AREA_LENGTH
GOAL_AREA_LINE = HALF_LENGTH - GOAL_AREA_LENGTH


@kernel
def home(side: int) -> float:
    """Return the sign of x at this side's own goal."""
    return -1.0 if side == LEFT else 1.0


@kernel
def side_defending(x: float) -> int:
    """Return the side whose half this x is in."""
    return LEFT if x < 0.0 else RIGHT


@kernel
def towards(size: float, y: float) -> float:
    """Return `size` with the sign of y, or towards the top if y is 0."""
    return size if y > 0.0 else -size


@kernel
def ball_in_penalty_area(match: Match, side: int) -> bool:
    """Return whether any part of the ball is in this side's penalty area or on its lines."""
    ball = match.ball
    return bool(
        PENALTY_LINE - ball.radius <= ball.x * home(side) <= HALF_LENGTH + ball.radius
        and abs(ball.y) <= PENALTY_AREA_HALF_WIDTH + ball.radius
    )


@kernel
def onto_pitch(x: float, y: float) -> tuple[float, float]:
    """Return the nearest point that is on the pitch."""
    return clamp(x, -HALF_LENGTH, HALF_LENGTH), clamp(y, -HALF_WIDTH, HALF_WIDTH)


@kernel
def out_of_penalty_area(side: int, x: float, y: float) -> tuple[float, float]:
    """Return the nearest spot on the pitch, or the area's nearer corner if that is in this side's penalty area."""
    x, y = onto_pitch(x, y)
    if x * home(side) >= PENALTY_LINE and abs(y) <= PENALTY_AREA_HALF_WIDTH:
        return (PENALTY_LINE - TINY) * home(side), towards(PENALTY_AREA_HALF_WIDTH + TINY, y)
    return x, y


@kernel
def out_of_goal_areas(x: float, y: float) -> tuple[float, float]:
    """Return the nearest spot on the pitch, moved to the area's front line if it is in a goal area."""
    x, y = onto_pitch(x, y)
    if abs(x) >= GOAL_AREA_LINE and abs(y) <= GOAL_AREA_HALF_WIDTH:
        return math.copysign(GOAL_AREA_LINE - TINY, x), y
    return x, y


@kernel
def goal_kick_spot(side: int, y: float) -> tuple[float, float]:
    """Return the corner of this side's goal area that is nearer to y."""
    return GOAL_AREA_LINE * home(side), towards(GOAL_AREA_HALF_WIDTH, y)


@kernel
def ball_entered_goal(match: Match, side: int) -> bool:
    """Return whether all of the ball has crossed this side's goal line between the posts since the last cycle."""
    ball, from_x, from_y = match.ball, match.ball.last_x, match.ball.last_y
    line, mouth = HALF_LENGTH + ball.radius, match.params.goal_width / 2 + POST_RADIUS
    if ball.x * home(side) <= line or abs(from_x) > line or (abs(from_x) > HALF_LENGTH and abs(from_y) > mouth):
        return False
    return bool(abs(from_y + (ball.y - from_y) * (line * home(side) - from_x) / (ball.x - from_x)) <= mouth)
