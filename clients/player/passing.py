"""The passes that are worth considering."""

from touchline.clients.player.geometry import compass, in_our_box, room_inside, towards
from touchline.clients.player.kicking import top_speed
from touchline.clients.player.mind import HORIZON, PASS, Mind, Track
from touchline.clients.player.options import TWO_KICK_SHARE, offer
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import TEAM_SIZE

SHORTEST_PASS, LONGEST_PASS = 3.5, 38.0
RECEIVER_REACH = 0.7  # A receiver controls a ball that comes this near.
TURNING_DELAY = 0.6  # A receiver loses this many cycles in turning by a right angle.
RUNNING_START = 1.0  # A receiver who is already at full speed saves this many cycles.
OLDEST_RECEIVER = 8  # A team-mate who was last seen more cycles ago than this gets no pass.
OFFSIDE_MARGIN = 0.2  # A receiver must be this far onside.
LEAD = 3.0  # A leading pass goes this many metres from its receiver.
THROUGH_LEADS = (6.0, 10.0, 15.0, 21.0)  # Through balls go these many metres ahead of their receiver.
LEAD_LIKING = 0.99
PASS_SPREAD = 0.04  # A pass strays by this many metres for each metre of its length.
# A player this far behind the ball or the offside line gets no through ball.
RUNNER_BEHIND_BALL, RUNNER_BEHIND_LINE = 8.0, 18.0
# For each cycle since a receiver was seen, a pass loses this much liking, and the receiver may have strayed this far.
STALENESS, RECEIVER_DRIFT = 0.012, 0.1
LEAD_STEP = 45  # Leading passes are tried at directions this many degrees apart.
WIDEST_THROUGH, THROUGH_STEP = 60, 20  # Through balls are tried up to this many degrees either way, at this spacing.
LINE_MARGIN = 1.0  # A pass ends at least this far inside the pitch.
BOX_MARGIN = 1.5  # A goal kick ends at least this far outside the penalty area.
OLDEST_BODY = 3  # The direction that a receiver faces is trusted for this many cycles.


@kernel
def can_receive(mind: Mind, index: int) -> bool:
    """Return whether this team-mate is onside, on its feet and recently seen."""
    track, kind = mind.players[index], modes.KIND[mind.mode]
    exempt = kind == modes.KICK_IN or kind == modes.CORNER_KICK or kind == modes.GOAL_KICK
    onside = exempt or track.x < mind.intercept.their_line - OFFSIDE_MARGIN or track.x < mind.ball.x - OFFSIDE_MARGIN
    return bool(onside and index != mind.index and track.age <= OLDEST_RECEIVER and track.frozen == 0)


@kernel
def offer_passes(mind: Mind) -> None:
    """List passes to each team-mate's feet, a few steps to each side of it, and through into the space ahead."""
    ball = mind.ball
    for index in range(1, TEAM_SIZE):
        track = mind.players[index]
        if not can_receive(mind, index) or length(track.x - ball.x, track.y - ball.y) > LONGEST_PASS:
            continue
        offer_pass(mind, index, track.x, track.y, 1.0)
        for degrees in range(0, 360, LEAD_STEP):
            dx, dy = compass(degrees, LEAD, 0.0)
            offer_pass(mind, index, track.x + dx, track.y + dy, LEAD_LIKING)
        if track.x > max(ball.x - RUNNER_BEHIND_BALL, mind.intercept.their_line - RUNNER_BEHIND_LINE):
            for degrees in range(-WIDEST_THROUGH, WIDEST_THROUGH + 1, THROUGH_STEP):
                for lead in THROUGH_LEADS:
                    dx, dy = compass(degrees, lead, 0.0)
                    offer_pass(mind, index, track.x + dx, track.y + dy, mind.habits.through_balls)


@kernel
def offer_pass(mind: Mind, receiver: int, x: float, y: float, liking: float) -> None:
    """List the fastest pass to a point that the receiver can meet.

    If that takes two kicks, a slower pass with one kick is listed too.
    """
    ball, track = mind.ball, mind.players[receiver]
    ux, uy, distance = towards(x - ball.x, y - ball.y)
    if not SHORTEST_PASS < distance < LONGEST_PASS or room_inside(x, y) < LINE_MARGIN + PASS_SPREAD * distance:
        return
    if mind.mode == modes.GOAL_KICK + mind.side and in_our_box(x - BOX_MARGIN, abs(y) - BOX_MARGIN):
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
        while met > 1:  # The receiver takes the ball as early as it can.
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
def _cycles_to(mind: Mind, track: Track, x: float, y: float) -> float:
    """Return the cycles from a kick until a receiver can reach the ball at this point."""
    ux, uy, run = towards(x - track.x, y - track.y)
    if run < RECEIVER_REACH:
        return 1.0
    moving = track.vx * ux + track.vy * uy
    facing = track.body_x * ux + track.body_y * uy if track.body_age <= OLDEST_BODY else 0.0
    start = mind.habits.receiver_delay + track.lag + TURNING_DELAY * (1.0 - facing) - RUNNING_START * moving
    return start + (run - RECEIVER_REACH + RECEIVER_DRIFT * track.age) / track.speed
