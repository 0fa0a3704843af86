"""Stamina, and the recovery, effort and capacity that govern it."""

from touchline.protocol.jit import Record, kernel


@kernel
def refresh(params: Record, player: Record) -> None:
    player.stamina, player.capacity = params.stamina_max, params.stamina_capacity
    player.recovery, player.effort = 1.0, params.types[player.type].effort_max
    player.hearing[0] = player.hearing[1] = params.hear_max


@kernel
def refresh_everyone(match: Record) -> None:
    for player in match.players:
        if player.playing:
            refresh(match.params, player)


@kernel
def rest(params: Record, player: Record) -> None:
    """One cycle's recovery."""
    abilities = params.types[player.type]
    if player.stamina <= params.recover_dec_thr * params.stamina_max:
        player.recovery = max(player.recovery - params.recover_dec, params.recover_min)
    if player.stamina <= params.effort_dec_thr * params.stamina_max:
        player.effort = max(player.effort - params.effort_dec, abilities.effort_min)
    if player.stamina >= params.effort_inc_thr * params.stamina_max and player.effort < abilities.effort_max:
        player.effort = min(player.effort + params.effort_inc, abilities.effort_max)
    gain = min(player.recovery * abilities.stamina_inc_max, params.stamina_max - player.stamina)
    if params.stamina_capacity >= 0.0:  # a negative capacity has no limit
        gain = min(gain, player.capacity)
        player.capacity -= gain
    player.stamina += gain
