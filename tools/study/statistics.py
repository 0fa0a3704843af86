"""Intervals and tests. Each gives None where there are too few values to tell."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from touchline.protocol.records import Array

Values: TypeAlias = Sequence[float] | Array


def margin(values: Values) -> Array | None:
    """Half the width of the mean's 95% interval, along the first axis."""
    if len(values) < 2:
        return None
    return np.asarray(stdtrit(len(values) - 1, 0.975) * np.std(values, axis=0, ddof=1) / len(values) ** 0.5)


def interval(values: Values) -> list[float] | None:
    half = margin(values)
    return None if half is None else [float(np.mean(values) + sign * half) for sign in (-1, 1)]


def share_interval(shares: Values) -> list[float]:
    """Wilson's 95% interval for a mean of values from 0 to 1. It keeps a width when they are all alike."""
    mean, weight = float(np.mean(shares)), float(ndtri(0.975)) ** 2 / len(shares)
    half = (weight * (mean * (1 - mean) + weight / 4)) ** 0.5
    return [min(max((mean + weight / 2 + sign * half) / (1 + weight), 0.0), 1.0) for sign in (-1, 1)]


def paired_p(differences: Values) -> float | None:
    """The two-sided t-test that the mean is 0, for the differences between runs that share seeds."""
    if len(differences) < 2:
        return None
    mean, error = abs(np.mean(differences)), np.std(differences, ddof=1) / len(differences) ** 0.5
    return float(2 * stdtr(len(differences) - 1, -mean / error)) if error else float(mean == 0)
