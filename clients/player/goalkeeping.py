"""The goalie: catching, coming out for loose balls, and narrowing the angle."""

import math

from touchline.clients.player.challenging import goal_bound
from touchline.clients.player.geometry import in_our_box, towards
from touchline.clients.player.mind import CATCH, HORIZON, OURS
from touchline.clients.player.race import my_interception
from touchline.clients.player.running import chase, face, run_to
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import RADIANS, clamp, heading, length, wrap
from touchline.protocol.pitch import HALF_LENGTH

BOX_MARGIN = 0.4
CATCH_MARGIN = 0.08
ALERT_RANGE = 30.0
SMOTHER_RANGE = 11.0  # from the goal line, within which the goalie dives at an opponent's feet
SWEEPING_MARGIN = 3  # cycles by which it must be first, to leave its box
SIDE_ON = 75.0 * RADIANS  # from the ball: a dash along the body is much quicker than one across it
SHUFFLE_RANGE = 3.0  # within which it keeps its stance while it moves
ADVANCE = 0.08  # metres further out for each metre to the ball
DIVING_PACE = 0.8


@kernel
def try_catch(mind: Record) -> bool:
    me, ball, params = mind.me, mind.ball, mind.params
    if not in_our_box(ball.x + BOX_MARGIN, abs(ball.y) + BOX_MARGIN) or mind.tick < mind.catch_tick:
        return False
    desperate = goal_bound(mind) <= HORIZON and mind.race.my_cycles > 0
    if ball.touched_by == OURS and params.back_passes and not desperate:
        return False
    stretch = params.catchable_area_l * (params.types[mind.players[mind.index].kind].catchable_area_l_stretch - 1.0)
    leaving = (ball.x - me.x) * ball.vx + (ball.y - me.y) * ball.vy > -0.5 * (ball.vx**2 + ball.vy**2)
    last_chance = leaving or mind.race.their_cycles <= 1
    reach = params.catchable_area_l + (stretch if last_chance and mind.race.my_cycles > 0 else -stretch)
    half_width = 0.5 * params.catchable_area_w - CATCH_MARGIN
    if mind.ball_distance > length(reach, half_width):
        return False
    # The catching area is a rectangle, whose corner reaches furthest.
    bearing = wrap(heading(ball.x - me.x, ball.y - me.y) - me.body)
    slant = math.asin(min(1.0, half_width / max(mind.ball_distance, 0.01)))
    direction = bearing - math.copysign(slant, bearing)
    if not params.min_catch_angle <= direction / RADIANS <= params.max_catch_angle:
        return False
    mind.act.kind, mind.act.direction = CATCH, direction
    mind.catch_tick = mind.tick + params.catch_ban_cycle
    return True


@kernel
def keep_goal(mind: Record) -> None:
    ball, race = mind.ball, mind.race
    playing = mind.mode == modes.PLAY_ON or modes.KIND[mind.mode] == modes.PENALTY_TAKEN
    if playing and mind.ball_distance < ALERT_RANGE and not mind.barred:
        reach = mind.kickable if ball.touched_by == OURS else max(mind.kickable, mind.params.catchable_area_l)
        cycles, deadline = my_interception(mind, 1, reach), goal_bound(mind)
        roll = mind.roll[min(cycles, HORIZON)]
        inside = in_our_box(ball.x + ball.vx * roll, ball.y + ball.vy * roll)
        first = cycles <= race.their_cycles - (0 if inside else SWEEPING_MARGIN) and cycles <= race.mate_cycles + inside
        smother = inside and cycles <= 2 and race.x < -HALF_LENGTH + SMOTHER_RANGE
        shot = deadline <= min(HORIZON, race.their_cycles + 2)
        if shot or smother or (first and ball.x + ball.vx * roll > -HALF_LENGTH):
            mind.urgency = 1.0
            chase(mind, cycles if cycles < deadline else _best_effort(mind, deadline), reach)
            return
    _stand_guard(mind)


@kernel
def _stand_guard(mind: Record) -> None:
    me, race = mind.me, mind.race
    x, y = _guard_point(mind)
    distance = length(x - me.x - me.vx, y - me.y - me.vy)
    side_on = heading(race.x - me.x, race.y - me.y) + math.copysign(SIDE_ON, me.body)
    if distance > SHUFFLE_RANGE:
        run_to(mind, x, y, 1.0 if race.x < ALERT_RANGE - HALF_LENGTH else 0.5, 6, 0.5)
    elif distance > 0.3 + 0.02 * mind.ball_distance:
        run_to(mind, x, y, 1.0, 1, 0.0)
    elif abs(wrap(side_on - me.body)) > 10.0 * RADIANS:
        face(mind, side_on)


@kernel
def _best_effort(mind: Record, deadline: int) -> int:
    """The cycle in which a shot that seems out of reach is least so."""
    me, ball = mind.me, mind.ball
    best, least = 1, math.inf
    for cycles in range(1, deadline):
        gap = length(ball.x + ball.vx * mind.roll[cycles] - me.x, ball.y + ball.vy * mind.roll[cycles] - me.y)
        if gap - DIVING_PACE * cycles < least:
            best, least = cycles, gap - DIVING_PACE * cycles
    return best


@kernel
def _guard_point(mind: Record) -> tuple[float, float]:
    """On the line that halves the angle between the posts, as seen from the ball."""
    x, y = max(mind.race.x, -HALF_LENGTH + 0.5), mind.race.y
    post = 0.5 * mind.params.goal_width
    top, bottom = length(x + HALF_LENGTH, y + post), length(x + HALF_LENGTH, y - post)
    foot = post * (top - bottom) / (top + bottom)
    ux, uy, distance = towards(x + HALF_LENGTH, y - foot)
    out = min(mind.habits.goalie_depth + ADVANCE * distance, 0.6 * distance)
    return max(-HALF_LENGTH + out * ux, -HALF_LENGTH + 0.7), clamp(foot + out * uy, -post, post)
