"""The choice of a heterogeneous player type for each shirt."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from touchline.clients.player.style import OUTFIELD_SHIRTS, Style
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Record

SPRINT_CYCLES = 10
# What a role gains from a metre more in a sprint, a metre more of reach, and a metre a cycle more of lasting pace.
NEEDS = {
    "goalie": (0.3, 0.0, 0.0),
    "defender": (1.1, 2.0, 5.0),
    "midfielder": (0.7, 2.0, 12.0),
    "forward": (1.2, 3.0, 5.0),
}


def choose_types(style: Style, params: Record) -> list[int]:
    """A type for each of shirts 1 to 11. Types repeat only where the parameters offer fewer than eleven."""
    roles = ["goalie", *(style.places[shirt].role for shirt in OUTFIELD_SHIRTS)]
    offered = list(range(params.player_types))
    if len(offered) < TEAM_SIZE:
        offered *= max(1, params.pt_max)
        offered += [0] * (TEAM_SIZE if params.allow_mult_default_type else TEAM_SIZE - len(offered))
    gifts = np.array([_gifts(params, params.types[kind]) for kind in offered])
    _, chosen = linear_sum_assignment(np.array([NEEDS[role] for role in roles]) @ gifts.T, maximize=True)
    return [offered[column] for column in chosen]


def _gifts(params: Record, abilities: Record) -> tuple[float, float, float]:
    push = abilities.dash_power_rate * abilities.effort_max
    speed = sprint = 0.0
    for _ in range(SPRINT_CYCLES):
        speed = min(speed * abilities.player_decay + push * params.max_dash_power, abilities.player_speed_max)
        sprint += speed
    # Over a half, the stamina capacity limits a player as much as its rate of recovery does.
    income = abilities.stamina_inc_max
    if params.stamina_capacity >= 0 and params.half_cycles > 0:
        income = min(income, params.stamina_capacity / params.half_cycles)
    return sprint, abilities.kickable_margin, push * income / (1 - min(abilities.player_decay, 0.99))
