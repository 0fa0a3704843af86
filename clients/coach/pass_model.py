"""Learning where a team passes: regions from clusters, and a decision tree from the scene to the end region."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from touchline.clients.coach.footage import Pass, TooLittleData
from touchline.clients.coach.formation import on_pitch
from touchline.clients.coach.pass_features import Feature, Range, features
from touchline.clients.coach.phrases import Box
from touchline.protocol.records import Array

FEWEST_PASSES = 30
HELD_OUT = 0.2  # the share of passes, from the end, on which neither the regions nor the tree are trained
MOST_REGIONS = 9  # so that their names fit CLang's eight characters
PASSES_A_REGION = 8
REGION_SPREAD = math.sqrt(3)  # standard deviations from the centre to the edge of an evenly filled rectangle
DEEPEST, SMALLEST_LEAF = 6, 4
PRUNINGS = (0.08, 0.04, 0.02, 0.01, 0.005)  # bits a leaf; cross-validation chooses, and a tie goes to the first


class Habit(NamedTuple):
    """A path through the tree."""

    ranges: Mapping[Feature, Range]
    end: int  # the index of a region
    passes: int  # that took this path, in training
    share: float  # of them that ended in the region
    origin: complex  # their mean start


@dataclass(frozen=True)
class PassModel:
    starts: Sequence[Box]
    ends: Sequence[Box]
    habits: Sequence[Habit]  # the surest first
    passes: int
    held_out: int
    accuracy: float  # on the held-out passes
    baseline: float  # that of always naming the commonest end region


def import_learners() -> tuple[Any, Any, Any]:
    """scikit-learn takes a second to import, which a coach should spend before the match or not at all."""
    from sklearn import mixture, model_selection, tree

    return mixture, model_selection, tree


def learn_passes(passes: Sequence[Pass], random: np.random.Generator) -> PassModel:
    """Raises TooLittleData."""
    if len(passes) < FEWEST_PASSES:
        raise TooLittleData(f"passing rules need {FEWEST_PASSES} completed passes, and there are {len(passes)}")
    _, model_selection, tree = import_learners()
    seed, trained = int(random.integers(2**31)), round((1 - HELD_OUT) * len(passes))
    origins = np.array([each.scene.ball for each in passes])
    starts, _ = _cluster(origins, trained, seed)
    ends, labels = _cluster(np.array([each.end for each in passes]), trained, seed)
    columns = features([each.scene for each in passes], starts)
    table = np.column_stack(list(columns.values()))

    grown = tree.DecisionTreeClassifier(
        criterion="entropy", max_depth=DEEPEST, min_samples_leaf=SMALLEST_LEAF, random_state=seed
    )
    search = model_selection.GridSearchCV(grown, {"ccp_alpha": PRUNINGS}, cv=model_selection.KFold(3))
    pruned = search.fit(table[:trained], labels[:trained]).best_estimator_

    leaves, habits = pruned.apply(table[:trained]), []
    for leaf, ranges in _paths(pruned.tree_, list(columns), 0, {}):
        votes, origin = np.bincount(labels[:trained][leaves == leaf]), origins[:trained][leaves == leaf].mean()
        habits.append(Habit(ranges, int(votes.argmax()), int(votes.sum()), votes.max() / votes.sum(), complex(origin)))
    habits.sort(key=lambda habit: -(habit.share * habit.passes + 1) / (habit.passes + len(ends)))  # Laplace's rule
    accuracy = float(pruned.score(table[trained:], labels[trained:]))
    baseline = float(np.mean(labels[trained:] == np.bincount(labels[:trained]).argmax()))
    return PassModel(starts, ends, habits, len(passes), len(passes) - trained, accuracy, baseline)


def _cluster(places: Array, trained: int, seed: int) -> tuple[list[Box], Array]:
    """Regions for the first `trained` places, from our goal to theirs, and the index of every place's region."""
    points = np.column_stack([places.real, places.imag]).astype(float)
    most = min(MOST_REGIONS, trained // PASSES_A_REGION)
    # The default prior expects each cluster to be as wide as the pitch, and would leave only two or three.
    spread = points[:trained].var(axis=0) / most + 1
    mixture = import_learners()[0].BayesianGaussianMixture(
        n_components=most,
        covariance_type="diag",
        covariance_prior=spread,
        mean_precision_prior=0.01,
        tol=1e-3 * trained,
        random_state=seed,
    )
    # A mixture that has not quite settled still serves. Threads would only spin, and do not survive a fork.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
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
    """Each leaf under the node, with the ranges that lead to it."""
    if tree.children_left[node] < 0:
        yield node, ranges
        return
    feature, cut = names[tree.feature[node]], float(tree.threshold[node])
    low, high = ranges.get(feature, (-math.inf, math.inf))
    yield from _paths(tree, names, tree.children_left[node], ranges | {feature: (low, cut)})
    yield from _paths(tree, names, tree.children_right[node], ranges | {feature: (cut, high)})
