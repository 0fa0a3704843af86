"""Stoppages: lining up, taking our restarts and standing off theirs."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.advice.geometry import middle_point, nearest_point
from touchline.clients.player.formation import HOME
from touchline.clients.player.geometry import towards
from touchline.clients.player.intercept import STALE
from touchline.clients.player.mind import OURS, THEIRS, Mind
from touchline.clients.player.running import face, run_to
from touchline.protocol import modes
from touchline.protocol.commands import MOVE
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp, heading, length
from touchline.protocol.pitch import CENTRE_RADIUS, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_LENGTH, TEAM_SIZE

LOOK_ROUND_CYCLES = 8  # A taker spends this many cycles at the ball, looking round.
SETTLING_CYCLES = 22  # Team-mates get this many cycles to take their places.
SET_PLAY_CYCLES = 55  # They get this many for a set play that the coach has advised.
ARRIVED = 2.0  # A receiver has arrived when it is within this many metres of its region.
SPARE_CYCLES = 25  # A taker hurries when only this many cycles are left before the referee would drop the ball.
SQUEEZED = 15.0  # At a kick-off, homes that are less than this far into our half are squeezed into that depth.
KEEP_OFF = CENTRE_RADIUS + 0.5  # Players stay this far from the ball at the other team's restarts.
# Kick-off places lie on a lattice of this spacing, in tiles that have a point for each shirt.
SPACING, COLUMNS, ROWS = 0.7, 4, 3
SCAN_TURN = 1.5  # A taker who looks round turns by this many radians in a cycle.
TAKER_GAP = 0.6  # A taker stands this far from the ball.
FRONT_X = -1.0  # No player lines up further forward than this x.
SQUEEZE_MARGIN = 0.5  # A squeezed home is moved back by this much more.
TOUCH_LINE_MARGIN = 2.0  # Kick-off places are at least this far from the touch lines.
IN_PLACE = 1.0  # A player who is this near its kick-off place does not move again.
DOUBT_A_METRE = 0.1  # To be left the restart, a team-mate must seem nearer the ball by this share of the distance.
SHIRT_BIAS = 0.3  # The lower shirt is favoured by this many metres.
GOALIE_MOVE_AGE = 2  # The goalie moves with the ball this many cycles after its catch.
GOALIE_MOVE_X = PENALTY_AREA_LENGTH - HALF_LENGTH - 2.0
REACH_MARGIN = 0.25  # A taker goes on until the ball is this far inside its reach.
FAR_TAKER, TAKER_EFFORT = 10.0, 0.7  # A taker within this distance of the ball runs with this share of full power.
LAST_STEP = 1.5  # Within this distance of the ball, a taker plans only one cycle ahead.
APPROACH_CYCLES = 4  # Further away, it plans its run over this many cycles.
APPROACH_SLACK = 0.1  # That run may end this far from its point.
GOAL_SIDE = 0.7  # A player who must stand off the ball leans this much towards its own goal.
GOALIE_KICK_X = 24.0  # Teams spread out for a goalie's kick as if the ball were this far from the centre.
BOX_MARGIN = 1.0  # At their goalie's kick, players stay this far outside the penalty area.


@kernel
def restart_owner(mind: Mind) -> int:
    """Return whether this restart is OURS or THEIRS. The mode of an offence names the side at fault."""
    named_us = modes.SIDE[mind.mode] == mind.side
    return OURS if named_us != modes.IS_OFFENCE[mind.mode] else THEIRS


@kernel
def awaited_ball(mind: Mind) -> tuple[float, float]:
    """Return the place of the ball that the player takes its position by during a restart."""
    if mind.index > 0 and (mind.caught or modes.KIND[mind.mode] == modes.GOAL_KICK):
        return clamp(mind.ball.x, -GOALIE_KICK_X, GOALIE_KICK_X), 0.0
    return mind.ball.x, mind.ball.y


@kernel
def is_lining_up(mode: int) -> bool:
    """Return whether players may now move to their places for a kick-off."""
    return bool(mode == modes.BEFORE_KICK_OFF or modes.KIND[mode] == modes.GOAL)


@kernel
def line_up(mind: Mind) -> None:
    """Move to the player's place for a kick-off, which is its home, pressed into our half and out of the circle."""
    home, order = mind.places[mind.index].anchors[HOME], mind.orders.advised[verbs.HOME]
    x, y = middle_point(order) if order.figure_count and mind.index else (home.x, home.y)
    if mind.placed:
        x, y = mind.advised_spots[mind.index].x, mind.advised_spots[mind.index].y
    if x > -SQUEEZED:
        x = min(FRONT_X, 0.5 * (x - SQUEEZED) - SQUEEZE_MARGIN)
    line_up_at(mind, x, y)


