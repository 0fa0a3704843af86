import collections

import numpy as np
import pytest

from touchline.clients.player import mind
from touchline.clients.player.style import strong_style_names
from touchline.protocol import modes
from touchline.protocol.pitch import LEFT, RIGHT
from touchline.server.soccer import roster, whistle


def distance(believed, x, y):
    return np.hypot(believed["x"] - x, believed["y"] - y)


def test_players_know_where_they_are(usual):
    errors = distance(usual.minds["me"], usual.x[:, :11], usual.y[:, :11])[usual.playing]
    assert np.median(errors) < 0.05
    assert np.percentile(errors, 99) < 0.3


def test_players_nearby_know_where_the_ball_is_and_where_it_goes(usual):
    near, believed = usual.playing[:, None] & (usual.from_ball[:, :11] < 15), usual.minds["ball"]
    truth = {name: usual.ball[name][:, None] for name in ("x", "y", "vx", "vy")}
    assert np.median(distance(believed, truth["x"], truth["y"])[near]) < 0.15
    assert np.median(np.hypot(believed["vx"] - truth["vx"], believed["vy"] - truth["vy"])[near]) < 0.06


def test_the_player_on_the_ball_knows_the_opponents_round_it(new_game):
    game, errors = new_game().start_play(), []
    for _ in range(1000):
        truth = game.match.players[11:].copy()
        game.run(1)
        for index in np.flatnonzero(game.minds["intercept"]["my_cycles"][:11] == 0):
            holder = game.minds[index]
            near = truth[distance(truth, holder.me.x, holder.me.y) < 15]
            errors += [distance(holder.players[11:], opponent["x"], opponent["y"]).min() for opponent in near]
    assert np.median(errors) < 0.8
    assert np.percentile(errors, 90) < 4


def test_a_receiver_hears_that_the_pass_is_for_it(usual):
    cycles, passers = np.nonzero(usual.chose(mind.PASS)[:-1])
    plans = usual.minds["plan"][cycles, passers]
    called = usual.minds["called"][cycles + 1, plans["receiver"]]
    assert np.mean((called["receiver"] == plans["receiver"]) & (distance(called, plans["x"], plans["y"]) < 1)) > 0.8


def test_most_passes_arrive(usual):
    touched = usual.from_ball < 1.0
    arrived = []
    for cycle, passer in np.argwhere(usual.chose(mind.PASS) & (usual.minds["plan"]["kicks"] == 1)):
        later = np.argwhere(touched[cycle + 2 : cycle + 40] & (np.arange(22) != passer))
        arrived.append(len(later) > 0 and later[0, 1] < 11)
    assert len(arrived) > 30
    assert np.mean(arrived) > 0.7


def test_matches_between_styles_look_like_soccer(new_game):
    names, goals, seen = strong_style_names(), [], collections.Counter()
    for seed, (left, right) in enumerate(zip(names, names[1:] + names[:1], strict=True)):
        game, earlier = new_game(left, right, seed=seed), None
        while not game.driver.host.finished:
            game.run(1)
            kind = modes.KIND[game.match.mode]
            seen[kind] += 1
            seen["dropped"] += kind == modes.PLAY_ON and earlier == game.match.params.drop_ball_time - 1
            earlier = game.minds[0].mode_age if modes.IS_RESTART[game.minds[0].mode] else None
        goals.append(sum(game.driver.host.score))
    assert 2 <= np.mean(goals) <= 10
    assert seen[modes.PLAY_ON] > 0.6 * seen.total()
    assert seen["dropped"] <= 2


def test_stamina_lasts_the_half(new_game):
    game = new_game()
    game.run(2700)
    assert game.match.players["capacity"].min() > 0
    assert game.match.players["recovery"].min() > 0.95


@pytest.mark.parametrize("rule", [None, "((true) (do our {0} (home (pt 0 0))))"])
def test_a_seed_fixes_the_match_however_long_the_wait_before_it(new_game, rule):
    def digest(seed, wait):
        game = new_game(seed=seed, rule=rule, options=[f"kick_off_wait={wait}", "half_time=30", "nr_normal_halfs=1"])
        game.run_until(lambda: game.driver.host.finished, 2000)
        return game.match.digest

    assert digest(1, 10) == digest(1, 57) != digest(2, 10)


