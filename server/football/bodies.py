"""How players move and meet. There is no acceleration: a player stands, or runs at its own pace."""

import math

from touchline.protocol.chance import uniform
from touchline.protocol.football.terms import END_ZONE, FIELD_LENGTH, FIELD_WIDTH
from touchline.protocol.jit import Record, kernel

BODY_DEPTH, BODY_WIDTH = 1.0, 1.2  # a rectangle, arms included
WOBBLE = 0.12  # radians either way, drawn for each stride
_ARRIVED = 0.3  # yards
_INSIDE = 0.5  # only the carrier comes nearer than this to the field's edge


@kernel
def gap(player: Record, x: float, y: float) -> float:
    return math.sqrt((player.x - x) ** 2 + (player.y - y) ** 2)


@kernel
def overlap(one: Record, other: Record) -> bool:
    return bool(abs(one.x - other.x) < BODY_DEPTH and abs(one.y - other.y) < BODY_WIDTH)


@kernel
def inside(x: float, y: float) -> tuple[float, float]:
    """The nearest point that is safely in bounds."""
    side, end = FIELD_WIDTH / 2 - _INSIDE, END_ZONE - _INSIDE
    return min(max(x, -end), FIELD_LENGTH + end), min(max(y, -side), side)


@kernel
def move(player: Record, dx: float, dy: float) -> None:
    player.dx, player.dy = dx, dy
    player.x += dx
    player.y += dy


@kernel
def run_to(game: Record, player: Record, x: float, y: float) -> bool:
    """One stride, or what is left of the way. True if that was the last."""
    x, y = inside(x, y)
    distance = gap(player, x, y)
    if distance > _ARRIVED:
        along_x, along_y = (x - player.x) / distance, (y - player.y) / distance
        veer = uniform(game.chance, -WOBBLE, WOBBLE)
        stride = min(player.pace / math.sqrt(1 + veer * veer), distance)
        move(player, stride * (along_x - veer * along_y), stride * (along_y + veer * along_x))
    return bool(distance <= player.pace)


@kernel
def follow_route(game: Record, player: Record) -> bool:
    """False, without a move, once the route has been run."""
    if player.leg == player.waypoints:
        return False
    if run_to(game, player, player.route[player.leg, 0], player.route[player.leg, 1]):
        player.leg += 1
    return True


@kernel
def nearest(game: Record, first: int, end: int, x: float, y: float) -> Record:
    """Of the players from `first` up to `end`."""
    best, least = first, math.inf
    for index in range(first, end):
        player = game.players[index]
        squared = (player.x - x) ** 2 + (player.y - y) ** 2
        if squared < least:
            best, least = index, squared
    return game.players[best]
