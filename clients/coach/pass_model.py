"""Learning where a team passes: regions from clusters, and a decision tree from the scene to the end region."""

import functools
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from touchline.clients.coach.formation import on_pitch
from touchline.clients.coach.pass_features import Feature, Range, features
from touchline.clients.coach.phrases import Box
from touchline.clients.coach.training_data import Pass, TooLittleData
from touchline.protocol.records import Array

FEWEST_PASSES = 30
HELD_OUT = 0.2  # Neither the regions nor the tree are trained on this last share of the passes.
MOST_REGIONS = 9  # More regions would not have names that fit CLang's eight characters.
PASSES_A_REGION = 8
REGION_SPREAD = math.sqrt(3)  # The edge of an evenly filled rectangle is this many standard deviations from its centre.
DEEPEST, SMALLEST_LEAF = 6, 4
# Cross-validation chooses among these costs of a leaf, in bits. A tie goes to the first.
PRUNINGS = (0.08, 0.04, 0.02, 0.01, 0.005)
FOLDS = 3


class Habit(NamedTuple):
    """One path through the decision tree, and the region that it predicts."""

    ranges: Mapping[Feature, Range]
    end: int  # This is the index of the region.
    passes: int  # This many of the training passes took the path.
    share: float  # This share of them ended in the region.
    origin: complex  # This is their mean start.


@dataclass(frozen=True)
class PassModel:
    """Where a team's passes start and end, and what predicts the end."""

    starts: Sequence[Box]
    ends: Sequence[Box]
    habits: Sequence[Habit]  # The surest habit comes first.
    passes: int
    held_out: int
    accuracy: float  # The tree predicts this share of the held-out passes.
    baseline: float  # Always naming the commonest end region predicts this share.


@functools.cache
def import_learners() -> ThreadpoolController:
    """Import scikit-learn's modules. That takes a second, which a coach should spend before the match or not at all.

    Return the control of their threads, which is slow to find too.
    """
    import sklearn.mixture
    import sklearn.tree  # noqa: F401

    return ThreadpoolController()


def learn_passes(passes: Sequence[Pass], random: np.random.Generator) -> PassModel:
    """Learn a team's passing from its completed passes, or raise TooLittleData."""
    if len(passes) < FEWEST_PASSES:
        raise TooLittleData(f"passing rules need {FEWEST_PASSES} completed passes, and there are {len(passes)}")
    seed, trained = int(random.integers(2**31)), round((1 - HELD_OUT) * len(passes))
    origins = np.array([each.scene.ball for each in passes])
    starts, _ = _cluster(origins, trained, seed)
    ends, labels = _cluster(np.array([each.end for each in passes]), trained, seed)
    columns = features([each.scene for each in passes], starts)
    table = np.column_stack(list(columns.values()))
    pruned = _best_tree(table[:trained], labels[:trained], seed)
    leaves, habits = pruned.apply(table[:trained]), []
    for leaf, ranges in _paths(pruned.tree_, list(columns), 0, {}):
        votes, origin = np.bincount(labels[:trained][leaves == leaf]), origins[:trained][leaves == leaf].mean()
        habits.append(Habit(ranges, int(votes.argmax()), int(votes.sum()), votes.max() / votes.sum(), complex(origin)))
    habits.sort(key=lambda habit: -(habit.share * habit.passes + 1) / (habit.passes + len(ends)))  # Laplace's rule
    accuracy = float(pruned.score(table[trained:], labels[trained:]))
    baseline = float(np.mean(labels[trained:] == np.bincount(labels[:trained]).argmax()))
    return PassModel(starts, ends, habits, len(passes), len(passes) - trained, accuracy, baseline)


def _best_tree(table: Array, labels: Array, seed: int) -> Any:
    """Return the decision tree with the pruning that cross-validation prefers.

    scikit-learn's own search would grow each fold's tree again for every pruning.
    """
    from sklearn.tree import DecisionTreeClassifier

    learner = DecisionTreeClassifier(
        criterion="entropy", max_depth=DEEPEST, min_samples_leaf=SMALLEST_LEAF, random_state=seed
    )
    scores = []
    for fold in np.array_split(np.arange(len(table)), FOLDS):
        leaves = learner.fit(np.delete(table, fold, axis=0), np.delete(labels, fold)).apply(table[fold])
        scores.append([np.mean(pruned_answers(learner, pruning)[leaves] == labels[fold]) for pruning in PRUNINGS])
    return learner.set_params(ccp_alpha=PRUNINGS[np.mean(scores, axis=0).argmax()]).fit(table, labels)


def pruned_answers(learner: Any, leaf_cost: float) -> Array:
    """Return, for each node of a grown tree, the label that its samples would get if `ccp_alpha` were `leaf_cost`."""
    tree = learner.tree_
    children = np.column_stack([tree.children_left, tree.children_right])
    costs = tree.n_node_samples * tree.impurity / tree.n_node_samples[0] + leaf_cost
    answers, ends = learner.classes_[tree.value[:, 0].argmax(axis=1)], np.arange(tree.node_count) + 1
    for node in reversed(np.flatnonzero(tree.children_left >= 0)):
        ends[node] = ends[children[node, 1]]  # The nodes under this one are numbered from it up to here.
        if costs[node] <= (split := costs[children[node]].sum()):
            answers[node : ends[node]] = answers[node]
        else:
            costs[node] = split
    return np.asarray(answers)


def _cluster(places: Array, trained: int, seed: int) -> tuple[list[Box], Array]:
    """Return regions for the first `trained` places, from our goal to theirs, and the index of every place's region."""
    from sklearn.mixture import BayesianGaussianMixture

    points = np.column_stack([places.real, places.imag]).astype(float)
    most = min(MOST_REGIONS, trained // PASSES_A_REGION)
    # The default prior expects each cluster to be as wide as the pitch, and would leave only two or three.
    spread = points[:trained].var(axis=0) / most + 1
    mixture = BayesianGaussianMixture(
        n_components=most,
        covariance_type="diag",
        covariance_prior=spread,
        mean_precision_prior=0.01,
        tol=1e-3 * trained,
        random_state=seed,
    )
    # A mixture that has not quite settled still serves. Threads would only spin, and do not survive a fork.
    with warnings.catch_warnings(action="ignore"), import_learners().limit(limits=1):
        mixture.fit(points[:trained])
    used = sorted(set(mixture.predict(points[:trained])), key=lambda component: mixture.means_[component, 0])
    boxes = []
    for component in used:
        centre, reach = (
            complex(*mixture.means_[component]),
            REGION_SPREAD * complex(*mixture.covariances_[component] ** 0.5),
        )
        low, high = (complex(np.round(on_pitch(corner))) for corner in (centre - reach, centre + reach))
        boxes.append(Box((low + high) / 2, high - low))
    return boxes, mixture.predict_proba(points)[:, used].argmax(axis=1)


def _paths(
    tree: Any, names: Sequence[Feature], node: int, ranges: dict[Feature, Range]
) -> Iterator[tuple[int, dict[Feature, Range]]]:
    """Yield each leaf under the node, with the ranges that lead to it."""
    if tree.children_left[node] < 0:
        yield node, ranges
        return
    feature, cut = names[tree.feature[node]], float(tree.threshold[node])
    low, high = ranges.get(feature, (-math.inf, math.inf))
    yield from _paths(tree, names, tree.children_left[node], ranges | {feature: (low, cut)})
    yield from _paths(tree, names, tree.children_right[node], ranges | {feature: (cut, high)})
