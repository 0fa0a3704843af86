"""Teams' names. Logs are grouped by name, so a name follows its team and never the side that it plays on."""

import hashlib
import os
import re
from pathlib import Path

from touchline.clients.player.style import style_names
from touchline.protocol.names import MAX_TEAM_NAME

_INTERPRETER = re.compile(r"(ba|z|da)?sh|python[\d.]*|java|env|cd|exec")
_SAYS_NOTHING = ("", "start", "run", "main", "team", "src", "bin", "build")
_NAMED = re.compile(r"([\w-][\w.-]*)=(.*)", re.DOTALL)
# A start command may begin by setting a variable, as in "DEBUG=1 ./start.sh".
_SETS_VARIABLE = re.compile(r"""[A-Z_\d]+=(["']|\S*\s+[^-\s])""")


def split_name(text: str) -> tuple[str, str]:
    """Return the two parts of NAME=SIDE. The name is empty if there is none. Raises ValueError."""
    named = _NAMED.fullmatch(text)
    if not named or _SETS_VARIABLE.match(text) or os.path.isfile(text):  # noqa: PTH113 (it may be too long for a name)
        return "", text
    name, side = named[1], named[2].strip()
    if name != as_name(name):
        raise ValueError(f"a side's name has 1 to {MAX_TEAM_NAME} letters, digits, - or _, so it cannot be {name!r}")
    if not side:
        raise ValueError(f"{text} names no side; write NAME=SIDE, with no space after the =")
    return name, side


def as_name(text: str) -> str:
    return re.sub(r"[^\w-]", "_", text, flags=re.ASCII)[:MAX_TEAM_NAME]


def file_team_name(path: Path, stated: str) -> str:
    """Return a team file's name for its team. A copy that still has a bundled team's name goes by its file's name."""
    if stated.lower() not in style_names():
        return stated
    name = as_name(path.stem[:1].upper() + path.stem[1:])
    return numbered(name) if name.lower() in style_names() else name


def command_team_name(command: str) -> str:
    """Return what {name} stands for in a start command.

    It is the name of the program or its folder, with a tag that tells two commands apart.
    """
    words = (Path(word.strip("'\"")) for word in command.split() if not word.startswith("-"))
    program = next((word for word in words if not _INTERPRETER.fullmatch(word.name)), Path())
    telling = (part for part in (program.stem, *reversed(program.parent.parts)) if part.lower() not in _SAYS_NOTHING)
    tag = hashlib.sha256(command.encode()).hexdigest()[:4]
    return f"{as_name(next(telling, 'team'))[: MAX_TEAM_NAME - len(tag) - 1].strip('_')}_{tag}"


def numbered(name: str) -> str:
    stem = name[: MAX_TEAM_NAME - 1]
    return stem + ("3" if stem + "2" == name else "2")
