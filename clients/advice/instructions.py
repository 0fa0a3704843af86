"""The form of compiled advice: one array of rows, in three parts.

1. A row for each subject, whose `low` and `high` bound its entries. The subjects are the 11 team-mates as takers of
   advice, then all 22 players as described by models.
2. The entries, most important first. Each has the `slots` that its clause can fill, and the clause's row in `low`.
3. The clauses. An instruction that succeeds goes on to the next row, and one that fails moves `skip` rows ahead, so
   every run ends, and clauses can be moved without change.

An instruction's set of shirts is `shirts` together with the register `source`. A slot is a verb, plus `FORBID` for
`dont`. Points are worked out in registers of their own, of which the first four can replace a figure's pairs.
"""

import numpy as np

from touchline.clients.advice.records import FIGURE, HOME, OLINE, POS
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import layout

MODELS = TEAM_SIZE  # the first subject that is a model
SUBJECTS = MODELS + PLAYERS

FORBID = 16
SINGLE_SLOTS = 1 << HOME | 1 << POS | 1 << OLINE  # a player stands in one place, so the first rule settles these

# Registers whose contents never change.
NO_SHIRTS, ALL_SHIRTS = 0, 1
FIRST_REGISTER = 2

FAR = 1e9  # coordinates are kept within this, so that geometry never overflows

END = 0
JUMP = 1  # always fails
IN_RANGE = 2  # the quantity `which` is from `low` to `high`
OWNER = 3  # `result` becomes the ball's owner, if it is in the set and in the team that starts at player `which`
BALL_IN = 4  # the ball is in the figure
PLAYERS_IN = 5  # add to `result` those of the set, in team `which`, that are in the figure
COUNT = 6  # the set has from `low` to `high` members
UNITE = 7  # `result` becomes the set together with the register `other`
NARROW = 8  # `result` becomes what the set shares with the register `other`; fails if that is nothing
ADDRESSED = 9  # the subject is in the set, among the eleven from subject `which` on
OPEN = 10  # the slot `which` is still wanted
GIVE_SHIRTS = 11  # add the set to the slot `which`
GIVE_FIGURE = 12  # add the figure, and the moves `low`
GIVE = 13  # mark the slot as given
SET_TYPE = 14  # the set, in team `which`, has the player type `low`
AT_FIXED = 15  # point `result` becomes the figure's first pair
AT_BALL = 16
AT_PLAYER = 17  # fails if nobody in the set can be placed
ADD, SUBTRACT, MULTIPLY, DIVIDE = range(18, 22)  # point `result` with the one after it; fails on division by zero

QUANTITIES = ("mode", "time", "our_goals", "opp_goals", "goal_diff")
MODE, TIME, OUR_GOALS, OPP_GOALS, GOAL_DIFF = range(len(QUANTITIES))

# `moving` has a bit for each pair of the figure that is taken from the point registers.
OPERANDS = ("op", "skip", "which", "shirts", "source", "other", "result", "low", "high", "slots", "moving")
INSTRUCTION = layout(**dict.fromkeys(OPERANDS, np.int32), figure=FIGURE)  # type: ignore[arg-type]
