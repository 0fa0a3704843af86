"""Who is on the pitch: joining, leaving, cards and player types."""

import math

from touchline.protocol import modes
from touchline.protocol.commands import EAR_COMPLETE
from touchline.protocol.jit import kernel
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.percepts import NO_CARD, NORMAL, RED, YELLOW
from touchline.protocol.pitch import HALF_WIDTH, LEFT, NOBODY, TEAM_SIZE
from touchline.server.soccer import stamina
from touchline.server.soccer.calls import call
from touchline.server.soccer.state import NO_ORDER, Match, Player
from touchline.server.soccer.vision import set_view

SYNCH_SEE_VERSION = 18  # From this version on, players always see in step with the clock.
_BENCH_SPACING = 3.0


@kernel
def prepare_player(match: Match, index: int) -> None:
    """Set up a player of a new match, off the pitch and with the default type."""
    params, player = match.params, match.players[index]
    player.side, player.shirt = index // TEAM_SIZE, index % TEAM_SIZE + 1
    player.weight, player.accel_max = params.player_weight, params.player_accel_max
    player.noise = params.player_rand
    if params.team_actuator_noise:
        player.noise *= params.prand_factor_l if player.side == LEFT else params.prand_factor_r
    player.arm_age, player.attention = params.point_to_duration, NOBODY
    set_view(params, player, NORMAL, True)
    _become_type(params, player, 0)
    leave(match, index)


@kernel
def join(match: Match, index: int, version: int, goalie: bool) -> None:
    """Bring a player on for the first time, or back after leaving."""
    player = match.players[index]
    if not player.joined:
        player.joined, player.version, player.goalie = 1, version, goalie
        player.synch_see = version >= SYNCH_SEE_VERSION
        set_view(match.params, player, NORMAL, True)
    player.playing, player.sent_off, player.see_count, player.attention = 1, 0, 0, NOBODY
    player.ear[0] = player.ear[1] = EAR_COMPLETE
    match.teams[player.side].named = 1


@kernel
def leave(match: Match, index: int) -> None:
    """Take a player off the pitch, to its place on the bench."""
    player = match.players[index]
    player.playing, player.marks, player.offside, player.order = 0, 0, 0, NO_ORDER
    player.legs[0].dashing = player.legs[1].dashing = 0
    player.x = math.copysign(_BENCH_SPACING * player.shirt, -1.0 if player.side == LEFT else 1.0)
    player.y = -HALF_WIDTH - _BENCH_SPACING
    player.vx = player.vy = player.ax = player.ay = 0.0
    match.voices[index].pending = 0
    if match.referee.holder == index:
        match.referee.holder = NOBODY


@kernel
def send_off(match: Match, index: int) -> None:
    """Take a player off the pitch and mark it as sent off."""
    leave(match, index)
    match.players[index].sent_off = 1
    match.news += 1


@kernel
def show_card(match: Match, index: int, card: int) -> None:
    """Show a player a card. A red one, or a second yellow, sends it off."""
    player = match.players[index]
    if card == YELLOW:
        call(match, modes.CALL_YELLOW_CARD, player.side, player.shirt)
    player.card = YELLOW if card == YELLOW and player.card == NO_CARD else RED
    if player.card == RED:
        call(match, modes.CALL_RED_CARD, player.side, player.shirt)
        send_off(match, index)


@kernel
def substitute(match: Match, index: int, player_type: int) -> None:
    """A fresh player of this type takes the shirt. The caller has checked that the rules allow it."""
    player = match.players[index]
    _become_type(match.params, player, player_type)
    player.type_chosen = player.type_is_news = 1
    if player.card == YELLOW:
        player.card = NO_CARD
    match.news += 1
    if match.time > 0:
        match.teams[player.side].substitutions += 1
        match.teams[player.side].types_used[player_type] += 1


@kernel
def settle_types(match: Match, side: int) -> None:
    """At the first kick-off, give a free type to each player who has none or shares one, the goalie first."""
    params, used, first = match.params, match.teams[side].types_used, side * TEAM_SIZE
    for player_type in range(len(used)):
        used[player_type] = 0
    for index in range(first, first + TEAM_SIZE):
        used[match.players[index].type] += match.players[index].type_chosen
    if params.allow_mult_default_type or params.nr_normal_halfs + params.nr_extra_halfs == 0:
        return
    for goalies in range(1, -1, -1):
        for index in range(first, first + TEAM_SIZE):
            player = match.players[index]
            settled = player.type_chosen and used[player.type] <= params.pt_max
            if player.joined and player.goalie == goalies and not settled:
                _take_first_free_type(match, index)


@kernel
def _take_first_free_type(match: Match, index: int) -> None:
    player = match.players[index]
    used = match.teams[player.side].types_used
    for player_type in range(match.params.player_types):
        if used[player_type] < match.params.pt_max:
            used[player.type] -= player.type_chosen
            used[player_type] += 1
            if player.type != player_type:
                substitute(match, index, player_type)
            player.type_chosen = 1
            return


@kernel
def _become_type(params: Parameters, player: Player, player_type: int) -> None:
    abilities = params.types[player_type]
    player.type, player.radius, player.decay = player_type, abilities.player_size, abilities.player_decay
    player.speed_max, player.kick_noise = abilities.player_speed_max, abilities.kick_rand
    if params.team_actuator_noise:
        player.kick_noise *= params.kick_rand_factor_l if player.side == LEFT else params.kick_rand_factor_r
    stamina.refresh(params, player)
