"""The list of options with the ball, and the dribbles, shots and clearances that go on it."""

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
    Mind,
    Option,
)
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH

TWO_KICK_SHARE = 0.96  # A prepared kick reaches this share of the ball's top speed.
DRIBBLE_CYCLES = (2, 3, 5, 8, 12)  # Dribbles are tried that take these many cycles until the next touch.
DRIBBLE_LEAD = 0.65  # A dribbled ball is met this far in front of the body.
DRIBBLE_EFFORT = 0.95  # A dribble is planned at this share of full pace, which leaves something for corrections.
STRIDE_TURN = 95.0  # Turning by this many degrees costs one dash.
BODY_MARGIN = 0.12  # A dribbled ball must clear the player's body by this much.
CARRY_LIKING = 1.03  # Running on with a dribble is liked a little more than starting a new one.
CARRY_ERROR = 0.7  # A dribble that is within this many metres of its plan needs no further kick.
SHOT_AIMS = 11  # Shots are tried at this many points of the goal line.
LONGEST_SHOT = 28.0
CLEARANCE_CYCLES = 16  # A clearance is judged by where the ball is after this many cycles.
SHORTEST_CLEARANCE = 10.0
FORWARDS = 0.5  # A dribble goes forwards if the cosine of its angle to the goal is above this.
BACKWARDS = -0.3  # It goes backwards if that cosine is below this.
SHORT_DRIBBLE = 3  # A dribble of at most this many cycles may go backwards, and needs no spare stamina.
FEWEST_DASHES = 0.5  # A dribble must leave time for this many dashes after its kick and its turn.
DRIBBLE_MARGIN, DRIBBLE_MARGIN_A_CYCLE = 0.6, 0.1  # A dribble ends this far inside the pitch, and more for each cycle.
CARRY_MARGIN = 0.5  # A dribble that is under way must still end this far inside the pitch.
POST_MARGIN = 0.5  # The widest shots are aimed this far inside the posts.
WORTH_PREPARING = 0.15  # A shot with two kicks is listed if it would be this much faster than with one.
WIDEST_CLEARANCE, CLEARANCE_STEP = 105, 15  # Clearances are tried up to this many degrees either way, at this spacing.


@kernel
def offer(mind: Mind, kind: int, x: float, y: float, cycles: int, kicks: int, liking: float) -> Option:
    """List and return a kick that takes the ball to (x, y) in this many cycles. A full list loses its last entry."""
    mind.option_count = min(mind.option_count + 1, MAX_OPTIONS)
    option = mind.options[mind.option_count - 1]
    option.ux, option.uy, distance = towards(x - mind.ball.x, y - mind.ball.y)
    option.kind, option.receiver, option.favour, option.liking = kind, NO_ONE, NEUTRAL, liking
    option.x, option.y, option.cycles, option.kicks = x, y, cycles, kicks
    option.speed = distance / mind.roll[cycles]
    return option


@kernel
def offer_dribbles(mind: Mind) -> None:
    """List dribbles, each of which is one kick and then a run that ends just behind the ball.

    Towards the goal, more directions and longer runs are tried.
    """
    me, ball, track = mind.me, mind.ball, mind.players[mind.index]
    pace = min(me.thrust / (1.0 - me.decay), track.speed)
    spare = (me.stamina - mind.params.recover_dec_thr * mind.params.stamina_max) / mind.params.max_dash_power
    goal_x, goal_y, _ = towards(HALF_LENGTH - me.x, -me.y)
    clearance = mind.params.types[track.kind].player_size + mind.params.ball_size + BODY_MARGIN
    for step in range(SECTORS):
        degrees = step * 360 // SECTORS
        ux, uy = compass(degrees, track.body_x, track.body_y)
        forwards = ux * goal_x + uy * goal_y
        if forwards < FORWARDS and step % 2:
            continue
        turn = min(degrees, 360 - degrees) / STRIDE_TURN
        for cycles in DRIBBLE_CYCLES:
            dashes = cycles - 1 - turn
            if dashes < FEWEST_DASHES or (cycles > SHORT_DRIBBLE and cycles > 2.0 * spare and me.capacity != 0.0):
                continue
            run = DRIBBLE_EFFORT * pace * (dashes - me.decay * glide(me.decay, max(1, int(dashes))))
            drift = glide(me.decay, cycles)
            x, y = me.x + me.vx * drift + (run + DRIBBLE_LEAD) * ux, me.y + me.vy * drift + (run + DRIBBLE_LEAD) * uy
            vx, vy = (x - ball.x) / mind.roll[cycles], (y - ball.y) / mind.roll[cycles]
            next_x, next_y = ball.x + vx - me.x - me.vx, ball.y + vy - me.y - me.vy
            feasible = length(vx - ball.vx, vy - ball.vy) <= mind.strength and length(next_x, next_y) > clearance
            if feasible and room_inside(x, y) > DRIBBLE_MARGIN + DRIBBLE_MARGIN_A_CYCLE * cycles:
                offer(mind, DRIBBLE, x, y, cycles, 1, mind.habits.dribbling)
            if forwards < BACKWARDS and cycles >= SHORT_DRIBBLE:
                break


@kernel
def offer_carry(mind: Mind) -> None:
    """List the option of running on with the dribble that is under way, if there is one."""
    ball = mind.ball
    left = mind.plan.cycles - (mind.tick - mind.plan_tick)
    if (mind.plan.kind == DRIBBLE or mind.plan.kind == CARRY) and left > 0:
        x, y = ball.x + ball.vx * mind.roll[left], ball.y + ball.vy * mind.roll[left]
        if length(x - mind.plan.x, y - mind.plan.y) < CARRY_ERROR and room_inside(x, y) > CARRY_MARGIN:
            offer(mind, CARRY, x, y, left, 0, mind.habits.dribbling * CARRY_LIKING)


@kernel
def offer_shots(mind: Mind, longest: float) -> None:
    """List shots, if the goal is within `longest`.

    A shot's option holds only its aim on the goal line and its speed. Its flight is worked out when it is weighed.
    """
    ball = mind.ball
    if length(HALF_LENGTH - ball.x, ball.y) > longest or ball.x > HALF_LENGTH:
        return
    prepared = TWO_KICK_SHARE * mind.params.ball_speed_max
    for step in range(SHOT_AIMS):
        aim = (0.5 * mind.params.goal_width - POST_MARGIN) * (2.0 * step / (SHOT_AIMS - 1) - 1.0)
        option = offer(mind, SHOOT, HALF_LENGTH, aim, 1, 1, mind.habits.shooting)
        option.speed = top_speed(mind, ball.vx, ball.vy, mind.strength, option.ux, option.uy)
        if option.speed < prepared - WORTH_PREPARING and mind.mode == modes.PLAY_ON:
            offer(mind, SHOOT, HALF_LENGTH, aim, 1, 2, mind.habits.shooting).speed = prepared


@kernel
def offer_clearances(mind: Mind) -> None:
    """List clearances, which go as hard as one kick can, up the pitch or over a touch line."""
    ball = mind.ball
    for degrees in range(-WIDEST_CLEARANCE, WIDEST_CLEARANCE + 1, CLEARANCE_STEP):
        ux, uy = compass(degrees, 1.0, 0.0)
        distance = top_speed(mind, ball.vx, ball.vy, mind.strength, ux, uy) * mind.roll[CLEARANCE_CYCLES]
        if distance > SHORTEST_CLEARANCE and (ux > 0.0 or uy * ball.y > 0.0):
            offer(mind, CLEAR, ball.x + distance * ux, ball.y + distance * uy, CLEARANCE_CYCLES, 1, 1.0)
