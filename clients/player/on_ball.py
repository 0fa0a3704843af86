"""One cycle with the ball: list the options, hear the coach on them, choose and play."""

from touchline.clients.player.action_selection import choose, play
from touchline.clients.player.coach_advice import apply_ball_advice
from touchline.clients.player.field_evaluation import list_threats, possession_worth, shot_worth
from touchline.clients.player.kicking import best_spot, kick_strength
from touchline.clients.player.mind import HOLD, NO_ONE, Mind
from touchline.clients.player.options import (
    LONGEST_SHOT,
    offer,
    offer_carry,
    offer_clearances,
    offer_dribbles,
    offer_shots,
)
from touchline.clients.player.passing import can_receive, offer_passes
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import TEAM_SIZE

TYPICAL_PASS_CYCLES = 6
CONTESTED_RISK = 0.5  # This is the chance of losing a ball that an opponent can kick too.
BOREDOM = 0.012  # Holding loses this much liking with each cycle at the ball.


@kernel
def use_ball(mind: Mind) -> None:
    """Choose this cycle's act for a player who can kick the ball."""
    best = choose(mind, list_options(mind))
    if best != NO_ONE:
        play(mind, mind.options[best])


@kernel
def list_options(mind: Mind) -> float:
    """List every option with the ball, and return the chance of losing it by keeping it for one more cycle."""
    me, ball, kind = mind.me, mind.ball, modes.KIND[mind.mode]
    mind.strength = kick_strength(mind, ball.x - me.x, ball.y - me.y)
    mind.option_count, risk = 0, 0.0
    for outlet in mind.outlets:
        outlet.worth = 0.0
    list_threats(mind)
    if not modes.IS_RESTART[mind.mode]:
        risk = best_spot(mind, 1.0, 0.0, 0.0)[2]
        if mind.intercept.their_cycles == 0:
            risk = max(risk, CONTESTED_RISK)
        offer(mind, HOLD, ball.x, ball.y, 1, 0, mind.habits.holding - BOREDOM * mind.held_for)
        if mind.index != 0 or kind == modes.PENALTY_TAKEN:
            offer_carry(mind)
            offer_dribbles(mind)
    if kind != modes.INDIRECT_FREE_KICK:
        offer_shots(mind, LONGEST_SHOT)
    if not modes.IS_SHOOTOUT[mind.mode]:
        _list_outlets(mind)
        offer_passes(mind)
        offer_clearances(mind)
    if mind.orders.slots:
        apply_ball_advice(mind)
    return risk


@kernel
def _list_outlets(mind: Mind) -> None:
    """List the best placed team-mates in `mind.outlets`, with the best first."""
    for index in range(1, TEAM_SIZE):
        if not can_receive(mind, index):
            continue
        x, y = mind.players[index].x, mind.players[index].y
        worth = possession_worth(mind, x, y, TYPICAL_PASS_CYCLES) + shot_worth(mind, x, y, TYPICAL_PASS_CYCLES)
        for outlet in mind.outlets:
            if worth > outlet.worth:
                outlet.worth, outlet.index, worth, index = worth, index, outlet.worth, outlet.index
