"""The geometry of orders."""

import math
import random

import pytest

from touchline.clients.advice import contains, middle_point, nearest_point
from touchline.clients.advice.records import POS

DART = "(quad (pt 0 0) (pt 10 5) (pt 0 10) (pt 7 5))"


def order_for(player, region):
    return player.follow(f"((true) (do our {{0}} (pos {region})))").look(ball_x=4, ball_y=6).advised[POS]


@pytest.mark.parametrize(
    ("region", "inside", "outside"),
    [
        ("(rec (pt 9 1) (pt ball))", [(4, 1), (6, 3)], [(3.9, 3), (6, 6.1)]),
        ("(tri (pt 0 0) (pt 8 0) (pt 0 8))", [(1, 1), (4, 4), (8, 0)], [(5, 4), (-1, 0)]),
        ("(tri (pt 0 0) (pt 2 2) (pt 4 4))", [(3, 3)], [(5, 5), (2, 3)]),
        (DART, [(8, 5)], [(5, 5), (11, 5)]),
        ("(arc (pt 0 0) 2 4 0 90)", [(3, 0), (2, 2), (0, 4)], [(1, 1), (3, -0.1), (-0.1, 3), (3, 3)]),
        ("(arc (pt 0 0) 0 4 0 -90)", [(1, -1), (0, 0)], [(1, 1)]),
        ("(arc (pt 0 0) 0 4 45 270)", [(-3, 0), (0, 3), (0, -3)], [(3, 0)]),
        ("(arc (pt ball) 0 2 -180 720)", [(2, 6), (6, 6), (4, 6)], [(4, 8.1)]),
        ("(reg (pt 1 1) (rec (pt 5 5) (pt 6 6)))", [(1, 1), (5.5, 6)], [(3, 3)]),
    ],
)
def test_containment_and_nearest_points(player, region, inside, outside):
    order = order_for(player, region)
    assert all(contains(order, float(x), float(y)) for x, y in inside)
    assert not any(contains(order, float(x), float(y)) for x, y in outside)
    assert contains(order, *middle_point(order))

    chance = random.Random(2)
    probes = [(chance.uniform(-12, 12), chance.uniform(-12, 12)) for _ in range(40)]
    nearest = [nearest_point(order, *probe) for probe in probes]
    for probe, found in zip(probes, nearest, strict=True):
        assert contains(order, *found)
        assert math.dist(probe, found) <= min(math.dist(probe, other) for other in nearest + inside) + 1e-9


@pytest.mark.parametrize(
    ("region", "middle"),
    [
        ("(pt 1 -1 (pt ball))", (5, 5)),
        ("(((pt ball) + (pt opp 8)) / (pt 2 4) - (pt 1 1) * (pt 3 2))", (3, 2)),
        ("(pt our 0)", (5, -10)),
        ("(arc (pt our 2) 0 9 0 360)", (2, -10)),
        ("(tri (pt 0 0) (pt 9 0) (pt 0 3))", (3, 1)),
        ("((pt 1e300 1) * (pt 1e300 1))", (1e9, 1)),
    ],
)
def test_points(player, region, middle):
    assert middle_point(order_for(player, region)) == pytest.approx(middle)


@pytest.mark.parametrize("region", ["(null)", "((pt ball) / (pt 1 0))", "(pt opp X)", "(arc (pt 0 0) 5 2 0 360)"])
def test_an_empty_region_gives_no_order(player, region):
    order = order_for(player, region)
    assert not order.given
    assert nearest_point(order, 1.0, 2.0) == (1, 2)
