"""The ball leaving the pitch: goals, corners, goal kicks and kick-ins."""

import math

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, NOBODY, TEAM_SIZE
from touchline.server.soccer.areas import ball_entered_goal, goal_kick_spot, onto_pitch, side_defending, towards
from touchline.server.soccer.calls import call
from touchline.server.soccer.halves import end_of_half
from touchline.server.soccer.placement import keep_in_own_halves
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import award, drop_ball_where_it_is

_CELEBRATION_CYCLES = 50


@kernel
def on_touch(match: Match, index: int, strength: float) -> None:
    """Note who last touched the ball. Of several touches in one cycle, the hardest counts as the last."""
    referee = match.referee
    if abs(match.ball.x) > HALF_LENGTH + match.ball.radius:
        return
    if match.mode == modes.PLAY_ON and referee.indirect_kicker not in (NOBODY, index):
        referee.indirect = 0
    referee.indirect_kicker = index if referee.indirect else NOBODY
    if referee.touch_time != match.time or strength >= referee.touch_strength:
        referee.last_toucher, referee.touch_time, referee.touch_strength = index, match.time, strength


@kernel
def watch(match: Match) -> None:
    """Call a ball that has left the pitch, and award the kick-off once a goal's pause is over."""
    ball, referee = match.ball, match.referee
    last_side = NOBODY if referee.last_toucher == NOBODY else referee.last_toucher // TEAM_SIZE
    if modes.KIND[match.mode] == modes.GOAL:
        referee.pause += 1
        if referee.pause > _CELEBRATION_CYCLES:
            award(match, modes.KICK_OFF + 1 - modes.SIDE[match.mode], (0.0, 0.0))
            keep_in_own_halves(match)
    elif match.mode == modes.TIME_OVER:
        return
    elif abs(ball.x) > HALF_LENGTH + ball.radius:
        _over_goal_line(match, side_defending(ball.x), last_side)
    elif abs(ball.y) > HALF_WIDTH + ball.radius:
        if last_side == NOBODY:
            drop_ball_where_it_is(match)
        else:
            award(match, modes.KICK_IN + 1 - last_side, onto_pitch(ball.x, ball.y))


@kernel
def _over_goal_line(match: Match, defenders: int, last_side: int) -> None:
    ball, referee, margin = match.ball, match.referee, match.params.ckick_margin
    if not referee.indirect and ball_entered_goal(match, defenders):
        _score(match, 1 - defenders)
    elif last_side == defenders:
        corner = math.copysign(HALF_LENGTH - margin, ball.x), towards(HALF_WIDTH - margin, ball.y)
        award(match, modes.CORNER_KICK + 1 - defenders, corner)
    elif referee.holder == NOBODY:
        award(match, modes.GOAL_KICK + defenders, goal_kick_spot(defenders, ball.y))


@kernel
def _score(match: Match, side: int) -> None:
    params, team = match.params, match.teams[side]
    team.score += team.named
    call(match, modes.CALL_GOAL, side, team.score)
    match.referee.restart_side = 1 - side
    golden = (
        params.golden_goal and params.half_cycles >= 0 and match.time >= end_of_half(params, params.nr_normal_halfs)
    )
    award(match, modes.TIME_OVER if golden else modes.GOAL + side, (match.ball.x, match.ball.y))
