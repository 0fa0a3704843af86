"""Stamina management: a player goes to its target no faster than it can afford."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import in_our_box
from touchline.clients.player.mind import NO_ONE, OURS, Mind
from touchline.clients.player.restarts import stand_off
from touchline.clients.player.running import run_to, walk_to
from touchline.protocol import modes
from touchline.protocol.jit import kernel

LEAST_EFFORT = 0.1  # Even a tired player runs with this share of the effort that it would like.
PRESSING_TOLERANCE = 0.3  # A presser rests only within this distance of its target.
LEAST_TOLERANCE = 0.5  # Any other player rests at this distance, or at more if the ball is far away.
DUTY_TOLERANCE = 1.0  # A player with a mark or an order comes at least this near.
KEPT_BACK = 0.03  # This share of the stamina capacity should be left at the end of a half.
BUDGET = 0.93  # This share is spent evenly over the half.
OVERDRAFT = 0.08  # This share of the capacity makes the difference between running freely and barely running.
KICK_OFF_X = -1.0  # At a kick-off, players stay behind this x.
CALLED_RUN_CYCLES = 4  # The run for a pass that was called is planned over this many cycles.


@kernel
def go_to_target(mind: Mind) -> None:
    """Run to the player's target, with as much effort as its duty needs and its stamina allows."""
    called = mind.called
    if mind.mode != modes.PLAY_ON and mind.intercept.possession != OURS:
        stand_off(mind)
    if modes.KIND[mind.mode] == modes.KICK_OFF:
        mind.target_x = min(mind.target_x, KICK_OFF_X)
    if called.receiver == mind.index and mind.tick == called.tick:  # The pass is still being prepared.
        run_to(mind, called.x, called.y, 1.0, CALLED_RUN_CYCLES, LEAST_TOLERANCE)
        return
    effort, tolerance = mind.effort, LEAST_TOLERANCE + mind.habits.tolerance * mind.ball_distance
    advised = mind.orders.advised
    # A moving `pos` region that stands for the player's place is no more urgent than any other place.
    posted = advised[verbs.POS].given and (not mind.placed or advised[verbs.HOME].given)
    assigned = posted or advised[verbs.MARK].given or advised[verbs.MARKL].given or advised[verbs.OLINE].given
    if mind.pressing:
        tolerance = PRESSING_TOLERANCE
    elif assigned or (mind.watching != NO_ONE and in_our_box(mind.target_x, mind.target_y)):
        tolerance = min(tolerance, DUTY_TOLERANCE)
    is_awaited = posted and mind.mode != modes.PLAY_ON  # The taker of a restart cannot wait for long.
    if not is_awaited and (effort < 1.0 or posted or mind.intercept.possession == OURS):
        effort *= min(1.0, LEAST_EFFORT + mind.habits.thrift * max(_freshness(mind), 0.0))
    walk_to(mind, mind.target_x, mind.target_y, effort, tolerance)


@kernel
def _freshness(mind: Mind) -> float:
    """Return the share of its stamina that the player can spare, or less if its capacity would not last the half."""
    me, params = mind.me, mind.params
    fresh = (me.stamina / params.stamina_max - params.recover_dec_thr) / (1.0 - params.recover_dec_thr)
    if params.stamina_capacity > 0.0 and params.half_cycles > 0:
        to_play = 1.0 - mind.time % params.half_cycles / params.half_cycles
        in_hand = (me.capacity + me.stamina) / params.stamina_capacity - KEPT_BACK - BUDGET * to_play
        fresh = min(fresh, 0.5 + in_hand / OVERDRAFT)
    return fresh
