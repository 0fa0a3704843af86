"""NumPy records, which are the plain data that kernels work on. Importing this module does not import Numba.

A record is declared as a class of annotated fields, and its NumPy dtype is derived from that class:

    class Team(Record):
        score: int
        players: Annotated[Records[Player], TEAM_SIZE]

    TEAM = dtype_of(Team)
    teams = new_records(TEAM, 2)

The classes in this module and their subclasses are never instantiated. They tell type checkers and editors what is in
NumPy's own records and arrays.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    Self,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]
"""An array of numbers, of any shape."""

# An `int` or `float` field has 64 bits. These declare narrower fields.
Int8: TypeAlias = Annotated[int, np.int8]
Int32: TypeAlias = Annotated[int, np.int32]
UInt8: TypeAlias = Annotated[int, np.uint8]
Float32: TypeAlias = Annotated[float, np.float32]


class Record:
    """The base of every record's declaration. The fields are laid out in order, with those of base classes first.

    Kernels read a field as `ball.x`. Python code may also write `ball["x"]`, which is much quicker there.
    """

    if TYPE_CHECKING:
        dtype: np.dtype[Any]

        def __getitem__(self, field: str) -> Any: ...
        def __setitem__(self, field: str, value: Any) -> None: ...
        def item(self) -> tuple[Any, ...]: ...
        def tobytes(self) -> bytes: ...


Item = TypeVar("Item")
AnyRecord = TypeVar("AnyRecord", bound=Record)


class Vector(Array, Generic[Item]):
    """An array of one dimension. If its items are records, the name of a field gives that field of them all."""

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: int | np.integer[Any]) -> Item: ...
        @overload
        def __getitem__(self, key: str) -> Any: ...
        @overload
        def __getitem__(self, key: slice | Array | list[Any] | tuple[Any, ...]) -> Self: ...
        def __getitem__(self, key: Any) -> Any: ...
        def __getattr__(self, field: str) -> Any: ...
        def __iter__(self) -> Iterator[Item]: ...  # type: ignore[override]


class Matrix(Array, Generic[Item]):
    """An array of two dimensions."""

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: tuple[int, int]) -> Item: ...  # type: ignore[overload-overlap]
        @overload
        def __getitem__(self, key: int | tuple[int, Any] | tuple[slice, int]) -> Vector[Item]: ...  # type: ignore[overload-overlap]
        @overload
        def __getitem__(self, key: str) -> Any: ...
        @overload
        def __getitem__(self, key: slice | Array | list[Any] | tuple[Any, ...]) -> Self: ...
        def __getitem__(self, key: Any) -> Any: ...
        def __getattr__(self, field: str) -> Any: ...
        def __iter__(self) -> Iterator[Vector[Item]]: ...  # type: ignore[override]


class Tensor(Array, Generic[Item]):
    """An array of three dimensions."""

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: tuple[int, int, int]) -> Item: ...
        @overload
        def __getitem__(self, key: int | slice) -> Array: ...
        def __getitem__(self, key: Any) -> Any: ...


_DIMENSIONS: dict[object, int] = {Vector: 1, Matrix: 2, Tensor: 3}

Records: TypeAlias = Vector[AnyRecord]
"""An array of records. The items of a `Records[Percept]` are each a `Percept`."""

AnyRecords = TypeVar("AnyRecords", bound=Vector[Any])

if TYPE_CHECKING:

    class DType(np.dtype[Any], Generic[AnyRecord]):  # type: ignore[misc]
        """A NumPy dtype, whose class of records the type checker knows."""

else:
    DType = np.dtype  # NumPy does not allow a real subclass.


def dtype_of(record: type[AnyRecord]) -> DType[AnyRecord]:
    """Return the NumPy dtype that a record's class declares. Its fields are aligned as in a C struct."""
    return cast(DType[AnyRecord], _record_dtype(record))


def require_fields(record: type[Record], names: Collection[str], table: str) -> None:
    """Raise TypeError unless a record that is filled from a table has a field for each of its names, and no other."""
    if odd := set(names) ^ set(dtype_of(record).names or ()):
        raise TypeError(f"these must be in both {table} and the class {record.__name__}: {', '.join(sorted(odd))}")


def new_records(dtype: DType[AnyRecord], count: int) -> Records[AnyRecord]:
    """Return an array of zeroed records, whose fields can be read as attributes."""
    return as_records(np.zeros(count, dtype), dtype)


def new_record(dtype: DType[AnyRecord]) -> AnyRecord:
    """Return one zeroed record."""
    return new_records(dtype, 1)[0]


def as_records(array: Array, dtype: DType[AnyRecord]) -> Records[AnyRecord]:
    """View an array's memory as records of this dtype, whose fields can be read as attributes."""
    return cast(Records[AnyRecord], array.view(dtype).view(np.recarray))


def by_key(records: AnyRecords) -> AnyRecords:
    """View records as a plain array. Python then reads their fields only by key, but several times as fast."""
    return cast(AnyRecords, records.view(np.dtype((np.void, records.dtype)), np.ndarray))


def concatenated(parts: Sequence[AnyRecords]) -> AnyRecords:
    """Return arrays of one kind of record as one array, whose fields can be read as attributes."""
    return cast(AnyRecords, np.concatenate(parts).view(np.recarray))


def copy_record(record: AnyRecord) -> AnyRecord:
    """Return an independent copy that kernels can change."""
    return cast(AnyRecord, np.array([record]).view(np.recarray)[0])


def _record_dtype(record: type) -> np.dtype[Any]:
    fields = get_type_hints(record, include_extras=True)
    if hidden := [name for name in fields if hasattr(np.record, name) or hasattr(np.recarray, name)]:
        raise TypeError(f"NumPy's own attributes would hide these fields of {record.__name__}: {', '.join(hidden)}")
    return np.dtype(
        [(name, _field_dtype(kind, f"{record.__name__}.{name}")) for name, kind in fields.items()], align=True
    )


def _field_dtype(annotation: Any, field: str) -> np.dtype[Any]:
    kind, *details = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    container = get_origin(kind)
    if _DIMENSIONS.get(container) == len(details):
        return np.dtype((_field_dtype(get_args(kind)[0], field), tuple(details)))
    if kind in (int, float):
        return np.dtype(details[0] if details else np.int64 if kind is int else np.float64)
    if isinstance(kind, type) and issubclass(kind, Record):
        return _record_dtype(kind)
    if kind is np.uint64:
        return np.dtype(kind)
    raise TypeError(f"{field} must be a number, a record, or an array of them with its shape, not {annotation}")
