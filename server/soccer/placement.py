"""Moving players to where a restart allows them to stand."""

import math

from touchline.protocol import modes
from touchline.protocol.chance import uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import TINY, clamp, length
from touchline.protocol.pitch import (
    CENTRE_RADIUS,
    GOAL_AREA_LENGTH,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    NOBODY,
    PENALTY_AREA_HALF_WIDTH,
)
from touchline.server.soccer import collisions
from touchline.server.soccer.areas import PENALTY_LINE, ball_in_penalty_area, home
from touchline.server.soccer.movement import place
from touchline.server.soccer.state import Ball, Match, Player

_MAX_X, _MAX_Y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
_HAIR = 1e-5  # This much more than a distance keeps rounding from leaving a player just inside it.
_ROUNDS = 10


@kernel
def on_circle(player: Player, x: float, y: float, radius: float) -> tuple[float, float]:
    """Return the point of this circle that is nearest to the player."""
    dx, dy = player.x - x, player.y - y
    if length(dx, dy) < TINY:
        dx = dy = 1.0
    scale = radius / length(dx, dy)
    return x + dx * scale, y + dy * scale


@kernel
def keep_outside(player: Player, x: float, y: float, radius: float) -> None:
    """Move a player who is inside this circle to its edge."""
    if length(player.x - x, player.y - y) <= radius:
        player.x, player.y = on_circle(player, x, y, radius)


@kernel
def keep_inside(player: Player, x: float, y: float, radius: float) -> None:
    """Move a player who is outside this circle to its edge."""
    if length(player.x - x, player.y - y) > radius:
        player.x, player.y = on_circle(player, x, y, radius)


@kernel
def onto_rectangle(x: float, y: float, half_x: float, half_y: float) -> tuple[float, float]:
    """Return a point moved to the nearest of the four lines that bound a rectangle around the origin."""
    if abs(abs(x) - half_x) < abs(abs(y) - half_y):
        return (-half_x if x < 0.0 else half_x), clamp(y, -half_y, half_y)
    return clamp(x, -half_x, half_x), (-half_y if y < 0.0 else half_y)


@kernel
def keep_in_stadium(match: Match) -> None:
    """Bring back the players who have strayed beyond the outer flags."""
    for player in match.players:
        if player.playing and (abs(player.x) > _MAX_X or abs(player.y) > _MAX_Y):
            player.x, player.y = onto_rectangle(player.x, player.y, _MAX_X, _MAX_Y)


@kernel
def keep_in_own_halves(match: Match) -> None:
    """Move the players into their own halves, and those who do not kick off out of the centre circle."""
    step_back = match.params.forbid_kick_off_offside and modes.KIND[match.mode] == modes.KICK_OFF
    for player in match.players:
        if not player.playing:
            continue
        if player.x * home(player.side) < 0.0:
            if step_back:
                player.x = player.radius * home(player.side)
            else:
                player.x = uniform(match.chance, 0.0, HALF_LENGTH) * home(player.side)
                player.y = uniform(match.chance, -HALF_WIDTH, HALF_WIDTH)
        if player.side != match.referee.restart_side:
            keep_outside(player, 0.0, 0.0, CENTRE_RADIUS + player.radius)


@kernel
def clear_penalty_area(match: Match, side: int) -> None:
    """Move this side's opponents out of its penalty area, by the nearest edge but never over the goal line."""
    middle, half_depth = (HALF_LENGTH + PENALTY_LINE) / 2 * home(side), (HALF_LENGTH - PENALTY_LINE) / 2
    for player in match.players:
        half_x, half_y = half_depth + player.radius, PENALTY_AREA_HALF_WIDTH + player.radius
        if player.playing and player.side != side and abs(player.x - middle) <= half_x and abs(player.y) <= half_y:
            offset, player.y = onto_rectangle(player.x - middle, player.y, half_x, half_y)
            player.x = middle + offset
            if abs(player.x) >= HALF_LENGTH:
                player.x = middle - half_x * home(side)


@kernel
def clear_from_ball(match: Match, side: int) -> None:
    """Move this side's players (everyone's, for NOBODY) to the distance that the mode demands."""
    kind, ball = modes.KIND[match.mode], match.ball
    foul = kind in (modes.FOUL_CHARGE, modes.FOUL_PUSH)
    close = kind in (modes.BACK_PASS, modes.ILLEGAL_DEFENSE) or (foul and ball_in_penalty_area(match, side))
    distance = GOAL_AREA_LENGTH if close else CENTRE_RADIUS
    may_man_the_line = foul or kind in (modes.BACK_PASS, modes.INDIRECT_FREE_KICK)
    for _ in range(_ROUNDS):
        moved = False
        for player in match.players:
            if not player.playing or side not in (NOBODY, player.side):
                continue
            on_the_line = may_man_the_line and abs(player.x) >= HALF_LENGTH
            if not on_the_line and length(player.x - ball.x, player.y - ball.y) <= distance + player.radius:
                x, y = _spot_away_from(ball, player, distance, may_man_the_line)
                place(player, x, y)
                moved = True
        if not moved:
            return
        collisions.resolve(match)


@kernel
def _spot_away_from(ball: Ball, player: Player, distance: float, may_man_the_line: bool) -> tuple[float, float]:
    """Return a spot straight back from the ball, or else round the circle where it is still in the stadium."""
    radius = distance + player.radius
    x, y = on_circle(player, ball.x, ball.y, radius + _HAIR)
    cornered = abs(ball.x) > _MAX_X - distance and abs(ball.y) > _MAX_Y - distance
    if cornered and abs(x) > HALF_LENGTH and abs(y) > HALF_WIDTH:
        x, y = 2 * ball.x - x, 2 * ball.y - y
    if may_man_the_line and abs(x) > HALF_LENGTH and x != ball.x:
        line = math.copysign(HALF_LENGTH, x)
        x, y = line, ball.y + (y - ball.y) * (line - ball.x) / (x - ball.x)
    if abs(x) > _MAX_X:
        x, y = math.copysign(_MAX_X, x), ball.y + _half_chord(radius, _MAX_X - abs(ball.x), y - ball.y)
    if abs(y) > _MAX_Y:
        x, y = ball.x + _half_chord(radius, _MAX_Y - abs(ball.y), x - ball.x), math.copysign(_MAX_Y, y)
    if abs(x) > _MAX_X:
        return 2 * ball.x - x, 2 * ball.y - y
    return x, y


@kernel
def _half_chord(radius: float, depth: float, way: float) -> float:
    reach = math.sqrt(max(radius * radius - depth * depth, 0.0)) + _HAIR
    return -reach if way < 0.0 else reach
