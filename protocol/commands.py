"""A player's commands. The record is the same in process and behind either wire. Angles are in degrees."""

from typing import Annotated

from touchline.protocol.percepts import MAX_SAY
from touchline.protocol.records import Record, Records, UInt8, Vector, dtype_of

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
    "move": ("x", "y"),  # These are in the team's own coordinates.
    "turn_neck": ("moment",),
    "change_view": ("width", "quality"),  # The width indexes percepts.VIEW_WIDTHS. The qualities are below.
    "change_focus": ("distance_moment", "direction_moment"),
    "say": ("start", "length"),  # This is a span of the list's `text`.
    "pointto": ("distance", "direction"),
    "pointto_off": (),
    "attentionto": ("side", "shirt"),
    "attentionto_off": (),
    "ear": ("on", "side", "kinds"),  # The side NOBODY means both sides. The kinds are the EAR_ constants below.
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

# A player makes at most one of these in a cycle, though each leg may have a dash of its own.
BODY_KINDS = (DASH, DASH_LEFT, DASH_RIGHT, TURN, KICK, TACKLE, CATCH, MOVE)
# The player's session answers these, or changes its own settings.
SESSION_KINDS = (SYNCH_SEE, GAUSSIAN_SEE, CLANG, SENSE_BODY, SCORE, COMPRESSION, BYE)

ANY_QUALITY, HIGH_QUALITY, LOW_QUALITY = range(3)
EAR_COMPLETE, EAR_PARTIAL, EAR_BOTH = 1, 2, 3

# A player may say only these characters.
SAY_CHARACTERS = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz().+-*/?<>_ "


class Command(Record):
    """One command. `ARGUMENTS` says what each kind keeps in the three numbers."""

    kind: int  # This indexes NAMES.
    first: float
    second: float
    third: float


class Commands(Record):
    """The commands that a player sends in one cycle."""

    count: int  # This many entries are in use.
    text_length: int  # This many bytes of `text` are in use.
    entries: Annotated[Records[Command], MAX_COMMANDS]
    text: Annotated[Vector[UInt8], 2 * MAX_SAY]  # The words of every `say` are kept here, end to end.


COMMAND = dtype_of(Command)
COMMANDS = dtype_of(Commands)
