"""The soccer environments' scenarios, actions and outcomes, and the record that tells their kernels which apply."""

from typing import Annotated

from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import Record, Records, dtype_of
from touchline.tools.envs.episode_requests import COMMON_OUTCOMES

MATCH, HALF_FIELD, KEEPAWAY = range(3)
OBSERVATIONS = ("state", "model", "percept")
STATE, MODEL, PERCEPT = range(len(OBSERVATIONS))
ACTIONS = ("commands", "skills")
OUTCOMES = (*COMMON_OUTCOMES, "full_time", "goal", "taken", "out")
GOING_ON, TRUNCATED, FULL_TIME, GOAL, TAKEN, OUT = range(len(OUTCOMES))

# These are in degrees, clockwise from the way that the team attacks.
DIRECTIONS = range(0, 360, 45)
# MOVE and DRIBBLE each start a block with a skill for each direction, and PASS one with a skill for each shirt.
WAIT, POSITION, INTERCEPT, TACKLE, CATCH, HOLD, SHOOT, MOVE = range(8)
DRIBBLE = MOVE + len(DIRECTIONS)
PASS = DRIBBLE + len(DIRECTIONS)
SKILLS = (
    *"wait position intercept tackle catch hold shoot".split(),
    *(f"{skill}_{degrees}" for skill in ("move", "dribble") for degrees in DIRECTIONS),
    *(f"pass_{shirt}" for shirt in range(1, TEAM_SIZE + 1)),
)

# A raw action has a score for each body command, and then their arguments.
BODY_COMMANDS = ("dash", "turn", "kick", "tackle", "catch")
COMMAND_COLUMNS = (*BODY_COMMANDS, "power", "direction", "neck", "view")
POWER, DIRECTION, NECK, VIEW = range(len(BODY_COMMANDS), len(COMMAND_COLUMNS))


class Seat(Record):
    """A player who is on the pitch."""

    index: int  # This is the engine's index of the player.
    agent: int  # This is its number among the learners, or NOBODY for a bundled player.
    has_mind: int  # This is 1 if it keeps a world model.


class Plan(Record):
    """An environment's arguments, as its kernels read them."""

    scenario: int  # This is MATCH, HALF_FIELD or KEEPAWAY.
    observation: int  # This indexes OBSERVATIONS.
    skills: int  # This is 1 if actions are skills, and 0 if they are raw commands.
    needs_senses: int  # This is 0 if nobody reads a percept, so that none need be made.
    max_cycles: int  # An episode is truncated after this many steps, or never if this is 0.
    seat_count: int
    left_count: int  # The first seats, this many, are the left team's.
    ball_from: float  # In half field, the ball's first x is drawn from `ball_from` to `ball_to`.
    ball_to: float
    seats: Annotated[Records[Seat], PLAYERS]


PLAN = dtype_of(Plan)
