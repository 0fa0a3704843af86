"""The one way that Touchline compiles a function.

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
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

from touchline.protocol.records import Array, Record, Records, new_record, new_records

__all__ = ["Array", "Record", "Records", "bind", "is_cached", "kernel", "new_record", "new_records"]

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parent.parent
_OUR_FOLDER = re.compile(r"\w+-[0-9a-f]{16}\.kernels")
_KEPT_SECONDS = 30 * 24 * 3600
_IMPORT = re.compile(rb"^from touchline\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)

if numba.config.DISABLE_JIT:
    np.seterr(over="ignore")  # random streams and digests wrap around on purpose


def kernel(function: Function) -> Function:
    """Compile a function on first use. It may not allocate, so that calls between kernels cost next to nothing."""
    shared_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_cache_folder(Path(function.__code__.co_filename)))
    try:
        compiled = numba.njit(cache=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)(function)
    finally:
        numba.config.CACHE_DIR = shared_folder
    if compiled is not function:
        _compile_once_for_all_constants(compiled)
        _save_one_at_a_time(compiled)
        _load_without_the_compiler(compiled)
    return cast(Function, compiled)


def bind(function: Function, *examples: Any) -> Function:
    """A kernel's code for arguments of exactly these types, which a call then does not check.

    Working out the type of an array of records takes Numba longer than most kernels run.
    """
    compile_for = getattr(function, "compile", None)
    return cast(Function, compile_for(tuple(map(numba.typeof, examples)))) if compile_for else function


def is_cached(function: Callable[..., Any]) -> bool:
    """Whether a kernel's first call will be quick."""
    source = getattr(function, "py_func", None)
    if source is None:
        return True
    return any(_cache_folder(Path(source.__code__.co_filename)).glob(f"*/*.{source.__name__}-*.nbc"))


def _compile_once_for_all_constants(compiled: Any) -> None:
    """Left alone, Numba compiles a kernel again for each constant that another kernel passes to it."""
    resolve = compiled.get_call_template

    def resolve_by_type(arguments: Any, keywords: Any) -> Any:
        return resolve([numba.types.unliteral(argument) for argument in arguments], keywords)

    compiled.get_call_template = resolve_by_type


def _save_one_at_a_time(compiled: Any) -> None:
    """Two processes that save different signatures at once would leave one's code under the other's name."""
    cache, save = compiled._cache, compiled._cache.save_overload

    def save_under_lock(signature: Any, result: Any) -> None:
        import filelock

        # On a full disk the code is still good for this run, and Numba takes a missing file for a miss.
        with contextlib.suppress(OSError), filelock.FileLock(Path(cache.cache_path, "lock")):
            save(signature, result)
        _remove_unused()

    cache.save_overload = save_under_lock


def _load_without_the_compiler(compiled: Any) -> None:
    """Before it loads cached code, Numba imports all of its compiler, which kernels that never allocate do not need."""
    cache = compiled._cache
    cache.load_overload = getattr(cache, "_load_overload", cache.load_overload)


@functools.cache
def _remove_unused() -> None:
    """Each upgrade leaves folders behind. The root may be shared with other programs, whose folders must stay."""
    for folder in _cache_root().iterdir():
        with contextlib.suppress(OSError):
            if _OUR_FOLDER.fullmatch(folder.name) and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)


@functools.cache
def _cache_folder(source: Path) -> Path:
    sources, waiting = set(), {source}
    while waiting:
        sources.add(path := waiting.pop())
        waiting |= _read(path)[1] - sources
    digest = hashlib.sha256(f"{numba.__version__} {np.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in sorted(sources | {_ROOT / "protocol" / "parameters.toml"}):
        digest.update(_read(path)[0])
    folder = _cache_root() / f"{source.stem}-{digest.hexdigest()[:16]}.kernels"
    with contextlib.suppress(OSError):
        os.utime(folder)  # it is still in use
    return folder


@functools.cache
def _cache_root() -> Path:
    """Given a folder that it cannot write to, Numba would use one of its own, where stale code goes unnoticed."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("touchline")).absolute()
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        print(f"Cannot keep compiled code in {root} ({error.strerror}); set NUMBA_CACHE_DIR.", file=sys.stderr)
        root = Path(tempfile.mkdtemp(prefix="touchline-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        os.environ["NUMBA_CACHE_DIR"] = str(root)  # for child processes
    return root


@functools.cache
def _read(source: Path) -> tuple[bytes, frozenset[Path]]:
    """A file's text, and the files of ours that it imports."""
    text = source.read_bytes()
    imported = set()
    for module, names in _IMPORT.findall(text):
        path = _ROOT.joinpath(*module.decode().split("."))
        members = (path / f"{name.decode()}.py" for name in re.findall(rb"\w+", names))
        imported |= {file for file in (path.with_suffix(".py"), path / "__init__.py", *members) if file.is_file()}
    return text, frozenset(imported)
