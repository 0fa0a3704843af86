"""Field evaluation: how safe a kick is, and what the ball is worth where it ends.

A worth is roughly the chance of a goal.
"""

import math

from touchline.clients.player.geometry import in_our_box, meeting, odds, towards
from touchline.clients.player.mind import HORIZON, LOST, Mind, Option
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

POSSESSION_WORTH = 0.02  # Having the ball anywhere is worth this much.
TERRITORY_WORTH = 0.05  # Taking the ball from one goal line to the other adds this worth.
GOAL_MOUTH_WORTH = 0.3  # Having the ball in the goal mouth adds this worth.
UNSEEN_START = 0.1  # An opponent gets this many cycles of head start for each cycle since it was seen.
DRIBBLE_PACE = 0.7  # A dribble is expected to cover this many metres in a cycle.
LONGEST_RUN = 20.0  # No more than this many metres of a free run count.
LONGEST_RELAY = 28.0
RELAY_PACE = 2.1  # This is the mean speed of the pass after next.
RELAY_WAIT = 0.15  # Against that pass, opponents get this share of the first move's time as a head start.
SHOOTING_RANGE = 21.0
TYPICAL_SHOT_SPEED = 2.7
SHOT_SPREAD = 0.06  # Nearly all shots end within this many metres of their aim, for each metre flown.
SHOT_SPREAD_FLOOR = 0.1  # Even the shortest shot strays by this much.
MOMENTUM = 0.7  # An opponent is expected to repeat this share of its last step.
# A goalie who is not seen is taken to be this far out, at this share of the ball's y.
GOALIE_DEPTH, GOALIE_SWAY = 3.0, 0.1
LONGEST_START, LONGEST_DOUBT = 6, 10  # An opponent's head start and the doubt about it grow until these ages.
FACING_GAIN = 0.8  # An opponent who faces the ball's path saves this share of a turn.
FIRST_STEP = 0.3  # An opponent covers this share of its speed at once, in any direction.
RUN_AIM = 5.0  # A free run aims at a point this far before the goal.
RUN_END = 3.0  # It ends this far short of that point.
CLOSING_DELAY = 2  # Opponents start to close on a receiver after this many cycles.
PRESSURE_RANGE = 5.0  # An opponent this far from a receiver puts no pressure on it.
LONGEST_GOALIE_START = 2.5  # Against a shot after a pass, opponents get at most this many cycles of head start.
POST_MARGIN = 1.0  # Such a shot is tried at the middle of the goal, and this far inside each post.


@kernel
def list_threats(mind: Mind) -> None:
    """List in `mind.threats` the opponents whose places are known, and always their goalie."""
    mind.threat_count = 0
    for index in range(TEAM_SIZE, PLAYERS):
        track, threat = mind.players[index], mind.threats[mind.threat_count]
        threat.goalie = index == mind.their_goalie
        if track.age >= LOST and not threat.goalie:
            continue
        mind.threat_count += 1
        threat.x, threat.y = track.x + MOMENTUM * track.vx, track.y + MOMENTUM * track.vy
        if threat.goalie and track.age >= LOST:
            threat.x, threat.y = HALF_LENGTH - GOALIE_DEPTH, GOALIE_SWAY * mind.ball.y
        threat.speed, threat.reach = track.speed, track.reach + mind.habits.caution
        threat.delay = mind.habits.reaction + track.lag + track.frozen - UNSEEN_START * min(track.age, LONGEST_START)
        threat.doubt = mind.habits.doubt + mind.habits.doubt_by_age * min(track.age, LONGEST_DOUBT)
        known = track.body_age <= 1
        threat.body_x, threat.body_y = (track.body_x, track.body_y) if known else (0.0, 0.0)


