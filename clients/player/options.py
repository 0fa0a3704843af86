"""The list of options with the ball, for choice.py, and the dribbles, shots and clearances on it."""

from touchline.clients.player.geometry import compass, glide, room_inside, towards
from touchline.clients.player.kicking import top_speed
from touchline.clients.player.mind import (
    CARRY,
    CLEAR,
    DRIBBLE,
    MAX_OPTIONS,
    NEUTRAL,
    NO_ONE,
    SECTORS,
    SHOOT,
)
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH

TWO_KICK_SHARE = 0.96  # of the ball's top speed, which a prepared kick reaches
DRIBBLE_CYCLES = (2, 3, 5, 8, 12)
DRIBBLE_LEAD = 0.65  # how far in front of the body a dribbled ball is met
DRIBBLE_EFFORT = 0.95  # of full pace, which leaves something for corrections
STRIDE_TURN = 95.0  # degrees of turning that cost a dash
BODY_MARGIN = 0.12
CARRY_LIKING, CARRY_ERROR = 1.03, 0.7  # a dribble that is within these metres of its plan needs no further kick
SHOT_AIMS = 11
LONGEST_SHOT = 28.0
CLEARANCE_CYCLES = 16
SHORTEST_CLEARANCE = 10.0


@kernel
def offer(mind: Record, kind: int, x: float, y: float, cycles: int, kicks: int, liking: float) -> Record:
    """List a kick that takes the ball to (x, y) in this many cycles. A full list loses its last entry."""
    mind.option_count = min(mind.option_count + 1, MAX_OPTIONS)
    option = mind.options[mind.option_count - 1]
    option.ux, option.uy, distance = towards(x - mind.ball.x, y - mind.ball.y)
    option.kind, option.receiver, option.favour, option.liking = kind, NO_ONE, NEUTRAL, liking
    option.x, option.y, option.cycles, option.kicks = x, y, cycles, kicks
    option.speed = distance / mind.roll[cycles]
    return option


@kernel
def offer_dribbles(mind: Record) -> None:
    """One kick, and then a run that ends just behind the ball. Forwards, there are more directions and longer runs."""
    me, ball, track = mind.me, mind.ball, mind.players[mind.index]
    pace = min(me.thrust / (1.0 - me.decay), track.speed)
    spare = (me.stamina - mind.params.recover_dec_thr * mind.params.stamina_max) / mind.params.max_dash_power
    goal_x, goal_y, _ = towards(HALF_LENGTH - me.x, -me.y)
    clearance = mind.params.types[track.kind].player_size + mind.params.ball_size + BODY_MARGIN
    for step in range(SECTORS):
        degrees = step * 360 // SECTORS
        ux, uy = compass(degrees, track.body_x, track.body_y)
        forwards = ux * goal_x + uy * goal_y
        if forwards < 0.5 and step % 2:
            continue
        turn = min(degrees, 360 - degrees) / STRIDE_TURN
        for cycles in DRIBBLE_CYCLES:
            dashes = cycles - 1 - turn
            if dashes < 0.5 or (cycles > 3 and cycles > 2.0 * spare and me.capacity != 0.0):
                continue
            run = DRIBBLE_EFFORT * pace * (dashes - me.decay * glide(me.decay, max(1, int(dashes))))
            drift = glide(me.decay, cycles)
            x, y = me.x + me.vx * drift + (run + DRIBBLE_LEAD) * ux, me.y + me.vy * drift + (run + DRIBBLE_LEAD) * uy
            vx, vy = (x - ball.x) / mind.roll[cycles], (y - ball.y) / mind.roll[cycles]
            next_x, next_y = ball.x + vx - me.x - me.vx, ball.y + vy - me.y - me.vy
            feasible = length(vx - ball.vx, vy - ball.vy) <= mind.strength and length(next_x, next_y) > clearance
            if feasible and room_inside(x, y) > 0.6 + 0.1 * cycles:
                offer(mind, DRIBBLE, x, y, cycles, 1, mind.habits.dribbling)
            if forwards < -0.3 and cycles >= 3:
                break


@kernel
def offer_carry(mind: Record) -> None:
    """Running on with the dribble that is under way."""
    ball = mind.ball
    left = mind.plan.cycles - (mind.tick - mind.plan_tick)
    if (mind.plan.kind == DRIBBLE or mind.plan.kind == CARRY) and left > 0:
        x, y = ball.x + ball.vx * mind.roll[left], ball.y + ball.vy * mind.roll[left]
        if length(x - mind.plan.x, y - mind.plan.y) < CARRY_ERROR and room_inside(x, y) > 0.5:
            offer(mind, CARRY, x, y, left, 0, mind.habits.dribbling * CARRY_LIKING)


@kernel
def offer_shots(mind: Record, longest: float) -> None:
    """A shot's option holds its aim on the goal line and its speed; choice.py works out its flight."""
    ball = mind.ball
    if length(HALF_LENGTH - ball.x, ball.y) > longest or ball.x > HALF_LENGTH:
        return
    prepared = TWO_KICK_SHARE * mind.params.ball_speed_max
    for step in range(SHOT_AIMS):
        aim = (0.5 * mind.params.goal_width - 0.5) * (2.0 * step / (SHOT_AIMS - 1) - 1.0)
        option = offer(mind, SHOOT, HALF_LENGTH, aim, 1, 1, mind.habits.shooting)
        option.speed = top_speed(mind, ball.vx, ball.vy, mind.strength, option.ux, option.uy)
        if option.speed < prepared - 0.15 and mind.mode == modes.PLAY_ON:
            offer(mind, SHOOT, HALF_LENGTH, aim, 1, 2, mind.habits.shooting).speed = prepared


@kernel
def offer_clearances(mind: Record) -> None:
    """As hard as one kick goes, up the pitch or over a touch line."""
    ball = mind.ball
    for degrees in range(-105, 106, 15):
        ux, uy = compass(degrees, 1.0, 0.0)
        distance = top_speed(mind, ball.vx, ball.vy, mind.strength, ux, uy) * mind.roll[CLEARANCE_CYCLES]
        if distance > SHORTEST_CLEARANCE and (ux > 0.0 or uy * ball.y > 0.0):
            offer(mind, CLEAR, ball.x + distance * ux, ball.y + distance * uy, CLEARANCE_CYCLES, 1, 1.0)
