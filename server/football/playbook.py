"""Reading a TOML playbook. Every error names the key at fault. docs/football.md describes the format."""

import difflib
import hashlib
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from touchline.protocol.files import UnreadableFile, read_text
from touchline.protocol.football import terms
from touchline.protocol.football.terms import DEFENCE, MAX_WAYPOINTS, NOBODY, OFFENCE, PLAYER_NAMES, TASK_NAMES
from touchline.protocol.records import Record, Records, new_records
from touchline.server.football.state import BOOK, MAX_PLAYS

VERSION = 1
BUNDLED = ("paper", "wide")
MAX_FILE_CHARACTERS = 256 * 1024
MAX_NAME = 60

_NAME = re.compile(rf"[^\x00-\x1f\x7f-\x9f]{{1,{MAX_NAME}}}")
_SKILLS = ("power", "speed", "skill")
_SIDES = {"offence": OFFENCE, "defence": DEFENCE}
_TASKS = {"offence": ("wait", "run", "block"), "defence": ("wait", "rush", "zone", "man")}
_MARGINS = {"zone": ("radius", 6.0), "man": ("cushion", 1.0)}
_SPELLINGS = {"offense": "offence", "defense": "defence"}
_FARTHEST = (60.0, terms.FIELD_WIDTH / 2)


class PlaybookError(ValueError):
    """A playbook that cannot be used."""


@dataclass(frozen=True, eq=False)
class Playbook:
    name: str
    offences: tuple[str, ...]
    defences: tuple[str, ...]
    books: Records  # one BOOK

    @property
    def digest(self) -> str:
        """The same for files that differ only in how they are written."""
        names = repr((self.offences, self.defences)).encode()
        return hashlib.sha256(names + self.books.tobytes()).hexdigest()[:16]


def playbook_text(source: str | Path) -> str:
    """`source` is a bundled playbook's name or a file's."""
    bundled = isinstance(source, str) and source.lower() in BUNDLED
    path = Path(__file__).parent / "playbooks" / f"{str(source).lower()}.toml" if bundled else Path(source)
    try:
        return read_text(path, MAX_FILE_CHARACTERS)
    except UnreadableFile as error:
        raise PlaybookError(f"{error}. The bundled playbooks are {' and '.join(BUNDLED)}") from None


def load_playbook(source: str | Path = BUNDLED[0]) -> Playbook:
    """Raises PlaybookError."""
    text = playbook_text(source)
    try:
        return _read(_Entry(tomllib.loads(text), ""), Path(source).stem)
    except (ValueError, RecursionError) as error:
        raise PlaybookError(f"{source}: {error}") from None


@dataclass(frozen=True)
class _Entry:
    """A value in the file, and the dotted key that leads to it. Keys and words may be in any letter case."""

    value: Any
    key: str

    def fault(self, wanted: str) -> PlaybookError:
        return PlaybookError(f"{self.key} must be {wanted}, not {self.value!r:.60}")

    def child(self, name: str, value: Any = None) -> "_Entry":
        quoted = name if re.fullmatch(r"[\w-]+", name) else repr(name)[: MAX_NAME + 2]
        return _Entry(value, f"{self.key}.{quoted}" if self.key else quoted)

    def named(self) -> dict[str, "_Entry"]:
        """A table whose keys are the user's own names."""
        if not isinstance(self.value, dict):
            raise self.fault("a table")
        seen = set()
        for name in self.value:
            self.child(name, name).name()
            if name.lower() in seen:
                raise PlaybookError(f"{self.child(name).key} is given twice")
            seen.add(name.lower())
        return {name: self.child(name, value) for name, value in self.value.items()}

    def table(self, required: Collection[str], optional: Collection[str] = ()) -> dict[str, "_Entry"]:
        known = {name.lower(): name for name in (*required, *optional)}
        found = {}
        for name, entry in self.named().items():
            word = _SPELLINGS.get(name.lower(), name.lower())
            if word not in known:
                close = difflib.get_close_matches(word, known, n=1)
                hint = f"did you mean {known[close[0]]}?" if close else f"the keys here are {', '.join(known.values())}"
                raise PlaybookError(f"unknown key {entry.key}; {hint}")
            if known[word] in found:
                raise PlaybookError(f"{entry.key} is given twice")
            found[known[word]] = entry
        for name in required:
            if name not in found:
                raise PlaybookError(f"{self.child(name).key} is missing")
        return found

    def name(self) -> str:
        if not (isinstance(self.value, str) and _NAME.fullmatch(self.value)):
            raise self.fault(f"a name of 1 to {MAX_NAME} printable characters")
        return self.value

    def word(self, choices: Collection[str]) -> str:
        for choice in choices:
            if isinstance(self.value, str) and self.value.strip().lower() == choice.lower():
                return choice
        raise self.fault(f"one of {', '.join(choices)}")

    def number(self, low: float, high: float) -> float:
        if type(self.value) not in (int, float) or not low <= self.value <= high:
            raise self.fault(f"a number from {low:g} to {high:g}")
        return float(self.value)

    def items(self, fewest: int, most: int, wanted: str) -> list["_Entry"]:
        if not (isinstance(self.value, list) and fewest <= len(self.value) <= most):
            raise self.fault(wanted)
        return [_Entry(item, f"{self.key}[{index}]") for index, item in enumerate(self.value)]

    def place(self) -> list[float]:
        coordinates = self.items(2, 2, "a place, as [yards downfield, yards to the right]")
        return [each.number(-limit, limit) for each, limit in zip(coordinates, _FARTHEST, strict=True)]


def _read(root: _Entry, default_name: str) -> Playbook:
    # Before the other keys, which another version may not have.
    for name, entry in root.named().items():
        if name.lower() == "version" and entry.value != VERSION:
            raise entry.fault(f"{VERSION}, which is the version that this program reads")
    top = root.table(("version", "skills", "formations", *_SIDES), ("name", "yard_line"))
    books = new_records(BOOK, 1)
    book = books[0]
    book.first_line, book.last_line = _read_lines(top.get("yard_line", _Entry(50, "")))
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
        for entry, play in zip(plays.values(), book[f"{side}s"], strict=False):
            _read_play(entry, side, formations, skills, play["players"])
    name = top["name"].name() if "name" in top else default_name
    return Playbook(name, names["offence"], names["defence"], books)


def _read_lines(entry: _Entry) -> tuple[int, int]:
    wanted = "a whole number from 1 to 99, or [first, last]"
    lines = [each.number(1, 99) for each in (entry.items(2, 2, wanted) if isinstance(entry.value, list) else [entry])]
    if lines[0] > lines[-1] or not all(line.is_integer() for line in lines):
        raise entry.fault(wanted)
    return int(lines[0]), int(lines[-1])


def _read_play(
    entry: _Entry, side: str, formations: dict[str, _Entry], skills: dict[str, dict[str, float]], players: Records
) -> None:
    orders = entry.table(("formation", *(name for name in _SIDES[side] if name != "QB")))
    places = formations[orders["formation"].word(formations)].table(_SIDES[side])
    for name, player in zip(_SIDES[side], players, strict=True):
        player["x"], player["y"] = places[name].place()
        if not (player["x"] < 0 if side == "offence" else player["x"] > 0):
            raise places[name].fault(f"on the {side}'s side of the ball")
        for skill, rating in skills[name].items():
            player[skill] = rating
        player["mark"] = NOBODY
        if name in orders:
            _read_order(orders[name], side, player)


def _read_order(entry: _Entry, side: str, player: Record) -> None:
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
            player["route"][leg] = waypoint.place()
