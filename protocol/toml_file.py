"""Reading a user's TOML file. Keys and words may be in any letter case, and every ValueError names the key at fault."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from touchline.protocol.files import read_text

MAX_FILE_CHARACTERS = 256 * 1024
MAX_NAME = 60
MAX_KEY_PARTS = 32

_NAME = re.compile(rf"[^\x00-\x1f\x7f-\x9f]{{1,{MAX_NAME}}}")
# tomllib's time and memory grow with the square of a dotted key's parts, so a small file could fill the memory.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}""")
_SPELLINGS = {"offense": "offence", "defense": "defence"}

Content = TypeVar("Content")


def read_toml(path: Path, version: int, read: Callable[["Entry"], Content]) -> Content:
    """Check that a file has this version, and return what `read` makes of its root table."""
    text = read_text(path, MAX_FILE_CHARACTERS)
    try:
        if found := _LONG_KEY.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise ValueError(f"line {line} has a dotted key of more than {MAX_KEY_PARTS} parts")
        root = Entry(tomllib.loads(text), "")
        for name, entry in root.named().items():
            if name.lower() == "version" and entry.value != version:
                raise entry.fault(f"{version}, which is the version that this program reads")
        return read(root)
    except RecursionError:
        raise ValueError(f"{path}: its lists or tables are nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


@dataclass(frozen=True)
class Entry:
    """A value in the file, and the dotted key that leads to it."""

    value: Any
    key: str

    def fault(self, wanted: str) -> ValueError:
        """Return the error which says that this value is not what was wanted."""
        return ValueError(f"{self.key} must be {wanted}, not {self.value!r:.60}")

    def child(self, name: str, value: Any = None) -> "Entry":
        quoted = name if re.fullmatch(r"[\w-]+", name) else repr(name)[: MAX_NAME + 2]
        return Entry(value, f"{self.key}.{quoted}" if self.key else quoted)

    def named(self) -> dict[str, "Entry"]:
        """Return the entries of a table whose keys are the user's own names."""
        if not isinstance(self.value, dict):
            raise self.fault("a table")
        seen = set()
        for name in self.value:
            self.child(name, name).name()
            if name.lower() in seen:
                raise ValueError(f"{self.child(name).key} is given twice")
            seen.add(name.lower())
        return {name: self.child(name, value) for name, value in self.value.items()}

    def table(
        self, required: Collection[str], optional: Collection[str] = (), elsewhere: Mapping[str, str] = {}
    ) -> dict[str, "Entry"]:
        """Return the entries of a table that has all the required keys, and otherwise only optional ones.

        `elsewhere` maps names that belong in other tables to their dotted keys, so that an error can point there.
        """
        known = {name.lower(): name for name in (*required, *optional)}
        found = {}
        for name, entry in self.named().items():
            word = _SPELLINGS.get(name.lower(), name.lower())
            if word not in known:
                close = [known[each] for each in difflib.get_close_matches(word, known, n=1)]
                meant = [elsewhere[word]] if word in elsewhere else close
                hint = f"did you mean {meant[0]}?" if meant else f"the keys here are {', '.join(known.values())}"
                raise ValueError(f"unknown key {entry.key}; {hint}")
            if known[word] in found:
                raise ValueError(f"{entry.key} is given twice")
            found[known[word]] = entry
        for name in required:
            if name not in found:
                raise ValueError(f"{self.child(name).key} is missing")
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

    def items(self, fewest: int, most: int, wanted: str) -> list["Entry"]:
        if not (isinstance(self.value, list) and fewest <= len(self.value) <= most):
            raise self.fault(wanted)
        return [Entry(item, f"{self.key}[{index}]") for index, item in enumerate(self.value)]

    def pair(self, limits: tuple[float, float], wanted: str) -> tuple[float, float]:
        """Return a list of two numbers, each of which is no further from 0 than its limit."""
        first, second = (
            each.number(-limit, limit) for each, limit in zip(self.items(2, 2, wanted), limits, strict=True)
        )
        return first, second
