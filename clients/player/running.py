"""Running and turning. A player steers by dashing harder with one leg, which loses less ground than a turn."""

import math

from touchline.clients.player.geometry import compass, glide, towards, up_field
from touchline.clients.player.mind import HORIZON, OURS, STRIDE, Mind
from touchline.clients.player.style import FORWARD, GOALIE, MIDFIELDER
from touchline.protocol.commands import DASH, TURN
from touchline.protocol.jit import kernel
from touchline.protocol.motion import (
    DEGREES,
    RADIANS,
    clamp,
    dash_efficiency,
    heading,
    length,
    turn_resistance,
    wrap,
)

COMFORTABLE_REACH = 0.55  # At this share of the full reach, a ball is clear of the body and safe from noise.
HALF_TURN = 1.5  # A player who stands half turned faces at most this many radians away from the ball.
SQUARE_WITHIN = 8.0  # Within this many metres of the ball, everyone faces it.
FACING_ENOUGH = 20.0 * RADIANS
SIDESTEP_CYCLES = 4  # A player dashes sideways or backwards for at most this many cycles, rather than turning.
FINEST_DASH_STEP = 5.0  # A server that rounds dashes to more degrees than this leaves no steering with the legs.
REACH_MARGIN = 0.25  # A chaser aims to have the ball at least this far inside its reach.
STRAIGHT_ENOUGH = 3.0 * RADIANS
STAMINA_RESERVE = 150.0  # This much stamina is kept above the level at which a player begins to wear out.
TURN_PREFERENCE = 0.2  # A turn is chosen unless a stride would turn the body this many radians further.
BISECTIONS = 8
COMFORT_SLACK = 0.1  # A chaser who will be this near a comfortable distance from the ball stops running.
TRAP_CYCLES = 2  # Within this many cycles of the ball, a chaser aims to stop short of it.
NEAR_TARGET = 1.5  # A target within this distance counts as near.
NEAR_CYCLES = 3  # A run to a near target is planned over this many cycles.
FAR_CYCLES = 6  # A run to any other is planned over this many.
WALK_SLACK = 0.5
SEARCH_TURN = 2.0  # A player who has lost the ball turns by this many radians after each look.


@kernel
def face(mind: Mind, direction: float) -> None:
    """Turn the body as far towards this direction as one cycle allows."""
    me, act = mind.me, mind.act
    resistance = turn_resistance(mind.params.types[mind.players[mind.index].kind], length(me.vx, me.vy))
    limit = mind.params.maxmoment * RADIANS
    act.kind, act.direction = TURN, clamp(wrap(direction - me.body) * resistance, -limit, limit)
    act.rotation = act.direction / resistance


@kernel
def search(mind: Mind) -> None:
    """Turn round to find a lost ball."""
    face(mind, mind.me.body + SEARCH_TURN * (mind.gaze.waited == 0))


@kernel
def run_to(mind: Mind, x: float, y: float, effort: float, cycles: int, slack: float) -> None:
    """Head for within `slack` of a point, to be there after `cycles` if it can, with this share of full power."""
    me, act, params = mind.me, mind.act, mind.params
    drift = glide(me.decay, cycles)
    dx, dy = x - me.x - me.vx * drift, y - me.y - me.vy * drift
    distance, bearing = length(dx, dy), wrap(heading(dx, dy) - me.body)
    spare = me.stamina - params.recover_dec_thr * params.stamina_max - STAMINA_RESERVE
    if me.capacity != 0.0 and mind.urgency < 1.0:
        effort = min(effort, max(0.0, spare / params.max_dash_power))
    push = me.thrust * dash_efficiency(params, bearing)
    sidestep = push * (cycles - me.decay * drift) / (1.0 - me.decay)
    if cycles == 1 or abs(bearing) < STRAIGHT_ENOUGH or (cycles <= SIDESTEP_CYCLES and sidestep >= distance - slack):
        act.kind, act.direction = DASH, bearing
        act.power = params.max_dash_power * min(effort, distance / (push * drift))
    else:
        _stride(mind, bearing, min(effort, distance / (me.thrust * drift)))


@kernel
def _stride(mind: Mind, bearing: float, effort: float) -> None:
    """Dash and steer at once. The outer leg pushes straight on, and the inner at an angle that weakens its push."""
    me, act, params = mind.me, mind.act, mind.params
    span = 2.0 * params.types[mind.players[mind.index].kind].player_size
    push = me.thrust * effort
    inner_share = 1.0 - abs(bearing) * span / max(push, 1e-6)
    if inner_share < -params.back_dash_rate or params.dash_angle_step > FINEST_DASH_STEP:
        face(mind, me.body + bearing)
        sharpest = push * (1.0 + params.back_dash_rate) / span
        if abs(act.rotation) > sharpest - TURN_PREFERENCE or params.dash_angle_step > FINEST_DASH_STEP:
            return
        bearing = math.copysign(sharpest, bearing)
    low, high = 0.0, math.pi
    for _ in range(BISECTIONS):
        angle = 0.5 * (low + high)
        if dash_efficiency(params, angle) * compass(angle * DEGREES, 1.0, 0.0)[0] > inner_share:
            low = angle
        else:
            high = angle
    act.kind, act.power, act.rotation = STRIDE, params.max_dash_power * effort, bearing
    act.direction = math.copysign(low, bearing)


@kernel
def chase(mind: Mind, cycles: int, reach: float) -> None:
    """Meet the ball after this many cycles, with it a little in front of the body where there is time."""
    me, ball = mind.me, mind.ball
    cycles = max(1, min(cycles, HORIZON))
    x, y = ball.x + ball.vx * mind.roll[cycles], ball.y + ball.vy * mind.roll[cycles]
    drift = glide(me.decay, cycles)
    ux, uy, distance = towards(x - me.x - me.vx * drift, y - me.y - me.vy * drift)
    comfort = COMFORTABLE_REACH * reach
    if distance < comfort + COMFORT_SLACK:
        face(mind, up_field(me.x, me.y))
    else:
        short = comfort if cycles <= TRAP_CYCLES else 0.0
        run_to(mind, x - short * ux, y - short * uy, 1.0, cycles, reach - REACH_MARGIN - short)


@kernel
def walk_to(mind: Mind, x: float, y: float, effort: float, tolerance: float) -> None:
    """Take up a position, and once there turn to the ball."""
    me = mind.me
    distance = length(x - me.x - me.vx, y - me.y - me.vy)
    if distance > tolerance:
        run_to(mind, x, y, effort, NEAR_CYCLES if distance < NEAR_TARGET else FAR_CYCLES, WALK_SLACK)
    else:
        direction = heading(mind.ball.x - me.x, mind.ball.y - me.y)
        if mind.role != GOALIE and mind.role != MIDFIELDER and mind.ball_distance > SQUARE_WITHIN:
            # Those in the front and back lines stand half turned, ready for a ball in behind.
            ready = 0.0 if mind.role == FORWARD else math.pi
            if (mind.intercept.possession == OURS) == (mind.role == FORWARD):
                direction += clamp(wrap(ready - direction), -HALF_TURN, HALF_TURN)
        if abs(wrap(direction - me.body)) > FACING_ENOUGH:
            face(mind, direction)
