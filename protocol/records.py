"""NumPy records: the plain data that kernels work on. Importing this does not import Numba."""

from typing import Any, TypeAlias

import numpy as np

# A record's fields come from its dtype, which a type checker cannot see.
Record: TypeAlias = Any
Records: TypeAlias = Any
Array: TypeAlias = np.ndarray[Any, Any]


def layout(*, ints: str = "", floats: str = "", **nested: Any) -> np.dtype[Any]:
    """A record type from space-separated names of 64-bit fields, and named dtypes or (dtype, length) pairs."""
    fields: list[Any] = [(name, np.int64) for name in ints.split()]
    fields += [(name, np.float64) for name in floats.split()]
    fields += [(name, *kind) if isinstance(kind, tuple) else (name, kind) for name, kind in nested.items()]
    if hidden := [field[0] for field in fields if hasattr(np.record, field[0]) or hasattr(np.recarray, field[0])]:
        raise ValueError(f"NumPy's own attributes would hide these fields outside compiled code: {hidden}")
    return np.dtype(fields, align=True)


def new_records(dtype: np.dtype[Any], count: int) -> Records:
    """An array of zeroed records whose fields read as attributes."""
    return np.zeros(count, dtype).view(np.recarray)


def new_record(dtype: np.dtype[Any]) -> Record:
    return new_records(dtype, 1)[0]


def copy_record(record: Record) -> Record:
    """An independent copy that kernels can change."""
    return np.array([record]).view(np.recarray)[0]
