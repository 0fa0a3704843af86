"""Lets a kernel run beside other threads."""

from touchline.protocol.jit import Function


def without_the_gil(compiled: Function) -> Function:
    """Make a kernel release Python's global lock while it runs. Use this before the kernel is first called."""
    getattr(compiled, "targetoptions", {})["nogil"] = True  # With NUMBA_DISABLE_JIT, a kernel is a plain function.
    return compiled
