"""A test of a mean difference in goals that may be looked at after every batch, and its interval.

To doubt that the mean is m, a gambler starts with 1, and after each difference x multiplies it by 1 + tanh(s (x - m)).
If x is as likely to lie a given distance above m as below it, that is a fair bet for any stake s, whatever the
variance, the ties and the tails. So by Ville's inequality the chance that the gambler ever has 40 is at most 1 in 40.
Another gambler bets the other way. The interval is the means at which neither has 40, and with a chance of at least 95%
it holds the true mean at every look at once.

The differences between equal teams are exactly so symmetric about 0. Skewed ones make the bet nearly fair, and
docs/compare.md has the error rates that simulation finds for them.
"""

from typing import Literal, TypeAlias

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtri

from touchline.protocol.records import Array

Verdict: TypeAlias = Literal["first", "second", "equal", "undecided"]

VERDICTS: tuple[Verdict, ...] = ("undecided", "first", "second", "equal")
ENOUGH = 40.0
LEAST_DIFFERENCES = 6  # A bet at most doubles the money, so fewer can never be enough.

# The best stake is the mean over the variance, and neither is known, so the money is split among half-normal stakes.
# They are small, so that a run of ties is not taken for proof that large differences never come.
_STAKES = 0.2 * ndtri(0.5 + (np.arange(16) + 0.5) / 32)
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
    gains = np.log(2) - np.logaddexp(0, -2 * excess[..., None] * _STAKES)  # This is log(1 + tanh), without overflow.
    return np.asarray(np.exp(np.minimum(gains.cumsum(axis=-2), 100)).mean(axis=-1))
