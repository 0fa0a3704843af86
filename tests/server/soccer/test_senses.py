import math

import numpy as np
import pytest
from soccer_support import STILL, in_play, near

from touchline.protocol import percepts
from touchline.protocol.pitch import LANDMARKS, LINES, NOBODY, RIGHT
from touchline.server.soccer.serving import kernels

TRIALS = 1000


def watching(version=19, **values):
    pitch = in_play(**STILL, **values)
    pitch.add(1, -30, 0, version=version)
    pitch.do(1, ("synch_see",), ("change_view", percepts.NARROW, 0))
    return pitch, pitch.percepts[1]


def sample(pitch, read):
    values = []
    for _ in range(TRIALS):
        pitch.step()
        values.append(read())
    return np.array(values)


def test_a_player_sees_what_is_in_its_cone_and_feels_what_is_close():
    pitch, percept = watching()
    pitch.add(12, -32, 0)
    pitch.step()
    names = {list(LANDMARKS)[flag.id] for flag in percept.flags_seen[: percept.flag_count]}
    assert {"f c", "g r", "f r t"} <= names
    assert not {"f c t", "g l"} & names
    assert (percept.balls[0].distance, percept.balls[0].direction) == (30, 0)
    assert (percept.players[0].felt, percept.players[0].side) == (1, NOBODY)
    assert LINES[percept.lines[0].id] == "l r"


@pytest.mark.parametrize(("width", "sees"), [(percepts.NARROW, 12), (percepts.NORMAL, 6), (percepts.WIDE, 4)])
def test_a_wider_view_comes_less_often(width, sees):
    pitch, percept = watching()
    pitch.do(1, ("change_view", width, 0))
    assert sum(pitch.step() or percept.saw for _ in range(12)) == sees


@pytest.mark.parametrize(("distance", "odds"), [(18.2, 1.0), (27.1, 0.645), (36.6, 0.17), (44.7, 0.0)])
def test_shirts_and_velocities_fade_between_20_and_40_metres(distance, odds):
    pitch, percept = watching()
    pitch.add(12, -30 + distance, 0)
    pitch.put_ball(-30 + distance, 1)
    seen = sample(pitch, lambda: (percept.players[0].shirt > 0, not math.isnan(percept.balls[0].distance_change)))
    assert near(seen[:, 0].sum(), TRIALS, odds)
    assert near(seen[:, 1].sum(), TRIALS, odds)


@pytest.mark.parametrize(("version", "odds"), [(17, 0.53), (18, 1.0)])
def test_teams_fade_between_40_and_60_metres_only_for_older_clients(version, odds):
    pitch, percept = watching(version)
    pitch.add(12, 19.4, 0)
    assert near(sample(pitch, lambda: percept.players[0].side == RIGHT).sum(), TRIALS, odds)


@pytest.mark.parametrize(("focus", "deviation"), [(0, 30 * 0.025), (30, 30 * 0.0125)])
def test_gaussian_noise_is_least_at_the_focus_point(focus, deviation):
    pitch, percept = watching()
    pitch.do(1, ("gaussian_see",), ("change_focus", focus, 0))
    distances = sample(pitch, lambda: (percept.balls[0].distance, percept.flags_seen[0].distance))
    assert distances.mean(axis=0) == pytest.approx([30, 30], abs=0.1)
    assert distances.std(axis=0) == pytest.approx([deviation, deviation / 10], rel=0.1)


def test_pointing_is_seen_with_noise():
    pitch, percept = watching(point_to_duration=10_000)
    pitch.add(12, -20, 0)
    pitch.do(12, ("pointto", 10, 60))
    directions = sample(pitch, lambda: percept.players[0].pointing)
    assert directions.mean() == pytest.approx(60, abs=0.2)
    assert directions.std() == pytest.approx(1.29, abs=0.15)  # 1.25 degrees, and rounding


def test_low_quality_gives_directions_alone_twice_as_often():
    pitch = in_play(**STILL)
    pitch.add(1, -30, 0, version=15)
    pitch.do(1, ("change_view", percepts.NORMAL, 2))
    assert sum(kernels.look_if_due(pitch.matches, pitch.percepts, 1) for _ in range(8)) == 4
    ball = pitch.percepts[1].balls[0]
    assert (math.isnan(ball.distance), ball.direction) == (True, 0)


def test_one_team_mate_is_heard_at_random_unless_one_is_attended_to():
    pitch, percept = watching()
    pitch.add(2, -20, 5)
    pitch.add(3, -20, -5)

    def speaker():
        pitch.do(2, ("say", "a"))
        pitch.do(3, ("say", "b"))
        return percept.heard[0].shirt if percept.heard_count == 1 else 0

    speaker()
    assert near((sample(pitch, speaker) == 3).sum(), TRIALS, 0.5)
    pitch.do(1, ("attentionto", 0, 4))
    assert set(sample(pitch, speaker)) == {4}


@pytest.mark.parametrize(("version", "whole"), [(19, round), (6, math.trunc)])
def test_directions_are_exact_beside_each_half_degree_and_the_edge_of_the_cone(version, whole):
    pitch, percept = watching(version)
    pitch.add(12, 0, 0)
    viewer, other = pitch.match.players[1], pitch.match.players[12]
    viewer.view_angle = math.radians(170.6)
    for degrees in np.add.outer([*np.arange(-86, 86, 0.5), -85.3, 85.3], [-3e-3, -1e-6, 1e-6, 3e-3]).flat:
        other.x, other.y = -30 + 9 * math.cos(math.radians(degrees)), 9 * math.sin(math.radians(degrees))
        kernels.look_if_due(pitch.matches, pitch.percepts, 1)
        seen = percept.players["direction"][: percept.player_count].tolist()
        assert seen == ([whole(degrees)] if abs(degrees) < 85.3 else []), degrees
