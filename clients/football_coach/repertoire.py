"""The kinds of play that a coach has seen on one side of the ball, and how each of its own calls did against them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from touchline.protocol.records import Array

_MOST_CLUSTERED = 2000  # Clustering takes memory for every pair of plays, so it looks at this many of the latest.
_GROWTH = 1.2  # The plays are clustered again when their number has grown by this factor.
_PRIOR_PLAYS = 3.0  # A call's value against a cluster starts from its mean value, as if from this many plays.


class SeenPlay(NamedTuple):
    """What a coach keeps of a play."""

    opening: Array  # These features say how the other side began.
    call: int  # This is the coach's own call.
    gain: int  # The coach's team gained this many yards, or their worth.


class Repertoire:
    """Clusters plays by how they opened, into at most `kinds` clusters. It is never told which play one was."""

    def __init__(self, kinds: int, calls: int, features: int) -> None:
        self._kinds = kinds
        self._openings: Array = np.zeros((0, features), np.float32)
        self._answers: Array = np.zeros((0, 2), int)  # These are the coach's own call in each play, and its gain.
        self._clustered = 0  # There were this many plays when they were last clustered.
        self._centres = self._openings
        self.clusters: Array = np.zeros(0, int)  # This has each play's cluster.
        # These two have a row for each cluster, and a column for each call.
        self.counts, self._gains = np.zeros((kinds, calls)), np.zeros((kinds, calls))

    def add(self, plays: Sequence[SeenPlay]) -> None:
        """Give each play the nearest cluster, after clustering all plays again if many are new."""
        self._openings = np.vstack([self._openings, *(play.opening for play in plays)], dtype=np.float32)
        self._answers = np.vstack([self._answers, *((play.call, play.gain) for play in plays)])
        if len(self._openings) > _GROWTH * self._clustered:
            self._centres = _centres_of(self._openings[-_MOST_CLUSTERED:], self._kinds)
            self._clustered, self.clusters = len(self._openings), self.clusters[:0]
            self.counts[:] = self._gains[:] = 0
        if len(openings := self._openings[len(self.clusters) :]):
            clusters = np.square(openings[:, None] - self._centres).sum(axis=2).argmin(axis=1)
            calls, gains = self._answers[len(self.clusters) :].T
            np.add.at(self.counts, (clusters, calls), 1)
            np.add.at(self._gains, (clusters, calls), gains)
            self.clusters = np.concatenate([self.clusters, clusters])

    def shares(self) -> Array:
        """Return each cluster's share of the plays. Before the first play, they are equal."""
        sizes = self.counts.sum(axis=1)
        return np.asarray(sizes / sizes.sum() if sizes.any() else np.full(self._kinds, 1 / self._kinds))

    def values(self) -> Array:
        """Return the gain to expect from each call against each cluster."""
        overall = self._gains.sum() / max(self.counts.sum(), 1)
        of_calls = (self._gains.sum(axis=0) + _PRIOR_PLAYS * overall) / (self.counts.sum(axis=0) + _PRIOR_PLAYS)
        return np.asarray((self._gains + _PRIOR_PLAYS * of_calls) / (self.counts + _PRIOR_PLAYS))


def _centres_of(openings: Array, kinds: int) -> Array:
    """Return the centres of Ward's clusters. Unlike k-means, that method needs no lucky start."""
    if len(openings) <= kinds:
        return openings
    from scipy.cluster.hierarchy import fcluster, linkage

    labels = fcluster(linkage(openings, "ward"), kinds, "maxclust")
    return np.array([openings[labels == label].mean(axis=0) for label in np.unique(labels)])
