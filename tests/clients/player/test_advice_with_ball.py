"""Each CLang action with the ball, advised and forbidden, against the same half played without advice."""

import numpy as np
import pytest

from touchline.clients.player import mind

ANYWHERE = "(rec (pt -60 -40) (pt 60 40))"


def do(shirts, action):
    return f"((true) (do our {{{shirts}}} {action}))"


def dont(shirts, action):
    return f"((true) (dont our {{{shirts}}} {action}))"


def choice_share(half, *kinds):
    return half.chose(*kinds).sum() / half.chose(*range(mind.SHOOT + 1)).sum()


def passes_to(half, shirts):
    return np.isin(half.minds["plan"]["receiver"][half.chose(mind.PASS)] + 1, shirts)


@pytest.mark.parametrize("verb", ["pass", "bto"])
def test_passes_go_to_the_named_players(advised, usual, verb):
    assert passes_to(advised(do(0, f"({verb} {{2 3}})")), [2, 3]).mean() > passes_to(usual, [2, 3]).mean() + 0.3


def test_no_pass_goes_to_a_forbidden_player(advised, usual):
    assert passes_to(advised(dont(0, "(pass {7 8})")), [7, 8]).sum() == 0 < passes_to(usual, [7, 8]).sum()


@pytest.mark.parametrize("action", ["(pass {})", "(bto {} {{p}})"])
def test_passes_go_to_a_region_or_keep_out_of_it(advised, usual, action):
    def share(half):
        return np.mean(half.minds["plan"]["y"][half.chose(mind.PASS)] > 10)

    action = action.format("(rec (pt -52 10) (pt 52 34))")
    assert share(advised(do(0, action))) > share(usual) + 0.15
    assert share(advised(dont(0, action))) == 0 < share(usual)


def test_an_advised_pass_that_would_be_intercepted_is_not_played(advised):
    half = advised(do(0, "(pass {11})"))
    plans = half.minds["plan"][half.chose(mind.PASS)]
    assert np.mean(plans["odds"][plans["receiver"] == 10] > 0.5) > 0.9
    assert np.any(plans["receiver"] != 10)


@pytest.mark.parametrize("action", ["(dribble (pt 0 30))", "(bto (pt 0 30) {d})"])
def test_dribbles_head_for_the_region(advised, usual, action):
    def on_course(half):
        dribbling = half.chose(mind.DRIBBLE)
        ball, plan = (half.minds[name][dribbling] for name in ("ball", "plan"))
        start, end = ball["x"] + 1j * ball["y"], plan["x"] + 1j * plan["y"]
        return np.mean(abs(np.angle((end - start) / (30j - start))) < 0.5)

    assert on_course(advised(do(0, action))) > on_course(usual) + 0.3


def test_clear_kicks_the_ball_out_of_the_region(advised, usual):
    def clearing(half):
        deep = half.minds["ball"]["x"] < -10
        return (half.chose(mind.CLEAR) & deep).sum() / (half.chose(*range(mind.SHOOT + 1)) & deep).sum()

    assert clearing(advised(do(0, "(clear (rec (pt -53 -35) (pt -10 35)))"))) > 0.7 > 0.2 > clearing(usual)


def test_shoot_brings_long_shots_but_none_from_the_own_half(advised, usual):
    half = advised(do(0, "(shoot)"))
    assert choice_share(half, mind.SHOOT) > 2 * choice_share(usual, mind.SHOOT)
    assert 0 < half.minds["ball"]["x"][half.chose(mind.SHOOT)].min() < 28


def test_hold_keeps_the_ball_still(advised, usual):
    assert choice_share(advised(do(0, "(hold)")), mind.HOLD) > 0.6 > 0.3 > choice_share(usual, mind.HOLD)


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        (f"(dribble {ANYWHERE})", mind.DRIBBLE),
        ("(hold)", mind.HOLD),
        ("(shoot)", mind.SHOOT),
    ],
)
def test_a_forbidden_kick_is_never_chosen_even_when_also_advised(advised, action, kind):
    both = f"((true) (do our {{0}} {action}) (dont our {{0}} {action}))"
    assert advised(both).chose(kind).sum() == 0 < advised(do(0, action)).chose(kind).sum()


def test_a_forbidden_clearance_is_not_chosen_even_when_also_advised(advised):
    clear = "(clear (rec (pt -53 -35) (pt -10 35)))"
    half = advised(f"((true) (do our {{0}} {clear}) (dont our {{0}} {clear}))")
    assert not np.any(half.chose(mind.CLEAR) & (half.minds["ball"]["x"] < -10))


def test_htype_tells_how_fast_opponents_are_and_so_changes_play(new_game):
    plain = new_game()
    types = plain.match.params.types[: plain.match.params.player_types]
    slowest = np.argmin(types["dash_power_rate"] * types["effort_max"] / (1 - types["player_decay"]))
    told = new_game(rule=f"((true) (do opp {{0}} (htype {slowest})))")
    plain.run(500)
    told.run(500)
    assert np.all(told.minds[5].players["speed"][11:] < plain.minds[5].players["speed"][11:])
    assert told.match.digest != plain.match.digest


def test_advice_whose_condition_is_false_changes_nothing(advised, usual):
    assert np.array_equal(advised("((time > 9000) (do our {0} (hold) (pos (pt 0 0))))").x, usual.x)


def test_conditions_see_the_ball_owner_and_the_mode(advised):
    half = advised("((and (playm play_on) (bowner our {6 7 8})) (dont our {0} (dribble " + ANYWHERE + ")))")
    dribbles = half.chose(mind.DRIBBLE).sum(axis=0)
    assert dribbles[5:8].sum() == 0 < dribbles[8:].sum()


def test_the_taker_of_a_set_play_waits_for_its_receiver(new_game):
    spot = "(arc (pt -6 -4) 0 2 0 360)"
    half = new_game(rule=f"((playm ko_our) (do our {{5}} (pos {spot})) (do our {{0}} (pass {spot})))").record(120)
    kick = np.argmax(half.playing) - 1
    taker = np.argmin(half.from_ball[kick])
    plan = half.minds["plan"][kick, taker]
    assert plan["kind"] == mind.PASS
    assert np.hypot(plan["x"] + 6, plan["y"] + 4) < 4.5
    assert np.hypot(half.x[kick, 4] + 6, half.y[kick, 4] + 4) < 4.5
