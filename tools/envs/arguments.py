"""Checks of users' arguments."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from touchline.protocol.records import Array


def whole_number(value: Any, name: str, least: int, most: float = np.inf) -> int:
    """Return the value as an int, or raise ValueError if it is not a whole number within these bounds."""
    if not (isinstance(value, int | np.integer) and least <= value <= most):
        bounds = f"from {least} to {most}" if most < np.inf else f"of at least {least}"
        raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}")
    return operator.index(value)


def one_of(value: Any, name: str, choices: Sequence[Any] | Mapping[Any, Any]) -> int:
    """Return the value's index among the choices, or raise ValueError if it is not one of them."""
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return list(choices).index(value)


def checked_actions(actions: Any, shape: tuple[int, ...], size: int, continuous: bool, what: str) -> Array:
    """Check an array of actions, each a row of `size` numbers or a choice among `size`, and return it for kernels."""
    shape = (*shape, size) if continuous else shape
    try:
        given = np.asarray(actions)
    except ValueError:
        raise ValueError(f"{what} must have shape {shape}, but its rows differ in length") from None
    if given.dtype.kind not in "fiu":
        raise ValueError(f"{what} must be numeric, not {actions!r:.80}")
    if given.shape != shape:
        raise ValueError(f"{what} must have shape {shape}, not {given.shape}")
    if given.dtype.kind == "f" and not np.isfinite(given).all():
        raise ValueError(f"{what} must be finite, but has {_first(given, ~np.isfinite(given))}")
    if continuous:
        return np.asarray(given if given.dtype == np.float32 else given.clip(-1.0, 1.0), np.float32, order="C")
    if (wrong := (given < 0) | (given >= size) | (given % 1 != 0)).any():
        raise ValueError(f"{what} must be a whole number from 0 to {size - 1}, but has {_first(given, wrong)}")
    return given.astype(np.float32, order="C")


def _first(values: Array, wrong: Array) -> str:
    place = np.argwhere(wrong)[0].tolist()
    return f"{values[tuple(place)]}" + (f" at {place}" if place else "")
