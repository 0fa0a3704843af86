"""The server's settings for a match that Touchline launches, in either game."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from touchline.protocol.parameters import Value
from touchline.server.shared.config import WITHOUT_EFFECT, ConfigError, Settings, read_options

_FOR_EVER = 2**31 - 1
_LOGS = ("game", "text", "keepaway")
# A match has two halves and may be drawn, unless the options say otherwise.
_LEAGUE = {"game_over_wait": 1, "nr_extra_halfs": 0, "penalty_shoot_outs": False}
# It starts when everyone is there, and ends by itself.
_LAUNCHED = {"auto_mode": True, "connect_wait": _FOR_EVER, "team_l_start": "", "team_r_start": ""}
_DECIDES_NOTHING = re.compile(
    r"(coach_|olcoach_)?port|(game|text|keepaway)_log\w+|log_date_format|record_messages|send_comms|max_monitors"
    r"|synch_mode|game_over_wait|" + "|".join(WITHOUT_EFFECT.split())
)


def match_settings(
    options: Sequence[str],
    out: Path | None = None,
    *,
    fast: bool,
    logs_by_default: bool = False,
    defaults: Mapping[str, Value] = {},
    flags: Mapping[str, Value] = {},
) -> Settings:
    """Return the server's settings for a launched match, or raise ConfigError.

    Typed options win over the command's flags, and those over included files. Logs go to `out`. Without it there are
    none, unless `logs_by_default` leaves that to the options.
    """
    fixed: dict[str, Any] = {**_LAUNCHED, **flags} | ({"synch_mode": True} if fast else {})
    if out is not None:
        fixed |= {f"{kind}_log_dir": str(out) for kind in _LOGS} | {"game_logging": True}
    elif not logs_by_default:
        fixed |= {f"{kind}_logging": False for kind in _LOGS}
    settings = Settings()
    settings.server.update({**_LEAGUE, **defaults, **fixed})
    return read_options(options, settings, closed_to_files=fixed)


def check_playable(settings: Settings, *, has_trainer: bool) -> None:
    """Raise ConfigError for a soccer match that could never start or never end."""
    server = settings.server
    faults = {
        "with server::auto_mode=false the match would never start or end": not server["auto_mode"],
        "with server::coach=true there is no referee, so only a --trainer could end the match": (
            server["coach"] and not has_trainer
        ),
        f"with server::half_time={server['half_time']} the match would never end, unless a --trainer ends it": (
            server["half_time"] <= 0 and not has_trainer
        ),
        "a match starts its own teams, so give server::team_l_start and team_r_start as its two sides": (
            server["team_l_start"] or server["team_r_start"]
        ),
        "a --trainer needs server::coach_w_referee=true or server::coach=true": (
            has_trainer and not (server["coach"] or server["coach_w_referee"])
        ),
    }
    if fault := next((fault for fault, is_found in faults.items() if is_found), None):
        raise ConfigError(fault)


def deciding_options(options: Sequence[str], overrides: Mapping[str, Any] = {}) -> dict[str, Any]:
    """Return the values that can change a result and are not a match's defaults, however the options were written."""
    usual, settings = match_settings((), fast=True), match_settings(options, fast=True)
    changed = {
        f"{module}::{name}": overrides.get(name, value)
        for module in ("server", "player")
        for name, value in settings.modules[module].items()
        if overrides.get(name, value) != usual.modules[module][name] and not _DECIDES_NOTHING.fullmatch(name)
    }
    if (message := Path(settings.server["coach_msg_file"]).expanduser()).is_file():
        changed["server::coach_msg_file"] = hashlib.sha256(message.read_bytes()).hexdigest()[:16]
    return changed
