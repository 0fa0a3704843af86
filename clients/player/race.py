"""The race to the ball: who gets there first, when and where."""

import math

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import glide, towards
from touchline.clients.player.mind import HORIZON, NEVER, NO_ONE, OURS, THEIRS
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE

TURN_CYCLES = 0.7  # what a turn towards the ball costs on average
UNSEEN_START = 0.3  # cycles of a head start for each of the last few that a player was unseen
SIDESTEP = 0.4  # the share of its speed at which a player moves any way at once
SIGHT_ERROR = 0.02  # metres for each metre
CONTENTION = 3  # a player slower than a team-mate by this many cycles does not work out its own time
STALE = 20  # a player last seen this long ago is not counted on
GOALIE_RANGE = -36.0  # the goalie is not counted on beyond this x


@kernel
def run_race(mind: Record) -> None:
    race, ball, me = mind.race, mind.ball, mind.me
    mind.ball_distance = length(ball.x - me.x, ball.y - me.y)
    speed = length(ball.vx, ball.vy)
    race.mate, race.mate_cycles = _quickest(mind, 0 if ball.x < GOALIE_RANGE else 1, TEAM_SIZE, race.mate, speed)
    race.opponent, race.their_cycles = _quickest(mind, TEAM_SIZE, PLAYERS, race.opponent, speed)
    contender = NEVER if mind.orders.advised[verbs.INTERCEPT].given else race.mate_cycles + CONTENTION
    at_best = _cycles_to_ball(mind, mind.players[mind.index], speed, contender, -1.0)
    race.my_cycles = NEVER if at_best == NEVER else my_interception(mind, at_best, mind.kickable)
    ours = min(race.my_cycles, race.mate_cycles)
    if abs(ours - race.their_cycles) > 1 or min(ours, race.their_cycles) == 0:
        race.possession = OURS if ours < race.their_cycles else THEIRS
    roll = mind.roll[min(ours, race.their_cycles, HORIZON)]
    race.x, race.y = ball.x + ball.vx * roll, ball.y + ball.vy * roll


@kernel
def find_offside_line(mind: Record) -> None:
    """Their goalie is taken to be the last player, and the line is level with the next."""
    line = max(0.0, mind.ball.x)
    for index in range(TEAM_SIZE, PLAYERS):
        track = mind.players[index]
        if index != mind.their_goalie and track.age < STALE:
            line = max(line, track.x)
    mind.race.their_line = min(line, HALF_LENGTH) if mind.params.use_offside else HALF_LENGTH


@kernel
def _quickest(mind: Record, first: int, last: int, favourite: int, ball_speed: float) -> tuple[int, int]:
    """Last cycle's winner goes first, since its time rules most of the others out at a glance."""
    ball = mind.ball
    quickest, fewest = NO_ONE, NEVER
    x, y, radius = ball.x, ball.y, math.inf
    for turn in range(first - 1, last):
        index = turn if turn >= first else max(favourite, first)
        track = mind.players[index]
        if (track.x - x) ** 2 + (track.y - y) ** 2 > radius * radius or track.age >= STALE:
            continue
        if index != mind.index and index != quickest:
            delay = track.lag + TURN_CYCLES - UNSEEN_START * min(track.age, 3)
            cycles = _cycles_to_ball(mind, track, ball_speed, fewest, delay)
            if cycles < fewest:
                quickest, fewest = index, cycles
                half_way = 0.5 * mind.roll[min(cycles, HORIZON)]
                x, y = ball.x + ball.vx * half_way, ball.y + ball.vy * half_way
                radius = ball_speed * half_way + mind.params.player_speed_max * cycles
    return quickest, fewest


@kernel
def _cycles_to_ball(mind: Record, track: Record, ball_speed: float, limit: int, delay: float) -> int:
    """A rough count. It skips the cycles in which the gap could not close even head on."""
    ball = mind.ball
    dx, dy = ball.x - track.x, ball.y - track.y
    delay += track.frozen
    reach = track.reach + min(0.5, SIGHT_ERROR * mind.ball_distance)
    cycles = 0
    while cycles < limit:
        roll = mind.roll[min(cycles, HORIZON)]
        run = track.speed * max(SIDESTEP * min(cycles - track.frozen, 2), cycles - delay, 0.0)
        gap = math.sqrt((dx + ball.vx * roll) ** 2 + (dy + ball.vy * roll) ** 2) - reach - run
        if gap <= 0.0:
            return cycles
        cycles += 1 + max(0, int(gap / (track.speed + ball_speed)))
    return NEVER


@kernel
def my_interception(mind: Record, earliest: int, reach: float) -> int:
    """The first cycle, not before `earliest`, in which this player can be within reach of the ball."""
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
        committed = mind.race.my_cycles - 1 <= cycles <= mind.race.my_cycles and cycles > 1
        gap = distance - reach + (-0.1 if committed else min(0.25, 0.06 + 0.03 * cycles))
        run = top_speed * (cycles - me.frozen - me.decay * drift)
        if gap > run:
            continue
        ahead, aside = ux * body_x + uy * body_y, abs(uy * body_x - ux * body_y)
        straightness = abs(ahead) / (abs(ahead) + aside)  # near enough to linear in the angle
        sidestep = run * (side_rate + ((1.0 if ahead > 0.0 else back_rate) - side_rate) * straightness)
        # A stride loses part of a cycle; turning right round takes one, or two at speed.
        turn = 0.9 * (1.0 - straightness) if ahead > 0.0 else 1.0 + straightness * min(1.0, 4.0 * length(me.vx, me.vy))
        if gap <= max(sidestep, run - top_speed * turn):
            return cycles
    return max(HORIZON + 1, earliest + 3)
