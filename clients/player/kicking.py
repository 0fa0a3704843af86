"""Kicks: what one kick can do, and where to put the ball for a second or to shield it."""

import math

from touchline.clients.player.geometry import compass, odds, room_inside
from touchline.clients.player.mind import Mind
from touchline.protocol.commands import KICK
from touchline.protocol.jit import kernel
from touchline.protocol.motion import heading, kick_awkwardness, length, wrap

SPOT_STEP = 30  # The places that are tried for the ball are this many degrees apart.
NEARBY = 5.0  # Only opponents within this distance threaten a ball that is held.
STEP = 0.2  # In one cycle, an opponent can stretch its reach by this much in any direction.
LUNGE = 0.7  # Straight ahead, it can stretch this much further still.
UNEASE = 0.006  # Each metre that an opponent is nearer adds this risk, so that the farthest of the safe spots wins.
# A spot's risk and ease have these weights, against 1 for the speed of the next kick.
RISK_WEIGHT, EASE_WEIGHT = 2.0, 0.02
NEAR_SPOT, FAR_SPOT = 0.56, 0.75  # The spots lie on two rings, at these shares of the player's reach.
LINE_DOUBT = 0.3  # A ball within this many metres of a line may be on either side of it.
SPARE_SPEED = 0.1  # A spot gains nothing from allowing more than this above the speed that is wanted.


@kernel
def kick_strength(mind: Mind, dx: float, dy: float) -> float:
    """Return the most acceleration that the player can give to a ball at this offset."""
    params = mind.params
    abilities = params.types[mind.players[mind.index].kind]
    awkwardness = kick_awkwardness(params, abilities, length(dx, dy), wrap(heading(dx, dy) - mind.me.body))
    return params.maxpower * abilities.kick_power_rate * (1.0 - awkwardness)


@kernel
def top_speed(mind: Mind, vx: float, vy: float, strength: float, ux: float, uy: float) -> float:
    """Return the fastest that one kick can send a ball with this velocity along (ux, uy), or 0 if it cannot."""
    spare = min(strength, mind.params.ball_accel_max) ** 2 - (vy * ux - vx * uy) ** 2
    if spare < 0.0:
        return 0.0
    return max(0.0, min(vx * ux + vy * uy + math.sqrt(spare), mind.params.ball_speed_max))


@kernel
def kick(mind: Mind, vx: float, vy: float) -> None:
    """Give the ball this velocity, or come as near to it as the leg allows."""
    act, ball = mind.act, mind.ball
    ax, ay = vx - ball.vx, vy - ball.vy
    excess = length(ax, ay) / mind.strength
    act.kind, act.power = KICK, mind.params.maxpower * min(excess, 1.0)
    act.direction = wrap(heading(ax, ay) - mind.me.body)
    act.ball_ax, act.ball_ay = ax / max(excess, 1.0), ay / max(excess, 1.0)


@kernel
def exposure(mind: Mind, x: float, y: float) -> float:
    """Return the chance of losing a ball that lies here in the next cycle, to a kick or a tackle."""
    kept = odds(room_inside(x, y), LINE_DOUBT)
    for i in range(mind.threat_count):
        threat = mind.threats[i]
        dx, dy = x - threat.x, y - threat.y
        if dx * dx + dy * dy < NEARBY**2:
            distance = length(dx, dy)
            ahead = max(0.0, dx * threat.body_x + dy * threat.body_y) / max(distance, 0.1)
            reach = threat.reach + STEP + LUNGE * ahead * ahead
            kept *= odds(distance - reach, threat.doubt + STEP) * (1.0 - UNEASE * (NEARBY - distance))
    return 1.0 - kept


@kernel
def best_spot(mind: Mind, ux: float, uy: float, speed: float) -> tuple[float, float, float]:
    """Return the vx and vy that keep the ball safest while setting up a kick of this speed, and their exposure."""
    me, ball, decay = mind.me, mind.ball, mind.params.ball_decay
    best_vx, best_vy, best_risk, highest = 0.0, 0.0, 1.0, -math.inf
    for degrees in range(0, 2 * 360, SPOT_STEP):  # This goes once round each ring.
        dx, dy = compass(degrees, mind.kickable * (NEAR_SPOT if degrees < 360 else FAR_SPOT), 0.0)
        x, y = me.x + me.vx + dx, me.y + me.vy + dy
        vx, vy = x - ball.x, y - ball.y
        effort = length(vx - ball.vx, vy - ball.vy)
        if effort > mind.strength:
            continue
        risk, strength = exposure(mind, x, y), kick_strength(mind, dx, dy)
        score = EASE_WEIGHT * (strength - effort) - RISK_WEIGHT * risk
        if speed > 0.0:
            score += min(top_speed(mind, vx * decay, vy * decay, strength, ux, uy), speed + SPARE_SPEED)
        if score > highest:
            best_vx, best_vy, best_risk, highest = vx, vy, risk, score
    return best_vx, best_vy, best_risk
