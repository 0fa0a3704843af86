"""Reading a TOML playbook. docs/football.md describes the format."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from touchline.protocol.football import terms
from touchline.protocol.football.calls import index_of_call
from touchline.protocol.football.terms import DEFENCE, MAX_WAYPOINTS, NOBODY, OFFENCE, PLAYER_NAMES, TASK_NAMES
from touchline.protocol.records import Records, new_records
from touchline.protocol.toml_file import Entry, read_toml
from touchline.server.football.state import ANY, BOOK, MAX_PLAYS, Assignment, Book

VERSION = 1
BUNDLED = ("paper", "wide", "full")

_SKILLS = ("power", "speed", "skill")
_SIDES = {"offence": OFFENCE, "defence": DEFENCE}
_TASKS = {"offence": ("wait", "run", "block"), "defence": ("wait", "rush", "zone", "man")}
_MARGINS = {"zone": ("radius", 6.0), "man": ("cushion", 1.0)}
_FARTHEST = (60.0, terms.FIELD_WIDTH / 2)


Call: TypeAlias = str | int | None  # This is a play's name or its index, or None for any play.


class PlaybookError(ValueError):
    """A playbook that cannot be used."""


@dataclass(frozen=True, eq=False)
class Playbook:
    """The offence's and the defence's plays, as `load_playbook` reads them from a file."""

    name: str
    offences: tuple[str, ...]
    defences: tuple[str, ...]
    books: Records[Book]  # This array holds one record, since kernels take arrays more quickly than records.

    @property
    def digest(self) -> str:
        """A hash of the plays, which is the same for files that differ only in how they are written."""
        names = repr((self.offences, self.defences)).encode()
        return hashlib.sha256(names + self.books.tobytes()).hexdigest()[:16]

    def snap_choices(self, offence: Call = None, defence: Call = None, line: int | None = None) -> tuple[int, int, int]:
        """Return the numbers that `engine.snap_with_calls` takes, or raise ValueError. None leaves one to be drawn."""
        if line not in (None, ANY) and line not in range(1, int(terms.FIELD_LENGTH)):
            raise ValueError(f"the yard line must be a whole number from 1 to 99, not {line!r}")
        return (
            ANY if offence in (None, ANY) else index_of_call(offence, self.offences, "offence"),
            ANY if defence in (None, ANY) else index_of_call(defence, self.defences, "defence"),
            ANY if line is None else int(line),
        )


def playbook_path(source: str | Path) -> Path:
    """Return the file of a bundled playbook's name or of a path. Raise PlaybookError if it is neither."""
    if isinstance(source, str) and source.lower() in BUNDLED:
        return Path(__file__).parent / "playbooks" / f"{source.lower()}.toml"
    if not os.path.lexists(source):
        raise PlaybookError(f"{source} is neither a file nor a bundled playbook ({' or '.join(BUNDLED)})")
    return Path(source)


def load_playbook(source: str | Path = BUNDLED[0]) -> Playbook:
    """Read a bundled playbook or a user's file. Raise PlaybookError, with the cause, if it cannot be used."""
    try:
        return read_toml(playbook_path(source), VERSION, lambda root: _read(root, Path(source).stem))
    except ValueError as error:
        raise PlaybookError(str(error)) from None


def _read(root: Entry, default_name: str) -> Playbook:
    top = root.table(("version", "skills", "formations", *_SIDES), ("name", "yard_line"))
    books = new_records(BOOK, 1)
    book = books[0]
    book.first_line, book.last_line = _read_lines(top.get("yard_line", Entry(50, "")))
    skills = {
        player: {name: rating.number(1, 10) for name, rating in entry.table(_SKILLS).items()}
        for player, entry in top["skills"].table(PLAYER_NAMES).items()
    }
    formations = top["formations"].named()
    names = {}
    for side in _SIDES:
        plays = top[side].named()
        if not 0 < len(plays) <= MAX_PLAYS:
            raise PlaybookError(f"{top[side].key} must have 1 to {MAX_PLAYS} plays, not {len(plays)}")
        names[side], book[f"{side}_count"] = tuple(plays), len(plays)
        for entry, play in zip(plays.values(), book.offences if side == "offence" else book.defences, strict=False):
            _read_play(entry, side, formations, skills, play["players"])
    name = top["name"].name() if "name" in top else default_name
    return Playbook(name, names["offence"], names["defence"], books)


def _read_lines(entry: Entry) -> tuple[int, int]:
    wanted = "a whole number from 1 to 99, or [first, last]"
    lines = [each.number(1, 99) for each in (entry.items(2, 2, wanted) if isinstance(entry.value, list) else [entry])]
    if lines[0] > lines[-1] or not all(line.is_integer() for line in lines):
        raise entry.fault(wanted)
    return int(lines[0]), int(lines[-1])


def _read_play(
    entry: Entry,
    side: str,
    formations: dict[str, Entry],
    skills: dict[str, dict[str, float]],
    players: Records[Assignment],
) -> None:
    orders = entry.table(("formation", *(name for name in _SIDES[side] if name != "QB")))
    places = formations[orders["formation"].word(formations)].table(_SIDES[side])
    for name, player in zip(_SIDES[side], players, strict=True):
        player["x"], player["y"] = _place(places[name])
        if not (player["x"] < 0 if side == "offence" else player["x"] > 0):
            raise places[name].fault(f"on the {side}'s side of the ball")
        for skill, rating in skills[name].items():
            player[skill] = rating
        player["mark"] = NOBODY
        if name in orders:
            _read_order(orders[name], _TASKS[side] + ("carry",) * (name == "RB"), player)


def _read_order(entry: Entry, tasks: tuple[str, ...], player: Assignment) -> None:
    task = entry.table(("then",), ("route", "mark", "radius", "cushion"))["then"].word(tasks)
    margin, default = _MARGINS.get(task, (None, 0.0))
    order = entry.table(("then", "mark") if task == "man" else ("then",), ("route", margin) if margin else ("route",))
    player["task"] = TASK_NAMES.index(task)
    player["margin"] = order[margin].number(0, 30) if margin in order else default
    if "mark" in order:
        player["mark"] = OFFENCE.index(order["mark"].word(OFFENCE))
    if "route" in order:
        route = order["route"].items(0, MAX_WAYPOINTS, f"a list of at most {MAX_WAYPOINTS} places")
        player["waypoints"] = len(route)
        for leg, waypoint in enumerate(route):
            player["route"][leg] = _place(waypoint)


def _place(entry: Entry) -> tuple[float, float]:
    return entry.pair(_FARTHEST, "a place, as [yards downfield, yards to the right]")
