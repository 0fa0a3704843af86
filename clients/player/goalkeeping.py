"""The goalie: catching, coming out for loose balls, and narrowing the angle."""

import math

from touchline.clients.player.geometry import in_our_box, towards
from touchline.clients.player.intercept import my_interception
from touchline.clients.player.mind import HORIZON, OURS, Mind
from touchline.clients.player.pressing import goal_bound
from touchline.clients.player.running import chase, face, run_to
from touchline.protocol import modes
from touchline.protocol.commands import CATCH
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, clamp, heading, length, wrap
from touchline.protocol.pitch import HALF_LENGTH

BOX_MARGIN = 0.4  # The goalie catches only a ball that is this far inside the penalty area.
CATCH_MARGIN = 0.08  # It aims to have the ball this far inside the catching rectangle.
ALERT_RANGE = 30.0  # It considers going for a ball that is this near.
SMOTHER_RANGE = 11.0  # Within this distance of the goal line, the goalie dives at an opponent's feet.
SWEEPING_MARGIN = 3  # It leaves its box only if it will be first to the ball by this many cycles.
# It stands at this angle to the ball, since a dash along the body is much quicker than one across it.
SIDE_ON = 75.0 * RADIANS
SHUFFLE_RANGE = 3.0  # It keeps its stance while it moves no further than this.
ADVANCE = 0.08  # It stands this many metres further out for each metre to the ball.
DIVING_PACE = 0.8  # It expects to cover this many metres in each cycle of a shot.
CALM_EFFORT = 0.5  # It runs with this share of full power while the ball is far from its goal.
RUN_CYCLES = 6  # The goalie plans a longer run over this many cycles.
RUN_SLACK = 0.5  # Such a run may end this far from its point.
TOLERANCE = 0.3  # It rests when it is this near its point.
TOLERANCE_A_METRE = 0.02  # That distance grows by this much for each metre to the ball.
STANCE_TOLERANCE = 10.0 * RADIANS
NEAREST_BALL = 0.5  # In choosing its point, it takes the ball to be at least this far from the goal line.
NEAREST_STAND = 0.7  # It stands at least this far from the goal line.
FARTHEST_OUT = 0.6  # It comes out by at most this share of the way to the ball.


@kernel
def try_catch(mind: Mind) -> bool:
    """Catch the ball if that is allowed and it is in reach. Return whether the goalie tries."""
    me, ball, params = mind.me, mind.ball, mind.params
    if not in_our_box(ball.x + BOX_MARGIN, abs(ball.y) + BOX_MARGIN) or mind.tick < mind.catch_tick:
        return False
    desperate = goal_bound(mind) <= HORIZON and mind.intercept.my_cycles > 0
    if ball.touched_by == OURS and params.back_passes and not desperate:
        return False
    stretch = params.catchable_area_l * (params.types[mind.players[mind.index].kind].catchable_area_l_stretch - 1.0)
    leaving = (ball.x - me.x) * ball.vx + (ball.y - me.y) * ball.vy > -0.5 * (ball.vx**2 + ball.vy**2)
    last_chance = leaving or mind.intercept.their_cycles <= 1
    reach = params.catchable_area_l + (stretch if last_chance and mind.intercept.my_cycles > 0 else -stretch)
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
def keep_goal(mind: Mind) -> None:
    """Go for the ball if it is a shot or the goalie can win it, and otherwise stand guard."""
    ball, intercept = mind.ball, mind.intercept
    playing = mind.mode == modes.PLAY_ON or modes.KIND[mind.mode] == modes.PENALTY_TAKEN
    if playing and mind.ball_distance < ALERT_RANGE and not mind.barred:
        reach = mind.kickable if ball.touched_by == OURS else max(mind.kickable, mind.params.catchable_area_l)
        cycles, deadline = my_interception(mind, 1, reach), goal_bound(mind)
        roll = mind.roll[min(cycles, HORIZON)]
        inside = in_our_box(ball.x + ball.vx * roll, ball.y + ball.vy * roll)
        first = (
            cycles <= intercept.their_cycles - (0 if inside else SWEEPING_MARGIN)
            and cycles <= intercept.mate_cycles + inside
        )
        smother = inside and cycles <= 2 and intercept.x < -HALF_LENGTH + SMOTHER_RANGE
        shot = deadline <= min(HORIZON, intercept.their_cycles + 2)
        if shot or smother or (first and ball.x + ball.vx * roll > -HALF_LENGTH):
            mind.urgency = 1.0
            chase(mind, cycles if cycles < deadline else _best_effort(mind, deadline), reach)
            return
    _stand_guard(mind)


@kernel
def _stand_guard(mind: Mind) -> None:
    me, intercept = mind.me, mind.intercept
    x, y = _guard_point(mind)
    distance = length(x - me.x - me.vx, y - me.y - me.vy)
    side_on = heading(intercept.x - me.x, intercept.y - me.y) + math.copysign(SIDE_ON, me.body)
    if distance > SHUFFLE_RANGE:
        run_to(mind, x, y, 1.0 if intercept.x < ALERT_RANGE - HALF_LENGTH else CALM_EFFORT, RUN_CYCLES, RUN_SLACK)
    elif distance > TOLERANCE + TOLERANCE_A_METRE * mind.ball_distance:
        run_to(mind, x, y, 1.0, 1, 0.0)
    elif abs(wrap(side_on - me.body)) > STANCE_TOLERANCE:
        face(mind, side_on)


@kernel
def _best_effort(mind: Mind, deadline: int) -> int:
    """Return the cycle in which a shot that seems out of reach comes nearest to being reached."""
    me, ball = mind.me, mind.ball
    best, least = 1, math.inf
    for cycles in range(1, deadline):
        gap = length(ball.x + ball.vx * mind.roll[cycles] - me.x, ball.y + ball.vy * mind.roll[cycles] - me.y)
        if gap - DIVING_PACE * cycles < least:
            best, least = cycles, gap - DIVING_PACE * cycles
    return best


@kernel
def _guard_point(mind: Mind) -> tuple[float, float]:
    """Return where to stand, on the line that halves the angle between the posts as seen from the ball."""
    x, y = max(mind.intercept.x, -HALF_LENGTH + NEAREST_BALL), mind.intercept.y
    post = 0.5 * mind.params.goal_width
    top, bottom = length(x + HALF_LENGTH, y + post), length(x + HALF_LENGTH, y - post)
    foot = post * (top - bottom) / (top + bottom)
    ux, uy, distance = towards(x + HALF_LENGTH, y - foot)
    out = min(mind.habits.goalie_depth + ADVANCE * distance, FARTHEST_OUT * distance)
    return max(-HALF_LENGTH + out * ux, -HALF_LENGTH + NEAREST_STAND), clamp(foot + out * uy, -post, post)
