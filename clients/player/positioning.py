"""Positioning: where a player without the ball should be, and how hard it should run to get there."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.coach_advice import order_names
from touchline.clients.player.formation import find_opening, place_team
from touchline.clients.player.geometry import towards
from touchline.clients.player.marking import choose_mark, mark
from touchline.clients.player.mind import NO_ONE, OURS, Mind
from touchline.clients.player.position_advice import apply_formation_advice, apply_position_advice
from touchline.clients.player.pressing import cut_off, rank_pressers
from touchline.clients.player.style import DEFENDER, FORWARD
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE

SUPPORT_RANGE = 32.0  # A player whose place is this near the ball looks for an opening.
SHORT_PASS = 8.0  # At our restart, the nearest team-mates come this near the ball.
HELP_RANGE = 4.0  # Players come this much further to press for each of the style's pressers.
DANGER_X = -25.0  # While the ball's x is less than this, only the forwards save stamina.
HELP_BASE = 1.5  # They come at least this many such distances.
LINE_MARGIN = 0.5  # A target is at least this far inside the pitch.
SHORT_RECEIVERS = 2  # This many team-mates come short at our restart.
CAUGHT_UPFIELD = 1.0  # A defender who is this far ahead of its target runs back at full power.


@kernel
def choose_target(mind: Mind) -> None:
    """Set the player's target and effort, from the formation, the state of play and the coach's advice."""
    intercept, orders = mind.intercept, mind.orders
    place_team(mind)
    mind.role = mind.places[mind.index].role
    mind.target_x, mind.target_y = mind.spots[mind.index].x, mind.spots[mind.index].y
    if orders.slots:
        apply_formation_advice(mind)
    if intercept.possession == OURS:
        _support(mind)
    else:
        _defend(mind)
    if orders.slots:
        apply_position_advice(mind)
    mind.target_x = clamp(mind.target_x, LINE_MARGIN - HALF_LENGTH, HALF_LENGTH - LINE_MARGIN)
    mind.target_y = clamp(mind.target_y, LINE_MARGIN - HALF_WIDTH, HALF_WIDTH - LINE_MARGIN)


@kernel
def _support(mind: Mind) -> None:
    intercept = mind.intercept
    mind.pressing, mind.effort = 0, mind.habits.work_rate
    if mind.mode != modes.PLAY_ON:
        _come_short(mind)
    may_roam = mind.role != DEFENDER or mind.mode != modes.PLAY_ON
    if may_roam and length(mind.target_x - intercept.x, mind.target_y - intercept.y) < SUPPORT_RANGE:
        if mind.tick - mind.opening_tick >= mind.habits.rethink:
            find_opening(mind)
            mind.opening_tick = mind.tick
        mind.target_x += mind.opening_x
        mind.target_y += mind.opening_y
        if intercept.x > mind.habits.sprint_line or mind.role == FORWARD:
            mind.effort = 1.0
    mind.target_x = min(mind.target_x, intercept.their_line - mind.habits.onside_margin)


@kernel
def _come_short(mind: Mind) -> None:
    """At our restart, bring the two players nearest the taker inside the circle that opponents must stay out of."""
    ball, spot = mind.ball, mind.spots[mind.index]
    mine, nearer = length(spot.x - ball.x, spot.y - ball.y), 0
    for index in range(1, TEAM_SIZE):
        other = mind.spots[index]
        nearer += index != mind.index and length(other.x - ball.x, other.y - ball.y) < mine
    if nearer <= SHORT_RECEIVERS and not mind.caught and modes.KIND[mind.mode] != modes.GOAL_KICK:
        ux, uy, distance = towards(mind.target_x - ball.x, mind.target_y - ball.y)
        distance = min(distance, SHORT_PASS)
        mind.target_x, mind.target_y = ball.x + distance * ux, ball.y + distance * uy


@kernel
def _defend(mind: Mind) -> None:
    intercept, habits, me = mind.intercept, mind.habits, mind.me
    rank, first = rank_pressers(mind) if mind.mode == modes.PLAY_ON else (TEAM_SIZE, 0)
    helping = rank + 1 <= habits.pressers and mind.ball_distance < HELP_RANGE * (HELP_BASE + habits.pressers)
    helping = helping and not order_names(mind.orders.forbidden[verbs.TACKLE], intercept.opponent)
    mind.pressing = (rank == 0 or helping) and intercept.x < habits.press_line
    if mind.pressing or (
        intercept.their_cycles <= 2 and order_names(mind.orders.advised[verbs.TACKLE], intercept.opponent)
    ):
        _, mind.target_x, mind.target_y = cut_off(mind, mind.index)
        mind.pressing, mind.effort = 1, 1.0
        return
    target = choose_mark(mind, 1 << first)
    if target != NO_ONE:
        mark(mind, target, False)
    exposed = mind.role == DEFENDER and mind.target_x < me.x - CAUGHT_UPFIELD
    mind.effort = 1.0 if exposed or (intercept.x < DANGER_X and mind.role != FORWARD) else habits.work_rate
    if mind.role == FORWARD:
        mind.target_x = min(mind.target_x, intercept.their_line - mind.habits.onside_margin)
