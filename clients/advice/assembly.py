"""Collects one clause's instructions, and turns points and regions into them."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from touchline.clients.advice import instructions as ins
from touchline.clients.advice.expansion import Unusable
from touchline.clients.advice.records import ARC, BOX, EVERYONE, MAX_REGISTERS, PAIRS, POLYGON
from touchline.grammar import tree as t
from touchline.protocol.pitch import TEAM_SIZE

FIRST_PLAYER = {"our": 0, "opp": TEAM_SIZE}

_ARITHMETIC = {"+": ins.ADD, "-": ins.SUBTRACT, "*": ins.MULTIPLY, "/": ins.DIVIDE}
_BLANK = dict.fromkeys(ins.OPERANDS, 0) | {"skip": 1}
_INSTRUCTION = struct.Struct(f"{len(ins.OPERANDS)}iq{2 * PAIRS}d")  # NumPy is slow to make and join small records.

FigureRow = tuple[int, list[float], list[float]]
_NO_FIGURE: FigureRow = (BOX, [0.0] * PAIRS, [0.0] * PAIRS)

Exit = list[int]
"""The rows that fail to one place, which is not known until the code before it is written."""


class Assembly:
    def __init__(self) -> None:
        self.bindings: dict[str, int] = {}
        """The register that holds each variable at this point of the code. Binding again takes a new one."""
        self._rows: list[tuple[dict[str, int], FigureRow]] = []
        self._registers = ins.FIRST_REGISTER

    def rows(self) -> list[bytes]:
        """Return the bytes of each `Instruction`."""
        return [_INSTRUCTION.pack(*operands.values(), kind, *xs, *ys) for operands, (kind, xs, ys) in self._rows]

    def emit(self, op: int, failure: Exit | None = None, figure: FigureRow = _NO_FIGURE, /, **operands: int) -> None:
        row = _BLANK | operands
        row["op"] = op
        if failure is not None:
            failure.append(len(self._rows))
        self._rows.append((row, figure))

    @contextmanager
    def block(self) -> Iterator[Exit]:
        """Yield an exit that leads past the code which is written inside the `with`."""
        leaving: Exit = []
        yield leaving
        for index in leaving:
            self._rows[index][0]["skip"] = len(self._rows) - index

    def register(self) -> int:
        if self._registers == MAX_REGISTERS:
            raise Unusable(f"one condition works with more than {MAX_REGISTERS} sets of players")
        self._registers += 1
        return self._registers - 1

    def empty_register(self) -> int:
        result = self.register()
        self.emit(ins.UNITE, result=result)
        return result

    def shirts(self, shirts: t.Shirts, unbound: int = ins.NO_SHIRTS) -> dict[str, int]:
        """Return the operands for a set. A variable with no value yet stands for the register `unbound`."""
        source = ins.NO_SHIRTS
        for name in variables(shirts):
            register = self.bindings.get(name, unbound)
            if source == ins.NO_SHIRTS:
                source = register
            else:
                self.emit(ins.UNITE, source=source, other=register, result=(united := self.register()))
                source = united
        return {"shirts": mask(shirts), "source": source}

    def each_figure(self, region: t.Region, op: int, found: Exit | None = None, **operands: int) -> None:
        """Apply `op` to the region's figures, except those with a point that cannot be placed.

        If `found` is given, the first figure for which `op` succeeds leaves through it.
        """
        for part in members(region):
            with self.block() as next_figure:
                self.on_figure(part, op, next_figure, **operands)
                if found is not None:
                    self.emit(ins.JUMP, found)

    def on_figure(self, region: t.Region, op: int, failure: Exit, **operands: int) -> None:
        """Apply `op` to one of a region's `members`."""
        kind, points = _outline(region)
        xs, ys, moving = [0.0] * PAIRS, [0.0] * PAIRS, 0
        for pair, point in enumerate(points):
            if isinstance(point, t.Fixed):
                xs[pair], ys[pair] = _near(point.x), _near(point.y)
            else:
                self._place(point, pair, failure)
                moving |= 1 << pair
        self.emit(op, failure, (kind, xs, ys), moving=moving, **operands)

    def _place(self, point: t.Point, result: int, failure: Exit) -> None:
        match point:
            case t.Fixed(x, y):
                self.emit(ins.AT_FIXED, None, (BOX, [x] * PAIRS, [y] * PAIRS), result=result)
            case t.Ball():
                self.emit(ins.AT_BALL, result=result)
            case t.Player(team, shirt):
                self.emit(ins.AT_PLAYER, failure, which=FIRST_PLAYER[team], result=result, **self.shirts((shirt,)))
            case t.Offset(x, y, origin):
                self._place(t.Arithmetic(origin, "+", t.Fixed(x, y)), result, failure)
            case t.Arithmetic(left, operator, right):
                self._place(left, result, failure)
                self._place(right, result + 1, failure)
                self.emit(_ARITHMETIC[operator], failure, result=result)


def mask(shirts: t.Shirts) -> int:
    """Return a mask of the shirts that are given as numbers."""
    return EVERYONE if 0 in shirts else sum({1 << shirt for shirt in shirts if isinstance(shirt, int)})


def variables(shirts: t.Shirts) -> list[str]:
    return sorted({shirt.name for shirt in shirts if isinstance(shirt, t.Variable)})


def members(region: t.Region) -> list[t.Region]:
    """Return the figures of a region, without the empty ones."""
    return [part for part in _leaves(region) if not _is_empty(part)]


def _leaves(region: t.Region) -> Iterator[t.Region]:
    if isinstance(region, t.Union):
        for part in region.regions:
            yield from _leaves(part)
    else:
        yield region


def _is_empty(region: t.Region) -> bool:
    if isinstance(region, t.Arc):
        return region.outer_radius < max(region.inner_radius, 0)
    return isinstance(region, t.Nowhere)


def _outline(region: t.Region) -> tuple[int, tuple[t.Point, ...]]:
    """Return a figure's kind and the points that make its pairs."""
    match region:
        case t.Rectangle(corners):
            return BOX, corners
        case t.Triangle((a, b, c)):
            return POLYGON, (a, b, c, c)
        case t.Quadrangle(corners):
            return POLYGON, corners
        case t.Arc(centre, inner, outer, start, span):
            half = max(-180.0, min(180.0, span / 2))
            return ARC, (centre, _direction(start % 360 + half), _direction(abs(half)), t.Fixed(max(inner, 0), outer))
        case _:
            assert isinstance(region, t.Point)
            return BOX, (region, region)


def _direction(degrees: float) -> t.Fixed:
    return t.Fixed(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def _near(value: float) -> float:
    return max(-ins.FAR, min(ins.FAR, value))
