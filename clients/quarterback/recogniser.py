"""Clustering the defence's opening moves without labels: EM on a mixture of independent categoricals."""

from typing import Any, NamedTuple, Self

import numpy as np
import scipy.sparse
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.model_selection import KFold
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from touchline.protocol.records import Array

_MAX_ITERATIONS, _TOLERANCE = 60, 1e-3
_SPARE_ADDITIONS = 10  # These extra tries are needed because a new cluster that starts inside a pure one dies.
# A new cluster starts with this share of the examples, but with enough rows to outweigh the smoothing.
_SEED_SHARE, _SEED_ROWS = 0.02, 8


class _Mixture(NamedTuple):
    log_weights: Array  # This has an entry for each cluster.
    log_chances: Array  # This has a row for each cluster, and a column for each value of each feature.


class PlayRecogniser(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Clusters rows of symbols, which are whole numbers below `n_symbols`.

    Clusters are added one at a time, until the log-likelihood of held-out rows stops improving, as `n_folds`-fold
    cross-validation measures it. Each addition keeps the best of `n_init` starts. `smoothing` is added to every count.

    After `fit`: `n_clusters_`, `labels_`, `log_weights_` (cluster) and `log_chances_` (cluster, feature, symbol).
    """

    def __init__(
        self,
        n_symbols: int = 9,
        *,
        max_clusters: int = 40,
        n_folds: int = 5,
        n_init: int = 3,
        smoothing: float = 1.0,
        random_state: Any = None,
    ) -> None:
        self.n_symbols = n_symbols
        self.max_clusters = max_clusters
        self.n_folds = n_folds
        self.n_init = n_init
        self.smoothing = smoothing
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        """Find the clusters of these plays, which have a row each."""
        if min(self.max_clusters, self.n_init, self.n_folds - 1) < 1 or not self.smoothing > 0:
            raise ValueError("max_clusters and n_init must be at least 1, n_folds at least 2, and smoothing above 0")
        rows, chance = self._one_hot(X, reset=True), check_random_state(self.random_state)
        mixture, wanted = self._single(rows), self._count_clusters(rows, chance)
        for _ in range(wanted + _SPARE_ADDITIONS):
            if len(mixture.log_weights) < wanted:
                mixture = _without_empty_clusters(rows, self._add_cluster(rows, mixture, chance))
        self.n_clusters_ = len(mixture.log_weights)
        self.log_weights_ = mixture.log_weights - np.logaddexp.reduce(mixture.log_weights)
        self.log_chances_ = mixture.log_chances.reshape(self.n_clusters_, -1, self.n_symbols)
        self.labels_ = self._posterior(rows)[0].argmax(axis=1)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Return each play's chance of belonging to each cluster."""
        return self._posterior(self._one_hot(X))[0]

    def predict(self, X: Any) -> Array:
        """Return each play's likeliest cluster."""
        return np.asarray(self.predict_proba(X).argmax(axis=1))

    def score(self, X: Any, y: None = None) -> float:
        """Return the mean log-likelihood of the rows."""
        return float(self._posterior(self._one_hot(X))[1].mean())

    def _posterior(self, rows: Any) -> tuple[Array, Array]:
        return _expect(rows, _Mixture(self.log_weights_, self.log_chances_.reshape(self.n_clusters_, -1)))

    def _one_hot(self, X: Any, reset: bool = False) -> Any:
        if not reset:
            check_is_fitted(self)
        symbols = validate_data(self, X, reset=reset)
        if not np.isin(symbols, np.arange(self.n_symbols)).all():
            raise ValueError(f"every feature must be a whole number from 0 to {self.n_symbols - 1}")
        count, width = symbols.shape
        columns = (symbols.astype(int) + self.n_symbols * np.arange(width)).ravel()
        starts = width * np.arange(count + 1)
        return scipy.sparse.csr_array((np.ones(len(columns)), columns, starts), (count, width * self.n_symbols))

    def _count_clusters(self, rows: Any, chance: np.random.RandomState) -> int:
        if rows.shape[0] < self.n_folds:
            return 1
        splits = KFold(self.n_folds, shuffle=True, random_state=chance).split(rows)
        folds = [(rows[train], rows[held_out]) for train, held_out in splits]
        mixtures, best = [self._single(train) for train, _ in folds], -np.inf
        for count in range(1, self.max_clusters + 1):
            score = sum(_expect(held_out, each)[1].sum() for (_, held_out), each in zip(folds, mixtures, strict=True))
            if score <= best:
                return count - 1
            best = score
            mixtures = [
                self._add_cluster(train, each, chance) for (train, _), each in zip(folds, mixtures, strict=True)
            ]
        return self.max_clusters

    def _single(self, rows: Any) -> _Mixture:
        return self._maximise(rows, np.ones((rows.shape[0], 1)))

    def _add_cluster(self, rows: Any, mixture: _Mixture, chance: np.random.RandomState) -> _Mixture:
        """Return the mixture with one more cluster.

        Each try starts it from the rows most like a badly explained one.
        """
        shares, likelihoods = _expect(rows, mixture)
        surprise = (likelihoods.max() - likelihoods) ** 2 + 1e-9
        tries = []
        for seed in chance.choice(len(shares), self.n_init, p=surprise / surprise.sum()):
            agreement = rows @ rows[[seed]].toarray()[0]
            taken = agreement >= np.quantile(agreement, max(1 - max(_SEED_SHARE, _SEED_ROWS / len(shares)), 0.5))
            tries.append(self._converge(rows, np.column_stack([shares * ~taken[:, None], taken])))
        return max(tries, key=lambda tried: tried[0])[1]

    def _converge(self, rows: Any, shares: Array) -> tuple[float, _Mixture]:
        score = -np.inf
        for _ in range(_MAX_ITERATIONS):
            mixture = self._maximise(rows, shares)
            shares, likelihoods = _expect(rows, mixture)
            score, previous = likelihoods.mean(), score
            if score - previous < _TOLERANCE:
                break
        return score, mixture

    def _maximise(self, rows: Any, shares: Array) -> _Mixture:
        sizes = shares.sum(axis=0)
        chances = ((rows.T @ shares) + self.smoothing) / (sizes + self.smoothing * self.n_symbols)
        weights = sizes + self.smoothing
        return _Mixture(np.log(weights / weights.sum()), np.log(chances).T)


def _without_empty_clusters(rows: Any, mixture: _Mixture) -> _Mixture:
    used = np.unique(_joint(rows, mixture).argmax(axis=1))
    return _Mixture(mixture.log_weights[used], mixture.log_chances[used])


def _joint(rows: Any, mixture: _Mixture) -> Array:
    return np.asarray(rows @ mixture.log_chances.T + mixture.log_weights)


def _expect(rows: Any, mixture: _Mixture) -> tuple[Array, Array]:
    """Return each row's share in each cluster, and each row's log-likelihood."""
    joint = _joint(rows, mixture)
    peak = joint.max(axis=1, keepdims=True)
    shares = np.exp(joint - peak)
    total = shares.sum(axis=1, keepdims=True)
    return shares / total, (peak + np.log(total))[:, 0]
