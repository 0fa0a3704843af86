"""The soccer environments' scenarios, actions and outcomes, and the record that tells their kernels which apply."""

from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import layout
from touchline.tools.envs.tasks import COMMON_OUTCOMES

MATCH, HALF_FIELD, KEEPAWAY = range(3)
OBSERVATIONS = ("state", "model", "percept")
STATE, MODEL, PERCEPT = range(len(OBSERVATIONS))
ACTIONS = ("commands", "skills")
OUTCOMES = (*COMMON_OUTCOMES, "full_time", "goal", "taken", "out")
GOING_ON, TRUNCATED, FULL_TIME, GOAL, TAKEN, OUT = range(len(OUTCOMES))

# In degrees, clockwise from the way that the team attacks.
DIRECTIONS = range(0, 360, 45)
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

# A seat is a player on the pitch, the left team's first. `index` is the engine's; `agent` is NOBODY if it is bundled.
SEAT = layout(ints="index agent has_mind")
PLAN = layout(
    ints="scenario observation skills needs_senses max_cycles seat_count left_count",
    floats="ball_from ball_to",
    seats=(SEAT, PLAYERS),
)
