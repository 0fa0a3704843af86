"""Reads scenarios, from TOML files or from dictionaries with the same keys. docs/scenarios.md describes the format."""

import contextlib
import difflib
import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from touchline.protocol import modes
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, MARGIN, TEAM_SIZE
from touchline.protocol.records import Records, new_records
from touchline.protocol.toml_file import Entry, read_toml
from touchline.tools.envs.soccer import scene as scenes
from touchline.tools.envs.soccer.episode_plan import EVENTS, OUTCOMES, SIDES
from touchline.tools.envs.soccer.log_scenes import MODES, scene_from_log
from touchline.tools.envs.soccer.scene import SCENE, Range, Scene, Spot

VERSION = 1
FOLDER = Path(__file__).with_name("scenarios")
MAX_CYCLES, MAX_OPTIONS, MAX_REWARD, MAX_SPEED, MAX_STAMINA = 10**9, 300, 1e9, 10.0, 1e9

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Table: TypeAlias = dict[str, Any]

SCENE_KEYS = ("log", "ball", *SIDES, "mode", "beliefs", "area", "ends", "rewards", "max_cycles")
_OTHER_KEYS = ("version", "description", "layout", "players", "learners", "types", "options")
_ENDS = ("goal", "conceded", "taken", "won", "out")
_REWARDS = (*_ENDS, "cycle", "progress", *(event for event in EVENTS if event != "goal"))
_DEFAULTS: Table = {
    "layout": "none",
    "types": "default",
    "options": [],
    "mode": "play_on",
    "beliefs": "scene",
    "ends": ["goal", "conceded", "out"],
    "rewards": {"goal": 1, "conceded": -1},
    "max_cycles": 500,
    "right": {},
}
_SHIRTS = tuple(str(shirt) for shirt in range(1, TEAM_SIZE + 1))
_DEEPEST = 4


@dataclass(frozen=True)
class Scenario:
    """A scenario that has been checked."""

    name: str
    table: Table
    shirts: tuple[tuple[int, ...], ...]  # Each side is filled, and its learners are chosen, in this order.
    players: tuple[int, ...]
    learners: list[str] | None
    options: tuple[str, ...]
    chooses_types: bool
    scenes: Records[Scene]  # This holds one scene.

    def spot_of(self, name: str) -> Table | None:
        """Return what is said of the player with a name such as "left_9", or None if it is not listed."""
        side, _, shirt = name.partition("_")
        spot: Table | None = self.table[side].get(shirt)
        return spot

    def changed(self, changes: Mapping[str, Any], what: str) -> "Scenario":
        """Return this scenario with some of its scene's keys changed. Errors begin with `what`."""
        with _naming(what):
            return _checked(self.name, _merged(self.table, _with_log(_plain_table(changes), Path(), self.table)))


def scenario_names() -> list[str]:
    """Return the names of the bundled scenarios."""
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_scenario(source: Source) -> dict[str, Any]:
    """Return a bundled scenario or a file as a dictionary, which can be edited and given as `scenario`."""
    return read_scenario(source).table


def read_scenario(source: Source) -> Scenario:
    """Read a bundled scenario, a file or a dictionary. Raise ValueError, with the key at fault, if it is wrong."""
    if isinstance(source, Mapping):
        with _naming("the scenario"):
            return _from_table("custom", source, Path())
    if isinstance(source, str) and source.lower() in scenario_names():
        path = FOLDER / f"{source.lower()}.toml"
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and source.lower().endswith(".toml")):
        path = Path(source).expanduser()
    else:
        names = ", ".join(map(repr, scenario_names()))
        raise ValueError(f"scenario must be one of {names}, a .toml file or a dictionary, not {source!r:.80}")
    return read_toml(path, VERSION, lambda root: _from_table(path.stem, root.value, path.parent))


