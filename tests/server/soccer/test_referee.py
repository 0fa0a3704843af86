import pytest
from soccer_support import STILL, Pitch, in_play

from touchline.protocol import frames
from touchline.server.soccer import halves


def kick(pitch, index, x, y, direction, power=100):
    """Put the ball there, and have this player kick it that way."""
    pitch.put_ball(x, y)
    pitch.put(index, x - 0.5, y)
    pitch.do(index, ("kick", power, direction))
    pitch.step()


@pytest.mark.parametrize(
    ("kicker", "x", "y", "direction", "mode", "spot"),
    [
        (1, 10, 32, 90, "kick_in_r", (10, 34)),
        (1, 50, 20, 0, "goal_kick_r", (47, 9.16)),
        (12, 50, -20, 0, "corner_kick_l", (51.5, -33)),
        (1, 50, 3, 0, "goal_l", None),
    ],
)
def test_the_ball_leaves_the_pitch(kicker, x, y, direction, mode, spot):
    pitch = in_play(**STILL)
    pitch.add(kicker, 0, 5)
    kick(pitch, kicker, x, y, direction)
    pitch.step_until(mode, most=3)
    if spot:
        assert (pitch.ball.x, pitch.ball.y) == pytest.approx(spot)
    else:
        assert pitch.calls() == ["goal_l_1"]
        assert pitch.step_until("kick_off_r") == 51


def test_offside_is_called_when_the_player_goes_for_the_ball():
    pitch = in_play(**STILL)
    for index, x in (1, 0), (2, 30), (11, 50), (12, 25):
        pitch.add(index, x, 10)
    kick(pitch, 1, 10, 0, 0)
    pitch.step(3)
    assert pitch.mode == "play_on"
    kick(pitch, 2, 30, 0, 0)
    assert (pitch.mode, pitch.ball.x, pitch.ball.y) == ("offside_l", 25, 10)
    assert pitch.step_until("free_kick_r") == 30


@pytest.mark.parametrize(
    ("kicker", "x", "mode"), [(12, -45, "free_kick_l"), (1, -45, "back_pass_l"), (12, -30, "catch_fault_l")]
)
def test_what_a_goalie_may_catch(kicker, x, mode):
    pitch = in_play(**STILL, use_offside=False)
    pitch.add(0, -50, 5)
    pitch.add(kicker, 0, 5)
    kick(pitch, kicker, -20, 0, 180)
    pitch.put_ball(x, 0)
    pitch.put(0, x - 0.8, 0)
    pitch.do(0, ("catch", 0))
    pitch.step()
    assert pitch.calls() == ["goalie_catch_ball_l", mode]


def test_the_taker_of_a_free_kick_may_not_run_on_and_kick_again():
    pitch = in_play(**STILL)
    pitch.add(1, 0, 5)
    pitch.set_mode("free_kick_l")
    kick(pitch, 1, 10, 0, 0, power=5)
    pitch.do(1, ("dash", 20, 0))
    pitch.step()
    pitch.do(1, ("kick", 50, 0))
    pitch.step()
    assert pitch.calls() == ["play_on", "free_kick_fault_l"]


def test_a_restart_that_nobody_takes_and_a_stuck_ball_end_in_drop_balls():
    pitch = in_play(drop_ball_time=20)
    pitch.set_mode("kick_in_l")
    assert pitch.step_until("play_on") == 20
    pitch.step(20)
    assert pitch.calls() == ["drop_ball", "play_on"] * 2


@pytest.mark.parametrize(("defenders", "mode"), [(3, "illegal_defense_r"), (2, "play_on")])
def test_illegal_defence(defenders, mode):
    pitch = in_play(**STILL, illegal_defense_number=3, illegal_defense_duration=5)
    pitch.add(1, 0, 5)
    for number in range(defenders):
        pitch.add(12 + number, 45, 3 * number)
    kick(pitch, 1, 20, 0, 90, power=5)
    assert bool(pitch.players[12].marks & frames.ILLEGAL_DEFENSE) == (defenders == 3)
    pitch.step(4)
    assert pitch.mode == mode
    if defenders == 3:
        assert (pitch.ball.x, pitch.ball.y) == (41.5, 0)
        pitch.step_until("free_kick_l", most=32)


def timetable(score_at=None, **values):
    """The times of the referee's calls in a short match in which the left team scores once, or nobody does."""
    short = {"half_time": 2, "extra_half_time": 1, "auto_mode": True, "kick_off_wait": 2, "connect_wait": 2}
    pitch, calls = Pitch(**STILL, **short, penalty_shoot_outs=False, **values), []
    pitch.add(1, -20, 0)
    pitch.add(12, 20, 0)
    while pitch.mode != "time_over":
        if pitch.match.time == score_at and not pitch.match.teams[0].score:
            pitch.put_ball(52, 0, 2, 0)
            pitch.match.ball.last_x = 52
        pitch.step()
        calls += [(pitch.match.time, call) for call in pitch.calls() if call != "before_kick_off"]
    return calls


def test_a_draw_goes_to_extra_time():
    assert timetable() == [
        (0, "kick_off_l"),
        *((20, "half_time"), (20, "kick_off_r")),
        *((40, "time_extended"), (40, "kick_off_l")),
        *((50, "time_extended"), (50, "kick_off_r")),
        *((60, "time_up"), (60, "time_over")),
    ]


def test_a_lead_ends_the_match_in_normal_time_but_not_in_extra_time():
    assert timetable(score_at=5)[-1] == (40, "time_over")
    assert timetable(score_at=43)[-1] == (60, "time_over")


def test_a_golden_goal_ends_it_at_once():
    assert timetable(score_at=43, golden_goal=True)[-2:] == [(44, "goal_l_1"), (44, "time_over")]


def test_half_time_restores_stamina():
    pitch = Pitch(**STILL, half_time=1)
    player = pitch.add(1, -20, 0)
    halves.kick_off(pitch.match)
    player.stamina = player.capacity = 1000
    pitch.step_until("before_kick_off")
    halves.kick_off(pitch.match)
    assert (player.stamina, player.capacity) == (8000, 130600)


def test_the_length_of_the_wait_before_kick_off_changes_nothing():
    def play(wait):
        pitch = Pitch(seed=9, auto_mode=True, connect_wait=wait)
        pitch.add(1, -0.6, 0)
        while pitch.mode == "before_kick_off":
            pitch.do(1, ("turn", 0))
            pitch.step()
        sights = []
        for _ in range(30):
            pitch.do(1, ("kick", 10, 0))
            pitch.step()
            sights.append((pitch.percepts[1].saw, pitch.percepts[1].flag_count))
        return pitch.match.digest, sights

    assert play(3) == play(8)
