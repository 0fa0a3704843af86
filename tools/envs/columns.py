"""Reading and writing the columns of observations and actions."""

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.records import Array


@kernel
def put(row: Array, at: int, values: tuple[float, ...]) -> int:
    """Write values into a row from column `at`, and return the column after them."""
    for offset in range(len(values)):
        row[at + offset] = values[offset]
    return at + len(values)


@kernel
def get(row: Array, at: int) -> float:
    """Read a column as a 64-bit float. Numba's `float` would leave it at 32 bits."""
    return np.float64(row[at])


@kernel
def copy(source: Array, target: Array) -> None:
    """Copy one row to another."""
    for column in range(len(source)):
        target[column] = source[column]


def named(things: list[str], columns: str) -> list[str]:
    """Return a name such as "ball.x" for each of these space-separated columns of each thing."""
    return [f"{thing}.{column}" for thing in things for column in columns.split()]
