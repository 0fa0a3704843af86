"""A test of a mean difference in goals that may be looked at after every batch, and its interval.

To doubt that the mean is m, a gambler starts with 1, and after each difference x multiplies it by 1 + s (x - m), where
the stake s is small. If the mean is m, that is a fair bet whatever the variance and the ties. So by Ville's inequality
the chance that the gambler ever has 40 is at most 1 in 40. Another gambler bets the other way. The interval is the
means at which neither has 40, and with a chance of at least 95% it holds the true mean at every look at once.

Nobody can lose more than they have, so losses are cut off, and gains alike. The bet stays exactly fair if no x is over
five goals from the mean, or if x is symmetric about the mean, as it is between equal teams. docs/compare.md has the
error rates that simulation finds for other cases.
"""

from typing import Literal, TypeAlias

import numpy as np
from scipy.optimize import brentq

from touchline.protocol.records import Array

Verdict: TypeAlias = Literal["first", "second", "equal", "undecided"]

VERDICTS: tuple[Verdict, ...] = ("undecided", "first", "second", "equal")
ENOUGH = 40.0
LEAST_DIFFERENCES = 6  # A bet at most doubles the money, so fewer can never be enough.

# The best stake is the mean over the variance, and neither is known, so the money is split among several. They are
# small, so that a run of narrow leads is not taken for proof that heavy defeats never come.
_STAKES = np.linspace(0.02, 0.195, 8)
_LARGEST_SHARE = 0.99  # One bet wins or loses at most this share of the money.
_FARTHEST = 1e4  # No end of an interval is more goals than this from the mean.


def verdicts(differences: Array, margin: float) -> Array:
    """Return the index in VERDICTS of what is known after each difference, along the last axis.

    A version is better once the interval leaves out 0. The two are equal once it lies within the margin of 0.
    """
    first, second, above_least, below_most = (
        _wealth(excess) >= ENOUGH for excess in (differences, -differences, differences + margin, margin - differences)
    )
    return np.select([first, second, above_least & below_most], [1, 2, 3])


def interval(differences: Array) -> list[float] | None:
    """Return the ends of the mean's 95% interval, which holds however the run was stopped. It is None while endless."""
    if len(differences) < LEAST_DIFFERENCES:
        return None
    return [_lower_end(differences), -_lower_end(-differences)]


def _lower_end(differences: Array) -> float:
    """Find where the wealth is just enough. It falls as the doubted mean rises, and is at most 1 at their own mean."""
    mean = float(differences.mean())
    return float(brentq(lambda doubted: _wealth(differences - doubted)[-1] - ENOUGH, mean - _FARTHEST, mean, xtol=1e-9))


def _wealth(excess: Array) -> Array:
    """Return what a gambler has after each of these, who bets that they are positive."""
    gains = np.log1p(np.clip(excess[..., None] * _STAKES, -_LARGEST_SHARE, _LARGEST_SHARE))
    return np.asarray(np.exp(np.minimum(gains.cumsum(axis=-2), 100)).mean(axis=-1))
