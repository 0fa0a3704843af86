"""Two of the processor's instructions, for kernels that search. Both also work as plain Python."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload

from touchline.protocol.records import Array

_CACHE_LINE = 64


def lowest_bit(bits: int) -> int:
    """Return the position of the lowest bit that is set."""
    return (int(bits) & -int(bits)).bit_length() - 1


def prefetch(array: Array, start: int, stop: int) -> None:
    """Ask for these items of a contiguous array to be brought into the cache, without waiting for them."""


@overload(lowest_bit, strict=False)  # type: ignore[untyped-decorator]
def _lowest_bit(bits: Any) -> Any:
    return lambda bits: trailing_zeros(bits)


@overload(prefetch, inline="always")  # type: ignore[untyped-decorator]
def _prefetch(array: Any, start: Any, stop: Any) -> Any:
    def compiled(array: Any, start: Any, stop: Any) -> None:
        for offset in range(0, (stop - start) * array.itemsize + 1, _CACHE_LINE):
            _prefetch_line(array, start * array.itemsize + offset)

    return compiled


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch_line(_: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        data = builder.bitcast(context.make_array(array)(context, builder, arguments[0]).data, pointer)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.gep(data, [arguments[1]]), word(0), word(3), word(1)])  # Read, keep, data.

    return types.void(array, types.int64), generate
