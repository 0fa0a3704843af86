"""Case bases in k-d trees that take insertions: one tree for each action, in shared arrays of nodes and leaves.

A state's features are normalised, and two values count as at most 1 apart. So symbols, which are whole numbers, are 0
apart if equal and otherwise 1. Each node keeps the box around its cases, and a search skips boxes that are too far.

With noise, nearly every state of `base` is new, and a search measures hundreds of boxes and thousands of cases. So
up to eight symbols after a state's first feature are also packed into one word, a byte each, and compared at once.
"""

import math
from typing import Annotated, TypeAlias

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.processor import lowest_bit, prefetch
from touchline.protocol.records import Array, Float32, Int32, Matrix, Record, Records, Vector, dtype_of

MAX_FEATURES = 10
NEIGHBOURS = 7
SYMBOLS = 64  # A symbol that is packed is a whole number below this.

_LEAF_SIZE = 64
_ONE = np.float32(1.0)
_LOW_BITS, _HIGH_BITS = 0x0101010101010101, 0x4040404040404040  # A symbol leaves the high bit here free.

State: TypeAlias = Annotated[Vector[Float32], MAX_FEATURES]


class Node(Record):
    """A node of a k-d tree. The first nodes of the array are the trees' roots."""

    children: Int32  # Its children are this node and the next. This is 0 if it has a leaf instead.
    leaf: Int32
    axis: Int32  # A case goes to the second child if this feature is above `cut`.
    cut: Float32
    below: Int32  # Nodes that a search has yet to visit form a stack through this, which no depth can overflow.
    bound: Float32  # None of its cases is nearer to the state that is sought than this squared distance.
    low_symbols: int  # These two are the packed symbols of `low` and `high`.
    high_symbols: int
    low: State  # These two are the corners of the box around its cases.
    high: State


class Leaf(Record):
    """The cases of one node. `states` has a row for each feature, so that the processor measures many at once."""

    root: int  # The leaf belongs to this tree.
    count: int
    symbols: Annotated[Vector[int], _LEAF_SIZE]  # These are the cases' packed symbols.
    states: Annotated[Matrix[Float32], MAX_FEATURES, _LEAF_SIZE]
    cases: Annotated[Vector[Int32], _LEAF_SIZE]  # These are the cases' numbers.


class Index(Record):
    """The sizes of the trees, and the result of the last search."""

    features: int  # A state has this many features.
    packed: int  # This many of them, from the second on, are packed.
    node_count: int
    leaf_count: int
    found: int  # The last search found this many cases.
    cases: Annotated[Vector[int], NEIGHBOURS]  # These are their numbers, nearest first.
    distances: Annotated[Vector[Float32], NEIGHBOURS]  # These are their squared distances.
    measured: Annotated[Vector[Float32], _LEAF_SIZE]  # This is scratch space for the distances to a leaf's cases.
    sought: State  # This is the state that is being searched for, and these are its packed symbols.
    symbols: int
    moving: State  # This is scratch space for a case that is moved when its leaf splits.


NODE = dtype_of(Node)
LEAF = dtype_of(Leaf)
INDEX = dtype_of(Index)


@kernel
def plant(index: Index, nodes: Records[Node], leaves: Records[Leaf], trees: int, features: int, packed: int) -> None:
    """Start this many empty trees. The arrays must be zeroed."""
    index.features, index.packed, index.node_count, index.leaf_count = features, packed, trees, trees
    for root in range(trees):
        nodes[root].leaf = leaves[root].root = root


@kernel
def search(index: Index, nodes: Records[Node], leaves: Records[Leaf], root: int, state: Array) -> None:
    """Find the cases of one tree that are nearest to a state, and leave them in `index`."""
    index.found = 0
    for rank in range(NEIGHBOURS):
        index.distances[rank] = math.inf
    for feature in range(index.features):
        index.sought[feature] = state[feature]
    index.symbols, top = _pack(index, state), _push(index, nodes, -1, root, 0.0)
    while top >= 0:
        node = nodes[top]
        top = node.below
        if node.bound >= index.distances[NEIGHBOURS - 1]:
            continue
        if node.children:
            near, far = node.children, node.children + 1
            _ask_for(index, nodes, leaves, nodes[near])
            _ask_for(index, nodes, leaves, nodes[far])
            to_near, to_far = _to_box(index, nodes[near]), _to_box(index, nodes[far])
            if to_near > to_far:
                near, far, to_near, to_far = far, near, to_far, to_near
            top = _push(index, nodes, _push(index, nodes, top, far, to_far), near, to_near)
        else:
            _scan(index, node, leaves[node.leaf])
    for rank in range(index.found):  # The cases' numbers are read last, so that their waits for memory overlap.
        leaf, slot = divmod(index.cases[rank], _LEAF_SIZE)
        index.cases[rank] = leaves[leaf].cases[slot]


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
def _pack(index: Index, state: Array) -> int:
    symbols = 0
    for feature in range(1, 1 + index.packed):
        symbols = symbols << 8 | int(state[feature])
    return symbols


