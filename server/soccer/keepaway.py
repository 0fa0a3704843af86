"""Keepaway: the left team keeps the ball in a rectangle, episode after episode, and the right team tries to take it."""

from touchline.protocol import modes
from touchline.protocol.chance import below, uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.server.soccer.calls import call
from touchline.server.soccer.movement import place
from touchline.server.soccer.stamina import refresh_everyone
from touchline.server.soccer.state import Match, Player

GOING_ON, OUT, TAKEN = range(3)

_TURNOVER_CYCLES = 4
_CORNER_SIZE = 3.0
_BALL_INSET = 4.0
# The corners go clockwise from the one where the ball starts. The last is the takers'.
_CORNERS = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))


@kernel
def watch(match: Match) -> None:
    """End an episode that is over, and begin the next at once."""
    ending = verdict(match)
    if ending != GOING_ON:
        state = match.keepaway
        state.last_ending, state.last_cycles = ending, match.time - state.began
        call(match, modes.CALL_KEEPAWAY, NOBODY, 0)
        begin_episode(match)


@kernel
def verdict(match: Match) -> int:
    """Return GOING_ON, OUT or TAKEN.

    Call this once in each cycle, since it counts the takers' cycles at the ball until a keeper has it alone.
    """
    params, ball, state = match.params, match.ball, match.keepaway
    if abs(ball.x) >= params.keepaway_length / 2 or abs(ball.y) >= params.keepaway_width / 2:
        return OUT
    if state.taken_cycles >= _TURNOVER_CYCLES:
        return TAKEN
    if _is_at_ball(match, RIGHT):
        state.taken_cycles += 1
    elif _is_at_ball(match, LEFT):
        state.taken_cycles = 0
    return GOING_ON


@kernel
def is_due(match: Match) -> bool:
    """Return whether `keepaway_start` seconds have passed.

    They are counted in cycles, so that a seed fixes the match.
    """
    params = match.params
    return bool(0 <= 1000 * params.keepaway_start < (match.time + match.stopped) * params.simulator_step)


@kernel
def begin_episode(match: Match) -> None:
    """Place everyone for a new episode.

    Three keepers get a corner each, and the rest the middle. Chance decides which of them starts by the ball.
    """
    params, state = match.params, match.keepaway
    state.episode, state.began, state.taken_cycles = state.episode + 1, match.time, 0
    keepers = 0
    for index in range(TEAM_SIZE):
        keepers += match.players[index].playing
    post = below(match.chance, keepers)
    for player in match.players:
        if not player.playing:
            continue
        if player.side == RIGHT:
            _put_in_corner(match, player, 3)
            continue
        if post < 3:
            _put_in_corner(match, player, post)
        else:
            place(player, uniform(match.chance, -1.0, 1.0), uniform(match.chance, -1.0, 1.0))
        post = (post + 1) % keepers
    match.referee.holder = NOBODY
    place(match.ball, _BALL_INSET - params.keepaway_length / 2, _BALL_INSET - params.keepaway_width / 2)
    refresh_everyone(match)


@kernel
def _put_in_corner(match: Match, player: Player, corner: int) -> None:
    x = match.params.keepaway_length / 2 - uniform(match.chance, 0.0, _CORNER_SIZE)
    y = match.params.keepaway_width / 2 - uniform(match.chance, 0.0, _CORNER_SIZE)
    place(player, _CORNERS[corner][0] * x, _CORNERS[corner][1] * y)


@kernel
def _is_at_ball(match: Match, side: int) -> bool:
    """Return whether a player of this side can kick the ball. Everyone is taken to have the default type's reach."""
    params, ball = match.params, match.ball
    reach = params.player_size + params.ball_size + params.kickable_margin
    for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        player = match.players[index]
        if player.playing and length(player.x - ball.x, player.y - ball.y) < reach:
            return True
    return False
