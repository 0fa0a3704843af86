"""Finding the advice that helps, from few and noisy matches.

A match's goal difference is taken to be a sum: the team's own level, the effect of each option, the effect of the
places, and a parabola in each step of their shape. So every match tells about all that it tries. A Bayesian linear
regression estimates the terms. Its prior draws each towards nothing, which allows for the winner's curse.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag

from touchline.protocol.records import Array
from touchline.tools.coaching.candidates import OWN, Candidate
from touchline.tools.coaching.shapes import SHAPE, STEPS

# These are the priors' means and standard deviations, in goals a match.
LEVEL = 0.0, 5.0
OPTION = -0.15, 0.4  # Advice to a team that knows its job is more often harmful than not.
OWN_PLACES, OTHERS_PLACES = (-0.1, 0.4), (0.0, 2.5)
BEND = -0.08, 0.03  # This is the effect of a step's square.
SLOPE_DOUBT = 0.16
MISFIT = 0.0, 0.5  # The finalist may do this much better or worse than the sum of its parts.

LEAST_BEND = -0.04
KINSHIP = 0.3  # The slopes of one line, and those of one zone, are correlated by about this much.
LEAST_NOISE = 1.0
SPREAD, FARTHEST = 1.1, 2.5  # Shapes are tried this many steps around the best, and never beyond the second figure.
SURE_ENOUGH = 0.3  # The finalist takes an option only if its effect is this many standard deviations above 0.


class Search:
    def __init__(self, options: Sequence[tuple[str, str]], places: Sequence[str], random: np.random.Generator) -> None:
        self._options, self._places, self._random = options, list(places), random
        self._rows: list[Array] = []
        self._results: list[float] = []
        terms = [LEVEL, MISFIT, BEND, *[OPTION] * len(options)]
        terms += [OWN_PLACES if name == OWN else OTHERS_PLACES for name in places]
        means, doubts = np.array(terms).T
        self._option_terms = slice(3, 3 + len(options))
        self._prior_means = np.append(means, np.zeros(STEPS * len(places)))
        self._prior_precision = np.linalg.inv(block_diag(np.diag(doubts**2), *[_slopes_covariance()] * len(places)))

    def note(self, candidate: Candidate, goal_difference: float, *, is_finalist: bool = False) -> None:
        self._rows.append(self._row(candidate, is_finalist))
        self._results.append(goal_difference)

    def propose(self, places: Sequence[str]) -> list[Candidate]:
        """Return a candidate with each of these places. Options come from Thompson sampling, and shapes at random."""
        means, covariance = self._posterior()
        draws = self._random.multivariate_normal(means, covariance, len(places), method="cholesky")
        scatter = self._random.normal(0, SPREAD, (len(places), STEPS))
        return [
            Candidate(
                self._best_options(draw), name, np.clip(self._best_shape(means, name) + steps, -FARTHEST, FARTHEST)
            )
            for name, draw, steps in zip(places, draws, scatter, strict=True)
        ]

    def finalist(self, places: Sequence[str]) -> Candidate:
        """Return the candidate with the greatest expected gain that has one of these places. "" stands for none."""
        means, covariance = self._posterior()
        options = self._best_options(means - SURE_ENOUGH * covariance.diagonal() ** 0.5)
        candidates = [Candidate(options, name, self._best_shape(means, name)) for name in places]
        return max(candidates, key=lambda candidate: float(self._row(candidate) @ means))

    def expected_gain(self, finalist: Candidate) -> tuple[float, float]:
        """Return the mean and the standard deviation of the finalist's gain over no advice, given all the matches."""
        means, covariance = self._posterior()
        contrast = self._row(finalist, is_finalist=True) - self._row(Candidate())
        return float(contrast @ means), float(contrast @ covariance @ contrast) ** 0.5

    def findings(self) -> list[dict[str, str | float]]:
        """Return the estimated effect of each option, and of each team's places as they are."""
        means, covariance = self._posterior()
        counts = np.reshape(self._rows, (-1, len(means))).sum(axis=0)
        named = [*self._options, *(("places", name) for name in self._places)]
        return [
            {
                "choice": choice,
                "option": option,
                "games": int(counts[term]),
                "effect": float(means[term]),
                "sd": float(covariance[term, term]) ** 0.5,
            }
            for term, (choice, option) in enumerate(named, self._option_terms.start)
        ]

    def _row(self, candidate: Candidate, is_finalist: bool = False) -> Array:
        given = np.array([candidate.places == name for name in self._places])
        shapes = np.outer(given, candidate.shape).ravel()
        chosen = [option in candidate.options.items() for option in self._options]
        return np.concatenate([[1.0, is_finalist, shapes @ shapes], chosen, given, shapes])

    def _best_options(self, terms: Array) -> dict[str, str]:
        """Return the best option of each choice, where that is better than none."""
        effects = terms[self._option_terms]
        return dict(self._options[index] for index in np.argsort(effects) if effects[index] > 0)

    def _best_shape(self, terms: Array, places: str) -> Array:
        """Return the steps at the tops of the parabolas."""
        if not places:
            return np.zeros(STEPS)
        _, _, bend, *_ = terms
        slopes = terms[-STEPS * len(self._places) :].reshape(-1, STEPS)[self._places.index(places)]
        return np.asarray(np.clip(slopes / (-2 * min(bend, LEAST_BEND)), -FARTHEST, FARTHEST))

    def _posterior(self) -> tuple[Array, Array]:
        """Return the means and the covariance of the terms, given the matches so far."""
        rows, results = np.reshape(self._rows, (-1, len(self._prior_means))), np.array(self._results, float)
        noise = max(LEAST_NOISE**2, float(results.var())) if len(results) else LEAST_NOISE**2
        for _ in range(2):  # The second round takes the noise from what the first leaves unexplained.
            covariance = np.linalg.inv(self._prior_precision + rows.T @ rows / noise)
            means = covariance @ (self._prior_precision @ self._prior_means + rows.T @ results / noise)
            freedom = len(results) - np.sum((rows @ covariance) * rows) / noise
            noise = max(LEAST_NOISE**2, float(np.sum((results - rows @ means) ** 2)) / max(freedom, 1))
        return means, covariance


def _slopes_covariance() -> Array:
    measures, lines, zones = SHAPE
    kin = [KINSHIP + (1 - KINSHIP) * np.eye(count) for count in (lines, zones)]
    return np.asarray(SLOPE_DOUBT**2 * np.kron(np.eye(measures), np.kron(*kin)))
