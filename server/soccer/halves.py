"""The match's timetable: kick-offs, half time, extra time, full time, and auto mode's waits."""

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import LEFT, NOBODY, PLAYERS, RIGHT
from touchline.server.soccer import roster, stamina
from touchline.server.soccer.calls import call
from touchline.server.soccer.placement import keep_in_own_halves
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import award, change_mode


@kernel
def end_of_half(params: Parameters, halves: int) -> int:
    """Return the time at which this many halves have been played."""
    normal = min(halves, params.nr_normal_halfs)
    return int(normal * params.half_cycles + (halves - normal) * params.extra_half_cycles)


@kernel
def full_time(params: Parameters) -> int:
    """Return the time at which the last half of extra time ends."""
    return end_of_half(params, params.nr_normal_halfs + params.nr_extra_halfs)


@kernel
def is_level(match: Match) -> bool:
    """Return whether the scores are equal."""
    return bool(match.teams[LEFT].score == match.teams[RIGHT].score)


@kernel
def kick_off(match: Match) -> None:
    """Start the half that is due. In the middle of one, this does nothing."""
    params = match.params
    if params.keepaway:
        if match.mode == modes.BEFORE_KICK_OFF:
            change_mode(match, modes.PLAY_ON)
        return
    normal_time = end_of_half(params, params.nr_normal_halfs)
    elapsed, half = match.time, params.half_cycles
    if half > 0 and elapsed > normal_time:
        elapsed, half = elapsed - normal_time, max(params.extra_half_cycles, 1)
    if half > 0 and elapsed % half != 0:
        return
    if match.time < normal_time:
        stamina.refresh_everyone(match)
    if match.time == 0:
        for side in range(2):
            roster.settle_types(match, side)
    award(match, modes.KICK_OFF + (elapsed // half % 2 if half > 0 else LEFT), (0.0, 0.0))


@kernel
def watch(match: Match) -> None:
    """Call half time, extra time or the end of the match when it is due."""
    params, halves = match.params, match.referee.halves_played
    if params.half_cycles <= 0 or modes.CLOCK_STOPS[match.mode]:
        return
    half_is_over = match.time >= end_of_half(params, halves + 1)
    if match.time >= full_time(params):
        if not (params.penalty_shoot_outs and is_level(match)):
            _end(match, modes.CALL_TIME_UP)
    elif match.time < end_of_half(params, params.nr_normal_halfs):
        if half_is_over:
            _take_a_break(match, modes.CALL_HALF_TIME)
    elif not (match.teams[LEFT].named and match.teams[RIGHT].named):
        _end(match, modes.CALL_TIME_UP_WITHOUT_A_TEAM)
    elif not is_level(match) and (params.golden_goal or halves < params.nr_normal_halfs):
        _end(match, modes.CALL_TIME_UP)
    elif half_is_over:
        _take_a_break(match, modes.CALL_TIME_EXTENDED)


@kernel
def run_auto_mode(match: Match) -> None:
    """Kick off when the teams are there or the wait for them is over, and finish a while after full time."""
    params = match.params
    if match.mode == modes.BEFORE_KICK_OFF:
        present = 0
        for player in match.players:
            present += player.playing
        if present == PLAYERS or match.time > 0:
            match.kick_off_wait -= 1
        else:
            match.connect_wait -= 1
        if match.kick_off_wait <= 0 or match.connect_wait <= 0:
            for player in match.players:
                if not match.started:  # Everyone sees the kick-off, wherever the wait had left their rhythm.
                    player.see_count = player.see_interval
            kick_off(match)
    else:
        match.kick_off_wait, match.connect_wait = params.kick_off_wait, params.connect_wait
    match.game_over_wait = match.game_over_wait - 1 if match.mode == modes.TIME_OVER else params.game_over_wait
    if match.mode == modes.TIME_OVER and match.game_over_wait <= 0:
        match.finished = 1
        match.news += 1


@kernel
def _end(match: Match, reason: int) -> None:
    call(match, reason, NOBODY, 0)
    change_mode(match, modes.TIME_OVER)


@kernel
def _take_a_break(match: Match, reason: int) -> None:
    referee, params = match.referee, match.params
    referee.halves_played += 1
    referee.restart_side = referee.halves_played % 2
    call(match, reason, NOBODY, 0)
    award(match, modes.BEFORE_KICK_OFF, (0.0, 0.0))
    match.time = end_of_half(params, referee.halves_played)
    match.wind_x, match.wind_y = -match.wind_x, -match.wind_y
    if referee.halves_played == params.nr_normal_halfs:
        for player in match.players:
            player.capacity = params.stamina_capacity
    keep_in_own_halves(match)
