"""Offside: players are marked when a team-mate plays the ball, and called when they then go for it."""

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp, length
from touchline.protocol.pitch import GOAL_AREA_HALF_WIDTH, HALF_LENGTH, HALF_WIDTH, PLAYERS
from touchline.server.soccer.areas import GOAL_AREA_LINE, goal_kick_spot, home, side_defending
from touchline.server.soccer.placement import keep_in_stadium, keep_outside, onto_rectangle
from touchline.server.soccer.state import Match, Player
from touchline.server.soccer.whistle import award

_KEEP_AWAY = 2.5


@kernel
def on_touch(match: Match, index: int) -> None:
    """Call the toucher if it was marked as offside, and otherwise mark its team-mates who are offside now."""
    referee, toucher = match.referee, match.players[index]
    contested = referee.marked_time == match.time and referee.marked_stopped == match.stopped
    referee.marked_time, referee.marked_stopped = match.time, match.stopped
    if toucher.offside and not contested:
        _call(match, toucher)
        return
    exempt = contested or modes.KIND[match.mode] in (modes.GOAL_KICK, modes.KICK_IN, modes.CORNER_KICK)
    forward = -home(toucher.side)
    line = _line(match, toucher.side)
    for other_index in range(PLAYERS):
        other = match.players[other_index]
        other.offside = (
            match.params.use_offside != 0
            and not exempt
            and other.playing != 0
            and other.side == toucher.side
            and other_index != index
            and other.x * forward > line
        )
        if other.offside:
            other.offside_x, other.offside_y = line * forward, other.y


@kernel
def on_miss(match: Match, player: Player) -> None:
    """Call a marked player who swings at a ball close by and misses, since that counts as going for it."""
    if (
        player.offside
        and length(player.x - match.ball.x, player.y - match.ball.y) < match.params.offside_active_area_size
    ):
        _call(match, player)


@kernel
def keep_offenders_behind_ball(match: Match) -> None:
    """Move the players of the side that was offside to their own side of the ball."""
    side, ball = modes.SIDE[match.mode], match.ball
    for player in match.players:
        if player.playing and player.side == side:
            keep_outside(player, ball.x, ball.y, _KEEP_AWAY)
            goal_line, back = HALF_LENGTH * home(side), home(side)
            if not ball.x * back <= player.x * back <= HALF_LENGTH or abs(player.y) > HALF_WIDTH:
                edge = ball.x if abs(player.x - ball.x) < abs(player.x - goal_line) else goal_line
                player.x = edge + match.params.offside_kick_margin * back
                player.y = clamp(player.y, -HALF_WIDTH, HALF_WIDTH)


@kernel
def _line(match: Match, attackers: int) -> float:
    """Return how far past the halfway line the ball or the second-last defender is, whichever is further."""
    forward, last, second_last = -home(attackers), 0.0, 0.0
    for player in match.players:
        if player.playing and player.side != attackers:
            depth = player.x * forward
            last, second_last = max(last, depth), max(second_last, min(last, depth))
    return float(max(second_last, match.ball.x * forward))


@kernel
def _call(match: Match, player: Player) -> None:
    x, y = player.offside_x, player.offside_y
    half_x, half_y = HALF_LENGTH - match.params.ckick_margin, HALF_WIDTH - match.params.ckick_margin
    if abs(x) > HALF_LENGTH or (abs(x) >= GOAL_AREA_LINE and abs(y) <= GOAL_AREA_HALF_WIDTH):
        x, y = goal_kick_spot(side_defending(x), y)
    elif abs(x) > half_x or abs(y) > half_y:
        x, y = onto_rectangle(x, y, half_x, half_y)
    award(match, modes.OFFSIDE + player.side, (x, y))
    keep_in_stadium(match)
