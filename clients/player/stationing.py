"""Where a player without the ball should be, and how hard it should run to get there."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.challenging import cut_off, rank_pressers
from touchline.clients.player.duties import heed_duties, heed_shape
from touchline.clients.player.formation import find_opening, place_team
from touchline.clients.player.geometry import towards
from touchline.clients.player.heeding import names
from touchline.clients.player.marking import choose_mark, mark
from touchline.clients.player.mind import NO_ONE, OURS
from touchline.clients.player.style import DEFENDER, FORWARD
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE

SUPPORT_RANGE = 32.0
SHORT_PASS = 8.0
HELP_RANGE = 4.0  # how much further players come to press, for each presser of the style
DANGER_X = -25.0  # with the ball beyond this, nobody but the forwards saves stamina


@kernel
def choose_station(mind: Record) -> None:
    race, orders = mind.race, mind.orders
    place_team(mind)
    mind.role = mind.places[mind.index].role
    mind.station_x, mind.station_y = mind.spots[mind.index].x, mind.spots[mind.index].y
    if orders.slots:
        heed_shape(mind)
    if race.possession == OURS:
        _support(mind)
    else:
        _defend(mind)
    if orders.slots:
        heed_duties(mind)
    mind.station_x = clamp(mind.station_x, 0.5 - HALF_LENGTH, HALF_LENGTH - 0.5)
    mind.station_y = clamp(mind.station_y, 0.5 - HALF_WIDTH, HALF_WIDTH - 0.5)


@kernel
def _support(mind: Record) -> None:
    race = mind.race
    mind.pressing, mind.effort = 0, mind.habits.work_rate
    if mind.mode != modes.PLAY_ON:
        _come_short(mind)
    may_roam = mind.role != DEFENDER or mind.mode != modes.PLAY_ON
    if may_roam and length(mind.station_x - race.x, mind.station_y - race.y) < SUPPORT_RANGE:
        if mind.tick - mind.opening_tick >= mind.habits.rethink:
            find_opening(mind)
            mind.opening_tick = mind.tick
        mind.station_x += mind.opening_x
        mind.station_y += mind.opening_y
        if race.x > mind.habits.sprint_line or mind.role == FORWARD:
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
        distance = min(distance, SHORT_PASS)
        mind.station_x, mind.station_y = ball.x + distance * ux, ball.y + distance * uy


@kernel
def _defend(mind: Record) -> None:
    race, habits, me = mind.race, mind.habits, mind.me
    rank, first = rank_pressers(mind) if mind.mode == modes.PLAY_ON else (TEAM_SIZE, 0)
    helping = rank + 1 <= habits.pressers and mind.ball_distance < HELP_RANGE * (1.5 + habits.pressers)
    helping = helping and not names(mind.orders.forbidden[verbs.TACKLE], race.opponent)
    mind.pressing = (rank == 0 or helping) and race.x < habits.press_line
    if mind.pressing or (race.their_cycles <= 2 and names(mind.orders.advised[verbs.TACKLE], race.opponent)):
        _, mind.station_x, mind.station_y = cut_off(mind, mind.index)
        mind.pressing, mind.effort = 1, 1.0
        return
    target = choose_mark(mind, 1 << first)
    if target != NO_ONE:
        mark(mind, target, False)
    exposed = mind.role == DEFENDER and mind.station_x < me.x - 1.0
    mind.effort = 1.0 if exposed or (race.x < DANGER_X and mind.role != FORWARD) else habits.work_rate
    if mind.role == FORWARD:
        mind.station_x = min(mind.station_x, race.their_line - mind.habits.onside_margin)
