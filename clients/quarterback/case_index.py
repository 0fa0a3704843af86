"""Case bases in k-d trees that take insertions: one tree for each action, in shared arrays of nodes and leaves.

A state's features are normalised, and two values count as at most 1 apart. So symbols, which are whole numbers, are 0
apart if equal and otherwise 1. Each node keeps the box around its cases, and a search skips boxes that are too far.
"""

import math

import numpy as np

from touchline.protocol.jit import Array, Record, Records, kernel
from touchline.protocol.records import layout

MAX_FEATURES = 10
NEIGHBOURS = 7
STATE = (np.float32, (MAX_FEATURES,))

_LEAF_SIZE = 64
_ONE = np.float32(1.0)

NODE = layout(
    children=np.int32,  # that node and the next, or 0 if this has a leaf. The first nodes are the trees' roots.
    leaf=np.int32,
    axis=np.int32,
    cut=np.float32,
    # Nodes that await a search's visit form a stack through these, which no depth of tree can overflow.
    below=np.int32,
    bound=np.float32,
    low=STATE,
    high=STATE,
)
# A row for each feature, so that the processor measures many cases at once.
LEAF = layout(ints="root count", states=(np.float32, (MAX_FEATURES, _LEAF_SIZE)), cases=(np.int32, (_LEAF_SIZE,)))
INDEX = layout(
    # A search leaves the cases that it `found` here, nearest first, with their squared distances.
    ints="features node_count leaf_count found",
    cases=(np.int64, (NEIGHBOURS,)),
    distances=(np.float32, (NEIGHBOURS,)),
    measured=(np.float32, (_LEAF_SIZE,)),
    moving=STATE,
)


@kernel
def plant(index: Record, nodes: Records, leaves: Records, trees: int, features: int) -> None:
    """The arrays must be zeroed."""
    index.features, index.node_count, index.leaf_count = features, trees, trees
    for root in range(trees):
        nodes[root].leaf = leaves[root].root = root


@kernel
def search(index: Record, nodes: Records, leaves: Records, root: int, state: Array) -> None:
    index.found, index.distances[NEIGHBOURS - 1] = 0, math.inf
    top = _push(nodes, -1, root, 0.0)
    while top >= 0:
        node = nodes[top]
        top = node.below
        if node.bound >= index.distances[NEIGHBOURS - 1]:
            continue
        if node.children:
            first, second = node.children, node.children + 1
            to_first, to_second = _to_box(index, state, nodes[first]), _to_box(index, state, nodes[second])
            if to_first <= to_second:
                top = _push(nodes, _push(nodes, top, second, to_second), first, to_first)
            else:
                top = _push(nodes, _push(nodes, top, first, to_first), second, to_second)
        else:
            _scan(index, leaves[node.leaf], state)


@kernel
def insert(index: Record, nodes: Records, leaves: Records, root: int, state: Array, case: int) -> None:
    """There must be room for two more nodes and one more leaf."""
    node = nodes[root]
    while node.children:
        _enclose(index, node, state, False)
        node = nodes[node.children + (state[node.axis] > node.cut)]
    _add(index, node, leaves[node.leaf], state, case)
    if leaves[node.leaf].count == _LEAF_SIZE:
        _split(index, nodes, leaves, node)


def contents(index: Record, leaves: Records) -> tuple[Array, Array]:
    """Each case's root and state, in the order of their numbers."""
    used = leaves[: index["leaf_count"]]
    leaf, slot = np.nonzero(np.arange(_LEAF_SIZE) < used["count"][:, None])
    order = np.argsort(used["cases"][leaf, slot])
    return used["root"][leaf[order]], used["states"][leaf[order], : index["features"], slot[order]]


@kernel
def _to_box(index: Record, state: Array, node: Record) -> float:
    total = np.float32(0.0)
    for feature in range(index.features):
        outside = state[feature] - min(max(state[feature], node.low[feature]), node.high[feature])
        total += min(outside * outside, _ONE)
    return float(total)


@kernel
def _push(nodes: Records, top: int, number: int, bound: float) -> int:
    nodes[number].below, nodes[number].bound = top, bound
    return number


@kernel
def _scan(index: Record, leaf: Record, state: Array) -> None:
    measured = index.measured
    for slot in range(_LEAF_SIZE):
        measured[slot] = 0.0
    for feature in range(index.features):
        value, row = state[feature], leaf.states[feature]
        for slot in range(_LEAF_SIZE):
            squared = (row[slot] - value) * (row[slot] - value)
            measured[slot] += squared if squared < _ONE else _ONE
    for slot in range(leaf.count):
        if measured[slot] < index.distances[NEIGHBOURS - 1]:
            index.found = min(index.found + 1, NEIGHBOURS)
            place = index.found - 1
            while place and index.distances[place - 1] > measured[slot]:
                index.cases[place], index.distances[place] = index.cases[place - 1], index.distances[place - 1]
                place -= 1
            index.cases[place], index.distances[place] = leaf.cases[slot], measured[slot]


@kernel
def _enclose(index: Record, node: Record, state: Array, is_first: bool) -> None:
    for feature in range(index.features):
        node.low[feature] = state[feature] if is_first else min(node.low[feature], state[feature])
        node.high[feature] = state[feature] if is_first else max(node.high[feature], state[feature])


@kernel
def _add(index: Record, node: Record, leaf: Record, state: Array, case: int) -> None:
    _enclose(index, node, state, leaf.count == 0)
    for feature in range(index.features):
        leaf.states[feature, leaf.count] = state[feature]
    leaf.cases[leaf.count] = case
    leaf.count += 1


@kernel
def _split(index: Record, nodes: Records, leaves: Records, node: Record) -> None:
    """The low child keeps the leaf. It never takes every case, even if all are the same."""
    full = leaves[node.leaf]
    _choose_cut(index, node, full)
    node.children = index.node_count
    nodes[node.children].leaf, nodes[node.children + 1].leaf = node.leaf, index.leaf_count
    leaves[index.leaf_count].root = full.root
    index.node_count += 2
    index.leaf_count += 1
    full.count = 0
    for slot in range(_LEAF_SIZE):
        for feature in range(index.features):
            index.moving[feature] = full.states[feature, slot]
        child = nodes[node.children + (index.moving[node.axis] > node.cut or full.count == _LEAF_SIZE - 1)]
        _add(index, child, leaves[child.leaf], index.moving, full.cases[slot])


@kernel
def _choose_cut(index: Record, node: Record, leaf: Record) -> None:
    """At the mean of the feature along which the cases differ most."""
    widest = -1.0
    for feature in range(index.features):
        row, spread, mean = leaf.states[feature], 0.0, 0.0
        for slot in range(_LEAF_SIZE):
            mean += row[slot] / _LEAF_SIZE
            spread += min((row[slot] - row[(slot + _LEAF_SIZE // 2) % _LEAF_SIZE]) ** 2, 1.0)
        if spread > widest and np.float32(mean) >= node.low[feature]:
            node.axis, node.cut, widest = feature, mean, spread
