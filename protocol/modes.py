"""Play modes and the referee's other calls. A mode with a side is its constant plus the side: KICK_IN + RIGHT."""

import numpy as np

from touchline.protocol.pitch import NOBODY, SIDE_LETTERS
from touchline.protocol.records import Record, dtype_of

# The modes are in the order of their numbers on the monitor wire. A name that ends in "_" stands for a left and a right
# mode.
_KINDS = """none before_kick_off time_over play_on kick_off_ kick_in_ free_kick_ corner_kick_ goal_kick_ goal_ drop_ball
    offside_ penalty_kick_ first_half_over pause human_judge foul_charge_ foul_push_ foul_multiple_attack_ foul_ballout_
    back_pass_ free_kick_fault_ catch_fault_ indirect_free_kick_ penalty_setup_ penalty_ready_ penalty_taken_
    penalty_miss_ penalty_score_ illegal_defense_"""
NAMES = tuple(kind + side for kind in _KINDS.split() for side in (SIDE_LETTERS if kind[-1] == "_" else ("",)))
NUMBERS = {name: number for number, name in enumerate(NAMES) if number}

BEFORE_KICK_OFF = NUMBERS["before_kick_off"]
TIME_OVER = NUMBERS["time_over"]
PLAY_ON = NUMBERS["play_on"]
DROP_BALL = NUMBERS["drop_ball"]
# In these modes, the side is the one that takes the kick or has scored.
KICK_OFF = NUMBERS["kick_off_l"]
KICK_IN = NUMBERS["kick_in_l"]
FREE_KICK = NUMBERS["free_kick_l"]
INDIRECT_FREE_KICK = NUMBERS["indirect_free_kick_l"]
CORNER_KICK = NUMBERS["corner_kick_l"]
GOAL_KICK = NUMBERS["goal_kick_l"]
GOAL = NUMBERS["goal_l"]
PENALTY_SETUP = NUMBERS["penalty_setup_l"]
PENALTY_READY = NUMBERS["penalty_ready_l"]
PENALTY_TAKEN = NUMBERS["penalty_taken_l"]
PENALTY_MISS = NUMBERS["penalty_miss_l"]
PENALTY_SCORE = NUMBERS["penalty_score_l"]
# In these modes, the side is the one at fault.
OFFSIDE = NUMBERS["offside_l"]
FOUL_CHARGE = NUMBERS["foul_charge_l"]
FOUL_PUSH = NUMBERS["foul_push_l"]
BACK_PASS = NUMBERS["back_pass_l"]
FREE_KICK_FAULT = NUMBERS["free_kick_fault_l"]
CATCH_FAULT = NUMBERS["catch_fault_l"]
ILLEGAL_DEFENSE = NUMBERS["illegal_defense_l"]

# These tables are indexed by mode. A mode's KIND is the mode without its side.
SIDE = np.array([SIDE_LETTERS.index(name[-1]) if name[-2] == "_" else NOBODY for name in NAMES])
KIND = np.arange(len(NAMES)) - np.maximum(SIDE, 0)
IS_RESTART = np.isin(KIND, [KICK_OFF, KICK_IN, FREE_KICK, INDIRECT_FREE_KICK, CORNER_KICK, GOAL_KICK])
IS_OFFENCE = np.isin(KIND, [OFFSIDE, FOUL_CHARGE, FOUL_PUSH, BACK_PASS, FREE_KICK_FAULT, CATCH_FAULT, ILLEGAL_DEFENSE])
IS_SHOOTOUT = np.isin(KIND, [PENALTY_SETUP, PENALTY_READY, PENALTY_TAKEN, PENALTY_MISS, PENALTY_SCORE])
CLOCK_STOPS = IS_OFFENCE | np.isin(KIND, [BEFORE_KICK_OFF, TIME_OVER, GOAL])


class Call(Record):
    """Something that the referee says."""

    time: int
    kind: int  # This is one of the CALL_ constants, which index CALL_TEXTS.
    side: int
    number: int  # This is a mode, a team's goals so far or a shirt, as the kind requires.


CALL = dtype_of(Call)
CALL_TEXTS = (
    "{mode}",
    "goal_{side}_{number}",
    "goalie_catch_ball_{side}",
    "yellow_card_{side}_{number}",
    "red_card_{side}_{number}",
    "foul_{side}",
    "half_time",
    "time_extended",
    "time_up",
    "time_up_without_a_team",
    "penalty_onfield_{side}",
    "penalty_foul_{side}",
    "penalty_winner_{side}",
    "penalty_draw",
    "training Keepaway 1",
)
(
    CALL_MODE,
    CALL_GOAL,
    CALL_CATCH,
    CALL_YELLOW_CARD,
    CALL_RED_CARD,
    CALL_FOUL,
    CALL_HALF_TIME,
    CALL_TIME_EXTENDED,
    CALL_TIME_UP,
    CALL_TIME_UP_WITHOUT_A_TEAM,
    CALL_SHOOTOUT_GOAL,  # The side names the goal that both teams shoot at.
    CALL_PENALTY_FOUL,
    CALL_PENALTY_WINNER,
    CALL_PENALTY_DRAW,
    CALL_KEEPAWAY,  # An episode has ended, and the next has begun.
) = range(len(CALL_TEXTS))


def call_text(kind: int, side: int, number: int) -> str:
    """Return a call's words, as they are on the wire."""
    return CALL_TEXTS[kind].format(
        mode=NAMES[number if kind == CALL_MODE else 0], side=SIDE_LETTERS[side], number=number
    )
