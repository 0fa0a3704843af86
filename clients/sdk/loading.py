"""Finds a user's agent by name."""

import atexit
import contextlib
import gc
import importlib
import inspect
import re
import sys
from pathlib import Path
from typing import Any

from touchline.clients.sdk.agents import Agent, Coach, RecordPlayer, Trainer
from touchline.clients.sdk.errors import LoadError
from touchline.clients.sdk.football_coach import FootballCoach
from touchline.clients.sdk.quarterback import Quarterback

_KINDS = (RecordPlayer, Coach, Trainer, Quarterback, FootballCoach)


def load_agent(name: str, kind: type[Agent | Quarterback | FootballCoach] | None = None) -> type[Any]:
    """Import and return the agent class that `module:Class` names. The module may be in the current folder.

    Raise `LoadError` unless the class can be called without arguments. `kind` also requires it to be a `RecordPlayer`
    (as every `Player` is), a `Coach`, a `Trainer`, a `Quarterback` or a `FootballCoach`. An exception in the module's
    own code passes through, so that it shows its traceback.
    """
    module_name, _, class_name = name.partition(":")
    if module_name.lower().endswith(".py"):
        raise LoadError(f"{name!r} is not of the form module:Class; {_suggestion(Path(module_name), class_name)}")
    if not all(map(str.isidentifier, [*module_name.split("."), class_name])):
        raise LoadError(f"{name!r} is not of the form module:Class, such as team:Striker for Striker in team.py")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    atexit.unregister(gc.freeze)  # Our commands skip the last collection, but it flushes files that a user left open.
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        raise LoadError(f"no module named {module_name!r} is installed or in {here}") from None
    except SystemExit:
        guard = 'put what starts it under `if __name__ == "__main__":`'
        raise LoadError(f"{module_name} called sys.exit() while it was being imported; {guard}") from None

    kinds = (kind,) if kind else _KINDS
    wanted = " or ".join("Player" if each is RecordPlayer else each.__name__ for each in kinds)
    found = getattr(module, class_name, None)
    if found is None:
        others = [key for key, value in vars(module).items() if _is(value, kinds) and not inspect.isabstract(value)]
        hint = f"it has {', '.join(others)}" if others else f"it has no {wanted} at all"
        raise LoadError(f"{module.__file__ or module_name} has no {class_name}; {hint}")
    if not _is(found, kinds):
        raise LoadError(f"{name} is not a subclass of {wanted}")
    if inspect.isabstract(found):
        raise LoadError(f"{name} must define {', '.join(sorted(found.__abstractmethods__))}")
    try:
        inspect.signature(found).bind()
    except TypeError as error:
        raise LoadError(f"{name} must be callable without arguments: {error}") from None
    agent_class: type[Any] = found
    return agent_class


def _suggestion(file: Path, class_name: str) -> str:
    """Say how to name a class in this file, without running it."""
    with contextlib.suppress(OSError):
        class_name = class_name or (re.findall(r"^class (\w+)\(", file.read_text(errors="replace"), re.M) or [""])[-1]
    is_below = file.absolute().is_relative_to(Path.cwd()) and ".." not in file.parts
    parts = file.absolute().relative_to(Path.cwd()).with_suffix("").parts if is_below else (file.stem,)
    return f"write {'.'.join(parts)}:{class_name or 'Class'}" + ("" if is_below else f", in the folder {file.parent}")


def _is(value: object, kinds: tuple[type, ...]) -> bool:
    return isinstance(value, type) and issubclass(value, kinds)
