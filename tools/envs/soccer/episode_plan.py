"""The soccer environments' actions and outcomes, and the record that tells their kernels who plays and how."""

from typing import Annotated

from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import Matrix, Record, Records, dtype_of
from touchline.tools.envs.episode_requests import COMMON_OUTCOMES

SIDES = ("left", "right")
OBSERVATIONS = ("state", "model", "percept")
STATE, MODEL, PERCEPT = range(len(OBSERVATIONS))
OUTCOMES = (*COMMON_OUTCOMES, "full_time", "goal", "taken", "out", "conceded", "won")
GOING_ON, TRUNCATED, FULL_TIME, GOAL, TAKEN, OUT, CONCEDED, WON = range(len(OUTCOMES))
EVENTS = ("pass", "shot", "possession", "goal")
PASS_EVENT, SHOT_EVENT, POSSESSION_EVENT, GOAL_EVENT = range(len(EVENTS))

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
# With these further columns, a dash may give the right leg a power and a direction of its own.
LEG_COLUMNS = (*COMMAND_COLUMNS, "right_leg", "right_power", "right_direction")
POWER, DIRECTION, NECK, VIEW, RIGHT_LEG, RIGHT_POWER, RIGHT_DIRECTION = range(len(BODY_COMMANDS), len(LEG_COLUMNS))
ACTIONS = {"commands": COMMAND_COLUMNS, "skills": SKILLS, "legs": LEG_COLUMNS}

# A player follows its actions, its style, keepaway's policy, or a user's agent.
ACTION, STYLE, KEEPAWAY_POLICY, GUEST = range(4)
MAX_PARTS = 8


class Seat(Record):
    """A player who is on the pitch."""

    index: int  # This is the engine's index of the player.
    follows: int  # This is ACTION, STYLE, KEEPAWAY_POLICY or GUEST.
    agent: int  # This is its number among the learners, or NOBODY.
    guest: int  # This is its number among the users' agents, or NOBODY.
    has_mind: int  # This is 1 if its observations or its actions need a world model.
    perceives: int  # This is 1 if it keeps a world model, even one that serves only for demonstrations.
    advised: int  # This is 1 if its team has advice.
    memory: int  # What it keeps between steps starts at this word of the episode's memory. It is NOBODY for nothing.


class Plan(Record):
    """An environment's arguments, as its kernels read them."""

    observation: int  # This indexes OBSERVATIONS.
    skills: int  # This is 1 if actions are skills, and 0 if they are raw commands.
    demonstrates: int  # This is 1 if the bundled player's actions are reported.
    keeps_plans: int  # This is 1 if the demonstrator remembers what it chose, since raw actions carry that out.
    needs_senses: int  # This is 0 if nobody reads a percept, so that none need be made.
    shows_clock: int  # These two are 0 where a match must look like a drill, whose clock and lead stay at 0.
    shows_lead: int
    seat_count: int
    left_count: int  # The first seats, this many, are the left team's.
    part_count: int
    parts: Annotated[Matrix[int], MAX_PARTS, 2]  # Each is the first word and the length of a lasting part of a mind.
    seats: Annotated[Records[Seat], PLAYERS]


PLAN = dtype_of(Plan)
