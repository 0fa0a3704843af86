"""What messages do to the rules, and what the rules then order."""

import random

import pytest

from touchline.clients.advice import RuleBase, contains, middle_point, predict
from touchline.clients.advice import records as r
from touchline.clients.advice.rule_base import MAX_NAMES, MAX_RULES
from touchline.grammar import MAX_NESTING, pack, read_advice


def mark(name, shirt, condition="(true)", purpose="direc"):
    return f"(define (definerule {name} {purpose} ({condition} (do our {{5}} (mark {{{shirt}}})))))"


def given(orders):
    return [verb for index, verb in enumerate(r.VERBS) if orders[index].given]


@pytest.mark.parametrize(
    "action",
    [f"{verb} (pt 3 4)" for verb in ("home", "pos", "oline", "markl", "pass", "dribble", "clear")]
    + [f"{verb} {{1 2}}" for verb in ("mark", "markl", "pass", "bto", "tackle")]
    + ["shoot", "hold", "intercept", "bto (pt 3 4) {d s}"],
)
def test_each_action_is_advised_or_forbidden(player, action):
    verb = action.split()[0]
    for mood, filled, empty in ("do", "advised", "forbidden"), ("dont", "forbidden", "advised"):
        orders = player.follow(f"((true) ({mood} our {{5}} ({action})))").look(shirt=5)
        assert (given(getattr(orders, filled)), given(getattr(orders, empty))) == ([verb], [])
        order = getattr(orders, filled)[r.VERBS.index(verb)]
        assert contains(order, 3.0, 4.0) == ("(pt" in action)
        assert order.shirts == (0b110 if "{1 2}" in action else 0)
        assert order.moves == (r.BY_DRIBBLE | r.BY_SHOT if "{d s}" in action else 0)
        assert given(getattr(player.look(shirt=6), filled)) == []


def test_rules_start_off_and_can_be_switched_replaced_and_deleted(player):
    assert player.hear(mark("A", 1) + mark("B", 2)).shirts(r.MARK) == []
    assert player.hear("(rule (on all))").shirts(r.MARK) == [1, 2]
    assert player.hear("(rule (off A))").shirts(r.MARK) == [2]
    assert player.hear(mark("B", 3)).shirts(r.MARK) == []
    assert player.hear("(rule (on (A B)))").shirts(r.MARK) == [1, 3]
    assert player.hear("(delete (A A)) (rule (on A))").rules.active_rules == ["B"]
    assert player.hear("(delete all)").shirts(r.MARK) == []


def test_a_group_applies_its_members_under_its_own_condition(player):
    player.hear(mark("A", 1) + mark("B", 2, "(time > 20)") + mark("M", 3, purpose="model"))
    player.follow("((time > 10) (A B M))")
    assert [player.shirts(r.MARK, time=time) for time in (5, 15, 25)] == [[], [1], [1, 2]]
    assert player.hear("(delete A)").shirts(r.MARK) == [2]
    assert player.follow("all").hear(mark("C", 4)).shirts(r.MARK) == [2, 4]


def test_names_are_looked_up_when_used(player):
    player.follow('("N" "N")')
    player.hear('(define (definec "N" (bpos "N")) (defined "N" (do our {0} "N")) (definea "N" (home "N")))')
    assert given(player.look().advised) == []
    assert 'the region "N" is not defined' in player.rules.problems[-1]
    for size in 2, 6:
        player.hear(f'(define (definer "N" (rec (pt 0 0) (pt {size} {size}))))')
        assert middle_point(player.look().advised[r.HOME]) == (size / 2, size / 2)


def test_the_latest_place_wins_while_other_orders_add_up(player):
    for name, x, condition in ("A", 1, "(true)"), ("B", 2, "(time > 9)"):
        actions = f"(home (pt {x} 0)) (pass (pt {x} 0))"
        player.hear(f"(define (definerule {name} direc ({condition} (do our {{5}} {actions})))) (rule (on {name}))")
    assert middle_point(player.look(time=0).advised[r.HOME]) == (1, 0)
    orders = player.look(time=10)
    assert [contains(orders.advised[r.HOME], x, 0.0) for x in (1.0, 2.0)] == [False, True]
    assert [contains(orders.advised[r.PASS], x, 0.0) for x in (1.0, 2.0)] == [True, True]


def test_an_order_holds_a_limited_number_of_figures(player):
    player.follow(f"((true) (do our {{5}} (pass (reg {'(pt ball) ' * 40}))))")
    assert player.look().advised[r.PASS].figure_count == r.MAX_FIGURES


def test_ignored_verbs_are_left_out(player):
    player.follow("((true) (do our {5} (shoot) (intercept)) (dont our {5} (hold)))")
    orders = player.look(ignored=r.WITH_BALL)
    assert (given(orders.advised), given(orders.forbidden)) == (["intercept"], [])