@kernel
def _count_high_bits(bits: int) -> np.float32:
    return np.float32(((bits & _HIGH_BITS) >> 6) * _LOW_BITS >> 56)


@kernel
def _squared_gap(value: float, other: float) -> float:
    squared = (value - other) * (value - other)
    return squared if squared < _ONE else _ONE  # type: ignore[return-value]


@kernel
def _to_range(index: Index, node: Node, feature: int) -> float:
    value = index.sought[feature]
    return _squared_gap(value, min(max(value, node.low[feature]), node.high[feature]))


@kernel
def _to_box(index: Index, node: Node) -> float:
    """Return the squared distance to a node's box."""
    # Subtracting a greater symbol borrows its byte's high bit.
    inside = ((index.symbols | _HIGH_BITS) - node.low_symbols) & ((node.high_symbols | _HIGH_BITS) - index.symbols)
    total = _to_range(index, node, 0) + _count_high_bits(~inside)
    for feature in range(1 + index.packed, index.features):
        total += _to_range(index, node, feature)
    return total  # type: ignore[return-value]


@kernel
def _push(index: Index, nodes: Records[Node], top: int, number: int, bound: float) -> int:
    """Put a node on the stack, unless it is too far to matter, and return the stack's top."""
    if bound >= index.distances[NEIGHBOURS - 1]:
        return top
    nodes[number].below, nodes[number].bound = top, bound
    return number


@kernel
def _ask_for(index: Index, nodes: Records[Node], leaves: Records[Leaf], node: Node) -> None:
    """Start to fetch what a visit to this node would read."""
    if node.children:
        prefetch(nodes, node.children, node.children + 2)
        return
    leaf = leaves[node.leaf]
    prefetch(leaves, node.leaf, node.leaf)
    if index.packed:
        prefetch(leaf.symbols, 0, _LEAF_SIZE)
    prefetch(leaf.states, (1 + index.packed) * _LEAF_SIZE, index.features * _LEAF_SIZE)


@kernel
def _measure(index: Index, node: Node, leaf: Leaf) -> None:
    """Fill `measured`. A search mostly waits for memory, so rows that would add nothing new are not read."""
    measured, value, symbols = index.measured, index.sought[0], index.symbols
    if node.low[0] == node.high[0]:
        gap = _squared_gap(value, node.low[0])
        for slot in range(_LEAF_SIZE):
            measured[slot] = gap
    else:
        for slot in range(_LEAF_SIZE):
            measured[slot] = _squared_gap(value, leaf.states[0, slot])
    if index.packed:
        for slot in range(_LEAF_SIZE):
            measured[slot] += _count_high_bits((leaf.symbols[slot] ^ symbols) + (_HIGH_BITS - _LOW_BITS))
    for feature in range(1 + index.packed, index.features):
        value, row = index.sought[feature], leaf.states[feature]
        for slot in range(_LEAF_SIZE):
            measured[slot] += _squared_gap(value, row[slot])


@kernel
def _scan(index: Index, node: Node, leaf: Leaf) -> None:
    _measure(index, node, leaf)
    measured, farthest, nearer = index.measured, index.distances[NEIGHBOURS - 1], 0
    for slot in range(_LEAF_SIZE):  # Few cases are nearer, so a bit for each is quicker than a branch for each.
        nearer |= (measured[slot] < farthest) << slot
    nearer &= (1 << leaf.count) - 1
    while nearer:
        slot, nearer = lowest_bit(nearer), nearer & (nearer - 1)
        _rank(index, measured[slot], node.leaf * _LEAF_SIZE + slot)


@kernel
def _rank(index: Index, distance: float, place: int) -> None:
    """Put a case among the nearest, behind any that are as near. No branch here depends on the distances."""
    index.found = min(index.found + 1, NEIGHBOURS)
    moved_down, displaced = distance, place
    for rank in range(NEIGHBOURS):
        held, holder = index.distances[rank], index.cases[rank]
        swap = (holder ^ displaced) * (distance < held)
        index.cases[rank], displaced = holder ^ swap, displaced ^ swap
        index.distances[rank], moved_down = min(held, moved_down), max(held, moved_down)


@kernel
def _enclose(index: Index, node: Node, state: Array, is_first: bool) -> None:
    for feature in range(index.features):
        node.low[feature] = state[feature] if is_first else min(node.low[feature], state[feature])
        node.high[feature] = state[feature] if is_first else max(node.high[feature], state[feature])
    node.low_symbols, node.high_symbols = _pack(index, node.low), _pack(index, node.high)


@kernel
def _add(index: Index, node: Node, leaf: Leaf, state: Array, case: int) -> None:
    _enclose(index, node, state, leaf.count == 0)
    for feature in range(index.features):
        leaf.states[feature, leaf.count] = state[feature]
    leaf.symbols[leaf.count], leaf.cases[leaf.count] = _pack(index, state), case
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
