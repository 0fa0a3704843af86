"""Where players must stand during a penalty. All but the taker and the goalies stay in the centre circle."""

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import CENTRE_RADIUS, HALF_LENGTH, NOBODY, PENALTY_AREA_HALF_WIDTH, TEAM_SIZE
from touchline.server.soccer.areas import home, towards
from touchline.server.soccer.placement import keep_inside
from touchline.server.soccer.state import Match, Player

_NEAR = 2.0  # The taker must be this near the ball, and the takers' goalie this near its waiting spot.
_SLACK = 1.5
_WAITING_Y = 25.0


@kernel
def in_position(match: Match, side: int) -> bool:
    """Return whether all of this side's players stand where they must."""
    kind, params = modes.KIND[match.mode], match.params
    goalie, stray, strays = NOBODY, NOBODY, 0
    for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        player = match.players[index]
        if player.playing and player.goalie:
            goalie = index
        elif player.playing and length(player.x, player.y) > CENTRE_RADIUS - player.radius:
            stray, strays = index, strays + 1
    if goalie == NOBODY:
        return False
    keeper = match.players[goalie]
    if side != modes.SIDE[match.mode]:
        on_guard = _depth(match, keeper) <= params.pen_max_goalie_dist_x and abs(keeper.y) <= params.goal_width / 2
        return strays == 0 and bool(on_guard or kind == modes.PENALTY_TAKEN)
    aside = abs(keeper.x) >= HALF_LENGTH - _SLACK and abs(keeper.y) >= PENALTY_AREA_HALF_WIDTH - _SLACK
    if strays > 1 or (strays == 1 and not aside):
        return False
    taker = match.players[stray if strays else goalie]
    return kind != modes.PENALTY_SETUP or bool(_from_ball(match, taker) <= _NEAR and not taker.took_penalty)


@kernel
def put_in_position(match: Match, side: int) -> None:
    """Move this side's players to where they must stand."""
    taking, taken = side == modes.SIDE[match.mode], modes.KIND[match.mode] == modes.PENALTY_TAKEN
    taker = _taker(match, side) if taking else NOBODY
    goal, reach = home(match.referee.shootout_goal), match.params.pen_max_goalie_dist_x
    for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        player = match.players[index]
        if not player.playing:
            continue
        if index == taker:
            if not taken:
                keep_inside(player, match.ball.x, match.ball.y, _NEAR)
        elif not player.goalie:
            keep_inside(player, 0.0, 0.0, CENTRE_RADIUS - player.radius)
        elif taking:
            keep_inside(player, goal * (HALF_LENGTH + _NEAR), towards(_WAITING_Y, player.y), _NEAR)
        elif not taken and _depth(match, player) > reach:
            player.x, player.y = goal * (HALF_LENGTH - reach + _SLACK), 0.0


@kernel
def _taker(match: Match, side: int) -> int:
    """Return whoever has kicked, or else the nearest player who has not had a turn. The goalie comes last."""
    if match.referee.penalty_taker != NOBODY:
        return int(match.referee.penalty_taker)
    best, nearest = NOBODY, 0.0
    for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        player = match.players[index]
        distance = _from_ball(match, player) + player.goalie * 10 * HALF_LENGTH
        if player.playing and not player.took_penalty and (best == NOBODY or distance < nearest):
            best, nearest = index, distance
    return best


@kernel
def _depth(match: Match, player: Player) -> float:
    return float(HALF_LENGTH - player.x * home(match.referee.shootout_goal))


@kernel
def _from_ball(match: Match, player: Player) -> float:
    return length(player.x - match.ball.x, player.y - match.ball.y)
