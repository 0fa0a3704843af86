"""Calls a batch's kernels through `jit.bind`. The bound code is kept here, so that environments can be pickled."""

import functools
from collections.abc import Callable
from typing import Any

from touchline.tools.runtime.compile_notice import announce

_BOUND: dict[Callable[..., None], Callable[..., None]] = {}


def call(kernel: Callable[..., None], *arguments: Any) -> None:
    """Call a kernel quickly. Every call of one kernel must have arguments of the same types."""
    if kernel not in _BOUND:
        from touchline.protocol.jit import bind  # Registering the environments should not wait for Numba.

        _BOUND[kernel] = bind(kernel, *arguments)
    _BOUND[kernel](*arguments)


@functools.cache
def announce_compiling(kernel: Callable[..., None]) -> None:
    """Tell the user, once, if this kernel is about to be compiled."""
    from touchline.protocol.jit import is_cached

    if not is_cached(kernel):
        announce()
