"""Illegal defence: too many players packed before their goal for too long while the opponents attack."""

from touchline.protocol import frames, modes
from touchline.protocol.jit import kernel
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import HALF_LENGTH, NOBODY
from touchline.server.soccer.areas import home
from touchline.server.soccer.state import Match, Player
from touchline.server.soccer.whistle import award

_PENALTY_SPOT = 41.5


@kernel
def on_kick(match: Match, side: int) -> None:
    """Note which side is attacking. Neither is if both have kicked in this cycle."""
    referee = match.referee
    contested = referee.attack_time == match.time and referee.attacking_side != side
    referee.attacking_side, referee.attack_time = NOBODY if contested else side, match.time


@kernel
def watch(match: Match) -> None:
    """Count the cycles for which each defence has been packed, and call one that has been for too long."""
    params = match.params
    if params.illegal_defense_number == 0 or match.mode != modes.PLAY_ON:
        return
    for side in range(2):
        team, packed = match.teams[side], 0
        if match.referee.attacking_side == 1 - side and match.ball.x * home(side) > 0.0:
            for player in match.players:
                packed += _is_packed(params, player, side)
        team.illegal_cycles = team.illegal_cycles + 1 if packed >= params.illegal_defense_number else 0
        for player in match.players:
            if team.illegal_cycles and _is_packed(params, player, side):
                player.marks |= frames.ILLEGAL_DEFENSE
        if team.illegal_cycles >= max(params.illegal_defense_duration, 1):
            team.illegal_cycles = 0
            award(match, modes.ILLEGAL_DEFENSE + side, (_PENALTY_SPOT * home(side), 0.0))


@kernel
def _is_packed(params: Parameters, player: Player, side: int) -> bool:
    return bool(
        player.playing
        and player.side == side
        and player.x * home(side) > HALF_LENGTH - params.illegal_defense_dist_x
        and abs(player.y) < params.illegal_defense_width / 2
    )
