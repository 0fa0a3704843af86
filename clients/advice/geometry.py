"""Kernels on regions. Borders are inside."""

import math

from touchline.clients.advice.records import ARC, BOX, CENTRE, HALF_SPAN, HEADING, PAIRS, RADII
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp

_SLACK = 1e-7  # metres, so that rounding does not put a point of the border outside


@kernel
def contains(order: Record, x: float, y: float) -> bool:
    """Whether the order's region holds the point."""
    inside = False
    for index in range(order.figure_count):
        inside = inside or figure_contains(order.figures[index], x, y)
    return inside


@kernel
def nearest_point(order: Record, x: float, y: float) -> tuple[float, float]:
    """The point of the order's region nearest to (x, y), or (x, y) itself if there is no region."""
    best = (math.inf, x, y)
    for index in range(order.figure_count):
        near_x, near_y = _nearest_in_figure(order.figures[index], x, y)
        best = _nearer(best, near_x, near_y, x, y)
    return best[1], best[2]


@kernel
def middle_point(order: Record) -> tuple[float, float]:
    """A point well inside the first figure of an order that has a region. It may lie off the pitch."""
    figure = order.figures[0]
    xs, ys = figure.x, figure.y
    if figure.kind == BOX:
        return (xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2
    if figure.kind == ARC:
        is_disc = xs[RADII] == 0 and xs[HALF_SPAN] == -1
        radius = 0.0 if is_disc else (xs[RADII] + ys[RADII]) / 2
        return xs[CENTRE] + radius * xs[HEADING], ys[CENTRE] + radius * ys[HEADING]
    x, y = xs[0] + xs[1] + xs[2], ys[0] + ys[1] + ys[2]
    if xs[3] == xs[2] and ys[3] == ys[2]:  # a triangle repeats its last corner
        return x / 3, y / 3
    return _nearest_in_figure(figure, (x + xs[3]) / 4, (y + ys[3]) / 4)


@kernel
def figure_contains(figure: Record, x: float, y: float) -> bool:
    xs, ys = figure.x, figure.y
    if figure.kind == BOX:
        return _between(x, xs[0], xs[1]) and _between(y, ys[0], ys[1])
    if figure.kind == ARC:
        dx, dy = x - xs[CENTRE], y - ys[CENTRE]
        distance = math.sqrt(dx * dx + dy * dy)
        return _between(distance, xs[RADII], ys[RADII]) and _in_span(figure, dx, dy, distance)
    return _polygon_contains(figure, x, y)


@kernel
def bounds(figure: Record) -> tuple[float, float, float, float]:
    """The least x, least y, greatest x and greatest y of a box around the figure."""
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
def _in_span(arc: Record, dx: float, dy: float, distance: float) -> bool:
    ahead: float = dx * arc.x[HEADING] + dy * arc.y[HEADING]
    least: float = distance * arc.x[HALF_SPAN]
    return ahead >= least - _SLACK


@kernel
def _polygon_contains(polygon: Record, x: float, y: float) -> bool:
    """By the number of edges that a ray crosses, which suits concave quadrangles too."""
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
def _nearest_in_figure(figure: Record, x: float, y: float) -> tuple[float, float]:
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
def _nearest_in_arc(arc: Record, x: float, y: float) -> tuple[float, float]:
    dx, dy = x - arc.x[CENTRE], y - arc.y[CENTRE]
    distance = math.sqrt(dx * dx + dy * dy)
    if distance > _SLACK and _in_span(arc, dx, dy, distance):
        ray_x, ray_y = dx / distance, dy / distance
    else:  # the straight edge on the point's side of the heading
        heading_x, heading_y = arc.x[HEADING], arc.y[HEADING]
        cosine, sine = arc.x[HALF_SPAN], math.copysign(arc.y[HALF_SPAN], heading_x * dy - heading_y * dx)
        ray_x, ray_y = heading_x * cosine - heading_y * sine, heading_x * sine + heading_y * cosine
    radius = clamp(dx * ray_x + dy * ray_y, arc.x[RADII], arc.y[RADII])
    return arc.x[CENTRE] + radius * ray_x, arc.y[CENTRE] + radius * ray_y


@kernel
def _nearer(
    best: tuple[float, float, float], near_x: float, near_y: float, x: float, y: float
) -> tuple[float, float, float]:
    """The better of two candidates for the point nearest to (x, y), after its squared distance."""
    squared = (near_x - x) * (near_x - x) + (near_y - y) * (near_y - y)
    return (squared, near_x, near_y) if squared < best[0] else best
