"""Pressing and tackling: cutting off the way to goal of the opponent with the ball, and winning it back."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.player.coach_advice import order_names
from touchline.clients.player.field_evaluation import ground_worth, list_threats, shot_odds
from touchline.clients.player.geometry import compass, meeting, odds, room_inside, towards
from touchline.clients.player.intercept import STALE
from touchline.clients.player.mind import HORIZON, Mind
from touchline.protocol.commands import TACKLE
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, heading, length, tackle_failure, tackle_push
from touchline.protocol.pitch import HALF_LENGTH, PENALTY_AREA_LENGTH, PLAYERS, TEAM_SIZE

GOAL_FRONT = 3.0  # A dribble is expected to end this far before the goal.
LOYALTY = 1.5  # The player who is already pressing is favoured by this many cycles.
SURE_GOAL = 0.7  # A shot with a tackle needs these odds if the player is about to be able to kick.
LIKELY_GOAL = 0.4  # Otherwise it needs these.
LOOSE_BALL_WIDTH = 8.0  # A player who is this much nearer than any other is sure of a loose ball.
GOAL_MARGIN = 3.0  # A tackle that is aimed this far beside a post may still go in.
ADVISED_ODDS = 0.4  # These odds are enough for a tackle that the coach advises.
DESPERATE_ODDS = 0.15  # These are enough for one that would stop a goal.
TACKLE_CYCLES_JUDGED = 6  # A tackle is judged by where the ball is after this many cycles.
INWARD_SHARE = 0.85  # A dribble is expected to cover this share of the way to the middle of the pitch's width.
DISTANCE_COST = 0.1  # Each metre from the ball counts as this many cycles, so that the nearer player wins a tie.
POST_MARGIN = 1.0  # A ball that would pass this near a post counts as going in.
WIDEST_TACKLE, TACKLE_STEP = 140, 10  # Tackles are tried up to this many degrees either way, at this spacing.
TACKLE_SHOT_COST = 0.1  # This is taken off the odds of a shot with a tackle.


@kernel
def cut_off(mind: Mind, index: int) -> tuple[float, float, float]:
    """Return the cycles until this player of ours gets in front of a dribble at goal, and the x and y where it does."""
    intercept, track, pace = mind.intercept, mind.players[index], mind.habits.their_pace
    ux, uy, distance = towards(-HALF_LENGTH + GOAL_FRONT - intercept.x, -INWARD_SHARE * intercept.y)
    x, y = intercept.x + mind.habits.stand_off * ux, intercept.y + mind.habits.stand_off * uy
    head_start = track.speed * max(0.0, min(intercept.their_cycles, HORIZON) - 1.0 - track.frozen)
    cycles = meeting(x - track.x, y - track.y, pace * ux, pace * uy, track.speed, head_start)
    run = min(pace * cycles, max(0.0, distance - GOAL_FRONT))
    return cycles + track.frozen + DISTANCE_COST * length(x - track.x, y - track.y), x + run * ux, y + run * uy


@kernel
def rank_pressers(mind: Mind) -> tuple[int, int]:
    """Return how many team-mates can cut off the ball sooner than this player, and who is soonest of all."""
    mine = cut_off(mind, mind.index)[0] - (LOYALTY if mind.pressing else 0.0)
    rank, first, soonest = 0, mind.index, mine
    for index in range(1, TEAM_SIZE):
        if index != mind.index and mind.players[index].age < STALE:
            cycles = cut_off(mind, index)[0]
            rank += cycles < mine
            if cycles < soonest:
                first, soonest = index, cycles
    return rank, first


@kernel
def goal_bound(mind: Mind) -> int:
    """Return the cycles until the ball, left alone, enters our goal, or more than HORIZON if it does not."""
    ball = mind.ball
    if ball.vx < 0.0 and ball.x + ball.vx * mind.roll[HORIZON] < -HALF_LENGTH:
        roll = (-HALF_LENGTH - ball.x) / ball.vx
        if abs(ball.y + ball.vy * roll) < 0.5 * mind.params.goal_width + POST_MARGIN:
            for cycles in range(HORIZON):
                if mind.roll[cycles] >= roll:
                    return cycles
    return HORIZON + 1


@kernel
def try_tackle(mind: Mind) -> bool:
    """Tackle if the ball is about to be lost, or a tackle would score, and the odds are good enough."""
    me, ball, intercept, track = mind.me, mind.ball, mind.intercept, mind.players[mind.index]
    dx, dy = ball.x - me.x, ball.y - me.y
    ahead, aside = dx * track.body_x + dy * track.body_y, dy * track.body_x - dx * track.body_y
    success = 1.0 - tackle_failure(mind.params, ahead, aside, mind.params.tackle_exponent)
    needed = mind.habits.tackle_odds
    if intercept.their_cycles <= 1 and order_names(mind.orders.advised[verbs.TACKLE], intercept.opponent):
        needed = min(needed, ADVISED_ODDS)
    saving = goal_bound(mind) <= min(HORIZON, intercept.my_cycles, intercept.mate_cycles)
    if success < (DESPERATE_ODDS if saving else needed) or ball.age > 0:
        return False
    if not saving and order_names(mind.orders.forbidden[verbs.TACKLE], intercept.opponent):
        return False
    losing = intercept.their_cycles == 0 or (
        intercept.their_cycles <= 2 and intercept.their_cycles < intercept.my_cycles
    )
    contested = saving or (losing and intercept.mate_cycles > 0)
    if not contested and ball.x < HALF_LENGTH - PENALTY_AREA_LENGTH:
        return False
    direction, worth = aim_tackle(mind, heading(ahead, aside))
    if not contested and worth * success < (SURE_GOAL if intercept.my_cycles <= 1 else LIKELY_GOAL):
        return False
    mind.act.kind, mind.act.direction = TACKLE, direction
    return True


@kernel
def aim_tackle(mind: Mind, ball_bearing: float) -> tuple[float, float]:
    """Return the best direction for a tackle, and what its result is worth."""
    ball, track = mind.ball, mind.players[mind.index]
    list_threats(mind)
    best, highest = 0.0, -math.inf
    for degrees in range(-WIDEST_TACKLE, WIDEST_TACKLE + 1, TACKLE_STEP):
        ax, ay = compass(degrees, track.body_x, track.body_y)
        push = tackle_push(mind.params, degrees * RADIANS, ball_bearing)
        ux, uy, speed = towards(ball.vx + push * ax, ball.vy + push * ay)
        speed = min(speed, mind.params.ball_speed_max)
        travel = speed * mind.roll[TACKLE_CYCLES_JUDGED]
        x, y = ball.x + travel * ux, ball.y + travel * uy
        ours = theirs = 2.0 * HALF_LENGTH
        for index in range(1, PLAYERS):
            other = mind.players[index]
            if other.age < STALE and index != mind.index:
                distance = length(other.x - x, other.y - y)
                ours, theirs = (min(ours, distance), theirs) if index < TEAM_SIZE else (ours, min(theirs, distance))
        won = odds(theirs - ours, LOOSE_BALL_WIDTH) if room_inside(x, y) > 0.0 else 0.0
        worth = won * ground_worth(mind, x, y) - (1.0 - won) * ground_worth(mind, -x, y)
        crossing = ball.y + uy * (math.copysign(HALF_LENGTH, ux) - ball.x) / ux
        on_goal = abs(crossing) < 0.5 * mind.params.goal_width + GOAL_MARGIN
        if on_goal and abs(ball.x + 2.0 * travel * ux) > HALF_LENGTH:
            worth = (
                max(worth, shot_odds(mind, ball.x, ball.y, crossing, speed, 0.0) - TACKLE_SHOT_COST)
                if ux > 0.0
                else -1.0
            )
        if worth > highest:
            best, highest = degrees * RADIANS, worth
    return best, highest
