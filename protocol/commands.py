"""A player's commands: the same record in process and behind either wire. Angles are in degrees."""

import numpy as np

from touchline.protocol.percepts import MAX_SAY
from touchline.protocol.records import layout

MAX_COMMANDS = 32

# A command's arguments fill `first`, `second` and `third` in this order.
ARGUMENTS = {
    "dash": ("power", "direction"),
    "dash_left": ("power", "direction"),
    "dash_right": ("power", "direction"),
    "turn": ("moment",),
    "kick": ("power", "direction"),
    "tackle": ("direction", "foul"),
    "catch": ("direction",),
    "move": ("x", "y"),  # in the team's own coordinates
    "turn_neck": ("moment",),
    "change_view": ("width", "quality"),  # percepts.VIEW_WIDTHS; one of the qualities below
    "change_focus": ("distance_moment", "direction_moment"),
    "say": ("start", "length"),  # a span of the list's `text`
    "pointto": ("distance", "direction"),
    "pointto_off": (),
    "attentionto": ("side", "shirt"),
    "attentionto_off": (),
    "ear": ("on", "side", "kinds"),  # NOBODY means both sides; the kinds below
    # The rest are answered, or change the session rather than the game.
    "done": (),
    "synch_see": (),
    "gaussian_see": (),
    "clang": ("lowest", "highest"),
    "sense_body": (),
    "score": (),
    "compression": ("level",),
    "bye": (),
}
NAMES = tuple(ARGUMENTS)
(
    DASH,
    DASH_LEFT,
    DASH_RIGHT,
    TURN,
    KICK,
    TACKLE,
    CATCH,
    MOVE,
    TURN_NECK,
    CHANGE_VIEW,
    CHANGE_FOCUS,
    SAY,
    POINTTO,
    POINTTO_OFF,
    ATTENTIONTO,
    ATTENTIONTO_OFF,
    EAR,
    DONE,
    SYNCH_SEE,
    GAUSSIAN_SEE,
    CLANG,
    SENSE_BODY,
    SCORE,
    COMPRESSION,
    BYE,
) = range(len(NAMES))

ANY_QUALITY, HIGH_QUALITY, LOW_QUALITY = range(3)
EAR_COMPLETE, EAR_PARTIAL, EAR_BOTH = 1, 2, 3

# What a player may say: letters, digits and these.
SAY_CHARACTERS = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz().+-*/?<>_ "

COMMAND = layout(ints="kind", floats="first second third")
COMMANDS = layout(ints="count text_length", entries=(COMMAND, MAX_COMMANDS), text=(np.uint8, 2 * MAX_SAY))
