"""Which Python modules are a user's own, as opposed to Touchline's or an installed library's."""

import ast
import functools
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import PathFinder
from pathlib import Path

PACKAGES = tuple(Path(__file__).parents[2] / name for name in ("grammar", "protocol", "server", "clients", "tools"))


def is_bundled(agent: type) -> bool:
    """Return whether a class is Touchline's own."""
    return agent.__module__.startswith("touchline.")


def is_library_file(path: str | Path) -> bool:
    """Return whether a file belongs to Python, to Touchline or to an installed package."""
    return str(path).startswith(_library_folders())


def is_users_module(name: str, own_packages: Iterable[str] = ()) -> bool:
    """Return whether a loaded module is the user's. `own_packages` count as the user's even if they are installed."""
    package = name.partition(".")[0]
    if package == "touchline" or name not in sys.modules:
        return False
    if package == "__main__" or package in own_packages:
        return True
    attributes = getattr(sys.modules[name], "__dict__", {})
    place = attributes.get("__file__") or next(iter(attributes.get("__path__", ())), None)
    return isinstance(place, str) and not is_library_file(place)


def source_files(module: str, folders: Sequence[str] = ()) -> set[Path]:
    """Return the files of a module and of all the user's modules that it imports, even inside functions.

    Nothing is run. Modules are looked for in `folders`, and then where Python looks.
    """
    search_path, own_package = [*folders, *sys.path], module.partition(".")[0]
    found: set[Path] = set()
    seen, waiting = {"touchline"}, [module]
    while waiting:
        name = waiting.pop()
        if name in seen or name.startswith("touchline."):
            continue
        seen.add(name)
        waiting += [name.rpartition(".")[0]] * ("." in name)
        path = _find(name, search_path)
        if path and (name.partition(".")[0] == own_package or not is_library_file(path)):
            found.add(path)
            waiting += _imports(path, name if path.stem == "__init__" else name.rpartition(".")[0])
    return found


def syntax_nodes(path: Path) -> list[ast.AST]:
    """Return every node of a Python file. A file that does not parse has none, and will fail when it is imported."""
    try:
        return list(ast.walk(ast.parse(path.read_bytes()))) if path.suffix == ".py" else []
    except (OSError, SyntaxError, ValueError):
        return []


def _imports(path: Path, package: str) -> Iterator[str]:
    for node in syntax_nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package.rsplit(".", node.level - 1)[:1] if node.level else []
            source = ".".join(filter(None, [*parents, node.module]))
            yield from (f"{source}.{alias.name}".lstrip(".") for alias in node.names)


def _find(name: str, search_path: Sequence[str]) -> Path | None:
    """Find a module's file without importing its packages.

    A package that is loaded already is asked for its folders, because an editable install may keep them anywhere.
    """
    origin: str | None = None
    parts = name.split(".")
    for depth in range(1, len(parts) + 1):
        loaded = getattr(sys.modules.get(".".join(parts[:depth])), "__spec__", None)
        spec = PathFinder.find_spec(parts[depth - 1], search_path) or loaded
        if spec is None:
            return None
        origin, search_path = spec.origin if spec.has_location else None, list(spec.submodule_search_locations or ())
    return Path(origin) if origin else None


@functools.cache
def _library_folders() -> tuple[str, ...]:
    paths = sysconfig.get_paths()
    folders = [paths["stdlib"], paths["platstdlib"], *site.getsitepackages(), site.getusersitepackages()]
    folders += [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    return tuple(folder + os.sep for folder in (*folders, *map(str, PACKAGES)))
