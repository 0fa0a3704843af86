"""Penalty shoot-outs: both teams shoot at one goal in turn, until one has a lead that the other cannot make up."""

from touchline.protocol import modes
from touchline.protocol.chance import below
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.server.soccer.areas import ball_entered_goal, ball_in_penalty_area, home
from touchline.server.soccer.calls import call
from touchline.server.soccer.halves import full_time, is_level
from touchline.server.soccer.movement import place
from touchline.server.soccer.shootout_positions import in_position, put_in_position
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import award, change_mode

_GOALIE_HEAD_START = 10.0


@kernel
def start_if_due(match: Match) -> None:
    """Start the shoot-out if the match has ended level. Chance picks the goal and the team that goes first."""
    params, referee = match.params, match.referee
    no_halves = params.nr_normal_halfs + params.nr_extra_halfs == 0
    due = no_halves if params.half_cycles < 0 else match.time >= full_time(params)
    stopped = modes.CLOCK_STOPS[match.mode]
    if not (params.penalty_shoot_outs and due and is_level(match)) or referee.shootout_goal != NOBODY or stopped:
        return
    goal = referee.shootout_goal = below(match.chance, 2)
    call(match, modes.CALL_SHOOTOUT_GOAL, goal, 0)
    for player in match.players:
        if player.playing and player.goalie and player.side != goal:  # It would have the whole pitch to cross.
            player.x, player.y = home(goal) * (HALF_LENGTH - _GOALIE_HEAD_START), _GOALIE_HEAD_START
    _set_up(match, below(match.chance, 2))


@kernel
def watch(match: Match) -> None:
    """Move a penalty on to its next stage when that is due."""
    referee, ball = match.referee, match.ball
    kind, takers = modes.KIND[match.mode], modes.SIDE[match.mode]
    if referee.shootout_goal == NOBODY:  # A trainer has set the mode.
        referee.shootout_goal = 1 - takers
    if referee.shootout_over:
        change_mode(match, modes.TIME_OVER)
        return
    expired = referee.penalty_timer <= 0
    referee.penalty_timer -= 1
    if kind in (modes.PENALTY_MISS, modes.PENALTY_SCORE):
        place(ball, ball.x, ball.y)
        if expired:
            _set_up(match, 1 - takers)
    elif (kind == modes.PENALTY_SETUP and not expired) or not _enforce_positions(match):
        return
    elif kind == modes.PENALTY_SETUP:
        change_mode(match, modes.PENALTY_READY + takers)
    elif kind == modes.PENALTY_TAKEN and ball_entered_goal(match, referee.shootout_goal):
        _conclude(match, True)
    elif expired or abs(ball.x) > HALF_LENGTH + ball.radius or abs(ball.y) > HALF_WIDTH + ball.radius:
        _conclude(match, False)


@kernel
def on_kick(match: Match, index: int) -> None:
    """Start the penalty if this is the taker's kick, and call a kick that the rules do not allow."""
    player, referee = match.players[index], match.referee
    kind, takers = modes.KIND[match.mode], modes.SIDE[match.mode]
    if kind in (modes.PENALTY_MISS, modes.PENALTY_SCORE):
        place(match.ball, match.ball.x, match.ball.y)
    elif kind == modes.PENALTY_READY and player.side == takers and not player.took_penalty:
        referee.penalty_taker = index
        _use_turn(match, index)
        change_mode(match, modes.PENALTY_TAKEN + takers)
    elif kind == modes.PENALTY_TAKEN and player.side != takers and player.goalie:
        on_foul(match, takers)  # rcssserver announces a save with the feet as the takers' foul, which is a miss.
    elif not (kind == modes.PENALTY_TAKEN and index == referee.penalty_taker and match.params.pen_allow_mult_kicks):
        on_foul(match, player.side)


@kernel
def on_hands(match: Match, side: int) -> None:
    """End the penalty when a goalie gets its hands to the ball."""
    kind = modes.KIND[match.mode]
    saved = side != modes.SIDE[match.mode] and ball_in_penalty_area(match, match.referee.shootout_goal)
    if kind == modes.PENALTY_TAKEN and saved:
        _conclude(match, False)
    elif kind in (modes.PENALTY_READY, modes.PENALTY_TAKEN):
        on_foul(match, side)
    place(match.ball, match.ball.x, match.ball.y)


@kernel
def on_foul(match: Match, side: int) -> None:
    """End the penalty in favour of the team that did not foul."""
    if modes.KIND[match.mode] not in (modes.PENALTY_MISS, modes.PENALTY_SCORE):
        call(match, modes.CALL_PENALTY_FOUL, side, 0)
        _conclude(match, side != modes.SIDE[match.mode])


@kernel
def _set_up(match: Match, takers: int) -> None:
    match.referee.penalty_taker = NOBODY
    spot = home(match.referee.shootout_goal) * (HALF_LENGTH - match.params.pen_dist_x)
    award(match, modes.PENALTY_SETUP + takers, (spot, 0.0))


@kernel
def _enforce_positions(match: Match) -> bool:
    """Move players to where they must stand, or call a foul if that is the rule. Return False after a foul."""
    takers = modes.SIDE[match.mode]
    for side in (takers, 1 - takers):
        if not in_position(match, side):
            if not match.params.pen_coach_moves_players:
                on_foul(match, side)
                return False
            put_in_position(match, side)
    return True


@kernel
def _use_turn(match: Match, index: int) -> None:
    """Note that a player has taken a penalty. Nobody shoots twice until everyone on the pitch has shot."""
    match.players[index].took_penalty = 1
    first = index - index % TEAM_SIZE
    for mate in range(first, first + TEAM_SIZE):
        if match.players[mate].playing and not match.players[mate].took_penalty:
            return
    for mate in range(first, first + TEAM_SIZE):
        match.players[mate].took_penalty = 0


@kernel
def _conclude(match: Match, scored: bool) -> None:
    params, takers = match.params, modes.SIDE[match.mode]
    match.teams[takers].penalties_taken += 1
    match.teams[takers].penalty_goals += scored
    award(match, (modes.PENALTY_SCORE if scored else modes.PENALTY_MISS) + takers, (match.ball.x, match.ball.y))
    left, right = match.teams[LEFT], match.teams[RIGHT]
    rounds = max(params.pen_nr_kicks, left.penalties_taken, right.penalties_taken)
    winner = NOBODY
    if left.penalty_goals > right.penalty_goals + rounds - right.penalties_taken:
        winner = LEFT
    elif right.penalty_goals > left.penalty_goals + rounds - left.penalties_taken:
        winner = RIGHT
    elif min(left.penalties_taken, right.penalties_taken) < params.pen_nr_kicks + params.pen_max_extra_kicks:
        return
    elif params.pen_random_winner:
        winner = below(match.chance, 2)
        match.teams[winner].won_toss = 1
    call(match, modes.CALL_PENALTY_DRAW if winner == NOBODY else modes.CALL_PENALTY_WINNER, winner, 0)
    match.referee.shootout_over = 1
