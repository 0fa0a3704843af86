"""The coach's advice on where a player without the ball should be."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.advice.geometry import bounds, contains, middle_point, nearest_point
from touchline.clients.player.formation import ATTACK, DEFEND, END_OF_PLAY, HOME
from touchline.clients.player.geometry import compass, towards
from touchline.clients.player.heeding import names
from touchline.clients.player.marking import mark
from touchline.clients.player.mind import LOST, NO_ONE, OURS
from touchline.clients.player.style import DEFENDER
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, PLAYERS, TEAM_SIZE

HOME_STRETCH = 0.5  # how much of the way beyond its home region a player follows the ball
RUN_COVERED = 0.75  # a region that is this share of a player's run long stands for all of it
OWN_PLACE = 3.0  # metres in favour of a player's own place
BEHIND_BALL = 3.0  # the least distance between the ball and an advised offside line
NEEDED_X, ENGAGED = -20.0, 4.0  # even `pos` leaves a presser at a ball that is beyond this x, or this close
CLEARANCE = 2.0  # how far inside or outside a region's border a player aims
LANE_START, LANE_END = 0.3, 0.85  # as shares of its length
OFF_LANE = 6.0  # from a lane that must be left open
RINGS = (2.0, 4.0, 7.0, 11.0, 16.0, 24.0, 36.0, 54.0)


@kernel
def heed_shape(mind: Record) -> None:
    """A home region takes the place of the style's home, and an offside line that of the defenders' depth."""
    home, line = mind.orders.advised[verbs.HOME], mind.orders.advised[verbs.OLINE]
    if home.figure_count:
        _move_home(mind, home)
    if line.figure_count:
        x = min(middle_point(line)[0], mind.race.x - BEHIND_BALL)  # never with the ball behind the line
        mind.station_x = x if mind.role == DEFENDER else max(mind.station_x, x)
        mind.line_x = x
    mind.spots[mind.index].x, mind.spots[mind.index].y = mind.station_x, mind.station_y


@kernel
def _move_home(mind: Record, home: Record) -> None:
    """Play the place of the style that is most like the region, with its role, moved to the region.

    A point says where to stand with the ball on the centre spot. A long region is the player's whole run, which still
    ends where that place's does, since the goals decide that.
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
    shift_x *= 1.0 - room * min(1.0, abs(mind.race.x) / END_OF_PLAY)
    x, y = mind.spots[place].x + shift_x, mind.spots[place].y + shift_y
    inner_x, inner_y = nearest_point(home, x, y)
    stretch = HOME_STRETCH + room * (1.0 - HOME_STRETCH)
    mind.station_x, mind.station_y = inner_x + stretch * (x - inner_x), inner_y + stretch * (y - inner_y)


@kernel
def heed_duties(mind: Record) -> None:
    """Advice on marking and position overrides the player's own ideas, unless it is needed at the ball."""
    advised, forbidden, race = mind.orders.advised, mind.orders.forbidden, mind.race
    is_needed = race.x < NEEDED_X or mind.ball_distance < ENGAGED
    if mind.pressing and (is_needed or not advised[verbs.POS].figure_count):  # its team-mates count on it
        return
    if advised[verbs.OLINE].figure_count and not mind.pressing:
        mind.station_x = max(mind.station_x, mind.line_x)
    target = _nearest_named(mind, advised[verbs.MARK]) if race.possession != OURS else NO_ONE
    if target != NO_ONE:
        mark(mind, target, True)
    if race.possession != OURS:
        _heed_lane(mind, advised[verbs.MARKL], True)
        _heed_lane(mind, forbidden[verbs.MARKL], False)
    if advised[verbs.POS].figure_count:
        x, y = nearest_point(advised[verbs.POS], mind.station_x, mind.station_y)
        ux, uy, _ = towards(x - mind.station_x, y - mind.station_y)
        mind.station_x, mind.station_y = nearest_point(advised[verbs.POS], x + CLEARANCE * ux, y + CLEARANCE * uy)
        mind.pressing, mind.effort = 0, 1.0
    for verb in (verbs.HOME, verbs.POS, verbs.OLINE):
        if forbidden[verb].figure_count and (verb != verbs.OLINE or mind.role == DEFENDER):
            _keep_out(mind, forbidden[verb])


@kernel
def _nearest_named(mind: Record, order: Record) -> int:
    target, nearest = NO_ONE, math.inf
    for index in range(TEAM_SIZE, PLAYERS if order.shirts else 0):
        track = mind.players[index]
        squared = (track.x - mind.me.x) ** 2 + (track.y - mind.me.y) ** 2
        if squared < nearest and track.age < LOST and names(order, index):
            target, nearest = index, squared
    return target


@kernel
def _heed_lane(mind: Record, order: Record, blocking: bool) -> None:
    """Stand on the middle stretch of the lane from the ball to the order's opponent or region, or keep off it."""
    race, target = mind.race, _nearest_named(mind, order)
    if target == NO_ONE and not order.figure_count:
        return
    end_x, end_y = (mind.players[target].x, mind.players[target].y) if target != NO_ONE else middle_point(order)
    ux, uy, distance = towards(end_x - race.x, end_y - race.y)
    x, y = (mind.me.x, mind.me.y) if blocking else (mind.station_x, mind.station_y)
    along = clamp((x - race.x) * ux + (y - race.y) * uy, LANE_START * distance, LANE_END * distance)
    lane_x, lane_y = race.x + along * ux, race.y + along * uy
    away_x, away_y, gap = towards(x - lane_x, y - lane_y)
    gap = 0.0 if blocking else max(gap, OFF_LANE)
    mind.station_x, mind.station_y = lane_x + gap * away_x, lane_y + gap * away_y
    if blocking:
        mind.watching = target


@kernel
def _keep_out(mind: Record, order: Record) -> None:
    """Move the station just outside the region, searching in growing rings."""
    if not contains(order, mind.station_x, mind.station_y):
        return
    for radius in RINGS:
        for degrees in range(180, 540, 45):
            ux, uy = compass(degrees, 1.0, 0.0)
            x, y = mind.station_x + radius * ux, mind.station_y + radius * uy
            if abs(x) < HALF_LENGTH and abs(y) < HALF_WIDTH and not contains(order, x, y):
                mind.station_x, mind.station_y = x + CLEARANCE * ux, y + CLEARANCE * uy
                return
