"""Shoot-outs. Both teams shoot at one goal, so a player turns its coordinates round to suit the kick at hand."""

import math

from touchline.clients.player.ball_tracking import SPOT_VARIANCE, place_ball
from touchline.clients.player.mind import LOST, Mind
from touchline.clients.player.running import walk_to
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import wrap
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

WAITING_X, WAITING_Y = HALF_LENGTH + 1.5, 25.0  # The goalie of the team that takes the kick waits here.
TAKER_RANGE = 2.5  # A player who finds itself this near the ball is the taker.
TAKER_GAP = 0.9  # The taker waits this far behind the ball.
ROW_X, ROW_SPACING = -2.0, 1.2  # The other players wait in a row in the centre circle.
GOALIE_MARGIN = 2.0  # The defending goalie stays this far inside the distance that the rules allow.
CALM_EFFORT = 0.5  # Players walk to the row with this share of full power.
TOLERANCE = 0.4  # Every player stops within this distance of its place.


@kernel
def begin_penalty(mind: Mind) -> None:
    """Turn the player's coordinates so that the takers attack towards +x, and the other team defends -x."""
    taking = modes.SIDE[mind.mode] == mind.side
    mind.penalties += taking
    end = 1 - mind.shootout_end if taking else mind.shootout_end
    if end != mind.end:
        mind.end = end
        mind.me.x, mind.me.y, mind.me.body = -mind.me.x, -mind.me.y, wrap(mind.me.body + math.pi)
        mind.me.face = wrap(mind.me.face + math.pi)
        for index in range(PLAYERS):
            mind.players[index].age = LOST
    x = HALF_LENGTH - mind.params.pen_dist_x
    place_ball(mind.ball, x if taking else -x, 0.0, 0.0, 0.0, SPOT_VARIANCE, 0.0)
    mind.ball.age = 0


@kernel
def takes_penalty(mind: Mind) -> bool:
    """Return whether this player takes the penalty.

    Players take turns from shirt 11 down. If one is missing, the referee puts another at the ball.
    """
    if modes.SIDE[mind.mode] != mind.side:
        return False
    if modes.KIND[mind.mode] == modes.PENALTY_READY:
        mind.taking = mind.ball_distance < TAKER_RANGE
    elif modes.KIND[mind.mode] == modes.PENALTY_SETUP:
        mind.taking = mind.index == (TEAM_SIZE - mind.penalties) % TEAM_SIZE
    return bool(mind.taking)


@kernel
def wait_for_penalty(mind: Mind, taking: bool) -> None:
    """Go to where the rules want this player during a penalty."""
    ours = modes.SIDE[mind.mode] == mind.side
    if taking:
        x, y = mind.ball.x - TAKER_GAP, mind.ball.y
    elif mind.index > 0:
        x, y = ROW_X, ROW_SPACING * (mind.index - TEAM_SIZE / 2)
    elif ours:
        x, y = WAITING_X, WAITING_Y
    else:
        x, y = mind.params.pen_max_goalie_dist_x - HALF_LENGTH - GOALIE_MARGIN, 0.0
    walk_to(mind, x, y, 1.0 if taking or mind.index == 0 else CALM_EFFORT, TOLERANCE)
