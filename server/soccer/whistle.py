"""Changing the play mode. This is the one place where a stoppage resets what the referee remembers."""

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import NOBODY
from touchline.server.soccer import keepaway
from touchline.server.soccer.areas import out_of_penalty_area, side_defending
from touchline.server.soccer.calls import call, seed_streams
from touchline.server.soccer.movement import place
from touchline.server.soccer.placement import clear_from_ball, keep_in_stadium
from touchline.server.soccer.state import Match


@kernel
def change_mode(match: Match, mode: int) -> None:
    """Change the play mode, announce it, and reset what the old mode has left behind."""
    referee, kind, side = match.referee, modes.KIND[mode], modes.SIDE[mode]
    match.mode = mode
    if not match.started and mode != modes.BEFORE_KICK_OFF:
        match.started = 1
        seed_streams(match)
    referee.pause = 0
    referee.drop_timer = match.params.drop_ball_time if modes.IS_RESTART[mode] else -1
    referee.goal_kicks = referee.goal_kicks + 1 if kind == modes.GOAL_KICK else 0
    referee.penalty_timer = _penalty_wait(match.params, kind)
    if mode != modes.PLAY_ON:
        referee.taker = referee.last_toucher = referee.passer = referee.earlier_passer = NOBODY
        for player in match.players:
            player.offside = 0
        if mode != modes.DROP_BALL:
            referee.indirect, referee.indirect_kicker = kind == modes.INDIRECT_FREE_KICK, NOBODY
    if modes.IS_RESTART[mode] or mode == modes.DROP_BALL:
        referee.restart_side = side
        if match.refereed:
            clear_from_ball(match, opponent_of(side))
    if kind != modes.GOAL:  # A goal is called with the score instead.
        call(match, modes.CALL_MODE, side, mode)
    if match.params.keepaway and mode == modes.PLAY_ON and match.keepaway.episode == 0:
        keepaway.begin_episode(match)


@kernel
def opponent_of(side: int) -> int:
    """Return the other side, or NOBODY for NOBODY."""
    return NOBODY if side == NOBODY else 1 - side


@kernel
def award(match: Match, mode: int, spot: tuple[float, float]) -> None:
    """Take the ball from whoever holds it, put it on a spot and change the mode."""
    match.referee.holder = NOBODY
    place(match.ball, spot[0], spot[1])
    change_mode(match, mode)


@kernel
def drop_ball(match: Match, spot: tuple[float, float]) -> None:
    """Drop the ball on a spot with everyone cleared away from it, and play on."""
    award(match, modes.DROP_BALL, spot)
    keep_in_stadium(match)
    change_mode(match, modes.PLAY_ON)


@kernel
def drop_ball_where_it_is(match: Match) -> None:
    """Drop the ball where it is, or at the corner of the penalty area that it is in."""
    ball = match.ball
    drop_ball(match, out_of_penalty_area(side_defending(ball.x), ball.x, ball.y))


@kernel
def _penalty_wait(params: Parameters, kind: int) -> int:
    if kind == modes.PENALTY_SETUP:
        return int(params.pen_setup_wait)
    if kind == modes.PENALTY_READY:
        return int(params.pen_ready_wait)
    return int(params.pen_taken_wait if kind == modes.PENALTY_TAKEN else params.pen_before_setup_wait)
