"""Rows of observations and actions."""

import numpy as np

from touchline.protocol.jit import Array, kernel


@kernel
def put(row: Array, at: int, values: tuple[float, ...]) -> int:
    """Returns the place after them."""
    for offset in range(len(values)):
        row[at + offset] = values[offset]
    return at + len(values)


@kernel
def get(row: Array, at: int) -> float:
    """As 64 bits, which Numba's `float` would not give."""
    return np.float64(row[at])


@kernel
def copy(source: Array, target: Array) -> None:
    for column in range(len(source)):
        target[column] = source[column]


def named(things: list[str], columns: str) -> list[str]:
    return [f"{thing}.{column}" for thing in things for column in columns.split()]
