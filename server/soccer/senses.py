"""Filling in what each player senses of itself and of the referee."""

import numpy as np

from touchline.protocol.frames import FramePlayer
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, heading, length, wrap
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.percepts import MAX_CALLS, Body, Percept
from touchline.protocol.pitch import NOBODY, TEAM_SIZE
from touchline.server.soccer.state import CALLS_KEPT, Match, Player


@kernel
def sense_body(match: Match, index: int, percept: Percept) -> None:
    """Fill in a percept's time, mode, score and body sense."""
    player, body = match.players[index], percept.body
    percept.time, percept.mode, percept.side, percept.shirt = match.time, match.mode, player.side, player.shirt
    percept.our_score, percept.their_score = match.teams[player.side].score, match.teams[1 - player.side].score
    for mate in range(TEAM_SIZE):
        percept.team_types[mate] = match.players[player.side * TEAM_SIZE + mate].type
    describe_posture(match.params, player, body)
    body.speed = np.rint(length(player.vx, player.vy) / 0.01) / 100.0
    body.speed_direction = np.trunc(wrap(heading(player.vx, player.vy) - player.body - player.neck) * DEGREES)
    body.neck = np.trunc(player.neck * DEGREES)
    if body.arm_expires:
        body.arm_distance = np.rint(body.arm_distance * 10.0) / 10.0
        body.arm_direction = np.trunc(np.rint(body.arm_direction * 10.0) * 0.1)
    else:
        body.arm_distance = body.arm_direction = 0.0
    body.tackle_expires, body.charged = player.tackle_cycles, player.charged_cycles
    body.hit_ball, body.hit_player, body.hit_post = player.hit_ball, player.hit_player, player.hit_post


@kernel
def describe_posture(params: Parameters, player: Player, into: Body | FramePlayer) -> None:
    """Fill in the fields that a player's body sense shares with its row in a frame."""
    into.view_width, into.high_quality, into.card = player.view_width, player.high_quality, player.card
    into.stamina, into.effort, into.capacity = player.stamina, player.effort, player.capacity
    into.focus_distance, into.focus_direction = player.focus_distance, player.focus_direction * DEGREES
    into.counts = player.counts
    into.attention_side, into.attention_shirt = NOBODY, 0
    if player.attention != NOBODY:
        into.attention_side, into.attention_shirt = player.attention // TEAM_SIZE, player.attention % TEAM_SIZE + 1
    into.arm_movable = max(params.point_to_ban - player.arm_age, 0)
    into.arm_expires = max(params.point_to_duration - player.arm_age, 0)
    into.arm_distance = into.arm_direction = np.nan
    if into.arm_expires:
        dx, dy = player.arm_x - player.x, player.arm_y - player.y
        into.arm_distance = length(dx, dy)
        into.arm_direction = wrap(heading(dx, dy) - player.body - player.neck) * DEGREES


@kernel
def sense_calls(match: Match, percept: Percept) -> None:
    """Fill in the referee's calls since the last cycle. If a trainer has caused more than fit, the latest are kept."""
    percept.call_count = min(match.call_count - match.calls_sensed, MAX_CALLS)
    for number in range(percept.call_count):
        percept.calls[number] = match.calls[(match.call_count - percept.call_count + number) % CALLS_KEPT]
