"""A team's style: its formation and habits, read from a TOML file. Importing this does not import Numba."""

import difflib
import json
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

from touchline.protocol.names import MAX_TEAM_NAME
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from touchline.protocol.toml_file import Entry, read_toml

Point: TypeAlias = tuple[float, float]

FORMAT_VERSION = 1
ROLES = ("goalie", "defender", "midfielder", "forward")
GOALIE, DEFENDER, MIDFIELDER, FORWARD = range(len(ROLES))
ANCHORS = ("defend", "home", "attack")
OUTFIELD_SHIRTS = range(2, TEAM_SIZE + 1)

_FOLDER = Path(__file__).with_name("styles")
_STRONGEST_FIRST = ("balanced", "wings", "possession", "counter", "pressing")
_LADDER = ("naive", "amateur", "beginner")
_TEAM_NAME = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_TEAM_NAME}}}")


class Habit(NamedTuple):
    """The table, default and range of one number in habits.toml."""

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
    """How a team plays: its name, its habits and its formation."""

    name: str
    description: str
    habits: Mapping[str, float]  # This has a value for every one of HABITS.
    places: Mapping[int, Place]  # The keys are shirts. The goalie has no place.


def style_names() -> list[str]:
    """Return the names of all the bundled styles, with the strongest first."""
    return [*_STRONGEST_FIRST, *_LADDER]


def strong_style_names() -> list[str]:
    """Return the styles that play when none is named. The ladder's easier teams are not among them."""
    return list(_STRONGEST_FIRST)


def load_style(name_or_path: str | Path) -> Style:
    """Read a bundled style or a user's file. Raise ValueError, with the cause, for anything else."""
    if isinstance(name_or_path, str) and name_or_path.lower() in style_names():
        return read_toml(_FOLDER / f"{name_or_path.lower()}.toml", FORMAT_VERSION, _read_style)
    if not os.path.lexists(name_or_path):
        hint = f"did you mean {nearest_style(str(name_or_path))}?"
        raise ValueError(f"'{name_or_path}' is neither a bundled style nor a file; {hint}")
    return read_toml(Path(name_or_path), FORMAT_VERSION, _read_style)


def nearest_style(word: str) -> str:
    """Return the bundled style whose name is most like this word."""
    return difflib.get_close_matches(word, style_names(), n=1, cutoff=0.0)[0]


def style_text(style: Style) -> str:
    """Return the text of a file that `load_style` reads back as this style."""
    lines = [f"version = {FORMAT_VERSION}", f'name = "{style.name}"']
    lines.append(f"description = {json.dumps(style.description, ensure_ascii=False)}")
    for section, names in _SECTIONS.items():
        lines += ["", f"[{section}]", *(f"{name} = {style.habits[name]}" for name in names)]
    lines += ["", "[players]"]
    for shirt, place in style.places.items():
        anchors = ", ".join(f"{anchor} = {list(getattr(place, anchor))}" for anchor in ANCHORS)
        lines.append(f'{shirt} = {{ role = "{place.role}", {anchors} }}')
    return "\n".join(lines) + "\n"


def _read_style(root: Entry) -> Style:
    homes = {name: f"{habit.section}.{name}" for name, habit in HABITS.items()}
    top = root.table(("version", "name", "players"), ("description", *_SECTIONS), homes)
    name, description = top["name"], top.get("description", Entry("", ""))
    if not isinstance(name.value, str) or not _TEAM_NAME.fullmatch(name.value):
        raise name.fault(f"1 to {MAX_TEAM_NAME} letters, digits, '-' or '_'")
    if not isinstance(description.value, str):
        raise description.fault("a string")
    habits = {key: float(habit.default) for key, habit in HABITS.items()}
    for section in filter(top.__contains__, _SECTIONS):
        for key, entry in top[section].table((), _SECTIONS[section], homes).items():
            habits[key] = entry.number(HABITS[key].lowest, HABITS[key].highest)
    players = top["players"].table([str(shirt) for shirt in OUTFIELD_SHIRTS])
    places = {shirt: _read_place(players[str(shirt)]) for shirt in OUTFIELD_SHIRTS}
    return Style(name.value, description.value, habits, places)


def _read_place(entry: Entry) -> Place:
    fields = entry.table(("role", *ANCHORS))
    points = (fields[anchor].pair((HALF_LENGTH, HALF_WIDTH), "[x, y]") for anchor in ANCHORS)
    return Place(fields["role"].word(ROLES[DEFENDER:]), *points)
