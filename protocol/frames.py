"""The true state of one cycle, as logs, monitors, coaches and fullstate show it. Angles are in degrees."""

import numpy as np

from touchline.protocol.percepts import COUNTS
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import layout

# Bits of a player's `state`, as in game logs.
STANDING = 0x1
KICK = 0x2
KICK_FAULT = 0x4
GOALIE = 0x8
CATCH = 0x10
CATCH_FAULT = 0x20
BALL_TO_PLAYER = 0x40
DISCARDED = 0x100
BALL_COLLISION = 0x400
PLAYER_COLLISION = 0x800
TACKLE = 0x1000
TACKLE_FAULT = 0x2000
BACK_PASS = 0x4000
FREE_KICK_FAULT = 0x8000
POST_COLLISION = 0x10000
CHARGED = 0x20000
YELLOW_CARD = 0x40000
RED_CARD = 0x80000
ILLEGAL_DEFENSE = 0x100000

FRAME_BALL = layout(floats="x y vx vy")
# `neck` is relative to the body and `arm_direction` to the face; `pointing` is absolute. The arm's floats are NaN
# while it is down. `action` and `card` take the values in percepts.py.
FRAME_PLAYER = layout(
    ints="""side shirt playing goalie type state action card view_width high_quality
        attention_side attention_shirt arm_movable arm_expires""",
    floats="""x y vx vy body neck pointing arm_x arm_y arm_distance arm_direction view_angle
        focus_distance focus_direction stamina effort recovery capacity""",
    counts=COUNTS,
)
# `stopped` counts the cycles since the clock stopped. `held` is 1 while a goalie holds the ball.
FRAME = layout(
    ints="time stopped mode held penalties_taken",
    score=(np.int64, 2),
    penalty_goals=(np.int64, 2),
    penalty_misses=(np.int64, 2),
    ball=FRAME_BALL,
    players=(FRAME_PLAYER, PLAYERS),
)

# What a coach may know of each player who is playing. Its angles are rounded to whole degrees.
COACH_FIELDS = ("side", "shirt", "goalie", "x", "y", "vx", "vy", "body", "neck", "pointing", "action", "card")
