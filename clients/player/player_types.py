"""The choice of a heterogeneous player type for each shirt."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from touchline.clients.player.style import OUTFIELD_SHIRTS, Style
from touchline.protocol.parameter_records import Parameters, PlayerType
from touchline.protocol.pitch import TEAM_SIZE

SPRINT_CYCLES = 10
# Each role gains this much from one more metre in a sprint, of reach, and of pace that it can keep up.
NEEDS = {
    "goalie": (0.3, 0.0, 0.0),
    "defender": (1.1, 2.0, 5.0),
    "midfielder": (0.7, 2.0, 12.0),
    "forward": (1.2, 3.0, 5.0),
}


def choose_types(style: Style, params: Parameters) -> list[int]:
    """Return a type for each of shirts 1 to 11. Types repeat only where the parameters offer fewer than eleven."""
    roles = ["goalie", *(style.places[shirt].role for shirt in OUTFIELD_SHIRTS)]
    offered = list(range(params.player_types))
    if len(offered) < TEAM_SIZE:
        offered *= max(1, params.pt_max)
        offered += [0] * (TEAM_SIZE if params.allow_mult_default_type else TEAM_SIZE - len(offered))
    strengths = np.array([_strengths(params, params.types[kind]) for kind in offered])
    _, chosen = linear_sum_assignment(np.array([NEEDS[role] for role in roles]) @ strengths.T, maximize=True)
    return [offered[column] for column in chosen]


def _strengths(params: Parameters, abilities: PlayerType) -> tuple[float, float, float]:
    """Return a type's distance in a sprint, its kickable margin, and the pace that it can keep up."""
    push = abilities.dash_power_rate * abilities.effort_max
    speed = sprint = 0.0
    decay, thrust, top_speed = abilities.player_decay, push * params.max_dash_power, abilities.player_speed_max
    for _ in range(SPRINT_CYCLES):
        speed = min(speed * decay + thrust, top_speed)
        sprint += speed
    # Over a half, the stamina capacity limits a player as much as its rate of recovery does.
    income = abilities.stamina_inc_max
    if params.stamina_capacity >= 0 and params.half_cycles > 0:
        income = min(income, params.stamina_capacity / params.half_cycles)
    return sprint, abilities.kickable_margin, push * income / (1 - min(decay, 0.99))
