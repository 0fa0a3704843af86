"""What a player should be doing in this cycle. Small tasks are done on the spot, and decide.py calls the large ones."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.geometry import in_our_box, room_inside
from touchline.clients.player.goalkeeping import try_catch
from touchline.clients.player.mind import HORIZON, OURS, THEIRS, Mind
from touchline.clients.player.pressing import try_tackle
from touchline.clients.player.restarts import awaited_ball, is_taker, prepare_restart, restart_owner
from touchline.clients.player.running import face
from touchline.clients.player.shootout import takes_penalty, wait_for_penalty
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import heading, length

DONE, USE_BALL, CHASE, KEEP_GOAL, TAKE_POSITION = range(5)
CALL_LIFETIME = 20  # A pass belongs to the player who was named for this many cycles.
RECEIVER_MARGIN = 4  # That player still goes for it if it is slower than another by this many cycles.
ROLLING_SPEED = 0.3  # A goal kick has been taken once the ball is faster than this.
NEARER_MATE = 0.1  # A ball that two team-mates can kick is left to one who is this much nearer.
GOING_OUT = 1.0  # Their ball is left to roll if it would be reached only this far outside the pitch.
ATTACKING_MARGIN = 0.5  # In their half, a player goes for the ball even if it is this many more cycles late.


@kernel
def task_in_play(mind: Mind) -> int:
    """Return the player's task in open play. DONE means that its act is already set."""
    intercept, ball = mind.intercept, mind.ball
    if mind.barred:
        return KEEP_GOAL if mind.index == 0 else TAKE_POSITION
    if mind.index == 0 and try_catch(mind):
        return DONE
    if intercept.my_cycles == 0:
        mate = mind.players[max(intercept.mate, 0)]
        mates_ball = (
            intercept.mate_cycles == 0 and length(mate.x - ball.x, mate.y - ball.y) < mind.ball_distance - NEARER_MATE
        )
        return DONE if mates_ball and intercept.their_cycles > 1 else USE_BALL
    if mind.ball_distance <= mind.params.tackle_dist and try_tackle(mind):
        return DONE
    if mind.index == 0:
        return KEEP_GOAL
    return CHASE if _should_chase(mind) else TAKE_POSITION


@kernel
def _should_chase(mind: Mind) -> bool:
    intercept, called, ball = mind.intercept, mind.called, mind.ball
    quickest = intercept.my_cycles <= intercept.mate_cycles
    if mind.orders.forbidden[verbs.INTERCEPT].given and not (quickest and in_our_box(intercept.x, intercept.y)):
        return False
    if intercept.mate_cycles == 0 or mind.orders.advised[verbs.INTERCEPT].given:
        return bool(intercept.mate_cycles > 0)
    roll = mind.roll[min(intercept.my_cycles, HORIZON)]
    if ball.touched_by == THEIRS and room_inside(ball.x + ball.vx * roll, ball.y + ball.vy * roll) < -GOING_OUT:
        return False
    passed = ball.touched_by == OURS and mind.tick - called.tick < CALL_LIFETIME
    if passed and called.receiver == mind.index:
        return bool(intercept.my_cycles <= min(intercept.mate_cycles, intercept.their_cycles) + RECEIVER_MARGIN)
    if passed and called.receiver == intercept.mate and intercept.mate_cycles <= intercept.their_cycles:
        return bool(intercept.my_cycles < intercept.mate_cycles - RECEIVER_MARGIN // 2)
    latest = intercept.their_cycles + mind.habits.chase_margin + ATTACKING_MARGIN * (intercept.x > 0.0)
    return bool(quickest and intercept.my_cycles <= latest)


@kernel
def task_in_stoppage(mind: Mind) -> int:
    """Return the player's task at a restart or in a shoot-out. DONE means that its act is already set."""
    kind, intercept, ball = modes.KIND[mind.mode], mind.intercept, mind.ball
    if modes.IS_SHOOTOUT[mind.mode]:
        return _task_in_shootout(mind)
    intercept.possession = restart_owner(mind)
    # Play does not go on until a goal kick has left the box.
    rolling = kind == modes.GOAL_KICK and length(ball.vx, ball.vy) > ROLLING_SPEED and ball.touched_by == OURS
    if rolling and intercept.possession == OURS and mind.index > 0 and not mind.barred and _should_chase(mind):
        return CHASE
    if intercept.possession == OURS and not rolling and not mind.barred and is_taker(mind):
        return USE_BALL if prepare_restart(mind) else DONE
    intercept.x, intercept.y = awaited_ball(mind)
    if kind == modes.KICK_OFF and (mind.index == 0 or not mind.orders.advised[verbs.POS].given):
        face(mind, heading(-mind.me.x, -mind.me.y))
        return DONE
    return KEEP_GOAL if mind.index == 0 else TAKE_POSITION


@kernel
def _task_in_shootout(mind: Mind) -> int:
    kind, taking = modes.KIND[mind.mode], takes_penalty(mind)
    if taking and kind in (modes.PENALTY_READY, modes.PENALTY_TAKEN):
        return USE_BALL if mind.intercept.my_cycles == 0 else CHASE
    if mind.index == 0 and kind == modes.PENALTY_TAKEN and modes.SIDE[mind.mode] != mind.side:
        mind.ball.touched_by = THEIRS
        return DONE if try_catch(mind) else USE_BALL if mind.intercept.my_cycles == 0 else KEEP_GOAL
    wait_for_penalty(mind, taking and kind == modes.PENALTY_SETUP)
    return DONE
