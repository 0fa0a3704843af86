import math

import numpy as np
import pytest
from soccer_support import STILL, in_play

TRIALS = 1500


def test_a_dash_accelerates_along_the_body_and_costs_stamina():
    pitch = in_play(**STILL)
    player = pitch.add(1, -10, 5, 90)
    pitch.do(1, ("dash", 100, 0))
    pitch.step()
    assert (player.x, player.y, player.vy) == pytest.approx((-10, 5.6, 0.24))
    assert (player.stamina, player.capacity) == (8000 - 100 + 45, 130600 - 45)


def test_unequal_legs_turn_the_body():
    pitch = in_play(**STILL)
    player = pitch.add(1, -10, 5)
    pitch.do(1, ("dash_left", 100, 0), ("dash_right", 50, 0))
    pitch.step()
    assert player.x == pytest.approx(-10 + 0.45)
    assert player.body == pytest.approx((0.6 - 0.3) / (2 * 0.3))


def test_only_the_first_body_command_of_a_cycle_counts():
    pitch = in_play(**STILL)
    player = pitch.add(1, -10, 5)
    pitch.do(1, ("turn", 90), ("dash", 100, 0), ("dash_left", 100, 0), ("turn", 10))
    pitch.step()
    assert (player.x, player.body, player.counts.turn, player.counts.dash) == (-10, math.pi / 2, 1, 0)


def test_the_balls_noise_is_uniform_up_to_a_share_of_its_speed():
    pitch, errors = in_play(), []
    for _ in range(TRIALS):
        pitch.put_ball(0, 0, 2, 0)
        pitch.step()
        errors.append(complex(pitch.ball.x - 2, pitch.ball.y))
    assert 0.098 < np.abs(errors).max() <= 0.1
    assert np.abs(errors).mean() == pytest.approx(0.05, abs=0.003)
    assert abs(np.mean(errors)) < 0.005


def test_a_turn_misses_by_up_to_a_tenth():
    pitch, turned = in_play(), []
    player = pitch.add(1, -10, 5)
    for _ in range(TRIALS):
        pitch.put(1, -10, 5)
        pitch.do(1, ("turn", 100))
        pitch.step()
        turned.append(math.degrees(player.body))
    assert 90 <= min(turned) < 90.5
    assert 109.5 < max(turned) <= 110


def test_kick_noise_grows_with_power():
    pitch = in_play(ball_rand=0)
    pitch.add(1, -10, 0)
    for power in 40, 80:
        errors = []
        for _ in range(TRIALS // 2):
            pitch.put_ball(-10 + 0.385 + 0.35, 0)  # halfway through the kickable margin
            pitch.do(1, ("kick", power, 0))
            pitch.step()
            errors.append(math.hypot(pitch.ball.vx / 0.94 - power * 0.027 * 0.875, pitch.ball.vy / 0.94))
        assert max(errors) == pytest.approx(0.1 * power / 100 * (0.625 + 0.5), rel=0.02)


def test_wind_pushes_a_moving_ball_and_turns_round_at_half_time():
    pitch = in_play(**STILL, wind_force=100, wind_dir=90, wind_rand=1e-6, half_time=1)
    pitch.put_ball(0, 0, 2, 0)
    pitch.step()
    assert pitch.ball.y == pytest.approx(2 * 100 / (0.2 * 10000))
    pitch.step_until("before_kick_off")
    assert pitch.match.wind_y == pytest.approx(-100)


def test_a_post_sends_the_ball_back():
    pitch = in_play(**STILL)
    pitch.put_ball(51, 7.07, 2, 0)
    pitch.step()
    contact = 52.44 - 0.06 - 0.085
    assert (pitch.ball.x, pitch.ball.vx) == pytest.approx((contact - (53 - contact), -1.88))
    assert pitch.mode == "play_on"


def test_a_player_who_stands_still_for_long_stays_where_it_is():
    pitch = in_play()
    player = pitch.add(0, 50, 1)
    pitch.do(0, ("dash", 100, 45))
    pitch.step(1000)  # its speed passes through every size down to nothing
    assert math.dist((player.x, player.y), (50, 1)) < 1


def test_players_who_collide_are_parted_and_rebound():
    pitch = in_play(**STILL)
    first, second = pitch.add(1, -10, 0), pitch.add(12, -9, 0)
    pitch.do(1, ("dash", 100, 0))
    pitch.step()
    assert (first.x, second.x, first.vx) == pytest.approx((-9.5, -8.9, -0.024))
    assert pitch.percepts[12].body.hit_player == 1


def test_running_on_wears_down_effort_and_recovery():
    pitch = in_play(**STILL)
    player = pitch.add(1, -10, 0)
    for _ in range(400):
        pitch.do(1, ("dash", 100, 0))
        pitch.step()
    assert (player.effort, player.recovery) == pytest.approx((0.6, 0.5))
