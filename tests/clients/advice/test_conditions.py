"""When a rule applies, and what its variables then stand for."""

import random

import pytest

from touchline.clients.advice import clang_mode
from touchline.clients.advice.records import HOLD, MARK, OTHER_MODE
from touchline.grammar.tree import MODES
from touchline.protocol import modes

LEFT_THREE = "(rec (pt 0 -20) (pt 3 20))"
RIGHT_TWO = "(rec (pt 10 -20) (pt 20 20))"
FACTS = {"time": 100, "our_goals": 1, "opp_goals": 3, "owner": -2, "mode": MODES.index("ki_our"), "ball_x": 2}
TRUTHS = {
    "(true)": True,
    "(false)": False,
    "(time < 100)": False,
    "(time <= 100)": True,
    "(99 < time)": True,
    "(time > 2147483647)": False,
    "(time < -2147483648)": False,
    "(our_goals == 1)": True,
    "(opp_goals != 3)": False,
    "(goal_diff >= -2)": True,
    "(goal_diff > -2)": False,
    "(playm ki_our)": True,
    "(playm ki_opp)": False,
    "(bowner opp {0})": True,
    "(bowner opp {1 3})": False,
    "(bowner our {2})": False,
    f"(bpos {LEFT_THREE})": True,
    f"(bpos (reg {LEFT_THREE} {RIGHT_TWO}))": True,
    f"(bpos (reg {RIGHT_TWO} (null) (reg {LEFT_THREE})))": True,
    f"(bpos (reg {RIGHT_TWO} (pt 0 0)))": False,
    "(bpos (null))": False,
    f"(ppos our {{0}} 3 3 {LEFT_THREE})": True,
    f"(ppos opp {{1 2 9}} 3 11 {LEFT_THREE})": False,
    f"(ppos opp {{0}} 0 4 (reg {LEFT_THREE} {RIGHT_TWO}))": False,
    "(ppos opp {0} 3 3 (arc (pt opp 6) 0 1 0 360))": True,
    "(ppos our {0} 2 2 (tri (pt 0 0) (pt 1 -10) (pt 2 -10)))": True,
    "(ppos our {0} 0 0 (null))": True,
}


def holds(player, condition, **facts):
    return bool(player.follow(f"({condition} (do our {{5}} (hold)))").look(**facts).advised[HOLD].given)


@pytest.mark.parametrize(("condition", "truth"), TRUTHS.items())
def test_atoms(player, condition, truth):
    assert holds(player, condition, **FACTS) == truth


def test_connectives_follow_boolean_logic(player):
    chance = random.Random(1)

    def formula(depth):
        if depth == 0 or chance.random() < 0.2:
            return chance.choice(list(TRUTHS.items()))
        word, combine, most = chance.choice([("and", all, 3), ("or", any, 3), ("not", lambda parts: not parts[0], 1)])
        texts, truths = zip(*(formula(depth - 1) for _ in range(chance.randint(1, most))), strict=True)
        return f"({word} {' '.join(texts)})", combine(truths)

    for condition, truth in (formula(4) for _ in range(100)):
        assert holds(player, condition, **FACTS) == truth, condition


def test_players_whose_places_are_unknown_are_nowhere(player):
    player.situation.known[11] = False
    assert holds(player, f"(ppos opp {{0}} 2 2 {LEFT_THREE})")
    assert not holds(player, "(bpos (arc (pt opp 1) 0 100 0 360))")


@pytest.mark.parametrize(
    ("condition", "bound"),
    [
        ("(bowner opp {X})", [2]),
        ('(bowner opp {"X"})', [2]),
        (f"(ppos opp {{X}} 1 11 {LEFT_THREE})", [1, 2, 3]),
        (f"(ppos opp {{X}} 1 2 {LEFT_THREE})", []),
        (f"(and (unum X {{3 4}}) (ppos opp {{X}} 1 1 {LEFT_THREE}))", [3]),
        (f"(and (ppos opp {{X}} 1 11 {LEFT_THREE}) (not (unum X {{1}})))", [2, 3]),
        ("(and (bowner opp {X}) (unum X {7 8}))", []),
        ("(and (bowner opp {Y}) (unum Z {9}) (unum X {Y Z 11}))", [2, 9, 11]),
        ("(and (bowner opp {Y}) (ppos opp {X} 1 11 (arc (pt opp Y) 0.5 1.5 0 360)))", [1, 3]),
        (f"(or (bowner opp {{X}}) (bowner our {{X}}) (ppos opp {{X}} 1 11 {RIGHT_TWO}))", [2, 10, 11]),
        ("(or (and (unum X {4}) (false)) (unum X {6}))", [6]),
        ("(and (unum X {4 6}) (or (unum X {4}) (true)))", [4, 6]),
        ("(not (not (bowner opp {X})))", []),
        ("(true)", []),
    ],
)
def test_variables(player, condition, bound):
    assert player.follow(f"({condition} (do our {{5}} (mark {{X}})))").shirts(MARK, **FACTS) == bound


def test_a_variable_chooses_who_is_addressed(player):
    player.follow("((bowner our {X}) ((true) (do our {X} (hold))))")
    assert [shirt for shirt in range(-1, 14) if player.look(shirt=shirt, owner=7).advised[HOLD].given] == [7]


def test_the_referees_modes_in_clangs_words():
    assert MODES[clang_mode(modes.PLAY_ON, 1, True)] == "play_on"
    assert MODES[clang_mode(modes.CORNER_KICK + 1, 1, False)] == "ck_our"
    assert MODES[clang_mode(modes.FREE_KICK, 1, False)] == "fk_opp"
    assert MODES[clang_mode(modes.FREE_KICK, 0, True)] == "gc_our"
    assert clang_mode(modes.OFFSIDE, 0, False) == OTHER_MODE
