"""A Kalman filter for the ball, which expects a kick whenever somebody was near enough to make one."""

import math

from touchline.clients.player.mind import LOST, OURS, THEIRS, BallEstimate, Covariance, Mind
from touchline.protocol.commands import KICK
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, length, polar
from touchline.protocol.percepts import Percept

KICK_VARIANCE = 1.0  # This is the variance of the velocity after somebody else's kick.
OWN_KICK_VARIANCE = 0.02**2  # The player's own kick adds this variance for each unit of squared acceleration.
RANGE_NOISE = 0.0125  # A seen distance is this much less sure for each metre from the eye and from the focus.
POSITION_FLOOR = 0.04**2  # No sighting gives a position with less variance than this.
BEARING_VARIANCE = 0.006**2  # This is the variance of a seen direction, in radians.
VELOCITY_FLOOR = 0.015**2  # No sighting gives a velocity with less variance than this.
SURPRISE = 12.0  # A squared error of this many variances means that the ball has been played.
UNKNOWN_VARIANCE = 100.0  # The position's variance grows no larger than this.
OWN_KICK_FLOOR = 0.001  # Even the gentlest kick adds this variance.
REBOUND = -0.1  # The server multiplies the ball's velocity by this when it hits a player.
REBOUND_VARIANCE, REBOUND_DRIFT = 0.3**2, 0.05**2  # These are the variances of position and velocity after that.
SWING_VARIANCE = 0.001  # This is the variance of a seen change of direction, which is rounded, in degrees.
UNSEEN_KICK_COVARIANCE = 0.7  # A kick that was not seen adds this share of its variance to the covariance.
NEAREST_BALL = 0.1  # Divisions by the ball's distance, or by its square, use at least this.
SPOT_VARIANCE = 0.01  # This is the variance of a ball that the referee has put on a known spot.


@kernel
def roll_ball(mind: Mind, percept: Percept) -> None:
    """Predict the ball one cycle on. Call this before the players are moved on."""
    ball, me, params = mind.ball, mind.me, mind.params
    noise = params.ball_rand**2 / 6.0 * (ball.vx * ball.vx + ball.vy * ball.vy)
    if percept.body.counts.kick != me.kicks and mind.act.kind == KICK:
        ball.vx += mind.act.ball_ax
        ball.vy += mind.act.ball_ay
        noise += OWN_KICK_VARIANCE * (mind.act.ball_ax**2 + mind.act.ball_ay**2) + OWN_KICK_FLOOR
        ball.touched_by = OURS
    me.kicks = percept.body.counts.kick
    intercept = mind.intercept
    if min(intercept.mate_cycles, intercept.their_cycles) <= 0:
        noise += KICK_VARIANCE
        ball.touched_by = OURS if intercept.mate_cycles <= 0 else THEIRS
    ball.x += ball.vx
    ball.y += ball.vy
    ball.vx *= params.ball_decay
    ball.vy *= params.ball_decay
    ball.age = min(ball.age + 1, LOST)
    _spread_out(ball.along, noise, params.ball_decay)
    _spread_out(ball.across, noise, params.ball_decay)
    if percept.body.hit_ball:
        place_ball(ball, ball.x, ball.y, REBOUND * ball.vx, REBOUND * ball.vy, REBOUND_VARIANCE, REBOUND_DRIFT)


@kernel
def place_ball(ball: BallEstimate, x: float, y: float, vx: float, vy: float, variance: float, drift: float) -> None:
    """Start afresh from an estimate with these variances of position and of velocity."""
    ball.x, ball.y, ball.vx, ball.vy = x, y, vx, vy
    ball.along.position = ball.across.position = variance
    ball.along.velocity = ball.across.velocity = drift
    ball.along.both = ball.across.both = 0.0


@kernel
def see_ball(mind: Mind, percept: Percept) -> None:
    """Correct the estimate with a sighting of the ball."""
    ball, me, seen = mind.ball, mind.me, percept.balls[0]
    distance = seen.distance
    ux, uy = polar(1.0, me.face + seen.direction * RADIANS)
    focus_x, focus_y = polar(percept.body.focus_distance, (percept.body.focus_direction - seen.direction) * RADIANS)
    blur = RANGE_NOISE * (distance + length(focus_x - distance, focus_y))
    dx, dy = me.x + distance * ux - ball.x, me.y + distance * uy - ball.y
    # A velocity that was not seen is NaN, and stays so through these sums.
    dvx, dvy = me.vx - ball.vx, me.vy - ball.vy
    radial_speed = seen.distance_change + dvx * ux + dvy * uy
    side_speed = seen.direction_change * RADIANS * distance + dvy * ux - dvx * uy
    scale_variance = (blur / max(distance, NEAREST_BALL)) ** 2 + POSITION_FLOOR / max(distance * distance, NEAREST_BALL)
    radial, radial_speed = _correct(
        ball.along,
        dx * ux + dy * uy,
        POSITION_FLOOR + blur * blur,
        radial_speed,
        VELOCITY_FLOOR + scale_variance * seen.distance_change**2,
    )
    side, side_speed = _correct(
        ball.across,
        dy * ux - dx * uy,
        POSITION_FLOOR + BEARING_VARIANCE * distance * distance,
        side_speed,
        VELOCITY_FLOOR + (scale_variance * seen.direction_change**2 + SWING_VARIANCE) * (RADIANS * distance) ** 2,
    )
    ball.x += radial * ux - side * uy
    ball.y += radial * uy + side * ux
    ball.vx += radial_speed * ux - side_speed * uy
    ball.vy += radial_speed * uy + side_speed * ux
    excess = length(ball.vx, ball.vy) / mind.params.ball_speed_max
    if excess > 1.0:
        ball.vx /= excess
        ball.vy /= excess
    ball.age = 0


@kernel
def _spread_out(spread: Covariance, noise: float, decay: float) -> None:
    """Grow the uncertainty along one axis by one cycle's noise."""
    velocity = spread.velocity + noise
    spread.position = min(spread.position + 2.0 * spread.both + velocity, UNKNOWN_VARIANCE)
    spread.both = decay * (spread.both + velocity)
    spread.velocity = min(decay * decay * velocity, KICK_VARIANCE)
    spread.both = min(spread.both, math.sqrt(spread.position * spread.velocity))


@kernel
def _correct(
    spread: Covariance, error: float, variance: float, speed_error: float, speed_variance: float
) -> tuple[float, float]:
    """Return the corrections to position and velocity along one axis, given these errors and their variances."""
    if error * error > SURPRISE * (spread.position + variance) or speed_error * speed_error > SURPRISE * (
        spread.velocity + speed_variance
    ):
        spread.position += KICK_VARIANCE + error * error
        spread.both += UNSEEN_KICK_COVARIANCE * KICK_VARIANCE
        spread.velocity += KICK_VARIANCE
    total = spread.position + variance
    shift, push = spread.position / total * error, spread.both / total * error
    spread.velocity -= spread.both * spread.both / total
    spread.both *= variance / total
    spread.position *= variance / total
    if not math.isnan(speed_error):
        total = spread.velocity + speed_variance
        shift += spread.both / total * (speed_error - push)
        push += spread.velocity / total * (speed_error - push)
        spread.position -= spread.both * spread.both / total
        spread.both *= speed_variance / total
        spread.velocity *= speed_variance / total
    return shift, push
