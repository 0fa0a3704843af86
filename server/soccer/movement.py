"""One cycle's flight of the ball or a player: acceleration, noise, wind, and bounces off the goal posts."""

import math

from touchline.protocol import frames
from touchline.protocol.chance import Stream, uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import TINY, length, polar
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import HALF_LENGTH, LEFT, POST_RADIUS
from touchline.server.soccer.state import Match, Mover, Player

_WIND_WEIGHT = 10000.0


@kernel
def scatter(stream: Stream, radius: float) -> tuple[float, float]:
    """Draw a vector of noise in any direction, of up to this length."""
    if radius == 0.0:
        return 0.0, 0.0
    return polar(uniform(stream, 0.0, radius), uniform(stream, -math.pi, math.pi))


@kernel
def slowness(params: Parameters, player: Player) -> float:
    """Return the handicap that an experiment may give a team on the top half of the pitch."""
    if player.y >= 0.0:
        return 1.0
    return float(params.slowness_on_top_for_left_team if player.side == LEFT else params.slowness_on_top_for_right_team)


@kernel
def place(mover: Mover, x: float, y: float) -> None:
    """Put the ball or a player at rest at this point."""
    mover.x, mover.y = x, y
    mover.vx = mover.vy = mover.ax = mover.ay = 0.0


@kernel
def move_everything(match: Match) -> None:
    """Move the ball and the players on by one cycle."""
    _fly(match, match.ball, 1.0)
    for player in match.players:
        if player.playing and _fly(match, player, slowness(match.params, player)):
            player.hit_post = 1
            player.marks |= frames.POST_COLLISION


@kernel
def _fly(match: Match, mover: Mover, limit_scale: float) -> bool:
    """Move the ball or a player on by one cycle, and return whether it hit a post."""
    vx, vy = mover.vx, mover.vy
    if mover.ax != 0.0 or mover.ay != 0.0:
        ax, ay = _capped(mover.ax, mover.ay, mover.accel_max * limit_scale)
        vx, vy = _capped(vx + ax, vy + ay, mover.speed_max * limit_scale)
    noise_x, noise_y = scatter(match.chance, mover.noise * length(vx, vy))
    vx, vy = vx + noise_x, vy + noise_y
    if match.wind_noise >= TINY:
        drag, gust = length(vx, vy) / (mover.weight * _WIND_WEIGHT), match.wind_noise
        vx += drag * (match.wind_x + uniform(match.chance, -gust, gust))
        vy += drag * (match.wind_y + uniform(match.chance, -gust, gust))
    mover.x, mover.y, vx, vy, hit = _pass_the_post(match.params, mover.x, mover.y, vx, vy, mover.radius)
    mover.vx, mover.vy = vx * mover.decay, vy * mover.decay
    mover.ax = mover.ay = 0.0
    return hit


@kernel
def _capped(x: float, y: float, limit: float) -> tuple[float, float]:
    size = length(x, y)
    return (x * (limit / size), y * (limit / size)) if size > limit else (x, y)


@kernel
def _pass_the_post(
    params: Parameters, x: float, y: float, vx: float, vy: float, radius: float
) -> tuple[float, float, float, float, bool]:
    """Return x, y, vx and vy after one step, and whether it hit the nearest post, which reflects it like a mirror."""
    post_x = math.copysign(HALF_LENGTH - POST_RADIUS, x)
    post_y = math.copysign(params.goal_width / 2 + POST_RADIUS, y)
    reach, dx, dy = POST_RADIUS + radius, x - post_x, y - post_y
    if length(dx, dy) - reach >= length(vx, vy):  # This also keeps a speed that is too small to square out of the sums.
        return x + vx, y + vy, vx, vy, False
    overlap = reach * reach - (dx * dx + dy * dy)
    if overlap > 0.0 or length(vx, vy) < TINY:
        share = 0.0
    else:
        speed_squared, closing = vx * vx + vy * vy, -(dx * vx + dy * vy)
        discriminant = closing * closing + speed_squared * overlap
        if closing <= 0.0 or discriminant <= 0.0:
            return x + vx, y + vy, vx, vy, False
        share = (closing - math.sqrt(discriminant)) / speed_squared  # This share of the step comes before the contact.
        if share > 1.0:
            return x + vx, y + vy, vx, vy, False
        dx, dy = dx + share * vx, dy + share * vy
    gap = length(dx, dy)
    normal_x, normal_y = (dx / gap, dy / gap) if gap > 0.0 else (0.0, 1.0)
    outwards = vx * normal_x + vy * normal_y
    vx, vy = vx - 2.0 * outwards * normal_x, vy - 2.0 * outwards * normal_y
    rest, clear = 1.0 - share, reach + TINY
    return post_x + clear * normal_x + rest * vx, post_y + clear * normal_y + rest * vy, vx, vy, True
