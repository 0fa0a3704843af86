"""The limits on a goalie's hands. It may not catch outside its penalty area, or catch a back pass."""

from touchline.protocol import frames, modes
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.server.soccer.areas import ball_in_penalty_area, onto_pitch, out_of_goal_areas, out_of_penalty_area
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import award


@kernel
def on_touch(match: Match, index: int, kicked: bool) -> None:
    """Note who has passed the ball, in case the goalie catches it."""
    referee = match.referee
    match.teams[index // TEAM_SIZE].touched = 1
    if match.teams[LEFT].touched and match.teams[RIGHT].touched:  # A contested ball is nobody's pass.
        referee.passer = referee.earlier_passer = NOBODY
    elif kicked:
        if referee.passer != index:
            referee.earlier_passer, referee.passer = referee.passer, index
        referee.pass_time = match.time


@kernel
def on_hands(match: Match, index: int, caught: bool) -> None:
    """Judge a goalie who has caught the ball or parried it."""
    referee, ball, side = match.referee, match.ball, index // TEAM_SIZE
    if not ball_in_penalty_area(match, side):
        _call_fault(match, side)
    elif match.params.back_passes and _is_back_pass(match, index, caught):
        match.players[referee.passer].marks |= frames.BACK_PASS
        award(match, modes.BACK_PASS + side, out_of_goal_areas(ball.x, ball.y))
    elif caught:
        award(match, modes.FREE_KICK + side, onto_pitch(ball.x, ball.y))
        referee.holder = index
    else:
        referee.passer = referee.earlier_passer = NOBODY


@kernel
def watch(match: Match) -> None:
    """Call a goalie who has carried the ball out of its penalty area."""
    holder = match.referee.holder
    match.teams[LEFT].touched = match.teams[RIGHT].touched = 0
    if holder != NOBODY and match.mode != modes.TIME_OVER and not ball_in_penalty_area(match, holder // TEAM_SIZE):
        _call_fault(match, holder // TEAM_SIZE)


@kernel
def _is_back_pass(match: Match, goalie: int, caught: bool) -> bool:
    referee, side = match.referee, goalie // TEAM_SIZE
    if referee.passer == NOBODY or referee.passer // TEAM_SIZE != side:
        return False
    earlier_side = NOBODY if referee.earlier_passer == NOBODY else referee.earlier_passer // TEAM_SIZE
    stopped_a_shot = referee.passer == goalie and earlier_side == 1 - side
    scramble = referee.pass_time == match.time and (earlier_side != side or not caught)
    return not (stopped_a_shot or scramble)


@kernel
def _call_fault(match: Match, side: int) -> None:
    award(match, modes.CATCH_FAULT + side, out_of_penalty_area(side, match.ball.x, match.ball.y))
