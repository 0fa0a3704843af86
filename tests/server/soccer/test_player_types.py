import numpy as np
import pytest
from soccer_support import Pitch

from touchline.protocol.records import copy_record
from touchline.server.soccer import engine, halves, roster


def types(seed, **values):
    return Pitch(seed, **values).match.params.types[:18]


def test_each_gain_is_paid_for():
    drawn = np.concatenate([types(seed)[1:] for seed in range(20)])
    assert drawn["inertia_moment"] == pytest.approx(5 + 25 * (drawn["player_decay"] - 0.4))
    assert drawn["stamina_inc_max"] == pytest.approx(45 - 6000 * (drawn["dash_power_rate"] - 0.006))
    assert drawn["kick_rand"] == pytest.approx(0.1 + drawn["kickable_margin"] - 0.7)
    assert drawn["effort_max"] == pytest.approx(1 - 0.004 * (drawn["extra_stamina"] - 50))
    top_speeds = 100 * drawn["dash_power_rate"] * drawn["effort_max"] / (1 - drawn["player_decay"])
    assert 0.75 <= top_speeds.min() < 0.77
    assert 1.03 < top_speeds.max() <= 1.05
    assert 1 <= drawn["catchable_area_l_stretch"].min() < drawn["catchable_area_l_stretch"].max() <= 1.3


def test_the_seed_fixes_the_types_unless_they_have_their_own():
    assert types(1).tobytes() == types(1).tobytes() != types(2).tobytes()
    assert types(1, random_seed=7).tobytes() == types(2, random_seed=7).tobytes()


def test_at_kick_off_everyone_without_a_type_gets_a_free_one():
    pitch = Pitch()
    for index in range(4):
        pitch.add(index, -10 - index, 0)
    roster.substitute(pitch.match, 2, 1)
    halves.kick_off(pitch.match)
    assert pitch.players["type"][:4].tolist() == [0, 2, 1, 3]
    assert pitch.players[3].decay == pitch.match.params.types[3].player_decay


def test_a_copy_of_a_match_has_the_same_future():
    pitch = Pitch()
    pitch.set_mode("play_on")
    pitch.put_ball(0, 0, 2, 1)
    fork = copy_record(pitch.match)
    pitch.step(20)
    assert fork.time == 0
    for _ in range(20):
        engine.step(fork)
    assert (fork.ball.x, fork.digest) == (pitch.ball.x, pitch.match.digest)
