"""A point or a vector on the pitch, with the usual geometry."""

import math
from typing import NamedTuple


class Point(NamedTuple):
    """A place or a velocity, in metres. Angles are in degrees, clockwise from +x, as the server's are.

    Points add and subtract, and numbers scale them. Any pair of numbers can stand for the other point.
    """

    x: float
    y: float

    @classmethod
    def polar(cls, length: float, direction: float) -> "Point":
        """Return the vector of this length in this direction."""
        return cls(length * math.cos(math.radians(direction)), length * math.sin(math.radians(direction)))

    @property
    def length(self) -> float:
        """The distance from (0, 0), which for a velocity is the speed."""
        return math.hypot(*self)

    @property
    def direction(self) -> float:
        """The angle of this vector, from -180 to 180."""
        return math.degrees(math.atan2(self.y, self.x))

    def distance_to(self, other: tuple[float, float]) -> float:
        """Return the distance to another point."""
        return math.dist(self, other)

    def direction_to(self, other: tuple[float, float]) -> float:
        """Return the direction in which another point lies."""
        return math.degrees(math.atan2(other[1] - self.y, other[0] - self.x))

    def towards(self, other: tuple[float, float], distance: float) -> "Point":
        """Return the point this far from here, in the direction of another."""
        return self + Point.polar(distance, self.direction_to(other))

    def rotated(self, degrees: float) -> "Point":
        """Return this vector turned clockwise."""
        return Point.polar(self.length, self.direction + degrees)

    def dot(self, other: tuple[float, float]) -> float:
        """Return the scalar product with another vector."""
        return self.x * other[0] + self.y * other[1]

    def distance_to_segment(self, start: tuple[float, float], end: tuple[float, float]) -> float:
        """Return the distance to the nearest point between two others, such as the ends of a pass."""
        way, offset = Point(*end) - start, self - start
        return offset.distance_to(way * min(max(offset.dot(way) / (way.dot(way) or 1.0), 0.0), 1.0))

    def __add__(self, other: tuple[float, float]) -> "Point":  # type: ignore[override]
        return Point(self.x + other[0], self.y + other[1])

    def __radd__(self, other: tuple[float, float]) -> "Point":
        return self + other

    def __sub__(self, other: tuple[float, float]) -> "Point":
        return Point(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: tuple[float, float]) -> "Point":
        return Point(other[0] - self.x, other[1] - self.y)

    def __mul__(self, factor: float) -> "Point":  # type: ignore[override]
        return Point(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Point":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Point":
        return Point(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Point":
        return Point(-self.x, -self.y)

    def __repr__(self) -> str:
        return f"Point({self.x:.2f}, {self.y:.2f})"
