"""Everything worth considering with the ball: passes, dribbles, shots and clearances, listed for choice.py."""

from touchline.clients.player.geometry import compass, glide, in_our_box, room_inside, towards
from touchline.clients.player.kicking import top_speed
from touchline.clients.player.mind import (
    CARRY,
    CLEAR,
    DRIBBLE,
    HORIZON,
    MAX_OPTIONS,
    NEUTRAL,
    NO_ONE,
    PASS,
    SECTORS,
    SHOOT,
)
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH, TEAM_SIZE

TWO_KICK_SHARE = 0.96  # of the ball's top speed, which a prepared kick reaches
SHORTEST_PASS, LONGEST_PASS = 3.5, 38.0
RECEIVER_REACH = 0.7
TURNING_DELAY = 0.6  # for a right angle
RUNNING_START = 1.0  # cycles saved by a receiver already at full speed
OLDEST_RECEIVER = 8
OFFSIDE_MARGIN = 0.2
LEAD = 3.0
THROUGH_LEADS = (6.0, 10.0, 15.0, 21.0)
DRIBBLE_CYCLES = (2, 3, 5, 8, 12)
DRIBBLE_LEAD = 0.65  # how far in front of the body a dribbled ball is met
SHOT_AIMS = 11
LONGEST_SHOT = 28.0
CLEARANCE_CYCLES = 16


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
def can_receive(mind: Record, index: int) -> bool:
    track, kind = mind.players[index], modes.KIND[mind.mode]
    exempt = kind == modes.KICK_IN or kind == modes.CORNER_KICK or kind == modes.GOAL_KICK
    onside = exempt or track.x < mind.race.their_line - OFFSIDE_MARGIN or track.x < mind.ball.x - OFFSIDE_MARGIN
    return bool(onside and index != mind.index and track.age <= OLDEST_RECEIVER and track.frozen == 0)


@kernel
def offer_passes(mind: Record) -> None:
    """To each team-mate's feet, a few steps to every side, and through into the space ahead."""
    ball = mind.ball
    for index in range(1, TEAM_SIZE):
        track = mind.players[index]
        if not can_receive(mind, index) or length(track.x - ball.x, track.y - ball.y) > LONGEST_PASS:
            continue
        offer_pass(mind, index, track.x, track.y, 1.0)
        for degrees in range(0, 360, 45):
            dx, dy = compass(degrees, LEAD, 0.0)
            offer_pass(mind, index, track.x + dx, track.y + dy, 0.99)
        if track.x > max(ball.x - 8.0, mind.race.their_line - 18.0):
            for degrees in range(-60, 61, 20):
                for lead in THROUGH_LEADS:
                    dx, dy = compass(degrees, lead, 0.0)
                    offer_pass(mind, index, track.x + dx, track.y + dy, mind.habits.through_balls)


