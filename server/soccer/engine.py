"""One cycle of soccer: commands, movement, the referee, and then what everyone senses."""

import numpy as np

from touchline.protocol import modes
from touchline.protocol.chance import scramble
from touchline.protocol.jit import kernel
from touchline.protocol.motion import polar
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import NOBODY, PLAYERS
from touchline.protocol.records import Records
from touchline.server.soccer import body_commands, collisions, halves, hearing, referee, senses, stamina, vision
from touchline.server.soccer.movement import move_everything
from touchline.server.soccer.state import NO_ORDER, Match, Player


@kernel
def advance(match: Match, percepts: Records[Percept]) -> None:
    """End the cycle, and fill the percept of each player on the pitch."""
    hearing.speak(match)
    for index in range(PLAYERS):
        player = match.players[index]
        if player.playing and player.version < hearing.ATTENTIVE_VERSION:
            hearing.listen(match, index, percepts[index])
    step(match)
    for index in range(PLAYERS):
        player, percept = match.players[index], percepts[index]
        if not player.playing:
            continue
        senses.sense_body(match, index, percept)
        senses.sense_calls(match, percept)
        player.hit_ball = player.hit_player = player.hit_post = 0
        if player.version >= hearing.ATTENTIVE_VERSION:
            hearing.listen(match, index, percept)
        percept.saw = 0
        if player.synch_see:
            vision.look_if_due(match, index, percept)
    match.calls_sensed = match.call_count


@kernel
def step(match: Match) -> None:
    """Play one cycle, without working out what anyone senses.

    The players' commands are carried out, everything moves, the clock ticks, the referee judges and the players regain
    stamina.
    """
    body_commands.carry_out(match, True)
    mode, frozen = match.mode, match.mode in (modes.BEFORE_KICK_OFF, modes.TIME_OVER)
    for player in match.players:
        _end_commands(player, frozen)
    if not frozen:
        move_everything(match)
        collisions.resolve(match)
        referee.on_collisions(match)
        _carry_ball(match)
    if modes.CLOCK_STOPS[mode]:
        match.stopped += 1
    else:
        match.time, match.stopped = match.time + 1, 0
    if match.refereed and mode != modes.TIME_OVER:
        referee.judge(match)
        match.referee.touches = 0  # A collision that the referee has caused is nobody's touch.
    if modes.CLOCK_STOPS[mode] and not frozen and match.mode != mode:
        match.time, match.stopped = match.time + 1, 0
    for player in match.players:
        if player.playing:
            stamina.rest(match.params, player)
            hearing.regain_capacity(match.params, player)
    if match.started and mode != modes.TIME_OVER:
        _record_positions(match)
    if match.params.auto_mode:
        halves.run_auto_mode(match)


@kernel
def _end_commands(player: Player, frozen: bool) -> None:
    player.body, player.neck = player.next_body, player.next_neck
    player.order, player.neck_turned = NO_ORDER, 0
    player.legs[0].dashing = player.legs[1].dashing = 0
    player.arm_age += 1
    player.dash_memory, player.catch_ban = max(player.dash_memory - 1, 0), max(player.catch_ban - 1, 0)
    player.tackle_cycles, player.charged_cycles = max(player.tackle_cycles - 1, 0), max(player.charged_cycles - 1, 0)
    if frozen:
        player.vx = player.vy = player.ax = player.ay = 0.0


@kernel
def _carry_ball(match: Match) -> None:
    if match.referee.holder != NOBODY:
        goalie, ball = match.players[match.referee.holder], match.ball
        dx, dy = polar(goalie.radius + ball.radius, goalie.body)
        ball.x, ball.y = goalie.x + dx, goalie.y + dy


@kernel
def _record_positions(match: Match) -> None:
    match.cycles += 1
    digest = _absorb(match.digest, match.ball.x, match.ball.y)
    for player in match.players:
        digest = _absorb(digest, player.x, player.y)
    match.digest = digest


@kernel
def _absorb(digest: np.uint64, x: float, y: float) -> np.uint64:
    return scramble(scramble(digest + np.float64(x).view(np.uint64)) + np.float64(y).view(np.uint64))
