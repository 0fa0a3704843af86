"""Finds the files of ours that a source file imports, so that the kernel cache can notice a change in any of them."""

import ast
import contextlib
import functools
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

PACKAGE, ROOT = "touchline", Path(__file__).parent.parent


def imported_files(source: Path, text: bytes, memo_folder: Path) -> frozenset[Path]:
    """Return the files that this text imports from Touchline or by a relative name, wherever the statement stands."""
    files = []
    for name in _remembered_names(text, memo_folder):
        level = len(name) - len(name.lstrip("."))
        if not level:
            files.append(_file_of(ROOT, name.partition(".")[2]))
        elif level <= len(source.parents):
            files.append(_file_of(source.parents[level - 1], name[level:]))
    return frozenset(filter(None, files))


@functools.cache
def _file_of(folder: Path, module: str) -> Path | None:
    """Return the file of the module with this dotted name within a folder, or None if there is no such module."""
    package = module.rpartition(".")[0]
    if package and (outer := _file_of(folder, package)) and outer.name != "__init__.py":
        return None  # Most names are those of things within a module, and this spares the look at the disk.
    path = folder.joinpath(*module.split("."))
    return next((file for file in (path / "__init__.py", Path(f"{path}.py")) if file.is_file()), None)


def _remembered_names(text: bytes, memo_folder: Path) -> list[str]:
    """Parse each text only once, since parsing all the kernels' modules would slow every start."""
    memo = memo_folder / f"{hashlib.sha256(text).hexdigest()[:32]}.json"
    with contextlib.suppress(OSError, ValueError):  # A memo that is only partly written is not valid JSON.
        return list(json.loads(memo.read_bytes()))
    names = sorted({name for name in _names(ast.parse(text)) if name.partition(".")[0] in ("", PACKAGE)})
    with contextlib.suppress(OSError):
        memo_folder.mkdir(exist_ok=True)
        memo.write_text(json.dumps(names), encoding="ascii")
    return names


def _names(tree: ast.Module) -> Iterator[str]:
    """Yield every dotted name that an import statement makes reachable, and that may be a module's."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                parts = alias.name.split(".")
                yield from (".".join(parts[: count + 1]) for count in range(len(parts)))
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield module
            yield from (f"{module}.{alias.name}" if node.module else module + alias.name for alias in node.names)
