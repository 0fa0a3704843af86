"""How players move and meet. There is no acceleration: a player stands, or runs at its own pace."""

import math

from touchline.protocol.chance import uniform
from touchline.protocol.football.terms import END_ZONE, FIELD_LENGTH, FIELD_WIDTH
from touchline.protocol.jit import kernel
from touchline.server.football.state import Game, Player

BODY_DEPTH, BODY_WIDTH = 1.0, 1.2  # A player's body, with its arms, is a rectangle of this size.
WOBBLE = 0.12  # Each stride veers at random by up to this many radians either way.
_ARRIVED = 0.3  # A player within this many yards of its target stands still.
_INSIDE = 0.5  # Only the carrier comes nearer than this to the field's edge.


@kernel
def gap(player: Player, x: float, y: float) -> float:
    """Return the distance from a player to a point."""
    return math.sqrt((player.x - x) ** 2 + (player.y - y) ** 2)


@kernel
def overlap(one: Player, other: Player) -> bool:
    """Return whether two players' bodies touch."""
    return bool(abs(one.x - other.x) < BODY_DEPTH and abs(one.y - other.y) < BODY_WIDTH)


@kernel
def inside(x: float, y: float) -> tuple[float, float]:
    """Return the nearest point that is safely in bounds."""
    side, end = FIELD_WIDTH / 2 - _INSIDE, END_ZONE - _INSIDE
    return min(max(x, -end), FIELD_LENGTH + end), min(max(y, -side), side)


@kernel
def move(player: Player, dx: float, dy: float) -> None:
    """Move a player, and remember that as its movement in this step."""
    player.dx, player.dy = dx, dy
    player.x += dx
    player.y += dy


@kernel
def run_to(game: Game, player: Player, x: float, y: float) -> bool:
    """Take one stride towards a point, or what is left of the way. Return True if that stride was the last."""
    x, y = inside(x, y)
    distance = gap(player, x, y)
    if distance > _ARRIVED:
        along_x, along_y = (x - player.x) / distance, (y - player.y) / distance
        veer = uniform(game.chance, -WOBBLE, WOBBLE)
        stride = min(player.pace / math.sqrt(1 + veer * veer), distance)
        move(player, stride * (along_x - veer * along_y), stride * (along_y + veer * along_x))
    return bool(distance <= player.pace)


@kernel
def follow_route(game: Game, player: Player) -> bool:
    """Take a stride along the player's route. Once the route has been run, return False without moving."""
    if player.leg == player.waypoints:
        return False
    if run_to(game, player, player.route[player.leg, 0], player.route[player.leg, 1]):
        player.leg += 1
    return True


@kernel
def nearest(game: Game, first: int, end: int, x: float, y: float) -> Player:
    """Return the player nearest to a point, of those from index `first` up to but not including `end`."""
    best, least = first, math.inf
    for index in range(first, end):
        player = game.players[index]
        squared = (player.x - x) ** 2 + (player.y - y) ** 2
        if squared < least:
            best, least = index, squared
    return game.players[best]
