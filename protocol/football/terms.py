"""The field, the players, the quarterback's actions and what it observes.

Lengths are in yards. x runs downfield, from the offence's own goal line at 0 to the one that it attacks at 100.
y is 0 in the middle of the field and grows to the quarterback's right.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

from touchline.protocol.records import Matrix, Record, Vector, dtype_of

FIELD_LENGTH, FIELD_WIDTH, END_ZONE = 100.0, 63.0, 10.0
STEP_SECONDS = 0.1
MAX_STEPS = 150  # The whistle ends a play after this many steps.
MAX_WAYPOINTS = 4

OFFENCE = ("QB", "RB", "WR1", "WR2", "TE", "OL1", "OL2", "OL3")
DEFENCE = ("DL1", "DL2", "LB1", "LB2", "CB1", "CB2", "S1", "S2")
PLAYER_NAMES = OFFENCE + DEFENCE
SIDE_SIZE, PLAYERS = len(OFFENCE), len(PLAYER_NAMES)
QB, RB, WR1, WR2 = range(4)
RECEIVERS = 3  # The receivers come straight after the quarterback, in the order of the throws to them.
NOBODY = -1

# A player does one of these at the end of its route. A running back who is to carry makes the play a running play.
TASK_NAMES = ("wait", "run", "block", "rush", "zone", "man", "carry")
WAIT, RUN, BLOCK, RUSH, ZONE, MAN, CARRY = range(len(TASK_NAMES))

ACTION_NAMES = ("forward", "back", "left", "right", "throw_rb", "throw_wr1", "throw_wr2", "noop")
ACTIONS = len(ACTION_NAMES)
FORWARD, BACK, LEFT, RIGHT, THROW_RB, THROW_WR1, THROW_WR2, NOOP = range(ACTIONS)
MOVES = (FORWARD, BACK, LEFT, RIGHT)
THROWS = (THROW_RB, THROW_WR1, THROW_WR2)

OUTCOME_NAMES = ("in_play", "incomplete", "complete", "run", "sack", "touchdown", "interception", "fumble")
IN_PLAY, INCOMPLETE, COMPLETE, SCRAMBLE, SACK, TOUCHDOWN, INTERCEPTION, FUMBLE = range(len(OUTCOME_NAMES))

TOUCHDOWN_REWARD, TURNOVER_REWARD, REWARD_A_YARD = 1000.0, -1000.0, 10.0


class Observation(Record):
    """What the quarterback sees in one step."""

    play: int  # This counts the plays from 0.
    step: int
    offence: int  # This is the index of the quarterback's own play in the playbook.
    carrier: int  # This is the player who has the ball, or NOBODY while it flies.
    line: float  # This is the x of the line of scrimmage.
    ball: Annotated[Vector[float], 3]  # This holds x, y and the height.
    positions: Annotated[Matrix[float], PLAYERS, 2]
    movements: Annotated[Matrix[float], PLAYERS, 2]  # Each player moved by this much in the step before.


OBSERVATION = dtype_of(Observation)


class Action(IntEnum):
    """What the quarterback can do in one step: move, throw to a receiver, or nothing."""

    FORWARD = FORWARD
    BACK = BACK
    LEFT = LEFT
    RIGHT = RIGHT
    THROW_RB = THROW_RB
    THROW_WR1 = THROW_WR1
    THROW_WR2 = THROW_WR2
    NOOP = NOOP


class PlayResult(NamedTuple):
    """How a play ended, as the quarterback is told."""

    play: int
    outcome: str  # This is one of OUTCOME_NAMES.
    yards: float
    reward: float
