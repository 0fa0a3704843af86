"""Interception: who can reach the ball first, when and where."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import glide, towards
from touchline.clients.player.mind import CYCLES_AT_ONCE, HORIZON, NEVER, NO_ONE, OURS, THEIRS, Mind, Track
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE
from touchline.protocol.processor import lowest_bit

TURN_CYCLES = 0.7  # A turn towards the ball costs this many cycles on average.
UNSEEN_START = 0.3  # A player gets this many cycles of head start for each of the last few in which it was unseen.
SIDESTEP = 0.4  # A player can move in any direction at once, at this share of its speed.
SIGHT_ERROR = 0.02  # Others' reach is stretched by this many metres for each metre from this player to the ball.
CONTENTION = 3  # A player who is slower than a team-mate by this many cycles does not work out its own time exactly.
STALE = 20  # A player who was last seen this many cycles ago is not counted on.
GOALIE_RANGE = -36.0  # Our goalie is counted on only while the ball's x is less than this.
LONGEST_START = 3  # The head start of an unseen player grows until this age.
MOST_SIGHT_ERROR = 0.5
SIDESTEP_CYCLES = 2  # A player sidesteps for at most this many cycles.
COMMITMENT = 0.1  # A player who is already going for the ball credits itself with this many more metres of reach.
MARGIN = 0.06  # Any other player wants this many metres of reach to spare.
MARGIN_A_CYCLE = 0.03  # That margin grows by this much for each cycle until the ball is reached.
MOST_MARGIN = 0.25  # It grows no larger than this.
STRIDE_CYCLES = 0.9  # Steering by a right angle costs this many cycles.
SLOW_TURN = 4.0  # Turning right round costs this many more cycles for each unit of speed, up to one more.
LATE_CYCLES = 3  # A ball that is not reached within the horizon takes at least this much longer than the rough count.


@kernel
def update_intercept_table(mind: Mind) -> None:
    """Work out who reaches the ball first on each side, and so which team has possession."""
    intercept, ball, me = mind.intercept, mind.ball, mind.me
    mind.ball_distance = length(ball.x - me.x, ball.y - me.y)
    speed = length(ball.vx, ball.vy)
    intercept.mate, intercept.mate_cycles = _quickest(
        mind, 0 if ball.x < GOALIE_RANGE else 1, TEAM_SIZE, intercept.mate, speed
    )
    intercept.opponent, intercept.their_cycles = _quickest(mind, TEAM_SIZE, PLAYERS, intercept.opponent, speed)
    contender = NEVER if mind.orders.advised[verbs.INTERCEPT].given else intercept.mate_cycles + CONTENTION
    at_best = _cycles_to_ball(mind, mind.players[mind.index], contender, -1.0)
    intercept.my_cycles = NEVER if at_best == NEVER else my_interception(mind, at_best, mind.kickable)
    ours = min(intercept.my_cycles, intercept.mate_cycles)
    if abs(ours - intercept.their_cycles) > 1 or min(ours, intercept.their_cycles) == 0:
        intercept.possession = OURS if ours < intercept.their_cycles else THEIRS
    roll = mind.roll[min(ours, intercept.their_cycles, HORIZON)]
    intercept.x, intercept.y = ball.x + ball.vx * roll, ball.y + ball.vy * roll


@kernel
def find_offside_line(mind: Mind) -> None:
    """Estimate the opponents' offside line.

    Their goalie is taken to be the last player, so it is level with the next.
    """
    line = max(0.0, mind.ball.x)
    for index in range(TEAM_SIZE, PLAYERS):
        track = mind.players[index]
        if index != mind.their_goalie and track.age < STALE:
            line = max(line, track.x)
    mind.intercept.their_line = min(line, HALF_LENGTH) if mind.params.use_offside else HALF_LENGTH


@kernel
def _quickest(mind: Mind, first: int, last: int, favourite: int, ball_speed: float) -> tuple[int, int]:
    """Return the quickest player to the ball from `first` up to `last`, other than this one, and its cycles.

    The favourite, who won in the last cycle, is tried first, since its time rules most of the others out at a glance.
    """
    ball = mind.ball
    quickest, fewest = NO_ONE, NEVER
    waiting, index = (1 << last) - (1 << first), max(favourite, first)
    while True:
        track = mind.players[index]
        if track.age < STALE and index != mind.index:
            delay = track.lag + TURN_CYCLES - UNSEEN_START * min(track.age, LONGEST_START)
            cycles = _cycles_to_ball(mind, track, fewest, delay)
            if cycles < fewest:
                quickest, fewest = index, cycles
                half_way = 0.5 * mind.roll[min(cycles, HORIZON)]
                radius = ball_speed * half_way + mind.params.player_speed_max * cycles
                waiting &= _within(mind, first, last, ball.x + ball.vx * half_way, ball.y + ball.vy * half_way, radius)
        waiting &= ~(1 << index)
        if not waiting:
            return quickest, fewest
        index = lowest_bit(waiting)


@kernel
def _within(mind: Mind, first: int, last: int, x: float, y: float, radius: float) -> int:
    """Return a bit for each player from `first` up to `last` who is in this circle."""
    inside = 0
    for index in range(first, last):
        track = mind.players[index]
        inside |= ((track.x - x) ** 2 + (track.y - y) ** 2 <= radius * radius) << index
    return inside


@kernel
def _cycles_to_ball(mind: Mind, track: Track, limit: int, delay: float) -> int:
    """Return roughly how many cycles a player needs to reach the ball, or NEVER if that is `limit` or more.

    The inner loop has no branch, so that the processor can test all its cycles at once and set a bit for each.
    """
    ball, frozen = mind.ball, float(track.frozen)
    dx, dy = ball.x - track.x, ball.y - track.y
    reach = track.reach + min(MOST_SIGHT_ERROR, SIGHT_ERROR * mind.ball_distance)
    for first in range(0, limit, CYCLES_AT_ONCE):
        rolls, reached = mind.roll[min(first, HORIZON) :], 0
        for step in range(CYCLES_AT_ONCE):
            cycles, roll = float(first + step), rolls[step]
            run = track.speed * max(SIDESTEP * min(cycles - frozen, SIDESTEP_CYCLES), cycles - (delay + frozen), 0.0)
            reached |= ((dx + ball.vx * roll) ** 2 + (dy + ball.vy * roll) ** 2 <= (reach + run) ** 2) << step
        if reached:
            soonest = first + lowest_bit(reached)
            return soonest if soonest < limit else NEVER
    return NEVER


@kernel
def my_interception(mind: Mind, earliest: int, reach: float) -> int:
    """Return the first cycle, not before `earliest`, in which this player can be within reach of the ball."""
    me, ball, track = mind.me, mind.ball, mind.players[mind.index]
    if mind.ball_distance <= reach and me.frozen == 0:
        return 0
    body_x, body_y = track.body_x, track.body_y
    top_speed = min(me.thrust / (1.0 - me.decay), track.speed)
    side_rate, back_rate = mind.params.side_dash_rate, mind.params.back_dash_rate
    for cycles in range(max(1, earliest, me.frozen + 1), HORIZON + 1):
        drift = glide(me.decay, cycles)
        roll = mind.roll[cycles]
        ux, uy, distance = towards(
            ball.x + ball.vx * roll - me.x - me.vx * drift, ball.y + ball.vy * roll - me.y - me.vy * drift
        )
        # A player keeps going for a ball that has become a near thing, rather than giving it up.
        committed = mind.intercept.my_cycles - 1 <= cycles <= mind.intercept.my_cycles and cycles > 1
        gap = distance - reach + (-COMMITMENT if committed else min(MOST_MARGIN, MARGIN + MARGIN_A_CYCLE * cycles))
        run = top_speed * (cycles - me.frozen - me.decay * drift)
        if gap > run:
            continue
        ahead, aside = ux * body_x + uy * body_y, abs(uy * body_x - ux * body_y)
        straightness = abs(ahead) / (abs(ahead) + aside)  # This is near enough to linear in the angle.
        sidestep = run * (side_rate + ((1.0 if ahead > 0.0 else back_rate) - side_rate) * straightness)
        # A stride loses part of a cycle; turning right round takes one, or two at speed.
        if ahead > 0.0:
            turn = STRIDE_CYCLES * (1.0 - straightness)
        else:
            turn = 1.0 + straightness * min(1.0, SLOW_TURN * length(me.vx, me.vy))
        if gap <= max(sidestep, run - top_speed * turn):
            return cycles
    return max(HORIZON + 1, earliest + LATE_CYCLES)
