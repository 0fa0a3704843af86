"""Intervals and tests. Each gives None where there is too little data to tell.

Values that are all alike, such as two tied games, are too little: they say nothing of how much the next may differ.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from touchline.protocol.records import Array

TOO_LITTLE = "too little data"

Values: TypeAlias = Sequence[float] | Array


def margin(values: Values) -> Array | None:
    """Return half the width of the mean's 95% interval, along the first axis."""
    if not _varies(values):
        return None
    return np.asarray(stdtrit(len(values) - 1, 0.975) * np.std(values, axis=0, ddof=1) / len(values) ** 0.5)


def interval(values: Values) -> list[float] | None:
    """Return the lower and upper ends of the mean's 95% interval."""
    half = margin(values)
    return None if half is None else [float(np.mean(values) + sign * half) for sign in (-1, 1)]


def share_interval(shares: Values) -> list[float]:
    """Return Wilson's 95% interval for a mean of values from 0 to 1. It has a width even if they are all alike."""
    mean, weight = float(np.mean(shares)), float(ndtri(0.975)) ** 2 / len(shares)
    half = (weight * (mean * (1 - mean) + weight / 4)) ** 0.5
    return [min(max((mean + weight / 2 + sign * half) / (1 + weight), 0.0), 1.0) for sign in (-1, 1)]


def paired_p(differences: Values) -> float | None:
    """Return the p-value of a two-sided t-test on the differences between runs that share seeds."""
    if not _varies(differences):
        return None
    mean, error = abs(np.mean(differences)), np.std(differences, ddof=1) / len(differences) ** 0.5
    return float(2 * stdtr(len(differences) - 1, -mean / error))


def _varies(values: Values) -> bool:
    return len(values) > 1 and not np.allclose(values, values[0], rtol=1e-9, atol=1e-12)
