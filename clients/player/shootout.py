"""Shoot-outs. Both teams shoot at one goal, so a player turns its coordinates round to suit the kick at hand."""

import math

from touchline.clients.player.ball_tracking import place_ball
from touchline.clients.player.mind import LOST
from touchline.clients.player.running import walk_to
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import wrap
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

WAITING_X, WAITING_Y = HALF_LENGTH + 1.5, 25.0  # for the takers' goalie


@kernel
def begin_penalty(mind: Record) -> None:
    """The takers attack +x, and the other team defends -x."""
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
    place_ball(mind.ball, x if taking else -x, 0.0, 0.0, 0.0, 0.01, 0.0)
    mind.ball.age = 0


@kernel
def takes_penalty(mind: Record) -> bool:
    """Players take turns from shirt 11 down. The referee puts another at the ball for one who is missing."""
    if modes.SIDE[mind.mode] != mind.side:
        return False
    if modes.KIND[mind.mode] == modes.PENALTY_READY:
        mind.taking = mind.ball_distance < 2.5
    elif modes.KIND[mind.mode] == modes.PENALTY_SETUP:
        mind.taking = mind.index == (TEAM_SIZE - mind.penalties) % TEAM_SIZE
    return bool(mind.taking)


@kernel
def wait_for_penalty(mind: Record, taking: bool) -> None:
    ours = modes.SIDE[mind.mode] == mind.side
    if taking:
        x, y = mind.ball.x - 0.9, mind.ball.y
    elif mind.index > 0:
        x, y = -2.0, 1.2 * (mind.index - 5.5)
    elif ours:
        x, y = WAITING_X, WAITING_Y
    else:
        x, y = mind.params.pen_max_goalie_dist_x - HALF_LENGTH - 2.0, 0.0
    walk_to(mind, x, y, 1.0 if taking or mind.index == 0 else 0.5, 0.4)
