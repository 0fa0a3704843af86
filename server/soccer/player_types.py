"""Heterogeneous player types: each trades one ability against another, by a random amount."""

import math
import random
from collections.abc import Mapping
from typing import Any

from touchline.protocol.parameters import TYPE_FIRST_VERSION
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH

Abilities = dict[str, float]

_ATTEMPTS = 1000
# Each key is the stem of the parameters that bound a draw. Its value maps each ability that the draw shifts to the
# parameter that holds its factor.
_TRADE_OFFS: dict[str, dict[str, str | None]] = {
    "player_speed_max_delta": {"player_speed_max": None},
    "player_decay_delta": {"player_decay": None, "inertia_moment": "inertia_moment_delta_factor"},
    "dash_power_rate_delta": {"player_size": "player_size_delta_factor"},
    "new_dash_power_rate_delta": {"dash_power_rate": None, "stamina_inc_max": "new_stamina_inc_max_delta_factor"},
    "kickable_margin_delta": {"kickable_margin": None, "kick_rand": "kick_rand_delta_factor"},
    "extra_stamina_delta": {
        "extra_stamina": None,
        "effort_max": "effort_max_delta_factor",
        "effort_min": "effort_min_delta_factor",
    },
    "kick_power_rate_delta": {
        "kick_power_rate": None,
        "foul_detect_probability": "foul_detect_probability_delta_factor",
    },
}
_POSITIVE = (
    "player_speed_max stamina_inc_max player_decay dash_power_rate player_size kickable_margin effort_max effort_min"
)
_NOT_NEGATIVE = "inertia_moment kick_rand extra_stamina"


def draw_types(values: Mapping[str, Any]) -> list[Abilities]:
    """Return the player types. Type 0 has the server's own parameters, and `random_seed` fixes the rest."""
    chance = random.Random(values["random_seed"])
    default = _default_type(values)
    return [default, *(_draw(values, default, chance) for _ in range(values["player_types"] - 1))]


def _default_type(values: Mapping[str, Any]) -> Abilities:
    diagonal = 2 * math.hypot(HALF_LENGTH, HALF_WIDTH)
    own = {"effort_max": values["effort_init"], "catchable_area_l_stretch": 1.0}
    for detail in "unum", "ball_vel", "flag_chg":
        own |= {f"{detail}_far_length": 20.0, f"{detail}_too_far_length": 40.0}
    return {name: float(own.get(name, values.get(name, diagonal))) for name in TYPE_FIRST_VERSION}


def _draw(values: Mapping[str, Any], default: Abilities, chance: random.Random) -> Abilities:
    def between(stem: str) -> float:
        return chance.uniform(values[f"{stem}_min"], values[f"{stem}_max"])

    for _ in range(_ATTEMPTS):
        abilities = default | {"catchable_area_l_stretch": between("catchable_area_l_stretch")}
        for stem, shifted in _TRADE_OFFS.items():
            delta = between(stem)
            for name, factor in shifted.items():
                abilities[name] += delta * (values[factor] if factor else 1.0)
        if _is_playable(values, abilities):
            return abilities
    return default


def _is_playable(values: Mapping[str, Any], abilities: Abilities) -> bool:
    if any(abilities[name] <= 0 for name in _POSITIVE.split()) or abilities["player_decay"] >= 1:
        return False
    push = values["maxpower"] * abilities["dash_power_rate"] * abilities["effort_max"]
    top_speed = push / (1 - abilities["player_decay"])
    return bool(
        all(abilities[name] >= 0 for name in _NOT_NEGATIVE.split())
        and values["player_speed_max_min"] <= top_speed <= abilities["player_speed_max"]
    )
