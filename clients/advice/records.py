"""What a player tells the rules, and what they tell it. Positions are in its own team's coordinates."""

from typing import Annotated

from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import Int32, Record, Records, UInt8, Vector, dtype_of

VERBS = (
    "home", "pos", "oline", "mark", "markl", "pass", "bto", "dribble", "clear", "shoot", "hold", "intercept", "tackle",
)  # fmt: skip
HOME, POS, OLINE, MARK, MARKL, PASS, BTO, DRIBBLE, CLEAR, SHOOT, HOLD, INTERCEPT, TACKLE = range(len(VERBS))
HTYPE = len(VERBS)  # `htype` gives knowledge, so it has a bit in masks of verbs but no order.

# These are masks of verbs, for `situation.ignored`.
WITH_BALL = sum(1 << verb for verb in (PASS, BTO, DRIBBLE, CLEAR, SHOOT, HOLD))
WITHOUT_BALL = sum(1 << verb for verb in (HOME, POS, OLINE, MARK, MARKL, INTERCEPT, TACKLE))

# These are the bits of `order.moves`, in the order of CLang's letters p, d, c and s.
BY_PASS, BY_DRIBBLE, BY_CLEAR, BY_SHOT = 1, 2, 4, 8

EVERYONE = (1 << TEAM_SIZE + 1) - 2  # In a mask of shirts, bit n stands for shirt n.
OTHER_MODE = -1  # This stands for a play mode that CLang has no word for.
UNKNOWN_TYPE = -1

MAX_FIGURES = 16  # One order holds at most this many figures.
MAX_DEPTH = 120  # A rule's tree may be this deep once its names are replaced.
MAX_REGISTERS = 256  # One clause may work with this many sets of shirts.

BOX, POLYGON, ARC = range(3)
# These index an arc's pairs. HEADING and HALF_SPAN are (cosine, sine), and RADII is (inner, outer).
CENTRE, HEADING, HALF_SPAN, RADII = range(4)
PAIRS = 4


class Figure(Record):
    """One shape of a region, as four pairs of numbers. A box uses two corners, and a polygon all four."""

    kind: int  # This is BOX, POLYGON or ARC.
    x: Annotated[Vector[float], PAIRS]
    y: Annotated[Vector[float], PAIRS]


class Order(Record):
    """The advice for one verb. Its region is the union of its first `figure_count` figures."""

    given: int  # This is 1 if some rule has given the verb.
    shirts: int  # This is a mask of the players that the verb names, with bit n for shirt n.
    moves: int  # This holds the BY_ bits of a `bto`.
    moving: int  # This is 1 if the first figure moves with the ball or a player.
    figure_count: int
    figures: Annotated[Records[Figure], MAX_FIGURES]


class Situation(Record):
    """What a player believes, for the rules' conditions. Its arrays hold team-mates at shirt - 1, then opponents."""

    time: int
    mode: int  # This indexes grammar.tree.MODES, or is OTHER_MODE.
    our_goals: int
    opp_goals: int
    shirt: int  # This is the player who asks for orders.
    owner: int  # This is the shirt that last had the ball. It is negative for an opponent, and 0 for nobody.
    ignored: int  # Rules are skipped for the verbs in this mask.
    ball_x: float
    ball_y: float
    x: Annotated[Vector[float], PLAYERS]
    y: Annotated[Vector[float], PLAYERS]
    known: Annotated[Vector[UInt8], PLAYERS]  # This is 1 for each player whose position is known.


class Scratch(Record):
    """The working memory of a clause while it runs."""

    registers: Annotated[Vector[int], MAX_REGISTERS]  # Each holds a mask of shirts.
    x: Annotated[Vector[float], PAIRS + MAX_DEPTH]  # These two are the registers for points.
    y: Annotated[Vector[float], PAIRS + MAX_DEPTH]
    figure: Figure  # A figure that moves with the ball or a player is built here.


class Orders(Record):
    """What the coach asks of one player now. `advised` and `forbidden` are indexed by verb."""

    slots: int  # This has a bit for each order that is given, so it is 0 if none is.
    player_types: Annotated[Vector[Int32], PLAYERS]  # The coach has told these, or they are UNKNOWN_TYPE.
    scratch: Scratch
    advised: Annotated[Records[Order], len(VERBS)]
    forbidden: Annotated[Records[Order], len(VERBS)]


SITUATION = dtype_of(Situation)
ORDERS = dtype_of(Orders)
