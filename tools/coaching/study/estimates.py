"""The study's figures, for one pairing or as the mean over several.

Each pairing has the same weight, and its own spread. So an interval allows for chance in the games, and says nothing
of other pairings. Games are paired by seed, and one in which a team failed is left out with its seed's comparisons.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from touchline.protocol.records import Array
from touchline.tools.coaching.study.conditions import NONE, Condition

LEAST_GAP = 1.0  # A share is given only of a gap of this many goals a match, which is also surely above 0.


class Margins(NamedTuple):
    """One pairing's goal differences, in the order of its seeds. A game that is not counted has NaN."""

    conditions: Mapping[str, Array]
    model: Array | None  # The model team played these games in the team's place.


class _Estimate(NamedTuple):
    mean: float | None = None
    ci95: list[float] | None = None
    p: float | None = None


def estimates(pairings: Sequence[Margins], conditions: Sequence[Condition]) -> dict[str, Any]:
    """Return the `conditions` and the `model_team` of results.json."""

    def differences(name: str, baseline: str) -> list[Array]:
        return [each.conditions[name] - each.conditions[baseline] for each in pairings]

    model = [each.model for each in pairings if each.model is not None]
    gaps = [each.model - each.conditions[NONE] for each in pairings if each.model is not None]
    gap = _estimate(gaps)
    is_clear = bool(gap.mean and gap.ci95 and gap.mean >= LEAST_GAP and gap.ci95[0] > 0)
    found = {}
    for condition in conditions:
        gains = differences(condition.name, NONE)
        gain = _estimate(gains)
        if condition.name == NONE:
            gain = gain._replace(ci95=[0.0, 0.0], p=1.0)  # The baseline gains exactly nothing.
        share = _ratio(gains, gaps) if is_clear else _Estimate()
        found[condition.name] = _outcome([each.conditions[condition.name] for each in pairings])
        found[condition.name] |= {"gain": gain.mean, "ci95": gain.ci95, "p": gain.p}
        found[condition.name] |= {"share": share.mean, "share_ci95": share.ci95}
    worths = {each: _estimate(differences(each.whole, each.name)) for each in conditions if each.whole}
    for (condition, worth), corrected in zip(worths.items(), _holm([each.p for each in worths.values()]), strict=True):
        figures = {"worth": worth.mean, "ci95": worth.ci95, "p": worth.p, "corrected_p": corrected}
        found[condition.name]["left_out"] = {"rules": condition.left_out, "of": condition.whole} | figures
    of_gap = {"gap": gap.mean, "ci95": gap.ci95, "p": gap.p, "is_clear": is_clear}
    return {"conditions": found, "model_team": _outcome(model) | of_gap if model else None}


def _outcome(samples: Sequence[Array]) -> dict[str, Any]:
    counted, mean = np.isfinite(np.concatenate(samples)), _estimate(samples)
    games = {"games": int(counted.sum()), "not_counted": int((~counted).sum())}
    return games | {"mean": mean.mean, "mean_ci95": mean.ci95}


def _estimate(samples: Sequence[Array]) -> _Estimate:
    """Return the mean of the samples' means, with a two-sided t-test of whether it is 0."""
    samples = [each[np.isfinite(each)] for each in samples]
    if not samples or not all(map(len, samples)):
        return _Estimate()
    mean, (variance, freedom) = _mean(samples), _uncertainty(samples)
    if not variance:
        return _Estimate(mean)
    half = float(stdtrit(freedom, 0.975)) * math.sqrt(variance)
    return _Estimate(mean, [mean - half, mean + half], float(2 * stdtr(freedom, -abs(mean) / math.sqrt(variance))))


def _mean(samples: Sequence[Array]) -> float:
    return float(np.mean([each.mean() for each in samples]))


def _uncertainty(samples: Sequence[Array]) -> tuple[float, float]:
    """Return the variance of the mean of means, and Satterthwaite's degrees of freedom. Both are 0 if unknown."""
    sizes = np.array([len(each) for each in samples])
    if sizes.min() < 2:
        return 0.0, 0.0
    parts = np.array([each.var(ddof=1) for each in samples]) / sizes / len(samples) ** 2
    return (float(parts.sum()), float(parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum())) if parts.any() else (0.0, 0.0)


def _ratio(gains: Sequence[Array], gaps: Sequence[Array]) -> _Estimate:
    """Return the mean gain over the mean gap, with Fieller's interval, which allows for the doubt about both."""
    counted = [np.isfinite(gain + gap) for gain, gap in zip(gains, gaps, strict=True)]
    gains, gaps = ([each[kept] for each, kept in zip(samples, counted, strict=True)] for samples in (gains, gaps))
    if not all(map(len, gains)):
        return _Estimate()
    top, bottom = _mean(gains), _mean(gaps)
    (top_variance, _), (bottom_variance, freedom) = _uncertainty(gains), _uncertainty(gaps)
    sum_variance, _ = _uncertainty([gain + gap for gain, gap in zip(gains, gaps, strict=True)])
    covariance, critical = (sum_variance - top_variance - bottom_variance) / 2, float(stdtrit(freedom, 0.975)) ** 2
    # The interval holds every share for which `gain - share * gap` is not significantly different from 0.
    a, b = bottom**2 - critical * bottom_variance, top * bottom - critical * covariance
    if not (a > 0 and bottom > 0):
        return _Estimate()
    half = math.sqrt(max(b**2 - a * (top**2 - critical * top_variance), 0.0))
    return _Estimate(top / bottom, [(b - half) / a, (b + half) / a] if top_variance else None)


def _holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Correct p-values for their number, by Holm's method."""
    known = sorted(p for p in p_values if p is not None)
    corrected = np.maximum.accumulate([min(1.0, p * (len(known) - rank)) for rank, p in enumerate(known)])
    return [None if p is None else float(corrected[known.index(p)]) for p in p_values]
