"""A team's style: its formation and habits, read from a TOML file. Importing this does not import Numba."""

import difflib
import json
import os
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from touchline.protocol.files import read_text
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE

Point: TypeAlias = tuple[float, float]

FORMAT_VERSION = 1
MAX_FILE_CHARACTERS = 256 * 1024
ROLES = ("goalie", "defender", "midfielder", "forward")
GOALIE, DEFENDER, MIDFIELDER, FORWARD = range(len(ROLES))
ANCHORS = ("defend", "home", "attack")
OUTFIELD_SHIRTS = range(2, TEAM_SIZE + 1)

_FOLDER = Path(__file__).with_name("styles")
_STRONGEST_FIRST = ("balanced", "wings", "possession", "counter", "pressing")
_TEAM_NAME = re.compile(r"[A-Za-z0-9_-]{1,15}")


class Habit(NamedTuple):
    section: str
    default: float
    lowest: float
    highest: float


_SECTIONS = tomllib.loads(Path(__file__).with_name("habits.toml").read_text(encoding="utf-8"))
HABITS = {name: Habit(section, *numbers) for section, table in _SECTIONS.items() for name, numbers in table.items()}


@dataclass(frozen=True)
class Place:
    """Where a player stands with the ball at its own goal, on the centre spot and at the other goal."""

    role: str
    defend: Point
    home: Point
    attack: Point


@dataclass(frozen=True)
class Style:
    name: str
    description: str
    habits: Mapping[str, float]  # every one of HABITS
    places: Mapping[int, Place]  # by shirt; the goalie has none


def style_names() -> list[str]:
    """The bundled styles, strongest first."""
    return list(_STRONGEST_FIRST)


def load_style(name_or_path: str | Path) -> Style:
    """A bundled style or a user's file. Raises ValueError, with the cause, for anything else."""
    path = _FOLDER / f"{name_or_path}.toml" if name_or_path in _STRONGEST_FIRST else Path(name_or_path)
    if not os.path.lexists(path):
        hint = _suggest(str(name_or_path), _STRONGEST_FIRST)
        raise ValueError(f"'{name_or_path}' is neither a bundled style nor a file; {hint}")
    text = read_text(path, MAX_FILE_CHARACTERS)
    try:
        return _read_style(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None


def style_text(style: Style) -> str:
    """A file that `load_style` reads back as this style."""
    lines = [f"version = {FORMAT_VERSION}", f'name = "{style.name}"']
    lines.append(f"description = {json.dumps(style.description, ensure_ascii=False)}")
    for section, names in _SECTIONS.items():
        lines += ["", f"[{section}]", *(f"{name} = {style.habits[name]}" for name in names)]
    lines += ["", "[players]"]
    for shirt, place in style.places.items():
        anchors = ", ".join(f"{anchor} = {list(getattr(place, anchor))}" for anchor in ANCHORS)
        lines.append(f'{shirt} = {{ role = "{place.role}", {anchors} }}')
    return "\n".join(lines) + "\n"


def _read_style(document: dict[str, Any]) -> Style:
    _check_table(document, "", required=("version", "name", "players"), optional=("description", *_SECTIONS))
    if document["version"] != FORMAT_VERSION:
        raise ValueError(f"'version' is {document['version']!r}, but this Touchline reads version {FORMAT_VERSION}")
    name, description = document["name"], document.get("description", "")
    if not isinstance(name, str) or not _TEAM_NAME.fullmatch(name):
        raise ValueError(f"'name' must be 1 to 15 letters, digits, '-' or '_', not {name!r}")
    if not isinstance(description, str):
        raise ValueError(f"'description' must be a string, not {description!r}")
    for section, names in _SECTIONS.items():
        _check_table(document.setdefault(section, {}), f"{section}.", optional=names)
    habits = {
        key: _read_number(document[section].get(key, default), f"{section}.{key}", lowest, highest)
        for key, (section, default, lowest, highest) in HABITS.items()
    }
    players = document["players"]
    _check_table(players, "players.", required=[str(shirt) for shirt in OUTFIELD_SHIRTS])
    places = {shirt: _read_place(players[str(shirt)], f"players.{shirt}.") for shirt in OUTFIELD_SHIRTS}
    return Style(name, description, habits, places)


def _read_place(table: Any, prefix: str) -> Place:
    _check_table(table, prefix, required=("role", *ANCHORS))
    role, roles = table["role"], ROLES[DEFENDER:]
    if role not in roles:
        raise ValueError(f"'{prefix}role' cannot be {role!r}; {_suggest(str(role), roles)}")
    return Place(role, *(_read_point(table[anchor], prefix + anchor) for anchor in ANCHORS))


def _read_point(value: Any, key: str) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f"'{key}' must be [x, y], not {value!r}")
    return (
        _read_number(value[0], f"{key}[0]", -HALF_LENGTH, HALF_LENGTH),
        _read_number(value[1], f"{key}[1]", -HALF_WIDTH, HALF_WIDTH),
    )


def _read_number(value: Any, key: str, lowest: float, highest: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
        raise ValueError(f"'{key}' must be a number from {lowest:g} to {highest:g}, not {value!r}")
    return float(value)


def _check_table(table: Any, prefix: str, required: Collection[str] = (), optional: Collection[str] = ()) -> None:
    if not isinstance(table, dict):
        raise ValueError(f"'{prefix[:-1]}' must be a table, not {table!r}")
    valid = [*required, *optional]
    for key in table:
        if key in HABITS and key not in valid:
            raise ValueError(f"unknown key '{prefix}{key}'; did you mean '{HABITS[key].section}.{key}'?")
        if key not in valid:
            raise ValueError(f"unknown key '{prefix}{key}'; {_suggest(key, valid)}")
    for key in required:
        if key not in table:
            raise ValueError(f"the key '{prefix}{key}' is missing")


def _suggest(word: str, valid: Collection[str]) -> str:
    return f"did you mean '{difflib.get_close_matches(word, valid, n=1, cutoff=0.0)[0]}'?"
