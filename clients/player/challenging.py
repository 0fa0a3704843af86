"""Winning the ball back: cutting off its holder's way to goal, and tackling."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import compass, meeting, odds, room_inside, towards
from touchline.clients.player.heeding import names
from touchline.clients.player.mind import HORIZON, TACKLE
from touchline.clients.player.prospects import ground_worth, list_threats, shot_odds
from touchline.clients.player.race import STALE
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import RADIANS, heading, length, tackle_failure, tackle_push
from touchline.protocol.pitch import HALF_LENGTH, PENALTY_AREA_LENGTH, PLAYERS, TEAM_SIZE

GOAL_FRONT = 3.0  # how far before the goal a dribble is expected to end
LOYALTY = 1.5  # cycles in favour of the player who is already pressing
SURE_GOAL, LIKELY_GOAL = 0.7, 0.4  # the odds for shooting with a tackle, if a kick is or is not about to be possible
LOOSE_BALL_WIDTH = 8.0  # a player this much nearer than any other is sure of a loose ball
GOAL_MARGIN = 3.0  # beside the posts, for a tackle's error
ADVISED_ODDS, DESPERATE_ODDS = 0.4, 0.15
TACKLE_CYCLES_JUDGED = 6


@kernel
def cut_off(mind: Record, index: int) -> tuple[float, float, float]:
    """When and where a player of ours gets in front of a dribble at goal. The nearer player wins a tie."""
    race, track, pace = mind.race, mind.players[index], mind.habits.their_pace
    ux, uy, distance = towards(-HALF_LENGTH + GOAL_FRONT - race.x, -0.85 * race.y)
    x, y = race.x + mind.habits.stand_off * ux, race.y + mind.habits.stand_off * uy
    head_start = track.speed * max(0.0, min(race.their_cycles, HORIZON) - 1.0 - track.frozen)
    cycles = meeting(x - track.x, y - track.y, pace * ux, pace * uy, track.speed, head_start)
    run = min(pace * cycles, max(0.0, distance - GOAL_FRONT))
    return cycles + track.frozen + 0.1 * length(x - track.x, y - track.y), x + run * ux, y + run * uy


@kernel
def rank_pressers(mind: Record) -> tuple[int, int]:
    """How many team-mates cut off the ball sooner than this player, and the first of all."""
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
def goal_bound(mind: Record) -> int:
    """The cycles until the ball, left alone, enters our goal; more than HORIZON if it does not."""
    ball = mind.ball
    if ball.vx < 0.0 and ball.x + ball.vx * mind.roll[HORIZON] < -HALF_LENGTH:
        roll = (-HALF_LENGTH - ball.x) / ball.vx
        if abs(ball.y + ball.vy * roll) < 0.5 * mind.params.goal_width + 1.0:
            for cycles in range(HORIZON):
                if mind.roll[cycles] >= roll:
                    return cycles
    return HORIZON + 1


@kernel
def try_tackle(mind: Record) -> bool:
    """Tackle if the ball is about to be lost, or a tackle would score, and the odds are good enough."""
    me, ball, race, track = mind.me, mind.ball, mind.race, mind.players[mind.index]
    dx, dy = ball.x - me.x, ball.y - me.y
    ahead, aside = dx * track.body_x + dy * track.body_y, dy * track.body_x - dx * track.body_y
    success = 1.0 - tackle_failure(mind.params, ahead, aside, mind.params.tackle_exponent)
    needed = mind.habits.tackle_odds
    if race.their_cycles <= 1 and names(mind.orders.advised[verbs.TACKLE], race.opponent):
        needed = min(needed, ADVISED_ODDS)
    saving = goal_bound(mind) <= min(HORIZON, race.my_cycles, race.mate_cycles)
    if success < (DESPERATE_ODDS if saving else needed) or ball.age > 0:
        return False
    if not saving and names(mind.orders.forbidden[verbs.TACKLE], race.opponent):
        return False
    losing = race.their_cycles == 0 or (race.their_cycles <= 2 and race.their_cycles < race.my_cycles)
    contested = saving or (losing and race.mate_cycles > 0)
    if not contested and ball.x < HALF_LENGTH - PENALTY_AREA_LENGTH:
        return False
    direction, worth = _aim_tackle(mind, heading(ahead, aside))
    if not contested and worth * success < (SURE_GOAL if race.my_cycles <= 1 else LIKELY_GOAL):
        return False
    mind.act.kind, mind.act.direction = TACKLE, direction
    return True


@kernel
def _aim_tackle(mind: Record, ball_bearing: float) -> tuple[float, float]:
    ball, track = mind.ball, mind.players[mind.index]
    list_threats(mind)
    best, highest = 0.0, -math.inf
    for degrees in range(-140, 141, 10):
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
            worth = max(worth, shot_odds(mind, ball.x, ball.y, crossing, speed, 0.0) - 0.1) if ux > 0.0 else -1.0
        if worth > highest:
            best, highest = degrees * RADIANS, worth
    return best, highest
