"""rcssserver's parameters, both as the named values that users and wires see and as the record that kernels read."""

import tomllib
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import TypeAlias

from touchline.protocol.parameter_records import Parameters, PlayerType
from touchline.protocol.records import dtype_of, new_record, require_fields

Value: TypeAlias = bool | int | float | str
Values: TypeAlias = dict[str, Value]

LATEST_VERSION = 19
EVERY_VERSION = 999

_TABLE = tomllib.loads(resources.files("touchline.protocol").joinpath("parameters.toml").read_text())
# Both are indexed by module ("server", "player" or "CSVSaver"), then by name.
DEFAULTS: dict[str, Values] = {
    module: dict(sorted(item for group in groups.values() for item in group.items()))
    for module, groups in _TABLE.items()
}
FIRST_VERSION: dict[str, dict[str, int]] = {
    module: {name: int(version) for version, group in groups.items() for name in group}
    for module, groups in _TABLE.items()
}

# These are a player type's abilities in the order sent, each with the first client version that is told it.
TYPE_FIRST_VERSION = {
    name: version
    for version, names in {
        7: """player_speed_max stamina_inc_max player_decay inertia_moment dash_power_rate player_size kickable_margin
            kick_rand extra_stamina effort_max effort_min""",
        14: "kick_power_rate foul_detect_probability catchable_area_l_stretch",
        18: """unum_far_length unum_too_far_length team_far_length team_too_far_length player_max_observation_length
            ball_vel_far_length ball_vel_too_far_length ball_max_observation_length flag_chg_far_length
            flag_chg_too_far_length flag_max_observation_length""",
        19: "dist_noise_rate focus_dist_noise_rate land_dist_noise_rate land_focus_dist_noise_rate",
    }.items()
    for name in names.split()
}


_NUMERIC = {
    name: value for name, value in (DEFAULTS["server"] | DEFAULTS["player"]).items() if not isinstance(value, str)
}
PARAMETERS = dtype_of(Parameters)
require_fields(Parameters, [*_NUMERIC, "half_cycles", "extra_half_cycles", "types"], "parameters.toml")
require_fields(PlayerType, TYPE_FIRST_VERSION, "TYPE_FIRST_VERSION")


def parameter_record(values: Mapping[str, Value], types: Sequence[Mapping[str, float]]) -> Parameters:
    """Return the server and player parameters as one record. Those that are left out take their defaults."""
    record = new_record(PARAMETERS)
    for name, default in _NUMERIC.items():
        record[name] = values.get(name, default)
    cycles_a_second = 1000 / record.simulator_step
    record.half_cycles = int(record.half_time * cycles_a_second + 0.5)
    record.extra_half_cycles = int(record.extra_half_time * cycles_a_second + 0.5)
    names = dtype_of(PlayerType).names or ()
    record.types[: len(types)] = [tuple(abilities[name] for name in names) for abilities in types]
    return record
