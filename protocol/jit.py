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

from touchline.protocol.imports import ROOT, imported_files

Function = TypeVar("Function", bound=Callable[..., Any])

_OUR_FOLDER = re.compile(r"\w+-[0-9a-f]{16}\.kernels")
_KEPT_SECONDS = 30 * 24 * 3600
_PARAMETER_TABLE = (ROOT / "protocol" / "parameters.toml").read_bytes()  # Kernels may build in its defaults.

if numba.config.DISABLE_JIT:
    np.seterr(over="ignore")  # Random streams and digests wrap around on purpose.


class UnsupportedNumbaError(RuntimeError):
    """Numba's internals are not as this module needs them, so kernels might run stale code."""

    def __init__(self, cause: object) -> None:
        super().__init__(
            f"Touchline cannot use Numba {numba.__version__} as it is set up here: {cause}."
            " Upgrade Touchline, or install an earlier Numba."
        )


def kernel(function: Function) -> Function:
    """Compile a function on first use. It may not allocate, so that calls between kernels cost next to nothing."""
    shared_folder, folder = numba.config.CACHE_DIR, _cache_folder(Path(function.__code__.co_filename))
    numba.config.CACHE_DIR = str(folder)
    try:
        compiled = numba.njit(cache=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)(function)
    finally:
        numba.config.CACHE_DIR = shared_folder
    if compiled is not function:
        try:
            _require_cache_in(folder, compiled)
            _compile_once_for_all_constants(compiled)
            _save_one_at_a_time(compiled)
            _load_without_the_compiler(compiled)
        except AttributeError as error:
            raise UnsupportedNumbaError(error) from error
    return cast(Function, compiled)


def bind(function: Function, *examples: Any) -> Function:
    """Return a kernel's code for arguments of exactly the examples' types, which a call then does not check.

    Working out the type of an array of records takes Numba longer than most kernels run.
    """
    compile_for = getattr(function, "compile", None)
    return cast(Function, compile_for(tuple(map(numba.typeof, examples)))) if compile_for else function


def is_cached(function: Callable[..., Any]) -> bool:
    """Return whether a kernel has been compiled before, so that its first call will be quick."""
    source = getattr(function, "py_func", None)
    if source is None:
        return True
    return any(_cache_folder(Path(source.__code__.co_filename)).glob(f"*/*.{source.__name__}-*.nbc"))


def _require_cache_in(folder: Path, compiled: Any) -> None:
    """Refuse a cache anywhere else, since it would not notice a change in the modules that the kernel imports."""
    if not (chosen := compiled._cache.cache_path).startswith(str(folder)):
        raise UnsupportedNumbaError(f"it would keep compiled code in {chosen} instead of {folder}")


def _compile_once_for_all_constants(compiled: Any) -> None:
    """Stop Numba from compiling a kernel again for each constant that another kernel passes to it."""
    resolve, unliteral = compiled.get_call_template, numba.types.unliteral

    def resolve_by_type(arguments: Any, keywords: Any) -> Any:
        return resolve([unliteral(argument) for argument in arguments], keywords)

    compiled.get_call_template = resolve_by_type


def _save_one_at_a_time(compiled: Any) -> None:
    """Save compiled code under a lock.

    Two processes that saved different signatures at once would leave one's code under the other's name.
    """
    cache, save = compiled._cache, compiled._cache.save_overload

    def save_under_lock(signature: Any, result: Any) -> None:
        import filelock

        # On a full disk the code is still good for this run, and Numba takes a missing file for a miss.
        with contextlib.suppress(OSError), filelock.FileLock(Path(cache.cache_path, "lock")):
            save(signature, result)
        _remove_unused()

    cache.save_overload = save_under_lock


def _load_without_the_compiler(compiled: Any) -> None:
    """Stop Numba from importing all of its compiler to load cached code. Kernels that never allocate do not need it."""
    _, cache = compiled._cache.load_overload, compiled._cache  # Reading the method checks that Numba still has it.
    cache.load_overload = cache._load_overload


@functools.cache
def _remove_unused() -> None:
    """Remove the folders that upgrades have left behind. The root may hold other programs' folders, which stay."""
    for folder in _cache_root().iterdir():
        with contextlib.suppress(OSError):
            if _OUR_FOLDER.fullmatch(folder.name) and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)


@functools.cache
def _cache_folder(source: Path) -> Path:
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
def _cache_root() -> Path:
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
    folder = _cache_root() / f"{name}-{digest[:16]}.kernels"
    with contextlib.suppress(OSError):
        os.utime(folder)
    return folder
