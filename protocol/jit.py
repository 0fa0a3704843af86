"""The one way that Touchline compiles a function."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from touchline.protocol.kernel_cache import cache_folder, remove_unused
from touchline.protocol.kernel_linking import KernelCompiler, call_as_subroutine

Function = TypeVar("Function", bound=Callable[..., Any])

_array_types: dict[object, Any] = {}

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
    shared_folder, folder = numba.config.CACHE_DIR, cache_folder(Path(function.__code__.co_filename))
    numba.config.CACHE_DIR = str(folder)
    try:
        compiled = numba.njit(
            function, cache=True, pipeline_class=KernelCompiler, error_model="numpy", no_cfunc_wrapper=True, _nrt=False
        )
    finally:
        numba.config.CACHE_DIR = shared_folder
    if compiled is not function:
        try:
            _require_cache_in(folder, compiled)
            call_as_subroutine(compiled, folder)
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
    return cast(Function, compile_for(tuple(map(_type_of, examples)))) if compile_for else function


def is_cached(function: Callable[..., Any]) -> bool:
    """Return whether a kernel has been compiled before, so that its first call will be quick."""
    source = getattr(function, "py_func", None)
    if source is None:
        return True
    return any(cache_folder(Path(source.__code__.co_filename)).glob(f"*/*.{source.__name__}-*.nbc"))


def _type_of(example: Any) -> Any:
    """Return Numba's type for a value. Those of arrays are remembered, since a match binds many alike."""
    if not isinstance(example, np.ndarray):
        return numba.typeof(example)
    key = example.dtype, example.dtype.isalignedstruct, example.ndim, example.flags.num
    if key not in _array_types:
        _array_types[key] = numba.typeof(example)
    return _array_types[key]


def _require_cache_in(folder: Path, compiled: Any) -> None:
    """Refuse a cache anywhere else, since it would not notice a change in the modules that the kernel imports."""
    if not (chosen := compiled._cache.cache_path).startswith(str(folder)):
        raise UnsupportedNumbaError(f"it would keep compiled code in {chosen} instead of {folder}")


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
        remove_unused()

    cache.save_overload = save_under_lock


def _load_without_the_compiler(compiled: Any) -> None:
    """Stop Numba from importing all of its compiler to load cached code. Kernels that never allocate do not need it."""
    _, cache = compiled._cache.load_overload, compiled._cache  # Reading the method checks that Numba still has it.
    cache.load_overload = cache._load_overload
