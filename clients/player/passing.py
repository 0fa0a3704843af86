"""The passes that are worth considering."""

from touchline.clients.player.geometry import compass, in_our_box, room_inside, towards
from touchline.clients.player.kicking import top_speed
from touchline.clients.player.mind import HORIZON, PASS
from touchline.clients.player.options import TWO_KICK_SHARE, offer
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import TEAM_SIZE

SHORTEST_PASS, LONGEST_PASS = 3.5, 38.0
RECEIVER_REACH = 0.7
TURNING_DELAY = 0.6  # for a right angle
RUNNING_START = 1.0  # cycles saved by a receiver already at full speed
OLDEST_RECEIVER = 8
OFFSIDE_MARGIN = 0.2
LEAD = 3.0
THROUGH_LEADS = (6.0, 10.0, 15.0, 21.0)
LEAD_LIKING = 0.99
PASS_SPREAD = 0.04  # metres of error for each metre
RUNNER_BEHIND_BALL, RUNNER_BEHIND_LINE = 8.0, 18.0  # a player deeper than either gets no through ball
# For each cycle since a receiver was seen: the liking lost, and the metres that it may have strayed.
STALENESS, RECEIVER_DRIFT = 0.012, 0.1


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
            offer_pass(mind, index, track.x + dx, track.y + dy, LEAD_LIKING)
        if track.x > max(ball.x - RUNNER_BEHIND_BALL, mind.race.their_line - RUNNER_BEHIND_LINE):
            for degrees in range(-60, 61, 20):
                for lead in THROUGH_LEADS:
                    dx, dy = compass(degrees, lead, 0.0)
                    offer_pass(mind, index, track.x + dx, track.y + dy, mind.habits.through_balls)


@kernel
def offer_pass(mind: Record, receiver: int, x: float, y: float, liking: float) -> None:
    """As fast as the receiver can meet it. If that takes two kicks, a slower pass with one is listed too."""
    ball, track = mind.ball, mind.players[receiver]
    ux, uy, distance = towards(x - ball.x, y - ball.y)
    if not SHORTEST_PASS < distance < LONGEST_PASS or room_inside(x, y) < 1.0 + PASS_SPREAD * distance:
        return
    if mind.mode == modes.GOAL_KICK + mind.side and in_our_box(x - 1.5, abs(y) - 1.5):
        return
    habits, run = mind.habits, length(x - track.x, y - track.y)
    running_arrival = habits.lead_speed if run < 2.0 * LEAD else habits.through_speed
    arrival = habits.arrival_speed if run < RECEIVER_REACH else running_arrival
    at_once = top_speed(mind, ball.vx, ball.vy, mind.strength, ux, uy)
    prepared = TWO_KICK_SHARE * mind.params.ball_speed_max if mind.mode == modes.PLAY_ON else 0.0
    liking *= 1.0 - STALENESS * track.age
    for cycles in range(max(0, int(_cycles_to(mind, track, x, y))) + 1, HORIZON // 2):
        speed = distance / mind.roll[cycles]
        if speed * (mind.roll[cycles + 1] - mind.roll[cycles]) > arrival or speed > max(at_once, prepared):
            continue
        vx, vy, met = speed * ux, speed * uy, cycles
        while met > 1:  # the receiver takes the ball as early as it can
            earlier = mind.roll[met - 1]
            if _cycles_to(mind, track, ball.x + vx * earlier, ball.y + vy * earlier) > met - 1:
                break
            met -= 1
        roll, kicks = mind.roll[met], 1 if speed <= at_once else 2
        offer(mind, PASS, ball.x + vx * roll, ball.y + vy * roll, met, kicks, liking).receiver = receiver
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
    return float(start + (run - RECEIVER_REACH + RECEIVER_DRIFT * track.age) / track.speed)
