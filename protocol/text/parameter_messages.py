"""Writes the parameters and player types that a client is told when it joins, and that a game log starts with."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from touchline.protocol.parameters import FIRST_VERSION, TYPE_FIRST_VERSION, Value

FIRST_TOLD_VERSION = 7

# Version 7 gets bare values in this order. Where a name is not a parameter, `_derived` supplies it.
_ORDER_7 = {
    "server": """goal_width inertia_moment player_size player_decay player_rand player_weight player_speed_max
        player_accel_max stamina_max stamina_inc_max recover_init recover_dec_thr recover_min recover_dec effort_init
        effort_dec_thr effort_min effort_dec effort_inc_thr effort_inc kick_rand team_actuator_noise prand_factor_l
        prand_factor_r kick_rand_factor_l kick_rand_factor_r ball_size ball_decay ball_rand ball_weight ball_speed_max
        ball_accel_max dash_power_rate kick_power_rate kickable_margin control_radius control_width maxpower minpower
        maxmoment minmoment maxneckmoment minneckmoment maxneckang minneckang visible_angle visible_distance wind_dir
        wind_force wind_ang wind_rand kickable_area catchable_area_l catchable_area_w catch_probability
        goalie_max_moves ckick_margin offside_active_area_size wind_none wind_random say_coach_cnt_max
        say_coach_msg_size clang_win_size clang_define_win clang_meta_win clang_advice_win clang_info_win
        clang_mess_delay clang_mess_per_cycle half_cycles simulator_step send_step recv_step sense_body_step
        common_step say_msg_size hear_max hear_inc hear_decay catch_ban_cycle slow_down_factor use_offside
        forbid_kick_off_offside offside_kick_margin audio_cut_dist quantize_step quantize_step_l unused unused unused
        unused unused unused unused coach coach_w_referee old_coach_hear send_vi_step start_goal_l start_goal_r
        fullstate_l fullstate_r drop_ball_time""",
    "player": """player_types subs_max pt_max player_speed_max_delta_min player_speed_max_delta_max
        stamina_inc_max_delta_factor player_decay_delta_min player_decay_delta_max inertia_moment_delta_factor
        dash_power_rate_delta_min dash_power_rate_delta_max player_size_delta_factor kickable_margin_delta_min
        kickable_margin_delta_max kick_rand_delta_factor extra_stamina_delta_min extra_stamina_delta_max
        effort_max_delta_factor effort_min_delta_factor""",
}

Modules = Mapping[str, Mapping[str, Value]]


def as_text(version: int, modules: Modules, types: Sequence[Mapping[str, float]]) -> list[str]:
    """Return the messages that tell a client of this version the parameters and the player types."""
    if version < FIRST_TOLD_VERSION:
        return []
    messages = _named_values(version, modules, types)
    if version > FIRST_TOLD_VERSION:
        return [
            f"({title} {''.join(f'({name} {_word(value)})' for name, value in values.items())})"
            for title, values in messages
        ]
    known = {**modules["server"], **modules["player"], **_derived(modules["server"])}
    rows = [(f"{module}_param", [known[name] for name in names.split()]) for module, names in _ORDER_7.items()]
    rows += [(title, list(values.values())) for title, values in messages if title == "player_type"]
    return [f"({title} {' '.join(map(_word, values))})" for title, values in rows]


def as_json(version: int, modules: Modules, types: Sequence[Mapping[str, float]]) -> list[str]:
    """Return the same messages as `as_text`, in the JSON form for monitors and logs."""

    def member(name: str, value: Value) -> str:
        return f'"{name}":{_word(value) if isinstance(value, float) else json.dumps(value)}'

    return [
        f'{{"{title}":{{{",".join(member(*item) for item in values.items())}}}}}'
        for title, values in _named_values(version, modules, types)
    ]


def told(version: int, module: str, values: Mapping[str, Value]) -> dict[str, Value]:
    """Return those of a module's parameters that a client of this version is told."""
    return {name: value for name, value in values.items() if FIRST_VERSION[module].get(name, 0) <= version}


def _named_values(
    version: int, modules: Modules, types: Sequence[Mapping[str, float]]
) -> list[tuple[str, dict[str, Value]]]:
    messages = [(f"{module}_param", told(version, module, modules[module])) for module in _ORDER_7]
    for number, abilities in enumerate(types):
        known = {name: value for name, value in abilities.items() if TYPE_FIRST_VERSION.get(name, 0) <= version}
        messages.append(("player_type", {"id": number, **known}))
    return messages


def _derived(server: Mapping[str, Any]) -> dict[str, Value]:
    steps = [server[f"{name}_step"] for name in ("simulator", "send", "recv", "sense_body", "send_vi")]
    offsets = max(server["synch_see_offset"], 1), server["synch_offset"] if server["synch_mode"] else 1
    return {
        "control_width": server["control_radius"] - server["player_size"],
        "kickable_area": server["player_size"] + server["kickable_margin"] + server["ball_size"],
        "half_cycles": int(server["half_time"] * 1000 / server["simulator_step"] + 0.5),
        "common_step": math.lcm(*steps, *offsets),
        "unused": -1,
    }


def _word(value: Value) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:g}" if isinstance(value, float) else str(int(value))
