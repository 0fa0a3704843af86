"""Kernels that work on the regions of orders. A point on a region's border counts as inside it."""

import math

from touchline.clients.advice.records import ARC, BOX, CENTRE, HALF_SPAN, HEADING, PAIRS, RADII, Figure, Order
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp

_SLACK = 1e-7  # This many metres keep rounding from putting a point of the border outside.


@kernel
def contains(order: Order, x: float, y: float) -> bool:
    """Return whether the order's region holds the point."""
    inside = False
    for index in range(order.figure_count):
        inside = inside or figure_contains(order.figures[index], x, y)
    return inside


@kernel
def nearest_point(order: Order, x: float, y: float) -> tuple[float, float]:
    """Return the point of the order's region that is nearest to (x, y), or (x, y) itself if it has no region."""
    best = (math.inf, x, y)
    for index in range(order.figure_count):
        near_x, near_y = _nearest_in_figure(order.figures[index], x, y)
        best = _nearer(best, near_x, near_y, x, y)
    return best[1], best[2]


@kernel
def middle_point(order: Order) -> tuple[float, float]:
    """Return a point well inside the first figure of an order, which must have one. It may lie off the pitch."""
    figure = order.figures[0]
    xs, ys = figure.x, figure.y
    if figure.kind == BOX:
        return (xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2
    if figure.kind == ARC:
        is_disc = xs[RADII] == 0 and xs[HALF_SPAN] == -1
        radius = 0.0 if is_disc else (xs[RADII] + ys[RADII]) / 2
        return xs[CENTRE] + radius * xs[HEADING], ys[CENTRE] + radius * ys[HEADING]
    x, y = xs[0] + xs[1] + xs[2], ys[0] + ys[1] + ys[2]
    if xs[3] == xs[2] and ys[3] == ys[2]:  # A triangle repeats its last corner.
        return x / 3, y / 3
    return _nearest_in_figure(figure, (x + xs[3]) / 4, (y + ys[3]) / 4)


@kernel
def figure_contains(figure: Figure, x: float, y: float) -> bool:
    """Return whether one figure holds the point."""
    xs, ys = figure.x, figure.y
    if figure.kind == BOX:
        return _between(x, xs[0], xs[1]) and _between(y, ys[0], ys[1])
    if figure.kind == ARC:
        dx, dy = x - xs[CENTRE], y - ys[CENTRE]
        distance = math.sqrt(dx * dx + dy * dy)
        return _between(distance, xs[RADII], ys[RADII]) and _in_span(figure, dx, dy, distance)
    return _polygon_contains(figure, x, y)


@kernel
def bounds(figure: Figure) -> tuple[float, float, float, float]:
    """Return the least x, least y, greatest x and greatest y of a box around the figure."""
    xs, ys = figure.x, figure.y
    left, top, right, bottom = xs[0], ys[0], xs[0], ys[0]
    if figure.kind == ARC:
        margin = ys[RADII] + _SLACK
    else:
        margin = _SLACK
        for corner in range(1, 2 if figure.kind == BOX else PAIRS):
            left, right = min(left, xs[corner]), max(right, xs[corner])
            top, bottom = min(top, ys[corner]), max(bottom, ys[corner])
    return left - margin, top - margin, right + margin, bottom + margin


@kernel
def _between(value: float, one_end: float, other_end: float) -> bool:
    return (value >= min(one_end, other_end) - _SLACK) & (value <= max(one_end, other_end) + _SLACK)


@kernel
def _in_span(arc: Figure, dx: float, dy: float, distance: float) -> bool:
    ahead = dx * arc.x[HEADING] + dy * arc.y[HEADING]
    least = distance * arc.x[HALF_SPAN]
    return ahead >= least - _SLACK


@kernel
def _polygon_contains(polygon: Figure, x: float, y: float) -> bool:
    """Count the edges that a ray from the point crosses, which suits concave quadrangles too."""
    inside = False
    for corner in range(PAIRS):
        ax, ay = polygon.x[corner], polygon.y[corner]
        bx, by = polygon.x[(corner + 1) % PAIRS], polygon.y[(corner + 1) % PAIRS]
        side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        if abs(side) <= _SLACK * (abs(bx - ax) + abs(by - ay)) and _between(x, ax, bx) and _between(y, ay, by):
            return True
        if (ay > y) != (by > y) and (side > 0) == (by > ay):
            inside = not inside
    return inside


@kernel
def _nearest_in_figure(figure: Figure, x: float, y: float) -> tuple[float, float]:
    xs, ys = figure.x, figure.y
    if figure_contains(figure, x, y):
        return x, y
    if figure.kind == BOX:
        return clamp(x, min(xs[0], xs[1]), max(xs[0], xs[1])), clamp(y, min(ys[0], ys[1]), max(ys[0], ys[1]))
    if figure.kind == ARC:
        return _nearest_in_arc(figure, x, y)
    best = (math.inf, x, y)
    for corner in range(PAIRS):
        ax, ay = xs[corner], ys[corner]
        dx, dy = xs[(corner + 1) % PAIRS] - ax, ys[(corner + 1) % PAIRS] - ay
        along = clamp(((x - ax) * dx + (y - ay) * dy) / max(dx * dx + dy * dy, _SLACK**2), 0.0, 1.0)
        best = _nearer(best, ax + along * dx, ay + along * dy, x, y)
    return best[1], best[2]


@kernel
def _nearest_in_arc(arc: Figure, x: float, y: float) -> tuple[float, float]:
    dx, dy = x - arc.x[CENTRE], y - arc.y[CENTRE]
    distance = math.sqrt(dx * dx + dy * dy)
    if distance > _SLACK and _in_span(arc, dx, dy, distance):
        ray_x, ray_y = dx / distance, dy / distance
    else:  # The nearest point is on the straight edge that is on this point's side of the heading.
        heading_x, heading_y = arc.x[HEADING], arc.y[HEADING]
        cosine, sine = arc.x[HALF_SPAN], math.copysign(arc.y[HALF_SPAN], heading_x * dy - heading_y * dx)
        ray_x, ray_y = heading_x * cosine - heading_y * sine, heading_x * sine + heading_y * cosine
    radius = clamp(dx * ray_x + dy * ray_y, arc.x[RADII], arc.y[RADII])
    return arc.x[CENTRE] + radius * ray_x, arc.y[CENTRE] + radius * ray_y


@kernel
def _nearer(
    best: tuple[float, float, float], near_x: float, near_y: float, x: float, y: float
) -> tuple[float, float, float]:
    """Return the nearer to (x, y) of the best point so far and a new one, as (squared distance, x, y)."""
    squared = (near_x - x) * (near_x - x) + (near_y - y) * (near_y - y)
    return (squared, near_x, near_y) if squared < best[0] else best
