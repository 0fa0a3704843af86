import pytest
from soccer_support import STILL, Pitch

from touchline.server.soccer import halves

KEEPERS, TAKERS = (1, 2, 3, 4), (12, 13)


def keepaway(seed=1, **values):
    pitch = Pitch(seed, **(STILL | {"keepaway": True, "half_time": -1, "use_offside": False} | values))
    for index in KEEPERS + TAKERS:
        pitch.add(index, -20 if index in KEEPERS else 20, index)
    return pitch


def started(seed=1, **values):
    pitch = keepaway(seed, **values)
    halves.kick_off(pitch.match)
    assert pitch.calls() == ["play_on"]
    return pitch


def corner(player):
    x, y = player.x, player.y
    return (x > 0, y > 0) if 12 <= abs(x) <= 15 and 7 <= abs(y) <= 10 else max(abs(x), abs(y)) <= 1 and "middle"


def test_everyone_starts_in_a_corner_and_any_keeper_may_get_the_ball():
    first_keepers = set()
    for seed in range(20):
        pitch = started(seed, keepaway_length=30.0)
        posts = {corner(pitch.players[index]): index for index in KEEPERS}
        assert set(posts) == {(False, False), (True, False), (True, True), "middle"}
        assert {corner(pitch.players[index]) for index in TAKERS} == {(False, True)}
        assert (pitch.ball.x, pitch.ball.y) == (-11, -6)
        first_keepers.add(posts[False, False])
    assert first_keepers == set(KEEPERS)


def test_a_ball_that_leaves_begins_the_next_episode():
    pitch = started()
    pitch.players[1].stamina = 100
    pitch.put_ball(0, 9.5, 0, 1)
    pitch.step()
    assert pitch.calls() == ["training Keepaway 1"]
    assert (pitch.mode, pitch.ball.x, pitch.ball.y, pitch.players[1].stamina) == ("play_on", -6, -6, 8000)


@pytest.mark.parametrize(("keeper_between", "cycles"), [(False, 2), (True, 5)])
def test_takers_cycles_add_up_until_a_keeper_has_the_ball_alone(keeper_between, cycles):
    pitch = started()
    pitch.put(12, 3, 3)
    pitch.put(1, 3, -3)
    pitch.put_ball(3.7, 3)
    pitch.step(3)
    pitch.put_ball(3.7 if keeper_between else 6, -3)
    pitch.step()
    pitch.put_ball(3.7, 3)
    pitch.step(cycles - 1)
    assert pitch.calls() == []
    pitch.step()
    assert pitch.calls() == ["training Keepaway 1"]


def test_play_starts_by_itself_only_if_asked():
    assert keepaway(keepaway_start=2).step_until("play_on") == 21
    waiting = keepaway()
    waiting.step(50)
    assert waiting.mode == "before_kick_off"