@kernel
def line_up_at(mind: Mind, x: float, y: float) -> None:
    """Move as near to a point in our half as the centre circle and the other players allow."""
    if length(x, y) < KEEP_OFF + SPACING:
        x = -math.sqrt((KEEP_OFF + SPACING) ** 2 - y * y)
    # Each shirt keeps to its own points of a lattice, since a collision's random outcome would depend on the wait.
    x = max(x, SPACING * COLUMNS - HALF_LENGTH)
    y = clamp(y, TOUCH_LINE_MARGIN - HALF_WIDTH, HALF_WIDTH - TOUCH_LINE_MARGIN)
    column, row = mind.index % COLUMNS, mind.index // COLUMNS - 1
    x = SPACING * (column + COLUMNS * math.floor((x / SPACING - column) / COLUMNS))
    y = SPACING * (row + ROWS * round((y / SPACING - row) / ROWS))
    if mind.tick == 0 or length(x - mind.me.x, y - mind.me.y) > IN_PLACE:
        mind.act.kind, mind.act.x, mind.act.y = MOVE, x, y
    else:
        face(mind, heading(-x, -y))


@kernel
def is_taker(mind: Mind) -> bool:
    """Return whether this player takes our restart.

    The goalie takes goal kicks and the kicks after its own catches. The nearest other player takes the rest.
    """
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
            doubt = DOUBT_A_METRE * mind.ball_distance + (SHIRT_BIAS if index > mind.index else -SHIRT_BIAS)
            if length(track.x - ball.x, track.y - ball.y) < mind.ball_distance - doubt:
                return False
    return True


@kernel
def prepare_restart(mind: Mind) -> bool:
    """Go to the ball and look round. Return True once it is time to kick."""
    me, ball = mind.me, mind.ball
    late = mind.mode_age > mind.params.drop_ball_time - SPARE_CYCLES >= 0
    if mind.caught and mind.index == 0 and mind.mode_age == GOALIE_MOVE_AGE and mind.params.goalie_max_moves != 0:
        mind.act.kind, mind.act.x, mind.act.y = MOVE, GOALIE_MOVE_X, 0.0
        return False
    if mind.ball_distance > mind.kickable - REACH_MARGIN and not (mind.caught and mind.index == 0):
        distance = length(ball.x - me.x, ball.y - me.y)
        share = 1.0 - TAKER_GAP / distance
        x, y = me.x + share * (ball.x - me.x), me.y + share * (ball.y - me.y)
        effort = 1.0 if distance > FAR_TAKER or late else TAKER_EFFORT
        run_to(mind, x, y, effort, 1 if distance < LAST_STEP else APPROACH_CYCLES, APPROACH_SLACK)
        return False
    settled = mind.mode_age >= SETTLING_CYCLES or modes.KIND[mind.mode] == modes.KICK_OFF
    settled = settled and not (mind.mode_age < SET_PLAY_CYCLES and _awaits_receiver(mind))
    if modes.IS_RESTART[mind.mode] and (late or (settled and mind.held_for >= LOOK_ROUND_CYCLES)):
        return True
    scanning = mind.held_for % LOOK_ROUND_CYCLES < LOOK_ROUND_CYCLES // 2
    face(mind, me.body + SCAN_TURN if scanning else heading(HALF_LENGTH - PENALTY_AREA_LENGTH - ball.x, -ball.y))
    return False


@kernel
def _awaits_receiver(mind: Mind) -> bool:
    """Return whether the coach wants a pass to a region that no team-mate has reached yet."""
    advised = mind.orders.advised
    order = advised[verbs.PASS] if advised[verbs.PASS].figure_count else advised[verbs.BTO]
    for index in range(1, TEAM_SIZE if order.figure_count else 0):
        track = mind.players[index]
        x, y = nearest_point(order, track.x, track.y)
        if index != mind.index and length(x - track.x, y - track.y) < ARRIVED:
            return False
    return bool(order.figure_count)


@kernel
def stand_off(mind: Mind) -> None:
    """Keep the player's target where the referee allows it during their restart."""
    ball = mind.ball
    ux, uy, distance = towards(mind.target_x - ball.x, mind.target_y - ball.y)
    if distance < KEEP_OFF:
        goal_x, goal_y, _ = towards(-HALF_LENGTH - ball.x, -ball.y)
        ux, uy, _ = towards(ux + GOAL_SIDE * goal_x, uy + GOAL_SIDE * goal_y)
        mind.target_x = max(ball.x + KEEP_OFF * ux, -HALF_LENGTH)
        mind.target_y = ball.y + KEEP_OFF * uy
    if modes.KIND[mind.mode] == modes.GOAL_KICK or mind.caught:
        mind.target_x = min(mind.target_x, HALF_LENGTH - PENALTY_AREA_LENGTH - BOX_MARGIN)