def test_models_predict_and_give_no_orders(player):
    player.hear(mark("M", 3, purpose="model")).follow("((true) (do opp {5} (shoot)))")
    player.hear("(rule (on M)) (info (50 (true) (do opp {5} (hold))))")
    assert given(player.look().advised) == []
    for index, expected in (4, ["mark"]), (15, ["shoot", "hold"]), (16, []), (22, []):
        predict(player.rules.program(), player.situation, index, player.orders)
        assert given(player.orders.advised) == expected


def test_everyone_learns_player_types(player):
    player.hear("(info (50 (true) (do opp {1 2} (htype 7)) (do our {11} (htype 0))))")
    assert player.look().player_types.tolist() == 10 * [-1] + [0, 7, 7] + 9 * [-1]
    assert player.follow("((true) (do opp {1} (htype -1)))").look().player_types[10:13].tolist() == [0, -1, 7]


def test_timed_rules_expire_or_are_cleared(player):
    player.hear("(advice (10 (true) (do our {5} (mark {1}))) (30 (true) (do our {5} (mark {2}))))", time=100)
    assert [player.shirts(r.MARK, time=time) for time in (109, 110, 130)] == [[1, 2], [2], []]
    assert player.hear("(info (clear)) (delete all)", time=120).shirts(r.MARK, time=120) == [2]
    assert player.hear("(advice (clear) (5 (true) (do our {5} (mark {3}))))", time=120).shirts(r.MARK) == [3]


def test_storage_is_limited_and_freed(player):
    player.hear(f"(advice {'(5 (true) (do our {1} (hold)))' * MAX_RULES})")
    assert player.hear(mark("A", 1) + "(rule (on all))", time=4).shirts(r.MARK) == []
    assert player.hear(mark("A", 1) + "(rule (on all))", time=5).shirts(r.MARK) == [1]
    player.hear("(define " + " ".join(f'(definer "{n}" (null))' for n in [*range(MAX_NAMES + 1), 0]) + ")")
    assert list(player.rules.problems) == [
        'there is no room for the rule "A"',
        f'there is no room for the region "{MAX_NAMES}"',
    ]


@pytest.mark.parametrize(
    ("definitions", "problem"),
    [
        ('(definec "0" "1") (definec "1" (not "0"))', "through itself"),
        (" ".join(f'(definec "{n}" (not "{n + 1}"))' for n in range(900)), "nested more than"),
        (" ".join(f'(definec "{n}" (or "{n + 1}" "{n + 1}"))' for n in range(40)) + '(definec "40" (true))', "expands"),
        (f'(definec "0" (and {"(unum X {1}) " * 300}))', "sets of players"),
    ],
    ids=["circle", "chain", "doubling", "variables"],
)
def test_a_runaway_definition_costs_only_its_own_rule(player, definitions, problem):
    player.hear(mark("Good", 1) + f"(define {definitions})" + mark("Bad", 2, '"0"') + "(rule (on all))")
    assert player.shirts(r.MARK) == [1]
    assert problem in player.rules.problems[-1]


def test_rules_that_include_each_other_are_bounded(player):
    player.hear(mark("A", 1) + "(define (definerule B direc (A B))) (rule (on B))")
    assert player.shirts(r.MARK) == [1]
    everything = "".join(f"(define (definerule All{n} direc all))" for n in range(30))
    assert player.hear(everything + mark("Last", 2) + "(rule (on all))").shirts(r.MARK) == [2]
    assert "too large" in player.rules.problems[-1]


def test_packed_advice_gives_the_same_program():
    chance = random.Random(3)

    def message():
        name, some = chance.choice("ABCDEF"), chance.choice([*"ABCDEF", "(A C)", "all"])
        timed = f"(advice (9 (true) (do our {{{chance.randint(1, 11)}}} (hold))))"
        changes = [f"(rule (off {some}))", f"(delete {some})", timed, "(advice (clear))"]
        return chance.choice([mark(name, chance.randint(1, 11)), f"(rule (on {some}))"] * 3 + changes)

    def outcome(messages):
        rules = RuleBase()
        for heard in messages:
            rules.hear(heard, 0)
        return rules.active_rules, rules.program().shirts.tolist()

    for _ in range(40):
        messages = read_advice(" ".join(message() for _ in range(20)))
        assert outcome(pack(messages, 150)) == outcome(messages)


def test_the_deepest_message_that_parses_can_be_followed(player):
    levels = MAX_NESTING - 6
    condition = "(or (false) " * levels + "(bowner opp {X})" + ")" * levels
    point = "((pt 1 0) + " * levels + "(pt ball)" + ")" * levels
    player.follow(f"({condition} (do our {{5}} (mark {{X}}) (pos {point})))")
    assert player.shirts(r.MARK, owner=-3) == [3]
    assert middle_point(player.orders.advised[r.POS]) == (levels, 0)
