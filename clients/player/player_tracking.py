"""Tracking the other players. A distant one shows no shirt, or no team, so it is matched to the likeliest track."""

import math

from touchline.clients.player.geometry import compass, half_view, usable_decay
from touchline.clients.player.mind import LOST, NO_ONE, OURS, THEIRS, Mind, Track
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, kickable_distance, polar
from touchline.protocol.percepts import KICKED, TACKLING, Percept, SeenPlayer
from touchline.protocol.pitch import NOBODY, PLAYERS, TEAM_SIZE
from touchline.protocol.processor import lowest_bit

PERSISTENCE = 0.75  # A player out of sight is expected to repeat this share of its last step.
WANDER_VARIANCE = 0.3  # In each cycle, a track's variance grows by this times its age.
SIGHT_VARIANCE = 0.022**2  # A seen position has this variance for each squared metre of its distance.
SLOWEST = 0.05  # No track is slower than this, because times to the ball are divided by its speed.
MISPLACED = 3.0  # A track that is this far from its player may have been following another.
GHOST_PENALTY = 6  # This is added to the age and the variance of a player who is not seen where it should be.
# A team chooses the best of the types on offer, so an opponent is taken for better than the default type.
OPPONENT_SPEED = 1.02
OPPONENT_REACH = 0.04
SIGHT_FLOOR = 0.003  # No sighting has less variance than this.
MATCHING_VARIANCE = 0.5  # This is added when sightings are matched to tracks, so that no track is too sure.
AGE_COST, COSTLIEST_AGE = 0.25, 20  # A match costs this much more for each cycle of the track's age, up to that age.
RULED_OUT = 1e30  # Adding this cost leaves a track out, where a branch would often be mispredicted.
JUMP = 9.0  # A squared error of this many variances moves a track all the way to the sighting.
CONE_MARGIN = 6.0  # A player should have been seen if it is this many degrees inside the view.
DOUBTFUL_AGE = 5  # A track that is older than this may have been mixed up with another.
SAME_PLAYER = 4.0  # A track was following a player if its squared error is within this many variances.
SAME_PLAYER_FLOOR = 1.0  # This is added to that bound, so that a very sure track still has some room.
TACKLE_HEAD_START = 2  # A tackle is taken to have begun this many cycles before it is first seen.


@kernel
def learn_type(mind: Mind, index: int, kind: int) -> None:
    """Give a track the speed and reach of a player type. The type NO_ONE stands for an unknown one."""
    params, track = mind.params, mind.players[index]
    abilities = params.types[max(kind, 0)]
    decay = usable_decay(abilities)
    speed = params.max_dash_power * abilities.dash_power_rate * abilities.effort_max / (1.0 - decay)
    track.kind, track.lag = kind, decay / (1.0 - decay)
    speed *= OPPONENT_SPEED if kind == NO_ONE else mind.habits.pace if index < TEAM_SIZE else 1.0
    track.speed = max(SLOWEST, min(speed, abilities.player_speed_max))
    track.reach = kickable_distance(params, abilities) + (OPPONENT_REACH if kind == NO_ONE else 0.0)


@kernel
def age_players(mind: Mind) -> None:
    """Predict the other players one cycle on."""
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
def likeliest_track(mind: Mind, first: int, last: int, x: float, y: float, variance: float, youngest: int) -> int:
    """Return the track from `first` up to `last` that best explains a sighting, or NO_ONE.

    Tracks whose age is below `youngest` are left out. An old track explains any place, but none of them well.
    """
    best, lowest = NO_ONE, RULED_OUT
    for index in range(first, last):
        track = mind.players[index]
        age_cost = AGE_COST * min(track.age, COSTLIEST_AGE) + RULED_OUT * max(youngest - track.age, 0)
        cost = ((track.x - x) ** 2 + (track.y - y) ** 2) / (track.variance + variance + MATCHING_VARIANCE) + age_cost
        best, lowest = (index, cost) if cost < lowest else (best, lowest)
    return best


