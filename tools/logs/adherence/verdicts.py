"""Whether a player did what an action describes. A `dont` is followed if it did not. docs/clang.md has each test."""

import math

from touchline.clients.advice import Order, Situation, contains, middle_point, nearest_point
from touchline.clients.advice import records as verbs
from touchline.protocol.events.narrator import LONGEST_SHOT, SHORTEST_PASS
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import HALF_LENGTH, TEAM_SIZE
from touchline.tools.logs.adherence.conduct import CLEARANCE, COMPLETE_PASS, KEPT, LOST_PASS, SHOT, Conduct

# Of the verdicts on a possession's kicks, the greatest stands for it.
NO_CHANCE, NOT_DONE, UNKNOWN, DONE = range(4)

# These are in metres. Some regions are points, so coming NEAR one counts as reaching it.
NEAR, NEAR_HOME, NEAR_OPPONENT, NEAR_LANE = 2.0, 5.0, 5.0, 3.0
SHORTEST_DRIBBLE = 2.0
CLOSING = 0.2  # A player who goes for the ball gets this much nearer to its path in a cycle.
ON_PATH = 1.0  # It may also wait this near the path.

_FAR = 1e6


@kernel
def judge_place(verb: int, order: Order, forbidden: bool, now: Situation, conduct: Conduct) -> tuple[int, float]:
    """Judge `home`, `pos`, `oline`, `mark` or `markl` in one cycle, and say how far the player is from its place."""
    x, y = now.x[now.shirt - 1], now.y[now.shirt - 1]
    distance, allowed = math.inf, 0.0 if forbidden else NEAR
    if verb == verbs.OLINE:
        back, front = nearest_point(order, -_FAR, 0.0)[0], nearest_point(order, _FAR, 0.0)[0]
        if now.shirt == conduct.deepest and now.ball_x > back:
            distance = abs(x - clamp(x, back, front))
    elif now.shirt == conduct.nearest:
        return NO_CHANCE, 0.0
    elif verb == verbs.HOME or verb == verbs.POS:
        distance = _distance_to(order, x, y)
        allowed = NEAR_HOME if verb == verbs.HOME and not forbidden else allowed
    elif now.owner < 0:
        distance = _distance_to_marked(verb, order, now, x, y)
        allowed = NEAR_OPPONENT if verb == verbs.MARK else NEAR_LANE
    return (NO_CHANCE, 0.0) if distance == math.inf else (_verdict(distance <= allowed), distance)


@kernel
def judge_intercept(forbidden: bool, now: Situation, then: Situation, conduct: Conduct) -> int:
    """Judge one cycle by the next."""
    if forbidden:  # A formation follows the ball too, so only taking the ball is sure to be against this advice.
        is_involved = now.shirt in (conduct.nearest, then.owner)
        is_chance = conduct.changes_hands and is_involved and now.shirt != now.owner
        return _verdict(now.shirt == then.owner) if is_chance else NO_CHANCE
    if not conduct.is_loose:
        return NO_CHANCE
    me = now.shirt - 1
    before = _distance_to_lane(now, conduct.rest_x, conduct.rest_y, now.x[me], now.y[me])
    after = _distance_to_lane(now, conduct.rest_x, conduct.rest_y, then.x[me], then.y[me])
    return _verdict(after <= max(before - CLOSING, ON_PATH))


@kernel
def judge_tackle(order: Order, now: Situation, conduct: Conduct) -> int:
    """Judge a duel in the cycle in which it begins."""
    if not (conduct.duels >> now.shirt & 1 and order.shirts >> -now.owner & 1):
        return NO_CHANCE
    return _verdict(conduct.challenges >> now.shirt & 1 == 1)


