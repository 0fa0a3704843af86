"""Copies the true state of a match into a frame."""

import numpy as np

from touchline.protocol import frames, percepts
from touchline.protocol.frames import Frame, FramePlayer
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, heading
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import NOBODY, PLAYERS
from touchline.server.soccer.senses import describe_posture
from touchline.server.soccer.state import Match, Player
from touchline.server.soccer.vision import activity


@kernel
def capture(match: Match, frame: Frame) -> None:
    """Fill a frame with the match as it is now."""
    frame.time, frame.stopped, frame.mode = match.time, match.stopped, match.mode
    frame.held, frame.penalties_taken = match.referee.holder != NOBODY, 0
    for side in range(2):
        team = match.teams[side]
        frame.score[side], frame.penalty_goals[side] = team.score, team.penalty_goals
        frame.penalty_misses[side] = team.penalties_taken - team.penalty_goals
        frame.penalties_taken += team.penalties_taken
    ball = match.ball
    frame.ball.x, frame.ball.y, frame.ball.vx, frame.ball.vy = ball.x, ball.y, ball.vx, ball.vy
    for index in range(PLAYERS):
        _capture_player(match.params, match.players[index], frame.players[index])


@kernel
def _capture_player(params: Parameters, player: Player, row: FramePlayer) -> None:
    describe_posture(params, player, row)
    row.side, row.shirt, row.playing, row.goalie = player.side, player.shirt, player.playing, player.goalie
    row.x, row.y, row.vx, row.vy = player.x, player.y, player.vx, player.vy
    row.body, row.neck, row.view_angle = player.body * DEGREES, player.neck * DEGREES, player.view_angle * DEGREES
    row.type, row.recovery, row.action = player.type, player.recovery, activity(player)
    if row.action == percepts.IDLE and player.charged_cycles > 0:
        row.action = percepts.FOULED
    row.arm_x = row.arm_y = row.pointing = np.nan
    if row.arm_expires:
        row.arm_x, row.arm_y = player.arm_x, player.arm_y
        row.pointing = heading(player.arm_x - player.x, player.arm_y - player.y) * DEGREES
    row.state = frames.DISCARDED * player.sent_off
    if player.playing:
        row.state |= frames.STANDING | player.marks | frames.GOALIE * player.goalie
    else:
        row.attention_side, row.attention_shirt = NOBODY, 0
    if player.card != percepts.NO_CARD:
        row.state |= frames.YELLOW_CARD if player.card == percepts.YELLOW else frames.RED_CARD