def test_everyone_is_in_its_own_half_within_five_cycles(new_game):
    game = new_game()
    game.run(5)
    players = game.match.players
    assert np.all(players["x"][:11] < 0)
    assert np.all(players["x"][11:] > 0)
    assert np.all(abs(players["y"]) < 34)


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize(
    ("mode", "x", "y"),
    [
        (modes.KICK_IN, 10, 34),
        (modes.CORNER_KICK, 51.5, -33),
        (modes.GOAL_KICK, -47, 9.16),
        (modes.FREE_KICK, -30, 5),
        (modes.INDIRECT_FREE_KICK, 40, 3),
    ],
)
def test_restarts_are_taken_in_time_and_without_a_fault(new_game, side, mode, x, y):
    game = new_game().start_play()
    whistle.award(game.match, mode + side, (-float(x) if side == RIGHT else float(x), float(y)))
    waited = game.run_until(lambda: game.match.mode != mode + side)
    assert waited < game.match.params.drop_ball_time - 1
    assert game.match.referee.last_toucher // 11 == side
    assert modes.FREE_KICK_FAULT + side not in game.record(30).mode


def test_the_goalie_catches_a_shot_and_puts_the_ball_back_in_play(new_game):
    game = new_game().start_play()
    game.run(3)
    ball = game.match.ball
    ball.x, ball.y, ball.vx, ball.vy = -30.0, 0.0, -2.2, 0.3
    game.match.players["y"][1:11] = 30.0
    game.run_until(lambda: game.minds[0].ball.x < -30)
    game.match.referee.passer = game.match.referee.earlier_passer = -1
    game.minds["ball"]["touched_by"][0] = mind.THEIRS
    game.run_until(lambda: game.match.referee.holder == 0, 20)
    assert game.run_until(lambda: game.match.mode == modes.PLAY_ON) < game.match.params.drop_ball_time - 1
    assert sum(game.driver.host.score) == 0


def test_a_team_plays_on_without_its_goalie_and_two_others(new_game):
    game = new_game().start_play()
    for index in 0, 5, 10:
        roster.send_off(game.match, index)
    whistle.award(game.match, modes.GOAL_KICK + LEFT, (-47.0, 9.16))
    assert game.run_until(lambda: game.match.mode == modes.PLAY_ON) < game.match.params.drop_ball_time - 1
    assert game.record(1000).chose(mind.PASS).sum() > 5


def test_a_player_who_joins_late_finds_its_way(new_game):
    game = new_game()
    fresh = game.minds[6:7].copy()
    game.start_play().run(300)
    game.minds[6:7] = fresh
    half = game.record(300)
    assert np.median(distance(half.minds["me"][20:, 6], half.x[20:, 6], half.y[20:, 6])) < 0.1
    assert np.median(distance(half.minds["ball"][20:, 6], half.ball["x"][20:], half.ball["y"][20:])) < 1


def test_a_substitute_plays_by_its_new_type(new_game):
    game = new_game().start_play()
    unused = int(np.argmin(game.match.teams[LEFT].types_used[: game.match.params.player_types]))
    roster.substitute(game.match, 6, unused)
    game.run(2)
    assert game.minds[6].me.decay == game.match.params.types[unused].player_decay
    assert game.minds[3].players[6].kind == unused


@pytest.mark.parametrize("seed", [1, 2])
def test_a_shoot_out_has_goals_and_no_fouls(new_game, seed):
    game = new_game(seed=seed, options=["half_time=1", "penalty_shoot_outs=true"])
    calls = collections.Counter()
    while not game.driver.host.finished:
        game.run(1)
        percept = game.driver.host.percepts[0]
        calls.update(percept.calls["kind"][: percept.call_count].tolist())
        for call in percept.calls[: percept.call_count]:
            if call.kind == modes.CALL_PENALTY_FOUL:  # A save with the feet is announced as the takers' foul.
                assert game.match.players[11 * (1 - call.side)].kicked
    assert game.match.teams["penalty_goals"].min() > 0
    assert calls[modes.CALL_SHOOTOUT_GOAL] == 1


@pytest.mark.parametrize(
    "option",
    [
        "player_decay=0.11",
        "ball_decay=1",
        "ball_decay=0.000001",
        "dash_power_rate=0",
        "kick_power_rate=0",
        "visible_angle=360",
        "visible_angle=1",
        "dash_angle_step=90",
        "say_msg_size=4",
        "stamina_capacity=-1",
        "wind_force=50",
    ],
)
def test_odd_parameters_bring_no_nonsense(new_game, option):
    half = new_game(options=[option]).record(400)
    assert np.isfinite(half.x).all()
    assert np.isfinite(half.ball["x"]).all()
    assert np.isfinite(half.minds["me"]["x"]).all()