def require_known(names: Any, known: tuple[str, ...]) -> None:
    """Raise ValueError unless each of these is one of the options of `reset`."""
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(str(name), known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"the options are {', '.join(known)}"
            raise ValueError(f"reset() has no option {name!r:.60}; {hint}")


@contextlib.contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{what}: {error}") from None


def _from_table(name: str, table: Mapping[str, Any], folder: Path) -> Scenario:
    return _checked(name, _plain_table(_DEFAULTS) | _with_log(_plain_table(table), folder, None))


def _plain_table(table: Mapping[str, Any]) -> Table:
    """Return a table as TOML would give it, with its keys in lower case and each list of shirts as a table."""
    plain: Table = _plain(Entry(table, ""), 0)
    for side in SIDES:
        if isinstance(plain.get(side), list):
            shirts = [str(entry.value) for entry in Entry(plain[side], side).items(0, TEAM_SIZE, "at most 11 shirts")]
            if len(set(shirts)) < len(shirts):
                raise ValueError(f"{side} has a shirt twice")
            plain[side] = {shirt: {} for shirt in shirts}
    return plain


def _plain(entry: Entry, depth: int) -> Any:
    value = entry.value.tolist() if isinstance(entry.value, np.ndarray | np.generic) else entry.value
    if depth > _DEEPEST:
        raise ValueError(f"{entry.key} is nested too deeply")
    if isinstance(value, Mapping):
        named = Entry({str(key): item for key, item in value.items()}, entry.key).named()
        return {name.lower(): _plain(child, depth + 1) for name, child in named.items()}
    if isinstance(value, list | tuple):
        return [_plain(Entry(item, entry.key), depth + 1) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _merged(table: Table, changes: Table) -> Table:
    return table | {
        key: _merged(table[key], value) if isinstance(value, dict) and isinstance(table.get(key), dict) else value
        for key, value in changes.items()
    }


def _with_log(table: Table, folder: Path, present: Table | None) -> Table:
    """Put a log's frame in the place of the key `log`. Where the players are settled, take only theirs from it."""
    if "log" not in table:
        return table
    log = Entry(table.pop("log"), "log").table(["file", "cycle"])
    if not isinstance(log["file"].value, str):
        raise log["file"].fault("a file's name")
    frame = scene_from_log(folder / Path(log["file"].value).expanduser(), _whole(log["cycle"], 0, MAX_CYCLES))
    for side in SIDES:
        if (listed := (present or table).get(side)) is not None and isinstance(listed, dict):
            frame[side] = {shirt: frame[side].get(shirt, {"playing": False}) for shirt in listed}
    return _merged(frame, table)


def _checked(name: str, table: Table) -> Scenario:
    root = Entry(table, "").table(["left"], [*SCENE_KEYS, *_OTHER_KEYS])
    if "version" in root and root["version"].value != VERSION:
        raise root["version"].fault(f"{VERSION}, which is the version that this program reads")
    squads = [root[side].table([], _SHIRTS) for side in SIDES]
    if not squads[LEFT]:
        raise ValueError("left must have at least one player")
    players = [len(squad) for squad in squads]
    if "players" in root:
        counts = root["players"].items(2, 2, "the numbers of players, as [left, right]")
        players = [_whole(count, int(side == LEFT), players[side]) for side, count in enumerate(counts)]
    learners = None
    if "learners" in root:
        learners = [entry.name().lower() for entry in root["learners"].items(1, 2 * TEAM_SIZE, 'names, as ["left_9"]')]
    options = root["options"].items(0, MAX_OPTIONS, f'at most {MAX_OPTIONS} options, as ["server::use_offside=false"]')
    for option in options:
        if not isinstance(option.value, str):
            raise option.fault("text")
    records = new_records(SCENE, 1)
    _read_rules(root, records[0])
    _read_places(root, squads, records[0])
    shirts = tuple(tuple(map(int, squad)) for squad in squads)
    chooses_types = root["types"].word(("default", "chosen")) == "chosen"
    words = tuple(option.value for option in options)
    return Scenario(name, table, shirts, tuple(players), learners, words, chooses_types, records)


def _read_rules(root: dict[str, Entry], scene: Scene) -> None:
    scene.layout = scenes.LAYOUTS.index(root["layout"].word(scenes.LAYOUTS))
    scene.mode = modes.NUMBERS[root["mode"].word(MODES)]
    scene.informed = root["beliefs"].word(("scene", "first_sight")) == "scene"
    scene.max_cycles = _whole(root["max_cycles"], 0, MAX_CYCLES)
    is_keepaway = scene.layout == scenes.KEEPAWAY
    if is_keepaway and ("area" in root or scene.mode != modes.PLAY_ON):
        raise ValueError(
            "keepaway starts in play_on, and its area is set by server::keepaway_length and keepaway_width"
        )
    for entry in root["ends"].items(0, len(_ENDS), f"a list of any of {', '.join(_ENDS)}"):
        scene.ends |= 1 << OUTCOMES.index(entry.word(("taken", "out") if is_keepaway else _ENDS))
    for name, entry in root["rewards"].table([], _REWARDS).items():
        amount = entry.number(-MAX_REWARD, MAX_REWARD)
        if name in ("taken", "won", "out"):
            if amount and not scene.ends >> OUTCOMES.index(name) & 1:
                raise ValueError(f"{entry.key} would never be paid, since {name} is not among the ends")
            scene.rewards.outcomes[OUTCOMES.index(name)] = amount
        elif name in EVENTS and name != "goal":
            scene.rewards.events[EVENTS.index(name)] = amount
        else:
            scene.rewards[name] = amount
    area = root["area"].table([], "xy") if "area" in root else {}
    for axis, edges, line in ("x", scene.area_x, HALF_LENGTH), ("y", scene.area_y, HALF_WIDTH):
        if axis in area:
            area[axis].items(2, 2, "a range, as [lowest, highest]")
        _read_range(area.get(axis), edges, -line, line, math.nan)
        # At the pitch's own lines the referee decides, or else a shot would be out before it was a goal.
        edges.low = edges.low if edges.low > -line else -math.inf
        edges.high = edges.high if edges.high < line else math.inf
        if math.isfinite(min(-edges.low, edges.high)) and not scene.ends >> OUTCOMES.index("out") & 1:
            raise ValueError(
                f"area would change nothing without out among the ends; area.{axis} may be [-{line}, {line}]"
            )


def _read_places(root: dict[str, Entry], squads: list[dict[str, Entry]], scene: Scene) -> None:
    ball = scene.ball
    _read_spot(
        root.get("ball", Entry({}, "ball")), ball, (), scene.layout in (scenes.NO_LAYOUT, scenes.HALF_FIELD), 0.0
    )
    for axis, span, edges in ("x", ball.x, scene.area_x), ("y", ball.y, scene.area_y):
        if not edges.low <= span.low <= span.high <= edges.high:
            raise ValueError(f"ball.{axis} must be within area.{axis}")
    is_rolling = any((ball.vx.low, ball.vx.high, ball.vy.low, ball.vy.high))
    if is_rolling and scene.mode != modes.PLAY_ON and modes.KIND[scene.mode] != modes.GOAL_KICK:
        raise ValueError(f"the ball must be at rest for a {modes.NAMES[scene.mode]}, or the referee would play on")
    for spot in scene.players:
        spot.body.low = spot.stamina.low = math.nan
    for side, squad in enumerate(squads):
        for shirt, entry in squad.items():
            spot, keys = scene.players[side * TEAM_SIZE + int(shirt) - 1], ("origin", "body", "stamina", "playing")
            _read_spot(entry, spot, keys, scene.layout == scenes.NO_LAYOUT, MARGIN)


def _read_spot(entry: Entry, spot: Spot, more_keys: tuple[str, ...], needs_place: bool, margin: float) -> None:
    given = entry.table([], ("x", "y", "vx", "vy", *more_keys))
    if "playing" in given and not isinstance(given["playing"].value, bool):
        raise given["playing"].fault("true or false")
    spot.absent = "playing" in given and not given["playing"].value
    spot.placed = "x" in given or "y" in given or (needs_place and not spot.absent)
    if spot.placed:
        entry.table("xy", given.keys() - set("xy"))
    spot.from_ball = "origin" in given and given["origin"].word(("pitch", "ball")) == "ball"
    for axis, span, line in ("x", spot.x, HALF_LENGTH), ("y", spot.y, HALF_WIDTH):
        limit = 2 * line if spot.from_ball else line + margin
        _read_range(given.get(axis), span, -limit, limit, 0.0)
    _read_range(given.get("vx"), spot.vx, -MAX_SPEED, MAX_SPEED, 0.0)
    _read_range(given.get("vy"), spot.vy, -MAX_SPEED, MAX_SPEED, 0.0)
    _read_range(given.get("body"), spot.body, -360.0, 360.0, math.nan)
    _read_range(given.get("stamina"), spot.stamina, 0.0, MAX_STAMINA, math.nan)


def _read_range(entry: Entry | None, span: Range, least: float, most: float, default: float) -> None:
    """Read a number, or a list of the lowest and the highest."""
    if entry is None:
        span.low = span.high = default
        return
    wanted = "a number, or a range as [lowest, highest]"
    bounds = entry.items(2, 2, wanted) if isinstance(entry.value, list) else [entry, entry]
    span.low, span.high = (bound.number(least, most) for bound in bounds)
    if span.low > span.high:
        raise entry.fault(wanted)


def _whole(entry: Entry, least: int, most: int) -> int:
    if type(entry.value) is not int or not least <= entry.value <= most:
        raise entry.fault(f"a whole number from {least} to {most}")
    return entry.value
