"""Arrow tables from NumPy's columns."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from touchline.protocol.pitch import NOBODY
from touchline.protocol.records import Array

Pieces: TypeAlias = Iterable[pa.Table]


def named(numbers: Array, names: Sequence[str]) -> Any:
    """Return the name of each number, or an empty cell for NOBODY."""
    return pa.array(names, pa.string()).take(pa.array(np.ascontiguousarray(numbers), mask=numbers == NOBODY))


def table_of(columns: dict[str, Any]) -> pa.Table:
    """Return the columns as a table, in which NaN becomes an empty cell."""
    return pa.table(
        {
            name: pa.array(values, from_pandas=True) if isinstance(values, np.ndarray) else values
            for name, values in columns.items()
        }
    )
