"""Where a player without the ball should be, and how hard it should run to get there."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.advice.geometry import contains, middle_point, nearest_point
from touchline.clients.player.challenging import cut_off, rank_pressers
from touchline.clients.player.formation import HOME, find_opening, place_team
from touchline.clients.player.geometry import compass, towards
from touchline.clients.player.heeding import names
from touchline.clients.player.marking import choose_mark, mark
from touchline.clients.player.mind import LOST, NO_ONE, OURS
from touchline.clients.player.style import DEFENDER, FORWARD
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, PLAYERS, TEAM_SIZE

SUPPORT_RANGE = 32.0
OFF_LANE = 6.0  # from a lane that must be left open
SHORT_PASS = 8.0
HOME_STRETCH = 0.5  # how much of the way beyond its home region a player follows the ball


@kernel
def choose_station(mind: Record) -> None:
    race, orders = mind.race, mind.orders
    place_team(mind)
    mind.station_x, mind.station_y = mind.spots[mind.index].x, mind.spots[mind.index].y
    if orders.slots:
        _heed_shape(mind)
    if race.possession == OURS:
        _support(mind)
    else:
        _defend(mind)
    if orders.slots:
        _heed_duties(mind)
    mind.station_x = clamp(mind.station_x, 0.5 - HALF_LENGTH, HALF_LENGTH - 0.5)
    mind.station_y = clamp(mind.station_y, 0.5 - HALF_WIDTH, HALF_WIDTH - 0.5)


@kernel
def _support(mind: Record) -> None:
    race = mind.race
    mind.pressing, mind.effort = 0, mind.habits.work_rate
    if mind.mode != modes.PLAY_ON:
        _come_short(mind)
    if (mind.role != DEFENDER or mind.mode != modes.PLAY_ON) and length(
        mind.station_x - race.x, mind.station_y - race.y
    ) < SUPPORT_RANGE:
        if mind.tick - mind.opening_tick >= mind.habits.rethink:
            find_opening(mind)
            mind.opening_tick = mind.tick
        mind.station_x += mind.opening_x
        mind.station_y += mind.opening_y
        if race.x > 15.0 or mind.role == FORWARD:
            mind.effort = 1.0
    mind.station_x = min(mind.station_x, race.their_line - mind.habits.onside_margin)


@kernel
def _come_short(mind: Record) -> None:
    """At our restart the nearest two but the taker come inside the circle that opponents must stay out of."""
    ball, spot = mind.ball, mind.spots[mind.index]
    mine, nearer = length(spot.x - ball.x, spot.y - ball.y), 0
    for index in range(1, TEAM_SIZE):
        other = mind.spots[index]
        nearer += index != mind.index and length(other.x - ball.x, other.y - ball.y) < mine
    if nearer <= 2 and not mind.caught and modes.KIND[mind.mode] != modes.GOAL_KICK:
        ux, uy, distance = towards(mind.station_x - ball.x, mind.station_y - ball.y)
        mind.station_x, mind.station_y = (
            ball.x + min(distance, SHORT_PASS) * ux,
            ball.y + min(distance, SHORT_PASS) * uy,
        )


@kernel
def _defend(mind: Record) -> None:
    race, habits, me = mind.race, mind.habits, mind.me
    rank, first = rank_pressers(mind) if mind.mode == modes.PLAY_ON else (TEAM_SIZE, 0)
    helping = rank + 1 <= habits.pressers and mind.ball_distance < 6.0 + 4.0 * habits.pressers
    mind.pressing = (rank == 0 or helping) and race.x < habits.press_line
    if mind.pressing or (race.their_cycles <= 2 and names(mind.orders.advised[verbs.TACKLE], race.opponent)):
        _, mind.station_x, mind.station_y = cut_off(mind, mind.index)
        mind.pressing, mind.effort = 1, 1.0
        return
    target = choose_mark(mind, 1 << first)
    if target != NO_ONE:
        mark(mind, target, True)
    exposed = mind.role == DEFENDER and mind.station_x < me.x - 1.0
    mind.effort = 1.0 if exposed or (race.x < -25.0 and mind.role != FORWARD) else habits.work_rate
    if mind.role == FORWARD:
        mind.station_x = min(mind.station_x, race.their_line - mind.habits.onside_margin)


@kernel
def _heed_shape(mind: Record) -> None:
    """A home region takes the place of the style's home, and an offside line that of the defenders' depth."""
    home, line = mind.orders.advised[verbs.HOME], mind.orders.advised[verbs.OLINE]
    if home.figure_count:
        usual = mind.places[mind.index].anchors[HOME]
        x, y = middle_point(home)
        x, y = x + mind.station_x - usual.x, y + mind.station_y - usual.y
        inner_x, inner_y = nearest_point(home, x, y)
        mind.station_x, mind.station_y = inner_x + HOME_STRETCH * (x - inner_x), inner_y + HOME_STRETCH * (y - inner_y)
    if line.figure_count:
        x = min(middle_point(line)[0], mind.race.x - 3.0)  # never with the ball behind the line
        mind.station_x = x if mind.role == DEFENDER else max(mind.station_x, x)
        mind.line_x = x
    mind.spots[mind.index].x, mind.spots[mind.index].y = mind.station_x, mind.station_y


@kernel
def _heed_duties(mind: Record) -> None:
    """Advice on marking and position overrides the player's own ideas, except when it is the last to face the ball."""
    advised, forbidden, race = mind.orders.advised, mind.orders.forbidden, mind.race
    if mind.pressing and (race.x < -20.0 or mind.ball_distance < 4.0):
        return
    if advised[verbs.OLINE].figure_count and not mind.pressing:
        mind.station_x = max(mind.station_x, mind.line_x)
    target = _nearest_named(mind, advised[verbs.MARK]) if race.possession != OURS else NO_ONE
    if target != NO_ONE:
        mark(mind, target, False)
        mind.pressing = 0
    lane = advised[verbs.MARKL]
    target = _nearest_named(mind, lane)
    if race.possession != OURS and (target != NO_ONE or lane.figure_count):
        x, y = (mind.players[target].x, mind.players[target].y) if target != NO_ONE else middle_point(lane)
        mind.station_x, mind.station_y = _on_lane(mind, x, y, mind.me.x, mind.me.y)
        mind.pressing, mind.watching = 0, target
    lane = forbidden[verbs.MARKL]
    target = _nearest_named(mind, lane)
    if target != NO_ONE or lane.figure_count:
        x, y = (mind.players[target].x, mind.players[target].y) if target != NO_ONE else middle_point(lane)
        x, y = _on_lane(mind, x, y, mind.station_x, mind.station_y)
        ux, uy, distance = towards(mind.station_x - x, mind.station_y - y)
        mind.station_x, mind.station_y = x + max(distance, OFF_LANE) * ux, y + max(distance, OFF_LANE) * uy
    if advised[verbs.POS].figure_count:
        x, y = nearest_point(advised[verbs.POS], mind.station_x, mind.station_y)
        ux, uy, distance = towards(x - mind.station_x, y - mind.station_y)
        mind.station_x, mind.station_y = nearest_point(advised[verbs.POS], x + 2.0 * ux, y + 2.0 * uy)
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
def _on_lane(mind: Record, end_x: float, end_y: float, x: float, y: float) -> tuple[float, float]:
    """The point nearest (x, y) on the middle stretch of the lane from the ball to this end."""
    race = mind.race
    ux, uy, distance = towards(end_x - race.x, end_y - race.y)
    along = clamp((x - race.x) * ux + (y - race.y) * uy, 0.3 * distance, 0.85 * distance)
    return race.x + along * ux, race.y + along * uy


@kernel
def _keep_out(mind: Record, order: Record) -> None:
    """Move the station just outside the region, searching in growing rings."""
    if not contains(order, mind.station_x, mind.station_y):
        return
    for radius in (2.0, 4.0, 7.0, 11.0, 16.0, 24.0, 36.0, 54.0):
        for degrees in range(180, 540, 45):
            ux, uy = compass(degrees, 1.0, 0.0)
            x, y = mind.station_x + radius * ux, mind.station_y + radius * uy
            if abs(x) < HALF_LENGTH and abs(y) < HALF_WIDTH and not contains(order, x, y):
                mind.station_x, mind.station_y = x + 2.0 * ux, y + 2.0 * uy
                return
