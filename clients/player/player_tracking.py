"""Tracks of the other players. A distant player shows no shirt, or no team, and goes to the likeliest track."""

import math

from touchline.clients.player.geometry import compass, half_view
from touchline.clients.player.mind import LOST, NO_ONE, OURS, THEIRS
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import RADIANS, clamp, kickable_distance, polar
from touchline.protocol.percepts import KICKED, TACKLING
from touchline.protocol.pitch import NOBODY, PLAYERS, TEAM_SIZE

PERSISTENCE = 0.75  # the share of its last step that a player out of sight is expected to repeat
WANDER_VARIANCE = 0.3  # a cycle
SIGHT_VARIANCE = 0.022**2  # of a seen position, a metre
SLOWEST = 0.05  # times to the ball are divided by a speed
MISPLACED = 3.0  # a track this far from its player may have been following another
GHOST_PENALTY = 6  # cycles added to the age of a player who is not where it should be seen
# A team chooses the best of the types on offer, so an opponent is taken for better than the default type.
OPPONENT_SPEED = 1.02
OPPONENT_REACH = 0.04


@kernel
def learn_type(mind: Record, index: int, kind: int) -> None:
    """NO_ONE stands for an unknown type."""
    params, track = mind.params, mind.players[index]
    abilities = params.types[max(kind, 0)]
    decay = clamp(abilities.player_decay, 0.01, 0.99)
    speed = params.max_dash_power * abilities.dash_power_rate * abilities.effort_max / (1.0 - decay)
    track.kind, track.lag = kind, decay / (1.0 - decay)
    speed *= OPPONENT_SPEED if kind == NO_ONE else 1.0
    track.speed = max(SLOWEST, min(speed, abilities.player_speed_max))
    track.reach = kickable_distance(params, abilities) + (OPPONENT_REACH if kind == NO_ONE else 0.0)


@kernel
def age_players(mind: Record) -> None:
    for index in range(PLAYERS):
        track = mind.players[index]
        if track.age < LOST and index != mind.index:
            track.vx *= PERSISTENCE
            track.vy *= PERSISTENCE
            track.x += track.vx
            track.y += track.vy
            track.age += 1
            track.body_age += 1
            track.variance += WANDER_VARIANCE * track.age
            track.frozen = max(0, track.frozen - 1)


@kernel
def likeliest_track(mind: Record, first: int, last: int, x: float, y: float, variance: float, youngest: int) -> int:
    """An old track explains any place, but none of them well."""
    best, lowest = NO_ONE, math.inf
    for index in range(first, last):
        track = mind.players[index]
        if track.age >= youngest:
            squared = (track.x - x) ** 2 + (track.y - y) ** 2
            cost = squared / (track.variance + variance + 0.5) + 0.25 * min(track.age, 20)
            best, lowest = (index, cost) if cost < lowest else (best, lowest)
    return best


@kernel
def sight_track(track: Record, x: float, y: float, variance: float) -> None:
    dx, dy = x - track.x, y - track.y
    expected = track.variance + variance
    gain = 1.0 if dx * dx + dy * dy > 9.0 * expected else track.variance / expected
    track.x += gain * dx
    track.y += gain * dy
    track.variance, track.age = gain * variance, 0


@kernel
def see_players(mind: Record, percept: Record) -> None:
    """The better a player is identified, the earlier it takes its track."""
    face_x, face_y = polar(1.0, mind.me.face)
    for vagueness in range(3):
        for i in range(percept.player_count):
            seen = percept.players[i]
            if vagueness == (seen.shirt == 0) + (seen.side == NOBODY) and not math.isnan(seen.distance):
                _see_player(mind, seen, face_x, face_y)
    half_cone = half_view(mind, percept.body.view_width)
    inside, _ = compass(half_cone - 6.0, 1.0, 0.0)
    for index in range(PLAYERS):
        track = mind.players[index]
        if 0 < track.age < LOST:
            dx, dy = track.x - mind.me.x, track.y - mind.me.y
            ahead, squared = dx * face_x + dy * face_y, dx * dx + dy * dy
            if ahead > 0.0 and ahead * ahead > inside * inside * squared + track.variance:
                track.age = min(LOST, track.age + GHOST_PENALTY)
                track.variance += GHOST_PENALTY


@kernel
def _see_player(mind: Record, seen: Record, face_x: float, face_y: float) -> None:
    me, distance = mind.me, seen.distance
    ux, uy = compass(seen.direction, face_x, face_y)
    x, y = me.x + distance * ux, me.y + distance * uy
    variance = 0.003 + SIGHT_VARIANCE * distance * distance
    first = 0 if seen.side == mind.side or seen.side == NOBODY else TEAM_SIZE
    last = PLAYERS if seen.side == NOBODY else first + TEAM_SIZE
    if 0 < seen.shirt <= TEAM_SIZE:
        index = first + seen.shirt - 1
        named = mind.players[index]
        if (named.x - x) ** 2 + (named.y - y) ** 2 > MISPLACED**2 or named.age > 5:
            _swap_tracks(mind, likeliest_track(mind, first, last, x, y, variance, 1), index, x, y)
        if seen.goalie and first == TEAM_SIZE:
            mind.their_goalie = index
    else:
        index = likeliest_track(mind, first, last, x, y, variance, 1)
    if index == NO_ONE or index == mind.index:
        return
    track = mind.players[index]
    sight_track(track, x, y, variance)
    if not math.isnan(seen.distance_change):
        sideways = seen.direction_change * RADIANS * distance
        step = (1.0 + track.lag) / track.lag  # a velocity is seen after its decay
        track.vx = step * (me.vx + seen.distance_change * ux - sideways * uy)
        track.vy = step * (me.vy + seen.distance_change * uy + sideways * ux)
    if not math.isnan(seen.body):
        track.body_x, track.body_y = compass(seen.body, face_x, face_y)
        track.body_age = 0
    tackled = seen.action == TACKLING and track.frozen == 0
    if seen.action != TACKLING:
        track.frozen = 0
    elif tackled:
        track.frozen = max(0, mind.params.tackle_cycles - 2)
    if seen.action == KICKED or tackled:
        mind.ball.touched_by = OURS if index < TEAM_SIZE else THEIRS


@kernel
def _swap_tracks(mind: Record, follower: int, index: int, x: float, y: float) -> None:
    """If another track had been following the player seen here, it takes over whomever the right one was following."""
    mistaken, named = mind.players[max(follower, 0)], mind.players[index]
    on_the_spot = (mistaken.x - x) ** 2 + (mistaken.y - y) ** 2 < 4.0 * mistaken.variance + 1.0
    if follower != NO_ONE and follower != index and on_the_spot:
        mistaken.x, mistaken.y, mistaken.vx, mistaken.vy = named.x, named.y, 0.0, 0.0
        mistaken.age, mistaken.variance, mistaken.body_age = named.age, named.variance, LOST
