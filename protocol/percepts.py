"""What a player senses in one cycle: the same record in process and behind either wire.

Angles are in degrees, clockwise (towards +y). Seen directions are relative to the face, heard ones to the body.
A float that was not sensed is NaN. Only the first `..._count` entries of an array mean anything.
"""

import numpy as np

from touchline.protocol.modes import CALL
from touchline.protocol.pitch import LANDMARK_COUNT, LANDMARKS, PLAYERS, TEAM_SIZE
from touchline.protocol.records import layout

VIEW_WIDTHS = ("narrow", "normal", "wide")
NARROW, NORMAL, WIDE = range(3)
CARDS = ("none", "yellow", "red")
NO_CARD, YELLOW, RED = range(3)
IDLE, KICKED, TACKLING, FOULED = range(4)  # what a player is seen doing; only coaches see FOULED

MAX_SAY = 512
MAX_HEARD = 32
MAX_CALLS = 16

# How many of each command the server has carried out.
COUNTS = layout(ints="kick dash turn catch move turn_neck change_view say tackle pointto attentionto change_focus")

BODY = layout(
    ints="""view_width high_quality arm_movable arm_expires attention_side attention_shirt tackle_expires
        hit_ball hit_player hit_post charged card""",  # attention_shirt is 0 for nobody
    floats="""stamina effort capacity speed speed_direction neck arm_distance arm_direction
        focus_distance focus_direction""",
    counts=COUNTS,
)

# An id indexes these names, or pitch.LINES. A capital names something close by, which is felt outside the view cone.
FLAG_NAMES, BALL_NAMES = (*LANDMARKS, "F", "G"), ("b", "B")
FELT_FLAG, FELT_GOAL = LANDMARK_COUNT, LANDMARK_COUNT + 1
SEEN_BALL, FELT_BALL = range(len(BALL_NAMES))
SEEN = layout(ints="id", floats="distance direction distance_change direction_change")

# An unknown side is NOBODY and an unknown shirt 0.
SEEN_PLAYER = layout(
    ints="side shirt goalie felt action",
    floats="distance direction distance_change direction_change body head pointing",
)

SELF, TEAM_MATE, OPPONENT = range(3)
# Only a team-mate's shirt is known. With `complete` 0, the speaker was noticed but not understood.
HEARD = layout(ints="time speaker shirt complete length", floats="direction", text=(np.uint8, MAX_SAY))

PERCEPT = layout(
    ints="""time mode side shirt our_score their_score
        saw flag_count ball_count player_count line_count heard_count call_count""",
    body=BODY,
    team_types=(np.int64, TEAM_SIZE),  # by shirt - 1
    flags_seen=(SEEN, LANDMARK_COUNT),
    balls=(SEEN, 1),
    players=(SEEN_PLAYER, PLAYERS - 1),
    lines=(SEEN, 2),
    calls=(CALL, MAX_CALLS),
    heard=(HEARD, MAX_HEARD),
)
# Each array of a percept, and the field that holds its length.
LISTS = {
    "flags_seen": "flag_count",
    "balls": "ball_count",
    "players": "player_count",
    "lines": "line_count",
    "calls": "call_count",
    "heard": "heard_count",
}