@kernel
def safety(
    mind: Mind, x: float, y: float, ux: float, uy: float, speed: float, cycles: int, wait: float, least: float
) -> tuple[float, float]:
    """Return the chance that no opponent reaches a kicked ball, and how far along its path one is likeliest to.

    The ball is kicked from (x, y) along (ux, uy) after `wait` cycles, and rolls for `cycles`. A chance that falls to
    `least` or below is given as 0, which saves the rest of the work.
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
        head_start -= mind.habits.turn_delay * (1.0 - FACING_GAIN * max(facing, 0.0))
        margin, nearest = math.inf, travel
        for cycle in range(cycles, 0, -1):
            rolled = speed * mind.roll[cycle]
            run = threat.speed * max(cycle + head_start, FIRST_STEP * min(cycle + wait - 1.0, 1.0))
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
def ground_worth(mind: Mind, x: float, y: float) -> float:
    """Return what having the ball here is worth, wherever the other players are."""
    squared = (HALF_LENGTH - x) ** 2 + mind.habits.width_penalty * y * y
    territory = TERRITORY_WORTH * mind.habits.directness * (x + HALF_LENGTH) / (2.0 * HALF_LENGTH)
    goal_mouth = GOAL_MOUTH_WORTH / (1.0 + squared / mind.habits.goal_mouth_radius**2)
    return POSSESSION_WORTH * mind.habits.patience + territory + goal_mouth


@kernel
def possession_worth(mind: Mind, x: float, y: float, cycles: int) -> float:
    """Return what receiving the ball here after these cycles is worth, given the room to run at goal by then."""
    ux, uy, distance = towards(HALF_LENGTH - RUN_AIM - x, -y)
    free, nearest = LONGEST_RUN / DRIBBLE_PACE, math.inf
    closed = 1.0 + mind.habits.closing_pace * max(0, cycles - CLOSING_DELAY)
    for i in range(mind.threat_count):
        threat = mind.threats[i]
        dx, dy = x - threat.x, y - threat.y
        free = min(free, meeting(dx, dy, DRIBBLE_PACE * ux, DRIBBLE_PACE * uy, threat.speed, closed))
        nearest = min(nearest, dx * dx + dy * dy)
    run = mind.habits.run_credit * min(free * DRIBBLE_PACE, max(0.0, distance - RUN_END))
    pressure = 1.0 - min(1.0, max(0.0, math.sqrt(nearest) - closed) / PRESSURE_RANGE)
    return ground_worth(mind, x + run * ux, y + run * uy) * (1.0 - mind.habits.space * pressure)


@kernel
def shot_worth(mind: Mind, x: float, y: float, cycles: int) -> float:
    """Return the worth of the best shot from a point that the ball reaches after these cycles."""
    if length(HALF_LENGTH - x, y) >= SHOOTING_RANGE:
        return 0.0
    best, wait = 0.0, min(mind.habits.goalie_shift * cycles, LONGEST_GOALIE_START)
    for side in range(-1, 2):
        aim = side * (0.5 * mind.params.goal_width - POST_MARGIN)
        best = max(best, shot_odds(mind, x, y, aim, TYPICAL_SHOT_SPEED, wait))
    return mind.habits.shot_credit * best


@kernel
def relay_gain(mind: Mind, option: Option, worth: float) -> float:
    """Return what a further pass from the end of this option, to one of the outlets, adds to its worth."""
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
def shot_odds(mind: Mind, x: float, y: float, aim: float, speed: float, wait: float) -> float:
    """Return the chance of scoring with a kick from (x, y) at the point of the goal line whose y is `aim`."""
    ux, uy, distance = towards(HALF_LENGTH - x, aim - y)
    cycles = 0
    while speed * mind.roll[cycles + 1] < distance:
        cycles += 1
        if cycles == HORIZON // 2:
            return 0.0
    on_target = odds((0.5 * mind.params.goal_width - abs(aim)) * ux, SHOT_SPREAD_FLOOR + SHOT_SPREAD * distance)
    return on_target * safety(mind, x, y, ux, uy, speed, cycles, wait, 0.0)[0]
