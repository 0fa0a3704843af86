"""Where compiled kernels are kept.

Numba's disk cache notices changes only in a function's own file, yet builds in the functions and constants that it
uses. So each module's kernels are cached in a folder named by a hash of that module and all of ours that it imports.
"""

import atexit
import contextlib
import functools
import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numba
import numpy as np
import platformdirs

from touchline.protocol.imports import ROOT, imported_files

_OUR_FOLDER = re.compile(r"\w+-[0-9a-f]{16}\.kernels")
_KEPT_SECONDS = 30 * 24 * 3600
_PARAMETER_TABLE = (ROOT / "protocol" / "parameters.toml").read_bytes()  # Kernels may build in its defaults.


@functools.cache
def remove_unused() -> None:
    """Remove the folders that upgrades have left behind. The root may hold other programs' folders, which stay."""
    for folder in cache_root().iterdir():
        with contextlib.suppress(OSError):
            if _OUR_FOLDER.fullmatch(folder.name) and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)


@functools.cache
def cache_folder(source: Path) -> Path:
    """Return the folder for a module's kernels, which is named by a hash of it and of all that it imports."""
    sources, waiting = set(), {source}
    while waiting:
        sources.add(path := waiting.pop())
        waiting |= _read(path)[1] - sources
    digest = hashlib.sha256(f"{numba.__version__} {np.__version__} {numba.config.BOUNDSCHECK}".encode())
    digest.update(_PARAMETER_TABLE)
    for path in sorted(sources):
        digest.update(_read(path)[0])
    return _folder_in_use(source.stem, digest.hexdigest())


@functools.cache
def cache_root() -> Path:
    """Return the folder that holds the whole cache, or a temporary one if that cannot be written to.

    Given a folder that it cannot write to, Numba would use one of its own, where stale code goes unnoticed.
    """
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("touchline")).absolute()
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        print(f"Cannot keep compiled code in {root} ({error.strerror}); set NUMBA_CACHE_DIR.", file=sys.stderr)
        root = Path(tempfile.mkdtemp(prefix="touchline-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        os.environ["NUMBA_CACHE_DIR"] = str(root)  # Child processes then use the same folder.
    return root


@functools.cache
def _read(source: Path) -> tuple[bytes, frozenset[Path]]:
    """Return a file's text, and the files of ours that it imports."""
    text = source.read_bytes()
    return text, imported_files(source, text, _memo_folder())


@functools.cache
def _memo_folder() -> Path:
    """Return the folder in which this version of imports.py remembers what it has parsed."""
    return _folder_in_use("imports", hashlib.sha256((ROOT / "protocol" / "imports.py").read_bytes()).hexdigest())


def _folder_in_use(name: str, digest: str) -> Path:
    """Return a folder of the cache, and mark it as recently used so that it is not removed."""
    folder = cache_root() / f"{name}-{digest[:16]}.kernels"
    with contextlib.suppress(OSError):
        os.utime(folder)
    return folder
