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
UNSEEN_START = 0.1  # cycles of an opponent's head start, for each since it was seen
DRIBBLE_PACE = 0.7
LONGEST_RUN = 20.0
LONGEST_RELAY = 28.0
RELAY_PACE = 2.1  # a pass's mean speed
RELAY_WAIT = 0.15  # the share of the first move's time that is a head start against the second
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
        threat.delay = mind.habits.reaction + track.lag + track.frozen - UNSEEN_START * min(track.age, 6)
        threat.doubt = mind.habits.doubt + mind.habits.doubt_by_age * min(track.age, 10)
        known = track.body_age <= 1
        threat.body_x, threat.body_y = (track.body_x, track.body_y) if known else (0.0, 0.0)


@kernel
def safety(
    mind: Record, x: float, y: float, ux: float, uy: float, speed: float, cycles: int, wait: float, least: float
) -> tuple[float, float]:
    """The odds that no opponent reaches a ball kicked after `wait` cycles, and how far along one is likeliest to.

    Odds that fall to `least` or below are given as 0.
    """
    travel = speed * mind.roll[cycles]
    safe, lowest, where = 1.0, 1.0, travel
    for i in range(mind.threat_count):
        threat = mind.threats[i]
        dx, dy = threat.x - x, threat.y - y
        along, aside = dx * ux + dy * uy, dy * ux - dx * uy
        reach, head_start = threat.reach, wait - threat.delay
        if threat.goalie and in_our_box(-x - travel * ux, y + travel * uy):
            reach = max(reach, mind.params.catchable_area_l + mind.habits.goalie_stretch)
        bound = (
            reach + threat.speed * max(0.0, cycles + head_start) + threat.doubt + mind.habits.doubt_by_cycle * cycles
        )
        if aside * aside + max(0.0, -along, along - travel) ** 2 > bound * bound:
            continue
        # Facing the ball's path saves a turn.
        facing = (threat.body_y * ux - threat.body_x * uy) * (1.0 if aside < 0.0 else -1.0)
        head_start -= mind.habits.turn_delay * (1.0 - 0.8 * max(facing, 0.0))
        margin, nearest = math.inf, travel
        for cycle in range(cycles, 0, -1):
            rolled = speed * mind.roll[cycle]
            run = threat.speed * max(cycle + head_start, 0.3 * min(cycle + wait - 1.0, 1.0))
            gap = (math.sqrt((rolled - along) ** 2 + aside * aside) - reach - run) / (
                threat.doubt + mind.habits.doubt_by_cycle * cycle
            )
            if gap < margin:
                margin, nearest = gap, rolled
            if rolled < along or margin < -1.0:
                break
        passed = odds(margin, 1.0)
        safe *= passed
        if safe <= least:
            return 0.0, nearest
        if passed < lowest:
            lowest, where = passed, min(nearest, max(along, 0.0) + abs(aside))
    return safe, where


@kernel
def ground_worth(mind: Record, x: float, y: float) -> float:
    """What having the ball here is worth, with nobody else in mind."""
    squared = (HALF_LENGTH - x) ** 2 + mind.habits.width_penalty * y * y
    territory = TERRITORY_WORTH * mind.habits.directness * (x + HALF_LENGTH) / (2.0 * HALF_LENGTH)
    goal_mouth = GOAL_MOUTH_WORTH / (1.0 + squared / mind.habits.goal_mouth_radius**2)
    return float(POSSESSION_WORTH * mind.habits.patience + territory + goal_mouth)


@kernel
def possession_worth(mind: Record, x: float, y: float, cycles: int) -> float:
    """Counting the room to run at goal that will be left after these cycles."""
    ux, uy, distance = towards(HALF_LENGTH - 5.0 - x, -y)
    free, nearest = LONGEST_RUN / DRIBBLE_PACE, math.inf
    closed = 1.0 + mind.habits.closing_pace * max(0, cycles - 2)
    for i in range(mind.threat_count):
        threat = mind.threats[i]
        dx, dy = x - threat.x, y - threat.y
        free = min(free, meeting(dx, dy, DRIBBLE_PACE * ux, DRIBBLE_PACE * uy, threat.speed, closed))
        nearest = min(nearest, dx * dx + dy * dy)
    run = mind.habits.run_credit * min(free * DRIBBLE_PACE, max(0.0, distance - 3.0))
    pressure = 1.0 - min(1.0, max(0.0, math.sqrt(nearest) - closed) / 5.0)
    return float(ground_worth(mind, x + run * ux, y + run * uy) * (1.0 - mind.habits.space * pressure))


@kernel
def shot_worth(mind: Record, x: float, y: float, cycles: int) -> float:
    """Of a shot from a point that the ball reaches after these cycles."""
    if length(HALF_LENGTH - x, y) >= SHOOTING_RANGE:
        return 0.0
    best, wait = 0.0, min(mind.habits.goalie_shift * cycles, 2.5)
    for side in range(-1, 2):
        best = max(best, shot_odds(mind, x, y, side * (0.5 * mind.params.goal_width - 1.0), TYPICAL_SHOT_SPEED, wait))
    return float(mind.habits.shot_credit * best)


@kernel
def relay_gain(mind: Record, option: Record, worth: float) -> float:
    """What a further pass from the end of this option, to one of the best placed team-mates, adds to its worth."""
    best = worth
    for outlet in mind.outlets:
        track = mind.players[outlet.index]
        ux, uy, distance = towards(track.x - option.x, track.y - option.y)
        if outlet.worth > best and outlet.index != option.receiver and distance < LONGEST_RELAY:
            cycles = 1 + int(distance / RELAY_PACE)
            speed, wait = max(0.0, distance - 1.0) / mind.roll[cycles], RELAY_WAIT * option.cycles
            safe, _ = safety(mind, option.x, option.y, ux, uy, speed, cycles, wait, best / outlet.worth)
            best = max(best, safe * outlet.worth)
    return best - worth


@kernel
def shot_odds(mind: Record, x: float, y: float, aim: float, speed: float, wait: float) -> float:
    """The odds of scoring with a kick at this point of the goal line."""
    ux, uy, distance = towards(HALF_LENGTH - x, aim - y)
    cycles = 0
    while speed * mind.roll[cycles + 1] < distance:
        cycles += 1
        if cycles == HORIZON // 2:
            return 0.0
    on_target = odds((0.5 * mind.params.goal_width - abs(aim)) * ux, 0.1 + SHOT_SPREAD * distance)
    return on_target * safety(mind, x, y, ux, uy, speed, cycles, wait, 0.0)[0]
