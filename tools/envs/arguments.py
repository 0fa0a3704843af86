"""Checks of users' arguments."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np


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
