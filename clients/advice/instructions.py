"""The form of compiled advice: one array of rows, in three parts.

1. A row for each subject, whose `low` and `high` bound its entries. The subjects are the 11 team-mates as takers of
   advice, then all 22 players as described by models.
2. The entries, most important first. Each has the `slots` that its clause can fill, and the clause's row in `low`.
3. The clauses. An instruction that succeeds goes on to the next row, and one that fails moves `skip` rows ahead, so
   every run ends, and clauses can be moved without change.

An instruction's set of shirts is `shirts` together with the register `source`. A slot is a verb, plus `FORBID` for
`dont`. Points are worked out in registers of their own, of which the first four can replace a figure's pairs.
"""

from typing import TypeAlias

from touchline.clients.advice.records import HOME, OLINE, POS, Figure
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import Int32, Record, Records, dtype_of

MODELS = TEAM_SIZE  # The subjects from this one on are models.
SUBJECTS = MODELS + PLAYERS

FORBID = 16
# A player stands in one place, so the first rule that fills one of these slots settles it.
SINGLE_SLOTS = 1 << HOME | 1 << POS | 1 << OLINE

# The contents of these two registers never change.
NO_SHIRTS, ALL_SHIRTS = 0, 1
FIRST_REGISTER = 2

FAR = 1e9  # Coordinates are kept within this, so that geometry never overflows.

END = 0
JUMP = 1  # This always fails.
IN_RANGE = 2  # Test that the quantity `which` is from `low` to `high`.
# Test that the ball's owner is in the set, in the team that starts at player `which`, and put it in `result`.
OWNER = 3
BALL_IN = 4  # Test that the ball is in the figure.
PLAYERS_IN = 5  # Add to `result` those of the set, in team `which`, that are in the figure.
COUNT = 6  # Test that the set has from `low` to `high` members.
UNITE = 7  # Put the union of the set and the register `other` in `result`.
NARROW = 8  # Put what the set shares with the register `other` in `result`, and fail if that is nothing.
ADDRESSED = 9  # Test that the subject is in the set, among the eleven from subject `which` on.
OPEN = 10  # Test that the slot `which` is still wanted.
GIVE_SHIRTS = 11  # Add the set to the slot `which`.
GIVE_FIGURE = 12  # Add the figure, and the moves in `low`, to the slot `which`.
GIVE = 13  # Mark the slot `which` as given.
SET_TYPE = 14  # Note that the set, in team `which`, has the player type `low`.
AT_FIXED = 15  # Put the figure's first pair in the point `result`.
AT_BALL = 16  # Put the ball's position there.
AT_PLAYER = 17  # Put a player's position there, and fail if nobody in the set can be placed.
# These combine the point `result` with the point after it. Division by zero fails.
ADD, SUBTRACT, MULTIPLY, DIVIDE = range(18, 22)

QUANTITIES = ("mode", "time", "our_goals", "opp_goals", "goal_diff")
MODE, TIME, OUR_GOALS, OPP_GOALS, GOAL_DIFF = range(len(QUANTITIES))


class Instruction(Record):
    """One row of a program. The comments on the operations above say how each uses the operands."""

    op: Int32  # This is the operation.
    skip: Int32  # The program moves this many rows ahead if the instruction fails.
    which: Int32  # This is a quantity, a team, a subject or a slot.
    shirts: Int32  # This mask holds the part of the set that is given as numbers.
    source: Int32  # This register holds the rest of the set.
    other: Int32  # This register holds a second set.
    result: Int32  # This register takes the result.
    low: Int32
    high: Int32
    slots: Int32  # An entry has a bit here for each slot that its clause can fill.
    moving: Int32  # This has a bit for each pair of the figure that is taken from the point registers.
    figure: Figure


Program: TypeAlias = Records[Instruction]

INSTRUCTION = dtype_of(Instruction)
OPERANDS = tuple(name for name in INSTRUCTION.names or () if name != "figure")
