"""Stamina, and the recovery, effort and capacity that govern it."""

from touchline.protocol.jit import kernel
from touchline.protocol.parameter_records import Parameters
from touchline.server.soccer.state import Match, Player


@kernel
def refresh(params: Parameters, player: Player) -> None:
    """Restore a player's stamina, recovery, effort and capacities in full."""
    player.stamina, player.capacity = params.stamina_max, params.stamina_capacity
    player.recovery, player.effort = 1.0, params.types[player.type].effort_max
    player.hearing[0] = player.hearing[1] = params.hear_max


@kernel
def refresh_everyone(match: Match) -> None:
    """Refresh every player who is on the pitch."""
    for player in match.players:
        if player.playing:
            refresh(match.params, player)


@kernel
def rest(params: Parameters, player: Player) -> None:
    """Give a player one cycle's stamina, and adjust its recovery and effort to how tired it is."""
    abilities = params.types[player.type]
    if player.stamina <= params.recover_dec_thr * params.stamina_max:
        player.recovery = max(player.recovery - params.recover_dec, params.recover_min)
    if player.stamina <= params.effort_dec_thr * params.stamina_max:
        player.effort = max(player.effort - params.effort_dec, abilities.effort_min)
    if player.stamina >= params.effort_inc_thr * params.stamina_max and player.effort < abilities.effort_max:
        player.effort = min(player.effort + params.effort_inc, abilities.effort_max)
    gain = min(player.recovery * abilities.stamina_inc_max, params.stamina_max - player.stamina)
    if params.stamina_capacity >= 0.0:  # A negative capacity means that there is no limit.
        gain = min(gain, player.capacity)
        player.capacity -= gain
    player.stamina += gain
