"""Following the coach's advice on where a player without the ball should be."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.advice.geometry import bounds, contains, middle_point, nearest_point
from touchline.clients.advice.records import Order
from touchline.clients.player.advised_places import take_advised_places
from touchline.clients.player.coach_advice import order_names
from touchline.clients.player.formation import ATTACK, DEFEND, END_OF_PLAY, HOME
from touchline.clients.player.geometry import compass, towards
from touchline.clients.player.marking import mark
from touchline.clients.player.mind import LOST, NO_ONE, OURS, Mind
from touchline.clients.player.style import DEFENDER
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, PLAYERS, TEAM_SIZE

# Beyond its home region, a player follows the ball by this share of the way that it otherwise would.
HOME_STRETCH = 0.5
RUN_COVERED = 0.75  # A region that is this share of a player's run long stands for all of that run.
OWN_PLACE = 3.0  # A player's own place in the formation is favoured by this many metres.
BEHIND_BALL = 3.0  # An advised offside line stays at least this far behind the ball.
NEEDED_X = -20.0  # A presser ignores even `pos` while the ball's x is less than this.
ENGAGED = 4.0  # It also does so while it is this near the ball.
CLEARANCE = 2.0  # A player aims this far inside or outside a region's border.
LANE_START, LANE_END = 0.3, 0.85  # A lane is blocked between these shares of its length.
OFF_LANE = 6.0  # A player keeps this far from a lane that must be left open.
RINGS = (2.0, 4.0, 7.0, 11.0, 16.0, 24.0, 36.0, 54.0)  # A way out of a forbidden region is sought at these distances.
RING_STEP = 45  # The points on a ring are this many degrees apart. The first is towards our own goal.


@kernel
def apply_formation_advice(mind: Mind) -> None:
    """Apply `home` and `oline`. A home region replaces the style's home, and an offside line the defenders' depth."""
    home, line = mind.orders.advised[verbs.HOME], mind.orders.advised[verbs.OLINE]
    if mind.placed:
        take_advised_places(mind)
    elif home.figure_count:
        _move_home(mind, home)
    if line.figure_count:
        x = min(middle_point(line)[0], mind.intercept.x - BEHIND_BALL)  # The ball must never be behind the line.
        mind.target_x = x if mind.role == DEFENDER else max(mind.target_x, x)
        mind.line_x = x
    mind.spots[mind.index].x, mind.spots[mind.index].y = mind.target_x, mind.target_y


@kernel
def _move_home(mind: Mind, home: Order) -> None:
    """Take the place and role of the formation that are most like the region, and shift that place to the region.

    A point says where to stand while the ball is on the centre spot. A long region stands for the player's whole run up
    and down the pitch. The ends of that run are not shifted, since the goals decide where they are.
    """
    x, y = middle_point(home)
    left, _, right, _ = bounds(home.figures[0])
    nearest, place, shift_x, shift_y, room = math.inf, mind.index, 0.0, 0.0, 0.0
    for index in range(1, TEAM_SIZE):
        anchors = mind.places[index].anchors
        back, centre, front = anchors[DEFEND], anchors[HOME], anchors[ATTACK]
        covered = min(1.0, (right - left) / max(RUN_COVERED * (front.x - back.x), 1.0))
        dx = x - centre.x - covered * (0.5 * (back.x + front.x) - centre.x)
        dy = y - centre.y - covered * (0.5 * (back.y + front.y) - centre.y)
        distance = length(dx, dy) - OWN_PLACE * (index == mind.index)
        if distance < nearest:
            nearest, place, shift_x, shift_y, room = distance, index, dx, dy, covered
    mind.role = mind.places[place].role
    shift_x *= 1.0 - room * min(1.0, abs(mind.intercept.x) / END_OF_PLAY)
    x, y = mind.spots[place].x + shift_x, mind.spots[place].y + shift_y
    inner_x, inner_y = nearest_point(home, x, y)
    stretch = HOME_STRETCH + room * (1.0 - HOME_STRETCH)
    mind.target_x, mind.target_y = inner_x + stretch * (x - inner_x), inner_y + stretch * (y - inner_y)


@kernel
def apply_position_advice(mind: Mind) -> None:
    """Apply advice on marking and position. It overrides the player's own ideas unless it is needed at the ball."""
    advised, forbidden, intercept = mind.orders.advised, mind.orders.forbidden, mind.intercept
    is_needed = intercept.x < NEEDED_X or mind.ball_distance < ENGAGED or mind.placed != 0
    if mind.pressing and (is_needed or not advised[verbs.POS].figure_count):  # Its team-mates count on it.
        return
    if advised[verbs.OLINE].figure_count and not mind.pressing:
        mind.target_x = max(mind.target_x, mind.line_x)
    if intercept.possession != OURS:
        target = _nearest_named(mind, advised[verbs.MARK])
        if target != NO_ONE:
            mind.target_x = mind.spots[mind.index].x  # A defender keeps to the line, and not to its former mark.
            mark(mind, target, False)
        _apply_lane_advice(mind, advised[verbs.MARKL], True)
        _apply_lane_advice(mind, forbidden[verbs.MARKL], False)
    if advised[verbs.POS].figure_count:
        _keep_in(mind, advised[verbs.POS])
    for verb in (verbs.HOME, verbs.POS, verbs.OLINE):
        if forbidden[verb].figure_count and (verb != verbs.OLINE or mind.role == DEFENDER):
            _keep_out(mind, forbidden[verb])


