"""What a player tells the rules, and what they tell it. Positions are in its own team's coordinates."""

import numpy as np

from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import layout

VERBS = (
    "home", "pos", "oline", "mark", "markl", "pass", "bto", "dribble", "clear", "shoot", "hold", "intercept", "tackle",
)  # fmt: skip
HOME, POS, OLINE, MARK, MARKL, PASS, BTO, DRIBBLE, CLEAR, SHOOT, HOLD, INTERCEPT, TACKLE = range(len(VERBS))
HTYPE = len(VERBS)  # knowledge, so it has a bit in masks of verbs but no order

# Masks of verbs, for `situation.ignored`.
WITH_BALL = sum(1 << verb for verb in (PASS, BTO, DRIBBLE, CLEAR, SHOOT, HOLD))
WITHOUT_BALL = sum(1 << verb for verb in (HOME, POS, OLINE, MARK, MARKL, INTERCEPT, TACKLE))

# Bits of `order.moves`, in the order of the letters p, d, c and s.
BY_PASS, BY_DRIBBLE, BY_CLEAR, BY_SHOT = 1, 2, 4, 8

EVERYONE = (1 << TEAM_SIZE + 1) - 2  # in a mask of shirts, bit n is shirt n
OTHER_MODE = -1  # CLang has no word for this play mode
UNKNOWN_TYPE = -1

MAX_FIGURES = 16  # in one order
MAX_DEPTH = 120  # of a rule's tree once its names are replaced
MAX_REGISTERS = 256  # sets of shirts that one clause works with

# A figure is four pairs of numbers. A box uses two corners, a polygon all four, and an arc as named below.
BOX, POLYGON, ARC = range(3)
CENTRE, HEADING, HALF_SPAN, RADII = range(4)  # HEADING and HALF_SPAN are (cosine, sine); RADII is (inner, outer)
PAIRS = 4
FIGURE = layout(ints="kind", x=(np.float64, PAIRS), y=(np.float64, PAIRS))

# One verb's advice. Its region is the union of the first `figure_count` figures.
ORDER = layout(ints="given shirts moves figure_count", figures=(FIGURE, MAX_FIGURES))

# `mode` indexes grammar.tree.MODES. `owner` is the shirt that last had the ball, negative for an opponent, or 0.
# The arrays hold team-mates at shirt - 1, then opponents.
SITUATION = layout(
    ints="time mode our_goals opp_goals shirt owner ignored",
    floats="ball_x ball_y",
    x=(np.float64, PLAYERS),
    y=(np.float64, PLAYERS),
    known=(np.uint8, PLAYERS),
)

_SCRATCH = layout(
    registers=(np.int64, MAX_REGISTERS),
    x=(np.float64, PAIRS + MAX_DEPTH),
    y=(np.float64, PAIRS + MAX_DEPTH),
    figure=FIGURE,
)

# `advised` and `forbidden` are indexed by verb; `slots` is not 0 if any of them is given.
ORDERS = layout(
    ints="slots",
    player_types=(np.int32, PLAYERS),
    scratch=_SCRATCH,
    advised=(ORDER, len(VERBS)),
    forbidden=(ORDER, len(VERBS)),
)
