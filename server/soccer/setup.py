"""Making a match from parameters and a seed."""

import math
import random
from collections.abc import Mapping

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.parameters import DEFAULTS, Value, parameter_record
from touchline.protocol.pitch import LEFT, NOBODY, PLAYERS
from touchline.protocol.records import Records, new_records
from touchline.server.shared.seeds import derived_seed
from touchline.server.soccer import roster
from touchline.server.soccer.calls import seed_streams
from touchline.server.soccer.player_types import draw_types
from touchline.server.soccer.state import MATCH, Match

_NOBODY_AT_FIRST = """holder taker marked_time last_toucher indirect_kicker passer earlier_passer attacking_side
    attack_time shootout_goal penalty_taker drop_timer"""


def new_match(values: Mapping[str, Value], seed: int) -> Records[Match]:
    """Return an array of one match before kick-off, with nobody on the pitch.

    Parameters that are left out take their defaults.
    """
    values = {**DEFAULTS["server"], **DEFAULTS["player"], **values}
    if int(values["random_seed"]) < 0:
        values["random_seed"] = derived_seed(seed, "player types")
    matches = new_records(MATCH, 1)
    match = matches[0]
    match.params = parameter_record(values, draw_types(values))
    params = match.params
    match.seed, match.mode = seed, modes.BEFORE_KICK_OFF
    match.refereed = params.coach_w_referee or not params.coach
    match.kick_off_wait, match.connect_wait = params.kick_off_wait, params.connect_wait
    match.game_over_wait = params.game_over_wait
    match.teams["score"] = params.start_goal_l, params.start_goal_r
    match.referee.restart_side = LEFT
    for name in _NOBODY_AT_FIRST.split():
        match.referee[name] = NOBODY
    ball = match.ball
    ball.radius, ball.decay, ball.noise = params.ball_size, params.ball_decay, params.ball_rand
    ball.weight, ball.speed_max, ball.accel_max = params.ball_weight, params.ball_speed_max, params.ball_accel_max
    if not params.wind_none:
        force, direction, match.wind_noise = params.wind_force, math.radians(params.wind_dir), params.wind_rand
        if params.wind_random:
            draw = random.Random(derived_seed(seed, "wind")).uniform
            force, direction, match.wind_noise = draw(0, 100), draw(-math.pi, math.pi), draw(0, 0.5)
        match.wind_x, match.wind_y = force * math.cos(direction), force * math.sin(direction)
    _prepare(matches)
    return matches


@kernel
def _prepare(matches: Records[Match]) -> None:
    for index in range(PLAYERS):
        roster.prepare_player(matches[0], index)
    seed_streams(matches[0])
