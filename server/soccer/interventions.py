"""What a trainer or a human referee may do to a match, at once. These are rare, so they stay in Python."""

import math

from touchline.protocol import modes
from touchline.protocol.pitch import GOAL_DEPTH, HALF_LENGTH, HALF_WIDTH, NOBODY, POST_RADIUS
from touchline.server.soccer import collisions, referee, whistle
from touchline.server.soccer.areas import onto_pitch
from touchline.server.soccer.calls import call
from touchline.server.soccer.placement import keep_in_stadium
from touchline.server.soccer.state import Match


def move_ball(match: Match, x: float, y: float, velocity: tuple[float, float] = (0.0, 0.0)) -> None:
    """Put the ball somewhere with this velocity, taking it from a goalie who holds it."""
    ball = match.ball
    ball.x, ball.y, (ball.vx, ball.vy) = x, y, velocity
    ball.ax = ball.ay = 0.0
    match.referee.holder = NOBODY


def move_player(
    match: Match,
    index: int,
    x: float,
    y: float,
    body: float | None = None,
    velocity: tuple[float, float] | None = None,
) -> None:
    """Put a player somewhere, with its body's direction in degrees.

    A turn that the player has made in this cycle is lost, as on rcssserver.
    """
    player = match.players[index]
    player.x, player.y = x, y
    if body is not None:
        player.body = math.radians(body if abs(body) <= 180 else math.remainder(body, 360))
    player.next_body = player.body
    if velocity is not None:
        player.vx, player.vy = velocity
    collisions.resolve(match)
    referee.on_collisions(match)


def free_kick(match: Match, side: int, x: float, y: float) -> None:
    """Call a foul by the other side, and give this side a free kick here."""
    call(match, modes.CALL_FOUL, 1 - side, 0)
    whistle.award(match, modes.FREE_KICK + side, onto_pitch(x, y))
    keep_in_stadium(match)


def drop_ball(match: Match, x: float, y: float) -> None:
    """Drop the ball here, or at the nearest point of the pitch."""
    whistle.drop_ball(match, onto_pitch(x, y))


def whereabouts_of_ball(match: Match) -> str:
    """Return the answer to a trainer's `check_ball`."""
    ball = match.ball
    depth = abs(ball.x) - HALF_LENGTH - ball.radius
    if 0 <= depth <= GOAL_DEPTH and abs(ball.y) <= (match.params.goal_width + POST_RADIUS) / 2:
        return "goal_l" if ball.x < 0 else "goal_r"
    return "in_field" if depth <= 0 and abs(ball.y) <= HALF_WIDTH + ball.radius else "out_of_field"
