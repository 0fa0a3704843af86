"""The true state of one cycle, as logs, monitors, coaches and fullstate show it. Angles are in degrees."""

from typing import Annotated

from touchline.protocol.percepts import Counts
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Record, Records, Vector, dtype_of

# These are the bits of a player's `state`, as in game logs.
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


class FrameBall(Record):
    """The ball's position and velocity."""

    x: float
    y: float
    vx: float
    vy: float


class FramePlayer(Record):
    """One player's true state. The arm's floats are NaN while it is down."""

    side: int
    shirt: int
    playing: int  # This is 1 while the player is on the pitch.
    goalie: int
    type: int  # This is its heterogeneous player type.
    state: int  # This holds the bits that are listed above.
    action: int  # This is IDLE, KICKED, TACKLING or FOULED, from percepts.py.
    card: int  # This indexes percepts.CARDS.
    view_width: int  # This indexes percepts.VIEW_WIDTHS.
    high_quality: int  # This is 1 if its view's quality is high.
    attention_side: int  # These two name the player that it listens to. The shirt is 0 for nobody.
    attention_shirt: int
    arm_movable: int  # The arm can be moved again after this many cycles.
    arm_expires: int  # The arm drops after this many cycles.
    x: float
    y: float
    vx: float
    vy: float
    body: float  # This is the direction that the body faces.
    neck: float  # This is relative to the body.
    pointing: float  # This is the arm's direction on the pitch.
    arm_x: float  # These two are the point at which the arm points.
    arm_y: float
    arm_distance: float
    arm_direction: float  # This is relative to the face.
    view_angle: float
    focus_distance: float
    focus_direction: float  # This is relative to the face.
    stamina: float
    effort: float
    recovery: float
    capacity: float  # This is what is left of its stamina capacity.
    counts: Counts


class Frame(Record):
    """The true state of one cycle. Each pair has the left team's number first."""

    time: int
    stopped: int  # This counts the cycles since the clock stopped.
    mode: int  # This indexes modes.NAMES.
    held: int  # This is 1 while a goalie holds the ball.
    penalties_taken: int  # This counts both teams' kicks in the shoot-out.
    score: Annotated[Vector[int], 2]
    penalty_goals: Annotated[Vector[int], 2]
    penalty_misses: Annotated[Vector[int], 2]
    ball: FrameBall
    players: Annotated[Records[FramePlayer], PLAYERS]


FRAME_BALL = dtype_of(FrameBall)
FRAME_PLAYER = dtype_of(FramePlayer)
FRAME = dtype_of(Frame)

# A coach may know these fields of each player who is playing. Its angles are rounded to whole degrees.
COACH_FIELDS = ("side", "shirt", "goalie", "x", "y", "vx", "vy", "body", "neck", "pointing", "action", "card")
