"""Marking. Each player works out the whole team's pairing, most dangerous opponent first, and takes its own part."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import towards
from touchline.clients.player.heeding import names
from touchline.clients.player.mind import NO_ONE
from touchline.clients.player.race import STALE
from touchline.clients.player.style import DEFENDER
from touchline.protocol.jit import Record, kernel
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

USUAL_TRUST, FULL_TRUST = 0.3, 0.9  # the weight of where a team-mate is seen, against where it belongs
LEAD_CYCLES = 2.0  # by which a marker anticipates
LINE_ENDS = 18.0  # metres from goal, within which defenders mark like everyone else, and tightly


@kernel
def choose_mark(mind: Record, busy: int) -> int:
    """The opponent for this player, or NO_ONE. `busy` has a bit for each team-mate who is otherwise engaged."""
    dealt_with = 1 << mind.their_goalie | 1 << max(mind.race.opponent, 0)
    # A player knows only its own advised home, so then it goes by where it sees the others.
    trust = FULL_TRUST if mind.orders.advised[verbs.HOME].given else USUAL_TRUST
    while True:
        target, nearest = NO_ONE, math.inf
        for index in range(TEAM_SIZE, PLAYERS):
            track = mind.players[index]
            squared = (track.x + HALF_LENGTH) ** 2 + 0.5 * track.y**2
            if squared < nearest and track.age < STALE and not dealt_with >> index & 1:
                target, nearest = index, squared
        if target == NO_ONE or mind.players[target].x > mind.station_x + mind.habits.marking_radius:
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
        if marker == mind.index and not names(mind.orders.forbidden[verbs.MARK], target):
            return target
        busy |= 1 << max(marker, 0)


@kernel
def mark(mind: Record, target: int, is_advised: bool) -> None:
    """Defenders stand between the opponent and the goal; the others lean towards the ball."""
    track, gap = mind.players[target], mind.habits.marking_gap
    x, y = track.x + LEAD_CYCLES * track.vx, track.y + LEAD_CYCLES * track.vy
    goal_x, goal_y, from_goal = towards(-HALF_LENGTH - x, -y)
    ball_x, ball_y, _ = towards(mind.race.x - x, mind.race.y - y)
    if mind.role == DEFENDER and from_goal > LINE_ENDS:
        x, y = x + gap * (1.5 * goal_x + 0.3 * ball_x), y + gap * (goal_y + 0.6 * ball_y)
        # Going deeper with the opponent would play it onside all the way to the goal.
        x = max(x, mind.station_x - mind.habits.line_depth)
        x = x if is_advised else min(x, mind.station_x + mind.habits.line_step)
    else:
        gap = min(gap, mind.habits.box_gap) if from_goal <= LINE_ENDS else gap
        x, y = x + gap * (0.5 * goal_x + 0.7 * ball_x), y + gap * (0.5 * goal_y + 0.7 * ball_y)
    mind.station_x, mind.station_y, mind.watching = x, y, target
