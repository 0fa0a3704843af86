"""What a player should be doing this cycle. Small things are done on the spot; decide.py calls the large ones."""

from touchline.clients.advice import records as verbs
from touchline.clients.player.challenging import try_tackle
from touchline.clients.player.geometry import in_our_box, room_inside
from touchline.clients.player.goalkeeping import try_catch
from touchline.clients.player.mind import HORIZON, OURS, THEIRS
from touchline.clients.player.restarts import is_taker, prepare_restart, restart_owner
from touchline.clients.player.running import face
from touchline.clients.player.shootout import takes_penalty, wait_for_penalty
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp, heading, length

DONE, USE_BALL, CHASE, KEEP_GOAL, TAKE_STATION = range(5)
GOALIE_KICK_X = 24.0  # teams spread out for a goalie's kick as if the ball were this far from the centre
CALL_LIFETIME = 20  # cycles for which a pass belongs to the player who was named
RECEIVER_MARGIN = 4  # cycles by which that player may be slower than another, and still go
ROLLING_SPEED = 0.3


@kernel
def task_in_play(mind: Record) -> int:
    race, ball = mind.race, mind.ball
    if mind.barred and min(race.mate_cycles, race.their_cycles) == 0 and mind.tick > mind.plan_tick + 1:
        mind.barred = 0
    if mind.barred:
        return KEEP_GOAL if mind.index == 0 else TAKE_STATION
    if mind.index == 0 and try_catch(mind):
        return DONE
    if race.my_cycles == 0:
        mate = mind.players[max(race.mate, 0)]
        mates_ball = race.mate_cycles == 0 and length(mate.x - ball.x, mate.y - ball.y) < mind.ball_distance - 0.1
        return DONE if mates_ball and race.their_cycles > 1 else USE_BALL
    if mind.ball_distance <= mind.params.tackle_dist and try_tackle(mind):
        return DONE
    if mind.index == 0:
        return KEEP_GOAL
    return CHASE if _should_chase(mind) else TAKE_STATION


@kernel
def _should_chase(mind: Record) -> bool:
    race, called, ball = mind.race, mind.called, mind.ball
    quickest = race.my_cycles <= race.mate_cycles
    if mind.orders.forbidden[verbs.INTERCEPT].given and not (quickest and in_our_box(race.x, race.y)):
        return False
    if race.mate_cycles == 0 or mind.orders.advised[verbs.INTERCEPT].given:
        return bool(race.mate_cycles > 0)
    roll = mind.roll[min(race.my_cycles, HORIZON)]
    if ball.touched_by == THEIRS and room_inside(ball.x + ball.vx * roll, ball.y + ball.vy * roll) < -1.0:
        return False
    passed = ball.touched_by == OURS and mind.tick - called.tick < CALL_LIFETIME
    if passed and called.receiver == mind.index:
        return bool(race.my_cycles <= min(race.mate_cycles, race.their_cycles) + RECEIVER_MARGIN)
    if passed and called.receiver == race.mate and race.mate_cycles <= race.their_cycles:
        return bool(race.my_cycles < race.mate_cycles - RECEIVER_MARGIN // 2)
    return bool(quickest and race.my_cycles <= race.their_cycles + mind.habits.chase_margin + 0.5 * (race.x > 0.0))


@kernel
def task_in_stoppage(mind: Record) -> int:
    kind, race, ball = modes.KIND[mind.mode], mind.race, mind.ball
    if modes.IS_SHOOTOUT[mind.mode]:
        return _task_in_shootout(mind)
    race.possession = restart_owner(mind)
    # Play does not go on until a goal kick has left the box.
    rolling = kind == modes.GOAL_KICK and length(ball.vx, ball.vy) > ROLLING_SPEED and ball.touched_by == OURS
    if rolling and race.possession == OURS and mind.index > 0 and not mind.barred and _should_chase(mind):
        return CHASE
    if race.possession == OURS and not rolling and not mind.barred and is_taker(mind):
        return USE_BALL if prepare_restart(mind) else DONE
    race.x, race.y = ball.x, ball.y
    if mind.index > 0 and (mind.caught or kind == modes.GOAL_KICK):
        race.x, race.y = clamp(ball.x, -GOALIE_KICK_X, GOALIE_KICK_X), 0.0
    if kind == modes.KICK_OFF and (mind.index == 0 or not mind.orders.advised[verbs.POS].given):
        face(mind, heading(-mind.me.x, -mind.me.y))
        return DONE
    return KEEP_GOAL if mind.index == 0 else TAKE_STATION


@kernel
def _task_in_shootout(mind: Record) -> int:
    kind, taking = modes.KIND[mind.mode], takes_penalty(mind)
    if taking and kind in (modes.PENALTY_READY, modes.PENALTY_TAKEN):
        return USE_BALL if mind.race.my_cycles == 0 else CHASE
    if mind.index == 0 and kind == modes.PENALTY_TAKEN and modes.SIDE[mind.mode] != mind.side:
        mind.ball.touched_by = THEIRS
        return DONE if try_catch(mind) else USE_BALL if mind.race.my_cycles == 0 else KEEP_GOAL
    wait_for_penalty(mind, taking and kind == modes.PENALTY_SETUP)
    return DONE
