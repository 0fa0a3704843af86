"""Fingerprints of all that decides how a side plays. A study saves them with its jobs, to notice a change."""

import hashlib
import inspect
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from touchline import grammar
from touchline.clients.player.style import HABITS, Style
from touchline.server.shared.config import read_options
from touchline.tools.matches.lineup import Lineup
from touchline.tools.matches.match_options import deciding_options
from touchline.tools.study.saved import digest_of
from touchline.tools.user_code.source_files import command_files, module_files


def side_settings(*sides: Lineup) -> dict[str, str]:
    """Return digests of what these sides' team files and advice say, and what each given name stands for.

    Editing a comment changes no digest. Bundled styles need none, because the engine number covers them.
    """
    settings = {}
    for side in sides:
        if side.given_name:
            settings[f"the side {side.given_name}"] = side.source
        if side.style and not side.is_bundled_style:
            habits = {name: value for name, value in side.style.habits.items() if value != HABITS[name].default}
            places = {shirt: astuple(place) for shirt, place in side.style.places.items()}
            settings[f"the team {side.source}"] = digest_of([habits, places])
        if side.advice:
            settings[f"the advice {side.advice_file}"] = digest_of(list(map(grammar.to_text, side.advice)))
    return settings


def side_files(*sides: Lineup) -> frozenset[Path]:
    """Return the files of these sides' classes and outside programs."""
    modules = {agent.__module__ for side in sides for agent in side.classes}
    commands = {command for side in sides for command in side.commands}
    return frozenset().union(*map(module_files, modules), *map(command_files, commands))


def first_settings(key: str, *sides: Lineup) -> dict[str, str]:
    """Return what folders of version 1 recorded of these sides. Bundled styles are left out, as they may be retuned."""
    if all(side.is_bundled_style and not (side.advice or side.classes or side.commands) for side in sides):
        return {}
    digest = hashlib.sha256()
    for side in sides:
        digest.update(repr((side.style and _as_first_stored(side.style), side.advice, side.commands)).encode())
        for agent in filter(None, [side.coach, *side.players.values()]):
            source = getattr(inspect.getmodule(agent), "__file__", None)
            digest.update(Path(source).read_bytes() if source else b"")
    return {key: digest.hexdigest()[:16]}


def _as_first_stored(style: Style) -> Style:
    """Version 1 had no handicaps, so one counts only if it is in use."""
    added = {name: habit.default for name, habit in HABITS.items() if habit.section == "handicap"}
    return replace(style, habits={name: value for name, value in style.habits.items() if added.get(name) != value})


def upgraded_options(settings: dict[str, Any]) -> dict[str, Any]:
    """Upgrade the settings of version 1, which had the options as typed, and in a tournament their values too."""
    options = settings.get("options", [])
    edited = {
        name: settings[name] for name, now in read_options(options).values.items() if settings.get(name, now) != now
    }
    return {key: settings[key] for key in ("seed", "logs", "engine") if key in settings} | deciding_options(
        options, edited
    )