@kernel
def judge_kick(verb: int, order: Order, forbidden: bool, now: Situation, conduct: Conduct) -> int:
    """Judge an action with the ball by the kick that the player makes in this cycle."""
    if now.shirt != conduct.kicker:
        return NO_CHANCE
    if verb == verbs.HOLD:
        return _verdict(conduct.holds == 1)
    if verb == verbs.SHOOT:
        is_in_range = length(HALF_LENGTH - now.ball_x, now.ball_y) <= LONGEST_SHOT
        return DONE if conduct.kick == SHOT else NOT_DONE if is_in_range else NO_CHANCE
    if verb == verbs.CLEAR:
        return _judge_clear(order, forbidden, now, conduct)
    means = order.moves if verb == verbs.BTO else verbs.BY_PASS if verb == verbs.PASS else verbs.BY_DRIBBLE
    if conduct.kick == LOST_PASS:  # Nobody can tell where it was meant to end.
        return UNKNOWN if order.shirts or means & (verbs.BY_PASS | verbs.BY_CLEAR) else NOT_DONE
    if conduct.kick == COMPLETE_PASS and order.shirts >> conduct.receiver & 1:
        return DONE
    return _verdict(order.figure_count > 0 and _goes_to_region(order, means, forbidden, now, conduct))


@kernel
def _goes_to_region(order: Order, means: int, forbidden: bool, now: Situation, conduct: Conduct) -> bool:
    left = _distance_to(order, conduct.end_x, conduct.end_y)
    arrives, kick = left <= (0.0 if forbidden else NEAR), conduct.kick
    if kick == KEPT:
        approaches = not forbidden and _distance_to(order, now.ball_x, now.ball_y) - left >= SHORTEST_DRIBBLE
        return means & verbs.BY_DRIBBLE != 0 and _travel(now, conduct) >= SHORTEST_DRIBBLE and (arrives or approaches)
    used = (
        verbs.BY_PASS * (kick == COMPLETE_PASS) + verbs.BY_SHOT * (kick == SHOT) + verbs.BY_CLEAR * (kick == CLEARANCE)
    )
    return arrives and means & used != 0


@kernel
def _judge_clear(order: Order, forbidden: bool, now: Situation, conduct: Conduct) -> int:
    if not contains(order, now.ball_x, now.ball_y):
        return NO_CHANCE
    if forbidden:  # A pass is no clearance, but one that is lost may have been meant as either.
        return UNKNOWN if conduct.kick == LOST_PASS else _verdict(conduct.kick == CLEARANCE)
    is_sent = conduct.kick != KEPT and _travel(now, conduct) >= SHORTEST_PASS
    return _verdict(is_sent and not contains(order, conduct.end_x, conduct.end_y))


@kernel
def _distance_to_marked(verb: int, order: Order, now: Situation, x: float, y: float) -> float:
    """Return the distance to the nearest of the named opponents or lanes, or infinity if there is none."""
    least = math.inf
    for shirt in range(1, TEAM_SIZE + 1):
        index = TEAM_SIZE + shirt - 1
        if order.shirts >> shirt & 1 and now.known[index]:
            if verb == verbs.MARK:
                least = min(least, length(now.x[index] - x, now.y[index] - y))
            elif shirt != -now.owner:
                least = min(least, _distance_to_lane(now, now.x[index], now.y[index], x, y))
    if order.figure_count and not contains(order, now.ball_x, now.ball_y):
        end_x, end_y = middle_point(order)
        least = min(least, _distance_to_lane(now, end_x, end_y, x, y))
    return least


@kernel
def _distance_to_lane(now: Situation, end_x: float, end_y: float, x: float, y: float) -> float:
    """Return the distance from (x, y) to the line that runs from the ball to a point."""
    dx, dy, x, y = end_x - now.ball_x, end_y - now.ball_y, x - now.ball_x, y - now.ball_y
    along = clamp((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9), 0.0, 1.0)
    return length(x - along * dx, y - along * dy)


@kernel
def _distance_to(order: Order, x: float, y: float) -> float:
    near_x, near_y = nearest_point(order, x, y)
    return length(near_x - x, near_y - y)


@kernel
def _travel(now: Situation, conduct: Conduct) -> float:
    return length(conduct.end_x - now.ball_x, conduct.end_y - now.ball_y)


@kernel
def _verdict(is_done: bool) -> int:
    return DONE if is_done else NOT_DONE
