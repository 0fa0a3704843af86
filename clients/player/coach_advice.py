"""Following the coach's advice: evaluating its rules, and applying their orders to the options with the ball."""

from touchline.clients.advice import records as verbs
from touchline.clients.advice.evaluation import evaluate
from touchline.clients.advice.geometry import contains, nearest_point
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.play_modes import clang_mode
from touchline.clients.advice.records import Order
from touchline.clients.player.advised_places import find_advised_places
from touchline.clients.player.geometry import towards
from touchline.clients.player.mind import (
    ADVISED,
    CARRY,
    CLEAR,
    DRIBBLE,
    FORBIDDEN,
    HOLD,
    LOST,
    NO_ONE,
    PASS,
    SHOOT,
    Mind,
    Option,
)
from touchline.clients.player.options import LONGEST_SHOT, offer_shots
from touchline.clients.player.passing import can_receive, offer_pass
from touchline.clients.player.player_tracking import learn_type
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Records

LONGEST_ADVISED_SHOT = 40.0
ON_COURSE = 0.9  # A dribble heads for its region if the cosine of the angle between them is above this.
NEAR_ENOUGH = 2.0  # A pass that ends this near a region counts as reaching it, since some regions are points.


@kernel
def evaluate_advice(mind: Mind, percept: Percept, program: Program) -> None:
    """Describe the player's world model to the rules, and let them fill `mind.orders`."""
    situation, intercept = mind.situation, mind.intercept
    if intercept.my_cycles == 0:
        situation.owner = mind.index + 1
    elif intercept.mate_cycles == 0:
        situation.owner = intercept.mate + 1
    elif intercept.their_cycles == 0:
        situation.owner = TEAM_SIZE - 1 - intercept.opponent
    # In open play, a player away from the ball keeps its orders until it has seen something new.
    if percept.mode == modes.PLAY_ON and mind.mode_age > 0 and intercept.my_cycles > 0 and not percept.saw:
        return
    situation.time, situation.shirt = percept.time, mind.index + 1
    situation.mode = clang_mode(percept.mode, mind.side, mind.caught != 0)
    situation.our_goals, situation.opp_goals = percept.our_score, percept.their_score
    situation.ball_x, situation.ball_y = mind.ball.x, mind.ball.y
    situation.ignored = verbs.WITH_BALL if intercept.my_cycles > 0 else 0
    for index in range(PLAYERS):
        track = mind.players[index]
        situation.x[index], situation.y[index], situation.known[index] = track.x, track.y, track.age < LOST
    evaluate(program, situation, mind.orders)
    find_advised_places(mind, program)
    for index in range(TEAM_SIZE, PLAYERS):
        kind = mind.orders.player_types[index]
        if kind != mind.players[index].kind and NO_ONE <= kind < mind.params.player_types:
            learn_type(mind, index, kind)


@kernel
def order_names(order: Order, index: int) -> bool:
    """Return whether an order's shirts include that of the player with this index, who may be of either team."""
    return bool(index != NO_ONE and order.shirts >> (index % TEAM_SIZE + 1) & 1)


@kernel
def apply_ball_advice(mind: Mind) -> None:
    """Add the kicks that only advice would suggest, and mark every option that the coach is for or against."""
    orders, ball = mind.orders, mind.ball
    far_out = length(HALF_LENGTH - ball.x, ball.y) > LONGEST_SHOT
    if orders.advised[verbs.SHOOT].given and far_out and modes.KIND[mind.mode] != modes.INDIRECT_FREE_KICK:
        offer_shots(mind, LONGEST_ADVISED_SHOT)
    for verb in (verbs.PASS, verbs.BTO):
        if orders.advised[verb].figure_count and not modes.IS_SHOOTOUT[mind.mode]:
            for index in range(1, TEAM_SIZE):
                if can_receive(mind, index):
                    x, y = nearest_point(orders.advised[verb], mind.players[index].x, mind.players[index].y)
                    offer_pass(mind, index, x, y, 1.0)
    for index in range(mind.option_count):
        option = mind.options[index]
        if _covers(mind, orders.forbidden, option, True):
            option.favour = FORBIDDEN
        elif _covers(mind, orders.advised, option, False):
            option.favour = ADVISED


@kernel
def _covers(mind: Mind, orders: Records[Order], option: Option, forbidding: bool) -> bool:
    """Return whether any of these orders, which are indexed by verb, is about this option."""
    kind, ball = option.kind, mind.ball
    if kind == HOLD:
        return bool(orders[verbs.HOLD].given)
    if kind == SHOOT and orders[verbs.SHOOT].given:
        return True
    if kind == CLEAR and orders[verbs.CLEAR].given and contains(orders[verbs.CLEAR], ball.x, ball.y):
        return forbidding or not contains(orders[verbs.CLEAR], option.x, option.y)
    running = kind in (DRIBBLE, CARRY)
    move = verbs.BY_DRIBBLE if running else verbs.BY_PASS if kind == PASS else verbs.BY_CLEAR
    for verb in (verbs.PASS, verbs.DRIBBLE, verbs.BTO):
        order = orders[verb]
        moves = order.moves if verb == verbs.BTO else verbs.BY_PASS if verb == verbs.PASS else verbs.BY_DRIBBLE
        if order_names(order, option.receiver):
            return True
        if order.figure_count and moves & (verbs.BY_SHOT if kind == SHOOT else move):
            x, y = nearest_point(order, option.x, option.y)
            ux, uy, _ = towards(x - ball.x, y - ball.y)
            miss = length(x - option.x, y - option.y)
            if miss == 0.0 or (not forbidding and kind == PASS and miss < NEAR_ENOUGH):
                return True
            if not forbidding and kind != PASS and ux * option.ux + uy * option.uy > ON_COURSE:
                return True
    return False
