"""A match as one record. Angles are in radians; a player is named by its index, or NOBODY."""

import numpy as np

from touchline.protocol.chance import STREAM
from touchline.protocol.modes import CALL
from touchline.protocol.parameters import MAX_PLAYER_TYPES, PARAMETERS
from touchline.protocol.percepts import COUNTS, MAX_SAY
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import layout

# Changes whenever a seed would play a different match.
ENGINE_VERSION = 2

NO_ORDER = -1
CARRIED_OUT = -2  # The player has had its body command for this cycle.
SAYS_PER_CYCLE = 3
CALLS_KEPT = 64

_MOVER_FLOATS = "x y vx vy ax ay radius decay noise weight speed_max accel_max bump_x bump_y"
_MOVER_INTS = "bumps bumped"

BALL = layout(ints=_MOVER_INTS, floats=_MOVER_FLOATS)

LEG = layout(ints="dashing", floats="power direction")  # in degrees

PLAYER = layout(
    ints=f"""{_MOVER_INTS} side shirt version joined playing goalie type type_chosen type_is_news marks card sent_off
        order neck_turned kicked dash_memory tackle_cycles charged_cycles catch_ban moves_since_catch
        view_width high_quality synch_see gaussian_see see_interval see_count attention arm_age
        hit_ball hit_player hit_post offside took_penalty""",
    floats=f"""{_MOVER_FLOATS} body neck next_body next_neck view_angle focus_distance focus_direction
        stamina effort recovery capacity kick_noise order_first order_second arm_x arm_y offside_x offside_y""",
    legs=(LEG, 2),
    hearing=(np.int64, 2),  # capacity left, by the speaker's side
    ear=(np.int64, 2),  # EAR_ bits, by the speaker's side
    counts=COUNTS,
    senses=STREAM,  # its own, so that how often one player looks changes nothing else
)

TEAM = layout(
    ints="named score penalty_goals penalties_taken won_toss substitutions illegal_cycles touched",
    types_used=(np.int64, MAX_PLAYER_TYPES),
)

UTTERANCE = layout(ints="time length", text=(np.uint8, MAX_SAY))
# `pending` utterances wait for the end of the cycle, though the first `relayed` have reached coaches already.
# `count` were spoken in the last one, to the `audience` bits.
VOICE = layout(ints="pending relayed count audience", utterances=(UTTERANCE, SAYS_PER_CYCLE))

REFEREE = layout(
    ints="""restart_side pause drop_timer halves_played stuck_cycles holder touches
        taker taker_dashes goal_kicks
        marked_time marked_stopped
        last_toucher touch_time indirect indirect_kicker
        passer earlier_passer pass_time
        attacking_side attack_time
        shootout_goal penalty_timer penalty_taker shootout_over""",
    floats="stuck_x stuck_y ball_x ball_y touch_strength",
)

# Episodes count from 1. `last_ending` and `last_cycles` are those of the one before this.
KEEPAWAY = layout(ints="episode began taken_cycles last_ending last_cycles")

# `calls` is a ring: call number n is at n % CALLS_KEPT. `news` changes whenever there is something to announce.
MATCH = layout(
    ints="""seed time stopped cycles mode refereed started finished news call_count calls_sensed
        kick_off_wait connect_wait game_over_wait""",
    floats="wind_x wind_y wind_noise",
    digest=np.uint64,
    chance=STREAM,
    ball=BALL,
    players=(PLAYER, PLAYERS),
    teams=(TEAM, 2),
    referee=REFEREE,
    keepaway=KEEPAWAY,
    turn_order=(np.int64, PLAYERS),  # scratch
    calls=(CALL, CALLS_KEPT),
    params=PARAMETERS,
    voices=(VOICE, PLAYERS),
)
