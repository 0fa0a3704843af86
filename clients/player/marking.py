"""Marking. Each player works out the whole team's pairing, most dangerous opponent first, and takes its own part."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.player.coach_advice import order_names
from touchline.clients.player.geometry import towards
from touchline.clients.player.intercept import STALE
from touchline.clients.player.mind import NO_ONE, Mind
from touchline.clients.player.style import DEFENDER
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

USUAL_TRUST, FULL_TRUST = 0.3, 0.9  # Where a team-mate is seen has this weight, against where the formation puts it.
LEAD_CYCLES = 2.0  # A marker anticipates its opponent by this many cycles.
LINE_ENDS = 18.0  # Within this many metres of the goal, defenders leave their line and mark tightly like everyone else.
WIDTH_WEIGHT = 0.5  # An opponent's squared distance to the side counts this much in how dangerous it is.
LINE_GOAL_SIDE = 1.5  # A defender in the line stands this many gaps towards the goal, along x.
LINE_BALL_SIDE_X, LINE_BALL_SIDE_Y = 0.3, 0.6  # It also stands these shares of a gap towards the ball.
GOAL_SIDE, BALL_SIDE = 0.5, 0.7  # Any other marker stands these shares of a gap towards the goal and the ball.


@kernel
def choose_mark(mind: Mind, busy: int) -> int:
    """Return the opponent that this player should mark, or NO_ONE.

    `busy` has a bit for each team-mate who is otherwise engaged.
    """
    dealt_with = 1 << mind.their_goalie | 1 << max(mind.intercept.opponent, 0)
    # Of fixed homes a player works out only its own, so then it goes by where it sees the others.
    trust = FULL_TRUST if mind.orders.advised[verbs.HOME].given and not mind.placed else USUAL_TRUST
    while True:
        target, nearest = NO_ONE, math.inf
        for index in range(TEAM_SIZE, PLAYERS):
            track = mind.players[index]
            squared = (track.x + HALF_LENGTH) ** 2 + WIDTH_WEIGHT * track.y**2
            if squared < nearest and track.age < STALE and not dealt_with >> index & 1:
                target, nearest = index, squared
        if target == NO_ONE or mind.players[target].x > mind.target_x + mind.habits.marking_radius:
            return NO_ONE
        dealt_with |= 1 << target
        track = mind.players[target]
        marker, nearest = NO_ONE, mind.habits.marking_radius**2
        for index in range(1, TEAM_SIZE):
            spot, mate = mind.spots[index], mind.players[index]
            seen = trust if mate.age < STALE else 0.0
            x, y = spot.x + seen * (mate.x - spot.x), spot.y + seen * (mate.y - spot.y)
            squared = (x - track.x) ** 2 + (y - track.y) ** 2
            if squared < nearest and not busy >> index & 1:
                marker, nearest = index, squared
        if marker == mind.index and not order_names(mind.orders.forbidden[verbs.MARK], target):
            return target
        busy |= 1 << max(marker, 0)


@kernel
def mark(mind: Mind, target: int, may_step_up: bool) -> None:
    """Aim to stand by an opponent. Defenders stay between it and the goal, and the others lean towards the ball."""
    track, gap = mind.players[target], mind.habits.marking_gap
    x, y = track.x + LEAD_CYCLES * track.vx, track.y + LEAD_CYCLES * track.vy
    goal_x, goal_y, from_goal = towards(-HALF_LENGTH - x, -y)
    ball_x, ball_y, _ = towards(mind.intercept.x - x, mind.intercept.y - y)
    if mind.role == DEFENDER and from_goal > LINE_ENDS:
        x += gap * (LINE_GOAL_SIDE * goal_x + LINE_BALL_SIDE_X * ball_x)
        y += gap * (goal_y + LINE_BALL_SIDE_Y * ball_y)
        # Going deeper with the opponent would play it onside all the way to the goal.
        x = max(x, mind.target_x - mind.habits.line_depth)
        x = x if may_step_up else min(x, mind.target_x + mind.habits.line_step)
    else:
        gap = min(gap, mind.habits.box_gap) if from_goal <= LINE_ENDS else gap
        x += gap * (GOAL_SIDE * goal_x + BALL_SIDE * ball_x)
        y += gap * (GOAL_SIDE * goal_y + BALL_SIDE * ball_y)
    mind.target_x, mind.target_y, mind.watching = x, y, target
