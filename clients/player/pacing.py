"""Going to a station no faster than the player can afford."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import in_our_box
from touchline.clients.player.mind import NO_ONE, OURS
from touchline.clients.player.restarts import stand_off
from touchline.clients.player.running import run_to, walk_to
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel

LEAST_EFFORT = 0.1
PRESSING_TOLERANCE, LEAST_TOLERANCE, DUTY_TOLERANCE = 0.3, 0.5, 1.0  # metres from the station
# Shares of the stamina capacity: what is left at the end of a half, and what is spent by plan.
KEPT_BACK, BUDGET = 0.03, 0.93
OVERDRAFT = 0.08  # of that capacity, between running freely and barely at all


@kernel
def go_to_station(mind: Record) -> None:
    called = mind.called
    if mind.mode != modes.PLAY_ON and mind.race.possession != OURS:
        stand_off(mind)
    if modes.KIND[mind.mode] == modes.KICK_OFF:
        mind.station_x = min(mind.station_x, -1.0)
    if called.receiver == mind.index and mind.tick == called.tick:  # the pass is still being prepared
        run_to(mind, called.x, called.y, 1.0, 4, LEAST_TOLERANCE)
        return
    effort, tolerance = mind.effort, LEAST_TOLERANCE + mind.habits.tolerance * mind.ball_distance
    advised = mind.orders.advised
    posted = advised[verbs.POS].given
    assigned = posted or advised[verbs.MARK].given or advised[verbs.MARKL].given or advised[verbs.OLINE].given
    if mind.pressing:
        tolerance = PRESSING_TOLERANCE
    elif assigned or (mind.watching != NO_ONE and in_our_box(mind.station_x, mind.station_y)):
        tolerance = min(tolerance, DUTY_TOLERANCE)
    if not posted and (effort < 1.0 or mind.race.possession == OURS):
        effort *= min(1.0, LEAST_EFFORT + mind.habits.thrift * max(_freshness(mind), 0.0))
    walk_to(mind, mind.station_x, mind.station_y, effort, tolerance)


@kernel
def _freshness(mind: Record) -> float:
    """The share of its stamina that the player can spare; less if its capacity would not last the half."""
    me, params = mind.me, mind.params
    fresh = (me.stamina / params.stamina_max - params.recover_dec_thr) / (1.0 - params.recover_dec_thr)
    if params.stamina_capacity > 0.0 and params.half_cycles > 0:
        to_play = 1.0 - mind.time % params.half_cycles / params.half_cycles
        in_hand = (me.capacity + me.stamina) / params.stamina_capacity - KEPT_BACK - BUDGET * to_play
        fresh = min(fresh, 0.5 + in_hand / OVERDRAFT)
    return float(fresh)
