"""Taking a restart: who may kick, playing the ball twice, goal kicks that stay in the area, and dawdling."""

from touchline.protocol import frames, modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT
from touchline.server.soccer.areas import ball_in_penalty_area, goal_kick_spot, out_of_penalty_area
from touchline.server.soccer.placement import clear_from_ball, clear_penalty_area, keep_in_stadium
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import award, change_mode, drop_ball_where_it_is, opponent_of


@kernel
def on_touch(match: Match, index: int, kicked: bool) -> None:
    """Let play go on once a restart is taken, and call a taker who plays the ball twice."""
    referee, player, mode = match.referee, match.players[index], match.mode
    goal_kick = modes.KIND[mode] == modes.GOAL_KICK
    twice = referee.taker == index and player.counts.dash > referee.taker_dashes
    if goal_kick and player.side != modes.SIDE[mode]:
        _retake_goal_kick(match)
        referee.goal_kicks = -1  # What an opponent did is not held against the takers.
    elif twice and match.params.free_kick_faults:
        player.marks |= frames.FREE_KICK_FAULT
        award(match, modes.FREE_KICK_FAULT + player.side, out_of_penalty_area(player.side, match.ball.x, match.ball.y))
    elif kicked and mode != modes.PLAY_ON and not modes.CLOCK_STOPS[mode]:
        if not goal_kick:
            change_mode(match, modes.PLAY_ON)
        elif match.params.proper_goal_kicks and (twice or referee.taker not in (NOBODY, index)):
            _retake_goal_kick(match)
        referee.taker, referee.taker_dashes = index, player.counts.dash
    elif referee.taker != index:
        referee.taker = NOBODY


@kernel
def watch(match: Match) -> None:
    """Keep the opponents away from a restart, and drop the ball if it is not taken in time."""
    mode, kind = match.mode, modes.KIND[match.mode]
    if kind in (modes.FREE_KICK_FAULT, modes.BACK_PASS, modes.CATCH_FAULT):
        return
    if kind == modes.GOAL_KICK:
        _watch_goal_kick(match)
        return
    keep_in_stadium(match)
    if mode in (modes.PLAY_ON, modes.TIME_OVER) or modes.IS_OFFENCE[mode]:
        return
    if not modes.CLOCK_STOPS[mode] and (match.ball.vx != 0.0 or match.ball.vy != 0.0):
        change_mode(match, modes.PLAY_ON)
    clear_from_ball(match, opponent_of(match.referee.restart_side))
    _count_down(match)


@kernel
def watch_for_stuck_ball(match: Match) -> None:
    """Drop the ball if it has stayed in one small area for too long."""
    referee, ball, params = match.referee, match.ball, match.params
    if params.ball_stuck_area <= 0.0 or params.drop_ball_time <= 0:
        return
    lingering = length(ball.x - referee.stuck_x, ball.y - referee.stuck_y) <= params.ball_stuck_area
    referee.stuck_cycles = referee.stuck_cycles + 1 if lingering and match.mode == modes.PLAY_ON else 0
    stuck = referee.stuck_cycles >= params.drop_ball_time
    if stuck or referee.stuck_cycles == 0:
        referee.stuck_x, referee.stuck_y, referee.stuck_cycles = ball.x, ball.y, 0
    if stuck:
        drop_ball_where_it_is(match)


@kernel
def _watch_goal_kick(match: Match) -> None:
    side, ball, params = modes.SIDE[match.mode], match.ball, match.params
    clear_penalty_area(match, side)
    keep_in_stadium(match)
    if not (ball_in_penalty_area(match, LEFT) or ball_in_penalty_area(match, RIGHT)):
        change_mode(match, modes.PLAY_ON)
    elif match.referee.taker == NOBODY or not params.proper_goal_kicks:
        _count_down(match)
    elif length(ball.vx, ball.vy) < params.stopped_ball_vel:
        if match.referee.goal_kicks < params.max_goal_kicks:
            _retake_goal_kick(match)
        else:
            award(match, modes.FREE_KICK + 1 - side, out_of_penalty_area(side, ball.x, ball.y))


@kernel
def _retake_goal_kick(match: Match) -> None:
    award(match, match.mode, goal_kick_spot(modes.SIDE[match.mode], match.ball.y))


@kernel
def _count_down(match: Match) -> None:
    if match.referee.drop_timer > 0:
        match.referee.drop_timer -= 1
        if match.referee.drop_timer == 0:
            drop_ball_where_it_is(match)
