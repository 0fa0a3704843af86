"""The referee: passes each event, and each cycle, to the rules in the order that they take precedence."""

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import NOBODY, PLAYERS, TEAM_SIZE
from touchline.server.soccer import (
    boundaries,
    catches,
    fouls,
    halves,
    illegal_defence,
    keepaway,
    offside,
    restarts,
    shootout,
)
from touchline.server.soccer.areas import ball_in_penalty_area
from touchline.server.soccer.placement import clear_from_ball, keep_in_own_halves
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import change_mode

_PAUSE_CYCLES = 30  # This many cycles pass between an offence and its free kick.
_CLEARING_CYCLES = 5  # The offenders are moved away in the last of those cycles.


@kernel
def on_touch(match: Match, index: int, kicked: bool, strength: float) -> None:
    """Judge a touch of the ball. `kicked` is True for a kick or a tackle, and False for a collision or a hand."""
    if not match.refereed:
        return
    if modes.IS_SHOOTOUT[match.mode]:
        if kicked:
            shootout.on_kick(match, index)
        return
    offside.on_touch(match, index)
    restarts.on_touch(match, index, kicked)
    boundaries.on_touch(match, index, strength)
    catches.on_touch(match, index, kicked)
    if kicked:
        illegal_defence.on_kick(match, index // TEAM_SIZE)


@kernel
def on_collisions(match: Match) -> None:
    """Judge the touch of each player who has collided with the ball."""
    touches, match.referee.touches = match.referee.touches, 0
    for index in range(PLAYERS if touches else 0):
        if touches >> index & 1:
            on_touch(match, index, False, 0.0)


@kernel
def on_tackle(match: Match, index: int, strength: float, intentional: bool) -> None:
    """Judge a tackle that has reached the ball, both as a touch and as a possible foul."""
    if not match.refereed:
        return
    tackler, in_shootout = match.players[index], modes.IS_SHOOTOUT[match.mode]
    if not in_shootout:
        on_touch(match, index, True, strength)
    if match.params.keepaway:  # Keepaway has no fouls.
        return
    verdict = fouls.weigh_tackle(match, tackler, intentional)
    if verdict == fouls.NO_FOUL:
        if in_shootout:
            on_touch(match, index, True, strength)
    elif in_shootout:
        shootout.on_foul(match, tackler.side)
    else:
        fouls.punish(match, index, verdict)


@kernel
def on_hands(match: Match, index: int, caught: bool) -> None:
    """Judge a goalie who has caught the ball or parried it."""
    if not match.refereed:
        return
    on_touch(match, index, False, 0.0)
    if modes.IS_SHOOTOUT[match.mode]:
        shootout.on_hands(match, index // TEAM_SIZE)
    elif match.mode == modes.PLAY_ON:
        catches.on_hands(match, index, caught)


@kernel
def judge(match: Match) -> None:
    """Look at the pitch after everything has moved."""
    if not modes.IS_SHOOTOUT[match.mode]:
        _judge_play(match)
        shootout.start_if_due(match)
    if modes.IS_SHOOTOUT[match.mode]:
        shootout.watch(match)
    match.ball.last_x, match.ball.last_y = match.ball.x, match.ball.y


@kernel
def _judge_play(match: Match) -> None:
    params = match.params
    halves.watch(match)
    restarts.watch_for_stuck_ball(match)
    kind = modes.KIND[match.mode]
    if kind in (modes.BEFORE_KICK_OFF, modes.KICK_OFF) and params.use_offside and params.forbid_kick_off_offside:
        keep_in_own_halves(match)
    if kind == modes.OFFSIDE:
        _sit_out_offence(match)
    restarts.watch(match)
    boundaries.watch(match)
    if modes.IS_OFFENCE[match.mode] and kind != modes.OFFSIDE:
        _sit_out_offence(match)
    catches.watch(match)
    illegal_defence.watch(match)
    if params.keepaway and match.mode == modes.PLAY_ON:
        keepaway.watch(match)
    elif params.keepaway and match.mode != modes.TIME_OVER and keepaway.is_due(match):
        change_mode(match, modes.PLAY_ON)


@kernel
def _sit_out_offence(match: Match) -> None:
    kind, side = modes.KIND[match.mode], modes.SIDE[match.mode]
    match.referee.pause += 1
    match.referee.holder = NOBODY
    if match.referee.pause > _PAUSE_CYCLES - _CLEARING_CYCLES:
        clear_from_ball(match, side)
    if kind == modes.OFFSIDE:
        offside.keep_offenders_behind_ball(match)
    if match.referee.pause > _PAUSE_CYCLES:
        foul_in_area = kind in (modes.FOUL_CHARGE, modes.FOUL_PUSH) and ball_in_penalty_area(match, side)
        restart = modes.INDIRECT_FREE_KICK if foul_in_area or kind == modes.BACK_PASS else modes.FREE_KICK
        change_mode(match, restart + 1 - side)
