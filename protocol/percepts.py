"""What a player senses in one cycle. The record is the same in process and behind either wire.

Angles are in degrees, clockwise (towards +y). Seen directions are relative to the face, and heard ones to the body. A
float that was not sensed is NaN. Only the first `..._count` entries of an array mean anything.
"""

from typing import Annotated

from touchline.protocol.modes import Call
from touchline.protocol.pitch import LANDMARK_COUNT, LANDMARKS, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Record, Records, UInt8, Vector, dtype_of

VIEW_WIDTHS = ("narrow", "normal", "wide")
NARROW, NORMAL, WIDE = range(3)
CARDS = ("none", "yellow", "red")
NO_CARD, YELLOW, RED = range(3)
IDLE, KICKED, TACKLING, FOULED = range(4)  # A player is seen doing one of these. Only coaches see FOULED.

MAX_SAY = 512
MAX_HEARD = 32
MAX_CALLS = 16

# A seen thing's `id` indexes these names, or pitch.LINES. A capital letter names something close by, which is felt
# although it is outside the view cone.
FLAG_NAMES, BALL_NAMES = (*LANDMARKS, "F", "G"), ("b", "B")
FELT_FLAG, FELT_GOAL = LANDMARK_COUNT, LANDMARK_COUNT + 1
SEEN_BALL, FELT_BALL = range(len(BALL_NAMES))

SELF, TEAM_MATE, OPPONENT = range(3)


class Counts(Record):
    """How many of each command the server has carried out for a player."""

    kick: int
    dash: int
    turn: int
    catch: int
    move: int
    turn_neck: int
    change_view: int
    say: int
    tackle: int
    pointto: int
    attentionto: int
    change_focus: int


class Body(Record):
    """What a player senses of its own body, as in a `sense_body` message."""

    view_width: int  # This indexes VIEW_WIDTHS.
    high_quality: int  # This is 1 if the view's quality is high.
    arm_movable: int  # The arm can be moved again after this many cycles.
    arm_expires: int  # The arm drops after this many cycles.
    attention_side: int  # These two name the player that it listens to. The shirt is 0 for nobody.
    attention_shirt: int
    tackle_expires: int  # The player can move again after this many cycles.
    hit_ball: int  # Each of these three is 1 after such a collision.
    hit_player: int
    hit_post: int
    charged: int  # A player who was fouled stays down for this many more cycles.
    card: int  # This indexes CARDS.
    stamina: float
    effort: float
    capacity: float  # This is what is left of the stamina capacity.
    speed: float
    speed_direction: float  # This is relative to the face, as the arm's and the focus's directions are.
    neck: float  # This is relative to the body.
    arm_distance: float
    arm_direction: float
    focus_distance: float
    focus_direction: float
    counts: Counts


class Seen(Record):
    """A flag, a line or the ball, as a player sees it."""

    id: int  # This indexes FLAG_NAMES, pitch.LINES or BALL_NAMES.
    distance: float
    direction: float
    distance_change: float
    direction_change: float


class SeenPlayer(Record):
    """Another player, as a player sees it."""

    side: int  # This is NOBODY if the team cannot be made out.
    shirt: int  # This is 0 if the number cannot be made out.
    goalie: int
    felt: int  # This is 1 for a player who is close by but outside the view cone.
    action: int  # This is IDLE, KICKED or TACKLING.
    distance: float
    direction: float
    distance_change: float
    direction_change: float
    body: float  # These three are the directions of its body, its face and its arm.
    head: float
    pointing: float


class Heard(Record):
    """A message from a player."""

    time: int
    speaker: int  # This is SELF, TEAM_MATE or OPPONENT.
    shirt: int  # Only a team-mate's shirt is known.
    complete: int  # This is 0 if the speaker was noticed but not understood.
    length: int  # This many bytes of `text` are in use.
    direction: float
    text: Annotated[Vector[UInt8], MAX_SAY]


class Percept(Record):
    """Everything that a player senses in one cycle."""

    time: int
    mode: int  # This indexes modes.NAMES.
    side: int
    shirt: int
    our_score: int
    their_score: int
    saw: int  # This is 1 if the cycle brought a `see` message.
    flag_count: int
    ball_count: int
    player_count: int
    line_count: int
    heard_count: int
    call_count: int
    body: Body
    team_types: Annotated[Vector[int], TEAM_SIZE]  # Each team-mate's player type is at its shirt - 1.
    flags_seen: Annotated[Records[Seen], LANDMARK_COUNT]
    balls: Annotated[Records[Seen], 1]
    players: Annotated[Records[SeenPlayer], PLAYERS - 1]
    lines: Annotated[Records[Seen], 2]
    calls: Annotated[Records[Call], MAX_CALLS]  # The referee has said these since the last percept.
    heard: Annotated[Records[Heard], MAX_HEARD]


COUNTS = dtype_of(Counts)
BODY = dtype_of(Body)
SEEN = dtype_of(Seen)
SEEN_PLAYER = dtype_of(SeenPlayer)
HEARD = dtype_of(Heard)
PERCEPT = dtype_of(Percept)

# This maps each array of a percept to the field that holds its length.
LISTS = {
    "flags_seen": "flag_count",
    "balls": "ball_count",
    "players": "player_count",
    "lines": "line_count",
    "calls": "call_count",
    "heard": "heard_count",
}
