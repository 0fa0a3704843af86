"""The files that a job's result depends on, with a digest of each, so that an edit is noticed on resuming."""

import contextlib
import functools
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from touchline.tools.user_code.source_files import is_input

Inputs: TypeAlias = dict[str, str]  # This maps each file's path, which is relative where it can be, to its digest.

_listeners: list[set[str]] = []


def snapshot(paths: Iterable[Path]) -> Inputs:
    return {_shown(path): digest for path in sorted(paths) if (digest := _digest(path))}


def changes(inputs: Mapping[str, str]) -> list[str]:
    """Say in words which of these files are no longer as they were."""
    now = {name: _digest(Path(name)) for name in inputs}
    return [f"{name} {'has changed' if now[name] else 'is gone'}" for name in inputs if now[name] != inputs[name]]


@contextlib.contextmanager
def recording(known: Iterable[Path]) -> Iterator[Inputs]:
    """Yield the digests of the `known` files, and add those of the files that Python reads during the block.

    A data file that changes during the block is taken for output, and is left out.
    """
    _listen()
    inputs = snapshot(known)
    opened: set[str] = set()
    written: set[str] = set()
    _listeners[:] = opened, written
    try:
        yield inputs
    finally:
        _listeners.clear()
    read = {_source_of(Path(name).absolute()) for name in opened - written}
    for name, digest in list(inputs.items()):
        if _digest(Path(name)) != digest and not (name.endswith(".py") or os.access(name, os.X_OK)):
            del inputs[name]
    inputs.update(snapshot(filter(is_input, read)) | inputs)


@functools.cache
def _listen() -> None:
    """Install the audit hook, once. A hook cannot be removed, so it does nothing between recordings."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _listeners and not isinstance(arguments[0], int):
            _listeners[bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))].add(os.fsdecode(arguments[0]))

    sys.addaudithook(note)


def _source_of(path: Path) -> Path:
    """Return the source file of a cached module, since Python reads only the cache while the source is unchanged."""
    try:
        return Path(importlib.util.source_from_cache(str(path))) if path.suffix == ".pyc" else path
    except ValueError:
        return path


def _shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _digest(path: Path) -> str | None:
    try:
        status = path.stat()
        return _digest_of_version(path.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError:
        return None


@functools.cache
def _digest_of_version(path: Path, *_: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
