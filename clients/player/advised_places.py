"""Places that the coach gives as a function of the ball. They replace the formation's, which would follow it again."""

from touchline.clients.advice import records as verbs
from touchline.clients.advice.evaluation import evaluate
from touchline.clients.advice.geometry import middle_point
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.records import Orders
from touchline.clients.player.mind import OURS, Mind
from touchline.clients.player.restarts import awaited_ball, is_lining_up, restart_owner
from touchline.clients.player.style import DEFENDER, FORWARD, MIDFIELDER
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import HALF_LENGTH, TEAM_SIZE

OTHER_VERBS = (1 << verbs.HTYPE + 1) - 1 & ~(1 << verbs.HOME | 1 << verbs.POS)
# Of the way from the team's deepest place to its highest, defenders stand before the first share and forwards after
# the second.
LAST_DEFENDER, FIRST_FORWARD = 0.25, 0.8


@kernel
def find_advised_places(mind: Mind, program: Program) -> None:
    """Work out the whole team's advised places, if the player's own orders hold one.

    Like the formation, they follow the point where the ball will be reached, and the team that will reach it.
    """
    situation, orders = mind.situation, mind.orders
    mind.placed = 0
    _note_place(mind, mind.index)
    if not mind.placed or mind.index == 0:
        mind.placed = 0
        return
    owner, ignored = situation.owner, situation.ignored
    situation.ball_x, situation.ball_y, situation.owner = _expected_play(mind)
    situation.ignored = OTHER_VERBS
    for index in range(1, TEAM_SIZE):
        situation.shirt = index + 1
        evaluate(program, situation, orders)
        _note_place(mind, index)
    situation.shirt, situation.owner, situation.ignored = mind.index + 1, owner, ignored
    situation.ball_x, situation.ball_y = mind.ball.x, mind.ball.y
    evaluate(program, situation, orders)


@kernel
def take_advised_places(mind: Mind) -> None:
    """Put the advised places in the formation's stead, and take the role that the player's depth among them implies."""
    deepest, highest = HALF_LENGTH, -HALF_LENGTH
    for index in range(1, TEAM_SIZE):
        spot = mind.spots[index]
        if mind.placed >> index & 1:
            spot.x, spot.y = mind.advised_spots[index].x, mind.advised_spots[index].y
        deepest, highest = min(deepest, spot.x), max(highest, spot.x)
    mind.target_x, mind.target_y = mind.spots[mind.index].x, mind.spots[mind.index].y
    depth = (mind.target_x - deepest) / max(highest - deepest, 1.0)
    mind.role = DEFENDER if depth < LAST_DEFENDER else FORWARD if depth > FIRST_FORWARD else MIDFIELDER


@kernel
def _note_place(mind: Mind, index: int) -> None:
    verb = _placing_verb(mind.orders)
    if mind.orders.advised[verb].moving:
        mind.advised_spots[index].x, mind.advised_spots[index].y = middle_point(mind.orders.advised[verb])
        mind.placed |= 1 << index


@kernel
def _placing_verb(orders: Orders) -> int:
    """A `pos` region stands for the player's place only if no `home` does."""
    return verbs.HOME if orders.advised[verbs.HOME].given else verbs.POS


@kernel
def _expected_play(mind: Mind) -> tuple[float, float, int]:
    """Return the x and y at which the ball will next be played, and by which shirt, as `situation.owner` has it."""
    intercept = mind.intercept
    x, y, possession = intercept.x, intercept.y, intercept.possession
    if is_lining_up(mind.mode):
        x = y = 0.0
    elif mind.mode != modes.PLAY_ON:
        (x, y), possession = awaited_ball(mind), restart_owner(mind)
    if possession != OURS:
        return x, y, TEAM_SIZE - 1 - max(intercept.opponent, TEAM_SIZE)
    return x, y, 1 + (intercept.mate if intercept.mate_cycles < intercept.my_cycles else mind.index)
