"""Reading a TOML playbook. docs/football.md describes the format."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from touchline.protocol.football import terms
from touchline.protocol.football.terms import DEFENCE, MAX_WAYPOINTS, NOBODY, OFFENCE, PLAYER_NAMES, TASK_NAMES
from touchline.protocol.records import Records, new_records
from touchline.protocol.toml_file import Entry, read_toml
from touchline.server.football.state import BOOK, MAX_PLAYS, Assignment, Book

VERSION = 1
BUNDLED = ("paper", "wide")

_SKILLS = ("power", "speed", "skill")
_SIDES = {"offence": OFFENCE, "defence": DEFENCE}
_TASKS = {"offence": ("wait", "run", "block"), "defence": ("wait", "rush", "zone", "man")}
_MARGINS = {"zone": ("radius", 6.0), "man": ("cushion", 1.0)}
_FARTHEST = (60.0, terms.FIELD_WIDTH / 2)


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
            _read_order(orders[name], side, player)


def _read_order(entry: Entry, side: str, player: Assignment) -> None:
    task = entry.table(("then",), ("route", "mark", "radius", "cushion"))["then"].word(_TASKS[side])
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
