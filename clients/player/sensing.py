"""From a percept to the player's picture of the match."""

import math

from touchline.clients.player.ball_tracking import place_ball, roll_ball, see_ball
from touchline.clients.player.geometry import half_view
from touchline.clients.player.locating import feel_body, locate
from touchline.clients.player.looking import note_view
from touchline.clients.player.mind import LOST, NO_ONE
from touchline.clients.player.player_tracking import age_players, learn_type, see_players
from touchline.clients.player.shootout import begin_penalty
from touchline.clients.player.talk import listen
from touchline.protocol import modes
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import RADIANS, heading, length, polar, wrap
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE

MAX_SKIPPED = 10
MISSING_BALL_AGE = 7  # after which the player goes looking


@kernel
def sense(mind: Record, percept: Record) -> None:
    me, ball = mind.me, mind.ball
    mind.tick += 1
    _know_types(mind, percept)
    feel_body(mind, percept)
    for _ in range(max(1, min(percept.time - mind.time, MAX_SKIPPED))):
        roll_ball(mind, percept)
        age_players(mind)
    mind.time = percept.time
    _follow_referee(mind, percept)
    locate(mind, percept)
    track = mind.players[mind.index]
    track.body_x, track.body_y = polar(1.0, me.body)
    if percept.saw:
        see_players(mind, percept)
        note_view(mind, percept.body.view_width)
    for i in range(percept.heard_count):
        listen(mind, percept.heard[i])
    if percept.saw and percept.ball_count and not math.isnan(percept.balls[0].distance):
        see_ball(mind, percept)
    elif percept.saw and ball.age > 1:
        _miss_ball(mind, percept)
    if modes.IS_RESTART[mind.mode] and modes.KIND[mind.mode] != modes.GOAL_KICK:
        ball.vx = ball.vy = 0.0


@kernel
def _miss_ball(mind: Record, percept: Record) -> None:
    """A ball that is not where it should have been seen is lost."""
    ball, me = mind.ball, mind.me
    dx, dy = ball.x - me.x, ball.y - me.y
    half_cone = half_view(mind, percept.body.view_width) * RADIANS
    looked = abs(wrap(heading(dx, dy) - me.face)) < 0.7 * half_cone or length(dx, dy) < 2.0
    if (looked and ball.age > 2) or ball.age > MISSING_BALL_AGE:
        ball.age = LOST


@kernel
def _know_types(mind: Record, percept: Record) -> None:
    for index in range(PLAYERS if mind.tick == 1 else TEAM_SIZE):
        kind = min(max(percept.team_types[index], 0), len(mind.params.types) - 1) if index < TEAM_SIZE else NO_ONE
        if kind != mind.players[index].kind:
            learn_type(mind, index, kind)
    mind.kickable = mind.players[mind.index].reach


@kernel
def _follow_referee(mind: Record, percept: Record) -> None:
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
        place_ball(mind.ball, 0.0, 0.0, 0.0, 0.0, 0.01, 0.0)
        mind.ball.age = 0
    elif changed and kind == modes.PENALTY_SETUP:
        begin_penalty(mind)
    elif changed and kind != modes.PLAY_ON and kind != modes.PENALTY_TAKEN:
        place_ball(mind.ball, mind.ball.x, mind.ball.y, 0.0, 0.0, 25.0, 0.0)
    if changed and kind != modes.PLAY_ON:
        mind.barred = mind.held_for = 0