@kernel
def offer_pass(mind: Record, receiver: int, x: float, y: float, liking: float) -> None:
    """As fast as the receiver can meet it. If that takes two kicks, a slower pass with one is listed too."""
    ball, track = mind.ball, mind.players[receiver]
    ux, uy, distance = towards(x - ball.x, y - ball.y)
    if not SHORTEST_PASS < distance < LONGEST_PASS or room_inside(x, y) < 1.0 + 0.04 * distance:
        return
    if mind.mode == modes.GOAL_KICK + mind.side and in_our_box(x - 1.5, abs(y) - 1.5):
        return
    needed, run = _cycles_to(mind, track, x, y), length(x - track.x, y - track.y)
    arrival = (
        mind.habits.arrival_speed
        if run < RECEIVER_REACH
        else mind.habits.lead_speed
        if run < 2.0 * LEAD
        else mind.habits.through_speed
    )
    at_once = top_speed(mind, ball.vx, ball.vy, mind.strength, ux, uy)
    prepared = TWO_KICK_SHARE * mind.params.ball_speed_max if mind.mode == modes.PLAY_ON else 0.0
    liking *= 1.0 - 0.012 * track.age
    for cycles in range(max(0, int(needed)) + 1, HORIZON // 2):
        speed = distance / mind.roll[cycles]
        if speed * (mind.roll[cycles + 1] - mind.roll[cycles]) > arrival:
            continue
        if speed <= max(at_once, prepared):
            met = cycles
            while (
                met > 1
                and _cycles_to(
                    mind, track, ball.x + speed * mind.roll[met - 1] * ux, ball.y + speed * mind.roll[met - 1] * uy
                )
                <= met - 1
            ):
                met -= 1
            rolled = speed * mind.roll[met]
            kicks = 1 if speed <= at_once else 2
            offer(mind, PASS, ball.x + rolled * ux, ball.y + rolled * uy, met, kicks, liking).receiver = receiver
            if kicks == 1:
                return
            prepared = 0.0


@kernel
def _cycles_to(mind: Record, track: Record, x: float, y: float) -> float:
    """From a kick until a receiver can reach the ball at this point."""
    ux, uy, run = towards(x - track.x, y - track.y)
    if run < RECEIVER_REACH:
        return 1.0
    moving = track.vx * ux + track.vy * uy
    facing = track.body_x * ux + track.body_y * uy if track.body_age <= 3 else 0.0
    start = mind.habits.receiver_delay + track.lag + TURNING_DELAY * (1.0 - facing) - RUNNING_START * moving
    return float(start + (run - RECEIVER_REACH + 0.1 * track.age) / track.speed)


@kernel
def offer_dribbles(mind: Record) -> None:
    """One kick, and then a run that ends just behind the ball."""
    me, ball, track = mind.me, mind.ball, mind.players[mind.index]
    pace = min(me.thrust / (1.0 - me.decay), track.speed)
    spare = (me.stamina - mind.params.recover_dec_thr * mind.params.stamina_max) / mind.params.max_dash_power
    goal_x, goal_y, _ = towards(HALF_LENGTH - me.x, -me.y)
    clearance = mind.params.types[track.kind].player_size + mind.params.ball_size + 0.12
    for step in range(SECTORS):
        degrees = step * 360 // SECTORS
        ux, uy = compass(degrees, track.body_x, track.body_y)
        forwards = ux * goal_x + uy * goal_y
        if forwards < 0.5 and step % 2:
            continue
        turn = min(degrees, 360 - degrees) / 95.0
        for cycles in DRIBBLE_CYCLES:
            dashes = cycles - 1 - turn
            if dashes < 0.5 or (cycles > 3 and cycles > 2.0 * spare and me.capacity != 0.0):
                continue
            run = 0.95 * pace * (dashes - me.decay * glide(me.decay, max(1, int(dashes))))
            drift = glide(me.decay, cycles)
            x, y = me.x + me.vx * drift + (run + DRIBBLE_LEAD) * ux, me.y + me.vy * drift + (run + DRIBBLE_LEAD) * uy
            vx, vy = (x - ball.x) / mind.roll[cycles], (y - ball.y) / mind.roll[cycles]
            next_x, next_y = ball.x + vx - me.x - me.vx, ball.y + vy - me.y - me.vy
            feasible = length(vx - ball.vx, vy - ball.vy) <= mind.strength and length(next_x, next_y) > clearance
            if feasible and room_inside(x, y) > 0.6 + 0.1 * cycles:
                offer(mind, DRIBBLE, x, y, cycles, 1, mind.habits.dribbling)
            if forwards < -0.3 and cycles >= 3:
                break
    left = mind.plan.cycles - (mind.tick - mind.plan_tick)
    if (mind.plan.kind == DRIBBLE or mind.plan.kind == CARRY) and left > 0:
        x, y = ball.x + ball.vx * mind.roll[left], ball.y + ball.vy * mind.roll[left]
        if length(x - mind.plan.x, y - mind.plan.y) < 0.7 and room_inside(x, y) > 0.5:
            offer(mind, CARRY, x, y, left, 0, mind.habits.dribbling * 1.03)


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
        if distance > 10.0 and (ux > 0.0 or uy * ball.y > 0.0):
            offer(mind, CLEAR, ball.x + distance * ux, ball.y + distance * uy, CLEARANCE_CYCLES, 1, 1.0)
