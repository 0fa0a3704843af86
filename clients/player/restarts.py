"""Stoppages: lining up, taking our restarts and standing off theirs."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.advice.geometry import middle_point, nearest_point
from touchline.clients.player.formation import HOME
from touchline.clients.player.geometry import towards
from touchline.clients.player.mind import MOVE, OURS, THEIRS
from touchline.clients.player.race import STALE
from touchline.clients.player.running import face, run_to
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp, heading, length
from touchline.protocol.pitch import CENTRE_RADIUS, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_LENGTH, TEAM_SIZE

LOOK_ROUND_CYCLES = 8  # that a taker spends at the ball
SETTLING_CYCLES = 22  # that team-mates get to take their places
SET_PLAY_CYCLES = 55  # that they get for a set play
ARRIVED = 2.0  # metres from its region
SPARE_CYCLES = 25  # left before the referee would drop the ball
SQUEEZED = 15.0  # homes within this of the halfway line, or beyond it, share that depth at a kick-off
KEEP_OFF = CENTRE_RADIUS + 0.5
SPACING, COLUMNS, ROWS = 0.7, 4, 3
SCAN_TURN = 1.5  # radians a cycle
TAKER_GAP = 0.6  # from the ball


@kernel
def restart_owner(mind: Record) -> int:
    """OURS or THEIRS. An offence is named after the side at fault."""
    named_us = modes.SIDE[mind.mode] == mind.side
    return OURS if named_us != modes.IS_OFFENCE[mind.mode] else THEIRS


@kernel
def line_up(mind: Record) -> None:
    """Move to the place for a kick-off: the home, pressed into our half and out of the circle."""
    home, order = mind.places[mind.index].anchors[HOME], mind.orders.advised[verbs.HOME]
    x, y = middle_point(order) if order.figure_count and mind.index else (home.x, home.y)
    if x > -SQUEEZED:
        x = min(-1.0, 0.5 * (x - SQUEEZED) - 0.5)
    if length(x, y) < KEEP_OFF + SPACING:
        x = -math.sqrt((KEEP_OFF + SPACING) ** 2 - y * y)
    # Each shirt keeps to its own points of a lattice, since a collision's random outcome would depend on the wait.
    x, y = max(x, SPACING * COLUMNS - HALF_LENGTH), clamp(y, 2.0 - HALF_WIDTH, HALF_WIDTH - 2.0)
    column, row = mind.index % COLUMNS, mind.index // COLUMNS - 1
    x = SPACING * (column + COLUMNS * math.floor((x / SPACING - column) / COLUMNS))
    y = SPACING * (row + ROWS * round((y / SPACING - row) / ROWS))
    if mind.tick == 0 or length(x - mind.me.x, y - mind.me.y) > 1.0:
        mind.act.kind, mind.act.power, mind.act.direction = MOVE, x, y
    else:
        face(mind, heading(-x, -y))


@kernel
def is_taker(mind: Record) -> bool:
    """The goalie takes goal kicks and its own catches, and the nearest other player the rest."""
    ball = mind.ball
    goalies = mind.caught != 0 or modes.KIND[mind.mode] == modes.GOAL_KICK
    if mind.index == 0 or (goalies and mind.mode_age < mind.params.drop_ball_time // 2):
        return bool(goalies and mind.index == 0)
    if mind.held_for > 0:
        return True
    for index in range(1, TEAM_SIZE):
        track = mind.players[index]
        if index != mind.index and track.age < STALE:
            # Of two who seem as near, both go, and the lower shirt wins at the ball.
            doubt = 0.1 * mind.ball_distance + (0.3 if index > mind.index else -0.3)
            if length(track.x - ball.x, track.y - ball.y) < mind.ball_distance - doubt:
                return False
    return True


@kernel
def prepare_restart(mind: Record) -> bool:
    """Go to the ball and look round. True once it is time to kick."""
    me, ball = mind.me, mind.ball
    late = mind.mode_age > mind.params.drop_ball_time - SPARE_CYCLES >= 0
    if mind.caught and mind.index == 0 and mind.mode_age == 2 and mind.params.goalie_max_moves != 0:
        mind.act.kind, mind.act.power, mind.act.direction = MOVE, PENALTY_AREA_LENGTH - HALF_LENGTH - 2.0, 0.0
        return False
    if mind.ball_distance > mind.kickable - 0.25 and not (mind.caught and mind.index == 0):
        distance = length(ball.x - me.x, ball.y - me.y)
        share = 1.0 - TAKER_GAP / distance
        x, y = me.x + share * (ball.x - me.x), me.y + share * (ball.y - me.y)
        run_to(mind, x, y, 1.0 if distance > 10.0 or late else 0.7, 1 if distance < 1.5 else 4, 0.1)
        return False
    settled = mind.mode_age >= SETTLING_CYCLES or modes.KIND[mind.mode] == modes.KICK_OFF
    settled = settled and not (mind.mode_age < SET_PLAY_CYCLES and _awaits_receiver(mind))
    if modes.IS_RESTART[mind.mode] and (late or (settled and mind.held_for >= LOOK_ROUND_CYCLES)):
        return True
    scanning = mind.held_for % LOOK_ROUND_CYCLES < LOOK_ROUND_CYCLES // 2
    face(mind, me.body + SCAN_TURN if scanning else heading(HALF_LENGTH - PENALTY_AREA_LENGTH - ball.x, -ball.y))
    return False


@kernel
def _awaits_receiver(mind: Record) -> bool:
    """Whether the coach wants a pass to a region that no team-mate has reached yet."""
    advised = mind.orders.advised
    order = advised[verbs.PASS] if advised[verbs.PASS].figure_count else advised[verbs.BTO]
    for index in range(1, TEAM_SIZE if order.figure_count else 0):
        track = mind.players[index]
        x, y = nearest_point(order, track.x, track.y)
        if index != mind.index and length(x - track.x, y - track.y) < ARRIVED:
            return False
    return bool(order.figure_count)


@kernel
def stand_off(mind: Record) -> None:
    """Keep the station where the referee allows it during their restart."""
    ball = mind.ball
    ux, uy, distance = towards(mind.station_x - ball.x, mind.station_y - ball.y)
    if distance < KEEP_OFF:
        goal_x, goal_y, _ = towards(-HALF_LENGTH - ball.x, -ball.y)
        ux, uy, _ = towards(ux + 0.7 * goal_x, uy + 0.7 * goal_y)
        mind.station_x = max(ball.x + KEEP_OFF * ux, -HALF_LENGTH)
        mind.station_y = ball.y + KEEP_OFF * uy
    if modes.KIND[mind.mode] == modes.GOAL_KICK or mind.caught:
        mind.station_x = min(mind.station_x, HALF_LENGTH - PENALTY_AREA_LENGTH - 1.0)
