"""The paper's measures of learning curves. A variant's curves are an array with a row for each replication."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from touchline.protocol.records import Array
from touchline.tools.study.statistics import interval, paired_p

FINAL_PERIODS = 10

_COMPARISONS = ("pr_regret", "pr_advantage", "p_regret", "p_advantage", "p", "plays_to_match_pr")


def asymptotes(curves: Array) -> Array:
    return np.asarray(curves[:, -FINAL_PERIODS:].mean(axis=1))


def smoothed(curves: Array) -> Array:
    """Average each period with those just before it, so that a curve ends at its asymptote."""
    periods = range(1, curves.shape[1] + 1)
    return np.column_stack([asymptotes(curves[:, :end]) for end in periods])


def regrets(curves: Array, others: Array) -> Array:
    """Return the area by which each curve is above its other, as a share of the box around the two mean curves."""
    height = np.ptp([curves.mean(axis=0), others.mean(axis=0)])
    return np.asarray((curves - others).mean(axis=1) / (height or 1.0))


def describe(curves: Array, pr_curves: Array | None, plays: Sequence[int]) -> dict[str, Any]:
    """Return a variant's figures, and how `pr` compares with it. `p` is the larger p-value of the two tests."""
    figures = {"asymptote": float(asymptotes(curves).mean()), "ci95": interval(asymptotes(curves))}
    if pr_curves is None:
        return figures | dict.fromkeys(_COMPARISONS)
    regret, advantage = regrets(pr_curves, curves), asymptotes(pr_curves) - asymptotes(curves)
    p_values = [paired_p(regret), paired_p(advantage)]
    reached = np.flatnonzero(smoothed(curves).mean(axis=0) >= smoothed(pr_curves).mean(axis=0)[-1])
    comparisons = (
        float(regret.mean()),
        float(advantage.mean()),
        *p_values,
        None if None in p_values else max(p for p in p_values if p is not None),
        plays[reached[0]] if len(reached) else None,
    )
    return figures | dict(zip(_COMPARISONS, comparisons, strict=True))
