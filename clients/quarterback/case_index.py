"""Case bases in k-d trees that take insertions: one tree for each action, in shared arrays of nodes and leaves.

A state's features are normalised, and two values count as at most 1 apart. So symbols, which are whole numbers, are 0
apart if equal and otherwise 1. Each node keeps the box around its cases, and a search skips boxes that are too far.
"""

import math
from typing import Annotated, TypeAlias

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.records import Array, Float32, Int32, Matrix, Record, Records, Vector, dtype_of

MAX_FEATURES = 10
NEIGHBOURS = 7

_LEAF_SIZE = 64
_ONE = np.float32(1.0)

State: TypeAlias = Annotated[Vector[Float32], MAX_FEATURES]


class Node(Record):
    """A node of a k-d tree. The first nodes of the array are the trees' roots."""

    children: Int32  # Its children are this node and the next. This is 0 if it has a leaf instead.
    leaf: Int32
    axis: Int32  # A case goes to the second child if this feature is above `cut`.
    cut: Float32
    below: Int32  # Nodes that a search has yet to visit form a stack through this, which no depth can overflow.
    bound: Float32  # None of its cases is nearer to the state that is sought than this squared distance.
    low: State  # These two are the corners of the box around its cases.
    high: State


class Leaf(Record):
    """The cases of one node. `states` has a row for each feature, so that the processor measures many at once."""

    root: int  # The leaf belongs to this tree.
    count: int
    states: Annotated[Matrix[Float32], MAX_FEATURES, _LEAF_SIZE]
    cases: Annotated[Vector[Int32], _LEAF_SIZE]  # These are the cases' numbers.


class Index(Record):
    """The sizes of the trees, and the result of the last search."""

    features: int  # A state has this many features.
    node_count: int
    leaf_count: int
    found: int  # The last search found this many cases.
    cases: Annotated[Vector[int], NEIGHBOURS]  # These are their numbers, nearest first.
    distances: Annotated[Vector[Float32], NEIGHBOURS]  # These are their squared distances.
    measured: Annotated[Vector[Float32], _LEAF_SIZE]  # This is scratch space for the distances to a leaf's cases.
    moving: State  # This is scratch space for a case that is moved when its leaf splits.


NODE = dtype_of(Node)
LEAF = dtype_of(Leaf)
INDEX = dtype_of(Index)


@kernel
def plant(index: Index, nodes: Records[Node], leaves: Records[Leaf], trees: int, features: int) -> None:
    """Start this many empty trees. The arrays must be zeroed."""
    index.features, index.node_count, index.leaf_count = features, trees, trees
    for root in range(trees):
        nodes[root].leaf = leaves[root].root = root


@kernel
def search(index: Index, nodes: Records[Node], leaves: Records[Leaf], root: int, state: Array) -> None:
    """Find the cases of one tree that are nearest to a state, and leave them in `index`."""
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
def insert(index: Index, nodes: Records[Node], leaves: Records[Leaf], root: int, state: Array, case: int) -> None:
    """Add a case to one tree. The arrays must have room for two more nodes and one more leaf."""
    node = nodes[root]
    while node.children:
        _enclose(index, node, state, False)
        node = nodes[node.children + (state[node.axis] > node.cut)]
    _add(index, node, leaves[node.leaf], state, case)
    if leaves[node.leaf].count == _LEAF_SIZE:
        _split(index, nodes, leaves, node)


def contents(index: Index, leaves: Records[Leaf]) -> tuple[Array, Array]:
    """Return each case's tree and state, in the order of the cases' numbers."""
    used = leaves[: index["leaf_count"]]
    leaf, slot = np.nonzero(np.arange(_LEAF_SIZE) < used["count"][:, None])
    order = np.argsort(used["cases"][leaf, slot])
    return used["root"][leaf[order]], used["states"][leaf[order], : index["features"], slot[order]]


@kernel
def _to_box(index: Index, state: Array, node: Node) -> float:
    total = np.float32(0.0)
    for feature in range(index.features):
        outside = state[feature] - min(max(state[feature], node.low[feature]), node.high[feature])
        total += min(outside * outside, _ONE)
    return float(total)


@kernel
def _push(nodes: Records[Node], top: int, number: int, bound: float) -> int:
    nodes[number].below, nodes[number].bound = top, bound
    return number


@kernel
def _scan(index: Index, leaf: Leaf, state: Array) -> None:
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
def _enclose(index: Index, node: Node, state: Array, is_first: bool) -> None:
    for feature in range(index.features):
        node.low[feature] = state[feature] if is_first else min(node.low[feature], state[feature])
        node.high[feature] = state[feature] if is_first else max(node.high[feature], state[feature])


@kernel
def _add(index: Index, node: Node, leaf: Leaf, state: Array, case: int) -> None:
    _enclose(index, node, state, leaf.count == 0)
    for feature in range(index.features):
        leaf.states[feature, leaf.count] = state[feature]
    leaf.cases[leaf.count] = case
    leaf.count += 1


@kernel
def _split(index: Index, nodes: Records[Node], leaves: Records[Leaf], node: Node) -> None:
    """Share a full leaf's cases between two new children.

    The low child keeps the leaf. It never takes every case, even if all are the same.
    """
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
def _choose_cut(index: Index, node: Node, leaf: Leaf) -> None:
    """Cut at the mean of the feature along which the cases differ most."""
    widest = -1.0
    for feature in range(index.features):
        row, spread, mean = leaf.states[feature], 0.0, 0.0
        for slot in range(_LEAF_SIZE):
            mean += row[slot] / _LEAF_SIZE
            spread += min((row[slot] - row[(slot + _LEAF_SIZE // 2) % _LEAF_SIZE]) ** 2, 1.0)
        if spread > widest and np.float32(mean) >= node.low[feature]:
            node.axis, node.cut, widest = feature, mean, spread
