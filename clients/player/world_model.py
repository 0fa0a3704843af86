"""Updating the player's world model from a percept."""

import math

from touchline.clients.player.ball_tracking import SPOT_VARIANCE, place_ball, roll_ball, see_ball
from touchline.clients.player.communication import listen
from touchline.clients.player.geometry import half_view
from touchline.clients.player.localization import feel_body, localize
from touchline.clients.player.mind import LOST, NO_ONE, Mind
from touchline.clients.player.player_tracking import age_players, learn_type, see_players
from touchline.clients.player.shootout import begin_penalty
from touchline.clients.player.view_control import note_view
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, heading, length, polar, wrap
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE

MAX_SKIPPED = 10  # After missed cycles, the model is predicted on by at most this many.
MISSING_BALL_AGE = 7  # The player goes looking for a ball that it has not seen for more cycles than this.
# A ball within this share of the view cone, or this many metres, cannot be overlooked.
SURELY_IN_VIEW, SURELY_FELT = 0.7, 2.0
OVERLOOKED_AGE = 2  # Such a ball is lost once it is older than this.
WHISTLE_VARIANCE = 25.0  # The ball's position has this variance after the referee has stopped play.


@kernel
def update_world_model(mind: Mind, percept: Percept) -> None:
    """Predict the world model on to this cycle, and correct it with what the player has felt, seen and heard."""
    me, ball = mind.me, mind.ball
    mind.tick += 1
    _know_types(mind, percept)
    feel_body(mind, percept)
    for _ in range(max(1, min(percept.time - mind.time, MAX_SKIPPED))):
        roll_ball(mind, percept)
        age_players(mind)
    mind.time = percept.time
    _follow_referee(mind, percept)
    localize(mind, percept)
    track = mind.players[mind.index]
    track.body_x, track.body_y = polar(1.0, me.body)
    if percept.saw:
        see_players(mind, percept)
        note_view(mind, percept.body.view_width)
    for i in range(0 if mind.ignores_talk else percept.heard_count):
        listen(mind, percept.heard[i])
    if percept.saw and percept.ball_count and not math.isnan(percept.balls[0].distance):
        see_ball(mind, percept)
    elif percept.saw and ball.age > 1:
        _miss_ball(mind, percept)
    if modes.IS_RESTART[mind.mode] and modes.KIND[mind.mode] != modes.GOAL_KICK:
        ball.vx = ball.vy = 0.0


@kernel
def _miss_ball(mind: Mind, percept: Percept) -> None:
    """Count the ball as lost if it is not where it should have been seen, or has been unseen for too long."""
    ball, me = mind.ball, mind.me
    dx, dy = ball.x - me.x, ball.y - me.y
    half_cone = half_view(mind, percept.body.view_width) * RADIANS
    looked = abs(wrap(heading(dx, dy) - me.face)) < SURELY_IN_VIEW * half_cone or length(dx, dy) < SURELY_FELT
    if (looked and ball.age > OVERLOOKED_AGE) or ball.age > MISSING_BALL_AGE:
        ball.age = LOST


@kernel
def _know_types(mind: Mind, percept: Percept) -> None:
    for index in range(PLAYERS if mind.tick == 1 else TEAM_SIZE):
        kind = min(max(percept.team_types[index], 0), len(mind.params.types) - 1) if index < TEAM_SIZE else NO_ONE
        if kind != mind.players[index].kind:
            learn_type(mind, index, kind)
    mind.kickable = mind.players[mind.index].reach


@kernel
def _follow_referee(mind: Mind, percept: Percept) -> None:
    changed = percept.mode != mind.mode
    mind.mode, mind.mode_age = percept.mode, 0 if changed else mind.mode_age + 1
    kind = modes.KIND[mind.mode]
    if changed and kind != modes.FREE_KICK:
        mind.caught = 0
    for i in range(percept.call_count):
        call = percept.calls[i]
        if call.kind == modes.CALL_CATCH:
            mind.caught = kind == modes.FREE_KICK
        elif call.kind == modes.CALL_SHOOTOUT_GOAL:
            mind.shootout_end = call.side
        elif call.kind == modes.CALL_RED_CARD and 0 < call.number <= TEAM_SIZE:
            mind.players[call.number - 1 + TEAM_SIZE * (call.side != mind.side)].age = LOST
    if kind == modes.BEFORE_KICK_OFF or kind == modes.GOAL or (changed and kind == modes.KICK_OFF):
        place_ball(mind.ball, 0.0, 0.0, 0.0, 0.0, SPOT_VARIANCE, 0.0)
        mind.ball.age = 0
    elif changed and kind == modes.PENALTY_SETUP:
        begin_penalty(mind)
    elif changed and kind != modes.PLAY_ON and kind != modes.PENALTY_TAKEN:
        place_ball(mind.ball, mind.ball.x, mind.ball.y, 0.0, 0.0, WHISTLE_VARIANCE, 0.0)
    if changed and kind != modes.PLAY_ON:
        mind.barred = mind.held_for = 0
