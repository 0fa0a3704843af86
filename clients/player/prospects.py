"""How safe a kick is, and what the ball is worth where it ends. Worth is roughly the chance of a goal."""

import math

from touchline.clients.player.geometry import in_our_box, meeting, odds, towards
from touchline.clients.player.mind import HORIZON, LOST
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

POSSESSION_WORTH = 0.02
TERRITORY_WORTH = 0.05  # from one goal line to the other
GOAL_MOUTH_WORTH = 0.3
GOAL_MOUTH_RADIUS = 10.0  # where half of that is left
WIDTH_PENALTY = 1.4  # a squared metre to the side, against one from the goal line
RUN_CREDIT = 0.7  # the share of a free run that counts as already made
SHOT_CREDIT = 0.6  # and of a shot's odds
CLOSING_PACE = 0.4  # at which opponents close on a receiver while the ball rolls
GOALIE_SHIFT = 0.3  # the share of a pass's cycles that count as a head start against the shot after it
GOALIE_STRETCH = 0.15
# An opponent's delays, in cycles.
REACTION = 1.0
TURN_DELAY = 0.7
UNSEEN_START = 0.1  # less for each cycle since it was seen
# How far, in metres, an opponent may do better or worse than predicted.
DOUBT = 0.7
DOUBT_BY_AGE = 0.2
DOUBT_BY_CYCLE = 0.12
DRIBBLE_PACE = 0.7
LONGEST_RUN = 20.0
SHOOTING_RANGE = 21.0
TYPICAL_SHOT_SPEED = 2.7
SHOT_SPREAD = 0.06  # nearly all shots end within this many metres of their aim, for each metre flown


@kernel
def list_threats(mind: Record) -> None:
    mind.threat_count = 0
    for index in range(TEAM_SIZE, PLAYERS):
        track, threat = mind.players[index], mind.threats[mind.threat_count]
        threat.goalie = index == mind.their_goalie
        if track.age >= LOST and not threat.goalie:
            continue
        mind.threat_count += 1
        threat.x, threat.y = track.x + 0.7 * track.vx, track.y + 0.7 * track.vy
        if threat.goalie and track.age >= LOST:
            threat.x, threat.y = HALF_LENGTH - 3.0, 0.1 * mind.ball.y
        threat.speed, threat.reach = track.speed, track.reach + mind.habits.caution
        threat.delay = REACTION + track.lag + track.frozen - UNSEEN_START * min(track.age, 6)
        threat.doubt = DOUBT + DOUBT_BY_AGE * min(track.age, 10)
        known = track.body_age <= 1
        threat.body_x, threat.body_y = (track.body_x, track.body_y) if known else (0.0, 0.0)


@kernel
def safety(
    mind: Record, x: float, y: float, ux: float, uy: float, speed: float, cycles: int, wait: float
) -> tuple[float, float]:
    """The odds that no opponent reaches a ball kicked after `wait` cycles, and how far along one is likeliest to."""
    travel = speed * mind.roll[cycles]
    safe, lowest, where = 1.0, 1.0, travel
    for i in range(mind.threat_count):
        threat = mind.threats[i]
        dx, dy = threat.x - x, threat.y - y
        along, aside = dx * ux + dy * uy, dy * ux - dx * uy
        reach, head_start = threat.reach, wait - threat.delay
        if threat.goalie and in_our_box(-x - travel * ux, y + travel * uy):
            reach = max(reach, mind.params.catchable_area_l + GOALIE_STRETCH)
        bound = reach + threat.speed * max(0.0, cycles + head_start) + threat.doubt + DOUBT_BY_CYCLE * cycles
        if aside * aside + max(0.0, -along, along - travel) ** 2 > bound * bound:
            continue
        # Facing the ball's path saves a turn.
        facing = (threat.body_y * ux - threat.body_x * uy) * (1.0 if aside < 0.0 else -1.0)
        head_start -= TURN_DELAY * (1.0 - 0.8 * max(facing, 0.0))
        margin, nearest = math.inf, travel
        for cycle in range(cycles, 0, -1):
            rolled = speed * mind.roll[cycle]
            run = threat.speed * max(cycle + head_start, 0.3 * min(cycle + wait - 1.0, 1.0))
            gap = (math.sqrt((rolled - along) ** 2 + aside * aside) - reach - run) / (
                threat.doubt + DOUBT_BY_CYCLE * cycle
            )
            if gap < margin:
                margin, nearest = gap, rolled
            if rolled < along or margin < -1.0:
                break
        passed = odds(margin, 1.0)
        safe *= passed
        if passed < lowest:
            lowest, where = passed, min(nearest, max(along, 0.0) + abs(aside))
    return safe, where


@kernel
def ground_worth(mind: Record, x: float, y: float) -> float:
    """What having the ball here is worth, with nobody else in mind."""
    squared = (HALF_LENGTH - x) ** 2 + WIDTH_PENALTY * y * y
    territory = TERRITORY_WORTH * mind.habits.directness * (x + HALF_LENGTH) / (2.0 * HALF_LENGTH)
    goal_mouth = GOAL_MOUTH_WORTH / (1.0 + squared / GOAL_MOUTH_RADIUS**2)
    return float(POSSESSION_WORTH * mind.habits.patience + territory + goal_mouth)


@kernel
def possession_worth(mind: Record, x: float, y: float, cycles: int) -> float:
    """Counting the room to run at goal that will be left after these cycles, and any shot."""
    ux, uy, distance = towards(HALF_LENGTH - 5.0 - x, -y)
    free, nearest = LONGEST_RUN / DRIBBLE_PACE, math.inf
    closed = 1.0 + CLOSING_PACE * max(0, cycles - 2)
    for i in range(mind.threat_count):
        threat = mind.threats[i]
        dx, dy = x - threat.x, y - threat.y
        free = min(free, meeting(dx, dy, DRIBBLE_PACE * ux, DRIBBLE_PACE * uy, threat.speed, closed))
        nearest = min(nearest, dx * dx + dy * dy)
    run = RUN_CREDIT * min(free * DRIBBLE_PACE, max(0.0, distance - 3.0))
    pressure = 1.0 - min(1.0, max(0.0, math.sqrt(nearest) - closed) / 5.0)
    worth = ground_worth(mind, x + run * ux, y + run * uy) * (1.0 - mind.habits.space * pressure)
    if length(HALF_LENGTH - x, y) < SHOOTING_RANGE:
        best = 0.0
        for side in range(-1, 2):
            aim = side * (0.5 * mind.params.goal_width - 1.0)
            best = max(best, shot_odds(mind, x, y, aim, TYPICAL_SHOT_SPEED, min(GOALIE_SHIFT * cycles, 2.5))[0])
        worth += SHOT_CREDIT * best * (1.0 - worth)
    return worth


@kernel
def shot_odds(mind: Record, x: float, y: float, aim: float, speed: float, wait: float) -> tuple[float, int]:
    """The odds of scoring with a kick at this point of the goal line, and the cycles it can be stopped in."""
    ux, uy, distance = towards(HALF_LENGTH - x, aim - y)
    cycles = 0
    while speed * mind.roll[cycles + 1] < distance:
        cycles += 1
        if cycles == HORIZON // 2:
            return 0.0, cycles
    on_target = odds((0.5 * mind.params.goal_width - abs(aim)) * ux, 0.1 + SHOT_SPREAD * distance)
    return on_target * safety(mind, x, y, ux, uy, speed, cycles, wait)[0], cycles
