import itertools
import math

import pytest
from soccer_support import STILL, Pitch

from touchline.server.soccer import halves


def shootout(seed=1, **values):
    pitch = Pitch(seed, **STILL, half_time=1, nr_extra_halfs=0, nr_normal_halfs=1, pen_setup_wait=3, **values)
    for index in (0, 1, 2, 11, 12, 13):
        pitch.add(index, (-1) ** (index < 11) * (20 + index % 11), 3)
    halves.kick_off(pitch.match)
    pitch.step_until("penalty_setup")
    return pitch


def take(pitch, scores):
    """Take the next penalty, and return its taker."""
    pitch.step_until("penalty_ready")
    first = 0 if pitch.mode.endswith("l") else 11
    waiting = [index for index in range(first, first + 3) if not pitch.players[index].took_penalty]
    taker = min(waiting, key=lambda index: math.hypot(pitch.players[index].x - pitch.ball.x, pitch.players[index].y))
    pitch.put(taker, pitch.ball.x, 0.6)
    pitch.do(taker, ("kick", 1, 0))
    pitch.step()
    assert pitch.mode.startswith("penalty_taken")
    way = math.copysign(1, pitch.ball.x)
    pitch.put_ball(way * 50, 4 if scores else 20, way * 1.5, 0)
    pitch.step(2)
    assert pitch.mode.startswith("penalty_score" if scores else "penalty_miss")
    return taker


def play_out(pitch, outcomes):
    takers = []
    for scores in outcomes:
        takers.append(take(pitch, scores))
        pitch.step()
        if pitch.mode == "time_over":
            return takers
    raise AssertionError("the shoot-out did not end")


def test_it_ends_when_a_team_cannot_be_caught():
    pitch = shootout()
    winners = pitch.mode[-1]
    assert len(play_out(pitch, itertools.cycle([True, False]))) == 6
    assert f"penalty_winner_{winners}" in pitch.calls()


def test_sudden_death_waits_for_both_kicks():
    pitch = shootout()
    assert len(play_out(pitch, [True] * 10 + [True, True, False, True])) == 14


@pytest.mark.parametrize(("toss", "verdict"), [(False, "penalty_draw"), (True, "penalty_winner_")])
def test_a_tie_gives_both_teams_the_same_number_of_kicks(toss, verdict):
    pitch = shootout(pen_nr_kicks=2, pen_max_extra_kicks=1, pen_random_winner=toss)
    play_out(pitch, [True] * 8)
    assert pitch.match.teams["penalties_taken"].tolist() == [3, 3]
    assert pitch.calls()[-2].startswith(verdict)


def test_everyone_has_a_turn_before_anyone_has_a_second():
    takers = play_out(shootout(), [True] * 9 + [False])
    assert {*takers[:6]} == {0, 1, 2, 11, 12, 13}


def test_the_goal_and_the_first_takers_are_drawn():
    draws = {(pitch.mode, pitch.ball.x) for pitch in map(shootout, range(24))}
    assert draws == set(itertools.product(["penalty_setup_l", "penalty_setup_r"], [-10, 10]))


def test_a_penalty_that_is_not_taken_is_missed():
    pitch = shootout()
    pitch.step_until("penalty_ready")
    assert pitch.step_until("penalty_miss") == 11


def test_a_defender_who_kicks_gives_away_the_goal():
    pitch = shootout()
    pitch.step_until("penalty_ready")
    takers, defender = ("l", 12) if pitch.mode.endswith("l") else ("r", 1)
    pitch.put(defender, pitch.ball.x, 0.6)
    pitch.do(defender, ("kick", 50, 0))
    pitch.step()
    assert pitch.mode == f"penalty_score_{takers}"


def test_without_the_referees_help_a_team_out_of_position_forfeits():
    pitch = shootout(pen_coach_moves_players=False)
    takers = pitch.mode[-1]
    pitch.step_until("penalty_miss", most=6)
    assert f"penalty_foul_{takers}" in pitch.calls()


@pytest.mark.parametrize("save", [("kick", 100, 0), ("tackle", 0, 0)])
def test_the_goalies_kick_or_tackle_ends_the_penalty_as_a_miss(save):
    pitch = shootout()
    pitch.step_until("penalty_ready")
    takers, taker, goalie = ("l", 1, 11) if pitch.mode.endswith("l") else ("r", 12, 0)
    pitch.put(taker, pitch.ball.x, 0.6)
    pitch.do(taker, ("kick", 1, 0))
    pitch.step()
    way = math.copysign(1, pitch.ball.x)
    pitch.put(goalie, way * 50, 0, 90 - way * 90)
    pitch.put_ball(way * 50.5, 0)
    pitch.calls()
    pitch.do(goalie, save)
    pitch.step(5)
    assert pitch.calls() == [f"penalty_foul_{takers}", f"penalty_miss_{takers}"]
    assert pitch.match.teams["penalty_goals"].tolist() == [0, 0]
    assert pitch.match.teams["penalties_taken"].sum() == 1