@kernel
def sight_track(track: Track, x: float, y: float, variance: float) -> None:
    """Correct a track with a sighting of this variance."""
    dx, dy = x - track.x, y - track.y
    expected = track.variance + variance
    gain = 1.0 if dx * dx + dy * dy > JUMP * expected else track.variance / expected
    track.x += gain * dx
    track.y += gain * dy
    track.variance, track.age = gain * variance, 0


@kernel
def see_players(mind: Mind, percept: Percept) -> None:
    """Match the players in a sight to tracks. Those who are better identified take their tracks first."""
    face_x, face_y = polar(1.0, mind.me.face)
    waiting, most = 0, len(percept.players)  # Each sighting sets a bit, in one of three groups by its vagueness.
    for i in range(percept.player_count):
        seen = percept.players[i]
        waiting |= 1 << (i + most * (int(seen.shirt == 0) + int(seen.side == NOBODY)))
    while waiting:
        seen, waiting = percept.players[lowest_bit(waiting) % most], waiting & (waiting - 1)
        if not math.isnan(seen.distance):
            _see_player(mind, seen, face_x, face_y)
    half_cone = half_view(mind, percept.body.view_width)
    inside, _ = compass(half_cone - CONE_MARGIN, 1.0, 0.0)
    for index in range(PLAYERS):
        track = mind.players[index]
        dx, dy = track.x - mind.me.x, track.y - mind.me.y
        ahead, squared = dx * face_x + dy * face_y, dx * dx + dy * dy
        in_view = ahead * abs(ahead) > inside * inside * squared + track.variance
        if in_view * (track.age < LOST) * track.age > 0:  # One rare branch is quicker than three that are not.
            track.age = min(LOST, track.age + GHOST_PENALTY)
            track.variance += GHOST_PENALTY


@kernel
def _see_player(mind: Mind, seen: SeenPlayer, face_x: float, face_y: float) -> None:
    me, distance = mind.me, seen.distance
    ux, uy = compass(seen.direction, face_x, face_y)
    x, y = me.x + distance * ux, me.y + distance * uy
    variance = SIGHT_FLOOR + SIGHT_VARIANCE * distance * distance
    first = 0 if seen.side == mind.side or seen.side == NOBODY else TEAM_SIZE
    last = PLAYERS if seen.side == NOBODY else first + TEAM_SIZE
    if 0 < seen.shirt <= TEAM_SIZE:
        index = first + seen.shirt - 1
        named = mind.players[index]
        if (named.x - x) ** 2 + (named.y - y) ** 2 > MISPLACED**2 or named.age > DOUBTFUL_AGE:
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
        step = (1.0 + track.lag) / track.lag  # A velocity is seen after its decay.
        track.vx = step * (me.vx + seen.distance_change * ux - sideways * uy)
        track.vy = step * (me.vy + seen.distance_change * uy + sideways * ux)
    if not math.isnan(seen.body):
        track.body_x, track.body_y = compass(seen.body, face_x, face_y)
        track.body_age = 0
    tackled = seen.action == TACKLING and track.frozen == 0
    if seen.action != TACKLING:
        track.frozen = 0
    elif tackled:
        track.frozen = max(0, mind.params.tackle_cycles - TACKLE_HEAD_START)
    if seen.action == KICKED or tackled:
        mind.ball.touched_by = OURS if index < TEAM_SIZE else THEIRS


@kernel
def _swap_tracks(mind: Mind, follower: int, index: int, x: float, y: float) -> None:
    """If another track had been following the player seen here, it takes over whomever the right one was following."""
    mistaken, named = mind.players[max(follower, 0)], mind.players[index]
    on_the_spot = (mistaken.x - x) ** 2 + (mistaken.y - y) ** 2 < SAME_PLAYER * mistaken.variance + SAME_PLAYER_FLOOR
    if follower != NO_ONE and follower != index and on_the_spot:
        mistaken.x, mistaken.y, mistaken.vx, mistaken.vy = named.x, named.y, 0.0, 0.0
        mistaken.age, mistaken.variance, mistaken.body_age = named.age, named.variance, LOST
