"""Keepers and takers for the places that no learner fills, since the bundled styles would play for a goal."""

import math

from touchline.clients.player.geometry import towards
from touchline.clients.player.mind import LOST, NO_ONE, Mind
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import LEFT, PLAYERS, TEAM_SIZE
from touchline.tools.envs.soccer.episode_plan import HOLD, INTERCEPT, PASS, POSITION

_PRESSED = 5.0  # A keeper passes when a taker is within this many metres.
_OPEN_LANE = 0.5  # A lane is wide enough when the tangent of its angle is this.
_GRID = 5  # A keeper looks for space at this many points along each side.
_USED_SHARE = 0.7  # Keepers use this share of the rectangle, so that a pass which is missed does not go out at once.
_DISTANCE_COST = 0.008  # A point loses this much appeal for each metre from the keeper.


@kernel
def choose_skill(mind: Mind) -> int:
    """Return a keeper's or a taker's skill for this cycle.

    Takers chase the ball and hold it. The quickest keeper fetches it, holds it until pressed, and passes.
    """
    intercept, ball = mind.intercept, mind.ball
    if intercept.my_cycles > 0:
        return INTERCEPT if mind.side != LEFT or intercept.my_cycles <= intercept.mate_cycles else POSITION
    pressed = False
    for index in range(TEAM_SIZE, PLAYERS):
        taker = mind.players[index]
        pressed |= taker.age < LOST and length(taker.x - ball.x, taker.y - ball.y) < _PRESSED
    receiver, widest = NO_ONE, 0.0
    for index in range(TEAM_SIZE if pressed and mind.side == LEFT else 0):
        mate = mind.players[index]
        lane = _lane(mind, ball.x, ball.y, mate.x, mate.y) if index != mind.index and mate.age < LOST else 0.0
        if lane > widest:
            receiver, widest = index, lane
    return HOLD if receiver == NO_ONE else PASS + receiver


@kernel
def find_space(mind: Mind) -> None:
    """Set a keeper's target to a point of the rectangle that is far from everyone else, and that a pass can reach."""
    params, intercept, highest = mind.params, mind.intercept, -math.inf
    mind.effort = 1.0
    for point in range(_GRID * _GRID):
        x = _USED_SHARE * params.keepaway_length * (point // _GRID / (_GRID - 1) - 0.5)
        y = _USED_SHARE * params.keepaway_width * (point % _GRID / (_GRID - 1) - 0.5)
        score = min(_lane(mind, intercept.x, intercept.y, x, y), _OPEN_LANE) - _DISTANCE_COST * length(
            x - mind.me.x, y - mind.me.y
        )
        score -= 1.0 / (0.1 + length(x - intercept.x, y - intercept.y))
        for index in range(PLAYERS):
            other = mind.players[index]
            if index != mind.index and other.age < LOST:
                score -= 1.0 / (0.1 + length(x - other.x, y - other.y))
        if score > highest:
            highest, mind.target_x, mind.target_y = score, x, y


@kernel
def _lane(mind: Mind, from_x: float, from_y: float, x: float, y: float) -> float:
    """Return the tangent of the narrowest angle between a pass and an opponent."""
    ux, uy, distance = towards(x - from_x, y - from_y)
    narrowest = 10.0
    for index in range(TEAM_SIZE, PLAYERS):
        dx, dy = mind.players[index].x - from_x, mind.players[index].y - from_y
        along = dx * ux + dy * uy
        if mind.players[index].age < LOST and along > 0.0:
            narrowest = min(narrowest, length(dy * ux - dx * uy, max(0.0, along - distance)) / min(along, distance))
    return narrowest