@kernel
def _keep_in(mind: Mind, region: Order) -> None:
    """Move the player's target into the region. It hurries only to a fixed one, since a moving one is its place."""
    if mind.placed and not mind.orders.advised[verbs.HOME].given:
        place = mind.advised_spots[mind.index]
        middle_x, middle_y = middle_point(region)
        dx, dy = place.x - middle_x, place.y - middle_y  # The region is going where the ball is.
        x, y = nearest_point(region, mind.target_x - dx, mind.target_y - dy)
        mind.target_x, mind.target_y = x + dx, y + dy
    else:
        x, y = nearest_point(region, mind.target_x, mind.target_y)
        ux, uy, _ = towards(x - mind.target_x, y - mind.target_y)
        mind.target_x, mind.target_y = nearest_point(region, x + CLEARANCE * ux, y + CLEARANCE * uy)
        mind.pressing = 0
        if not contains(region, mind.me.x, mind.me.y):
            mind.effort = 1.0
    if mind.intercept.possession == OURS and mind.mode == modes.PLAY_ON:
        mind.target_x = min(mind.target_x, mind.intercept.their_line - mind.habits.onside_margin)


@kernel
def _nearest_named(mind: Mind, order: Order) -> int:
    """Return the nearest opponent that an order names, or NO_ONE."""
    target, nearest = NO_ONE, math.inf
    for index in range(TEAM_SIZE, PLAYERS if order.shirts else 0):
        track = mind.players[index]
        squared = (track.x - mind.me.x) ** 2 + (track.y - mind.me.y) ** 2
        if squared < nearest and track.age < LOST and order_names(order, index):
            target, nearest = index, squared
    return target


@kernel
def _apply_lane_advice(mind: Mind, order: Order, blocking: bool) -> None:
    """Stand on the middle stretch of the lane from the ball to the order's opponent or region, or keep off it."""
    intercept, target = mind.intercept, _nearest_named(mind, order)
    if target == NO_ONE and not order.figure_count:
        return
    end_x, end_y = (mind.players[target].x, mind.players[target].y) if target != NO_ONE else middle_point(order)
    ux, uy, distance = towards(end_x - intercept.x, end_y - intercept.y)
    x, y = (mind.me.x, mind.me.y) if blocking else (mind.target_x, mind.target_y)
    along = clamp((x - intercept.x) * ux + (y - intercept.y) * uy, LANE_START * distance, LANE_END * distance)
    lane_x, lane_y = intercept.x + along * ux, intercept.y + along * uy
    away_x, away_y, gap = towards(x - lane_x, y - lane_y)
    gap = 0.0 if blocking else max(gap, OFF_LANE)
    mind.target_x, mind.target_y = lane_x + gap * away_x, lane_y + gap * away_y
    if blocking:
        mind.watching = target


@kernel
def _keep_out(mind: Mind, order: Order) -> None:
    """Move the player's target just outside the region, searching in growing rings."""
    if not contains(order, mind.target_x, mind.target_y):
        return
    for radius in RINGS:
        for degrees in range(180, 180 + 360, RING_STEP):
            ux, uy = compass(degrees, 1.0, 0.0)
            x, y = mind.target_x + radius * ux, mind.target_y + radius * uy
            if abs(x) < HALF_LENGTH and abs(y) < HALF_WIDTH and not contains(order, x, y):
                mind.target_x, mind.target_y = x + CLEARANCE * ux, y + CLEARANCE * uy
                return
