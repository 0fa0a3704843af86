"""Finding the options that help, from few and noisy matches.

A candidate's goal difference is taken to be the sum of its options' effects, so each match tells about every option in
it. Thompson sampling from a Bayesian linear regression then spends the matches on the promising ones.
"""

from collections.abc import Sequence

import numpy as np

from touchline.protocol.records import Array
from touchline.tools.coaching.candidates import Candidate

# In goals. Advice to a team that knows its job is more often harmful than not.
PRIOR_EFFECT, PRIOR_DOUBT = -0.1, 0.4
BASELINE_DOUBT = 5.0
LEAST_NOISE = 1.0
SURE_ENOUGH = 0.7  # The finalist takes an option only if its effect is this many standard deviations above 0.


class Search:
    def __init__(self, options: Sequence[tuple[str, str]], random: np.random.Generator) -> None:
        self._options, self._random = options, random
        self._rows: list[list[bool]] = []
        self._results: list[int] = []

    def note(self, candidate: Candidate, goal_difference: int) -> None:
        self._rows.append([True, *(candidate.get(choice) == option for choice, option in self._options)])
        self._results.append(goal_difference)

    def propose(self, count: int) -> list[Candidate]:
        draws = self._random.multivariate_normal(*self._posterior(), count, method="cholesky")
        return [self._best(effects) for effects in draws]

    def finalist(self) -> Candidate:
        means, covariance = self._posterior()
        return self._best(means - SURE_ENOUGH * covariance.diagonal() ** 0.5)

    def findings(self) -> list[dict[str, str | float]]:
        means, covariance = self._posterior()
        counts = np.array(self._rows, int).reshape(-1, len(means) + 1).sum(axis=0)[1:]
        columns = zip(self._options, counts.tolist(), means.tolist(), covariance.diagonal().tolist(), strict=True)
        return [
            {"choice": choice, "option": option, "games": games, "effect": effect, "sd": variance**0.5}
            for (choice, option), games, effect, variance in columns
        ]

    def _best(self, effects: Array) -> Candidate:
        """Return the candidate that has the best option of each choice, where that is better than none."""
        return dict(self._options[index] for index in np.argsort(effects) if effects[index] > 0)

    def _posterior(self) -> tuple[Array, Array]:
        """Return the means and the covariance of the options' effects, given the matches so far."""
        count = len(self._options)
        rows, results = np.array(self._rows, float).reshape(-1, count + 1), np.array(self._results, float)
        noise = max(LEAST_NOISE**2, float(results.var())) if len(results) else LEAST_NOISE**2
        prior = np.diag([BASELINE_DOUBT**-2, *[PRIOR_DOUBT**-2] * count])
        covariance = np.linalg.inv(prior + rows.T @ rows / noise)
        means = covariance @ (prior @ [0, *[PRIOR_EFFECT] * count] + rows.T @ results / noise)
        return means[1:], covariance[1:, 1:]
