"""Advice as editors export it and as logs keep it, and advice that no player will follow."""

import pytest

from touchline.clients.advice import RuleBase
from touchline.grammar import ClangError, check, pack, parse, read_advice, review, shortening, to_text
from touchline.grammar.limits import MAX_STORED

DEFINE = '(define (definec "Ours" (true)) (definerule A direc ("Ours" (do our {1} (hold)))))'
RELAYED = DEFINE.replace('("Ours"', '(""Ours""')
SWITCH = "(rule (on A))"


def rule(name, body="((true) (do our {1} (hold)))"):
    return f"(define (definerule {name} direc {body}))"


def heard(text):
    """A player's rules once the file has crossed the wire."""
    rules = RuleBase()
    for message in pack(read_advice(text)):
        rules.hear(parse(to_text(message)), 0)
    rules.program()
    return rules


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "lines",
    [
        [f"(say {DEFINE})", SWITCH],
        ["( say  # sent first", DEFINE, f")(say{SWITCH})"],
        [
            "0,19\tRecv Blue-2_b_Coach: (init Blue-2_b (version 18))",
            f"0,30\tRecv Blue-2_b_Coach: (say {DEFINE})",
            '1,0\tRecv Blue-2_b_7: (turn 3)(say "x(y")',
            "1,0\tRecv Other_Coach: (eye on)",
            "1,0\t(referee kick_off_l)",
            "1,0\tCYCLE_TIMES: 1.5",
            f"124,0\tRecv Blue-2_b_Coach: (say {SWITCH})(done)",
        ],
        [f"logs/a.rcl:12:0    Recv A_Coach: (say {DEFINE})", f"7\tRecv A_Coach: (say {SWITCH})\0"],
        [f"(hear 2 online_coach_left {RELAYED})", f"(hear 3 online_coach_left {SWITCH})"],
        [f'(msg 2 1 "(online_coach_right 2 {RELAYED})")', f'(msg 9 1 "(online_coach_right 9 {SWITCH})")'],
    ],
)
def test_commands_and_logged_lines_read_as_their_messages(lines, newline):
    assert read_advice(newline.join(lines)) == [parse(DEFINE), parse(SWITCH)]


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("(say (delete all)", "line 1, column 1: this '(say' is never closed"),
        ("(say (delete all)\n(say (delete A))", "line 2, column 1: expected ')', found '('; a (say ...) holds one"),
        ("(say", "line 1, column 1: this '(say' is never closed"),
        ("(say)", "line 1, column 5: expected '(', found ')'"),
        ("\n5,0\tRecv A_Coach: (say (rule (on LONG_UNKNOWN)))", 'line 2, column 34: the rule "LONG_UNKNOWN" is not'),
        (
            "1,0\tRecv A_Coach: (say (delete all))\n1,0\tRecv B_Coach: (say (delete all))",
            "line 2, column 1: this line is from B_Coach and earlier ones are from A_Coach",
        ),
        (
            f'(define (definer "A big region" (reg {"(pt 1 1) " * 1000})))',
            'line 1, column 1: the region "A big region"',
        ),
    ],
    ids=range(7),
)
def test_mistakes_are_placed_in_the_user_s_text(text, report):
    (mistake,) = check(text)
    assert str(mistake).startswith(report)


def test_long_names_of_every_sort_cross_the_wire():
    text = """(define
        (definer "Their penalty area" (rec (pt 36 -20) (pt 52 20))) (definec "Seven_7" (true))
        (definea "123456789" (pos "Their penalty area")) (defined "go (forward)" (do our {THE_RUNNER} "123456789"))
        (definerule RULE_FINISH_1 direc ((and "Seven_7" (unum THE_RUNNER {9})) "go (forward)"))
        (definerule RULE_FINISH_2 direc ((bowner our {Holder7}) (do our {2} (pos (pt our "Holder7"))))))
        (rule (on all) (off RULE_FINISH_1) (on RULE_FINISH_1))"""
    rules = heard(text)
    assert (len(set(rules.active_rules)), list(rules.problems)) == (2, [])
    assert "Holder7" not in to_text(read_advice(text)[0])
    with pytest.raises(ClangError, match="may have 8 at most"):
        parse("(delete RULE_FINISH_1)")


def test_names_that_fit_stay_as_they_are():
    text = '(define (definec "Unused_8" (true)) (definerule Eight_88 direc ((bowner our {"Quoted_8"}) "Directiv")))'
    assert read_advice(text) == [parse(text)]


def test_a_later_file_can_switch_a_long_name():
    (define,), (switch,) = read_advice(rule("RULE_FINISH_1")), read_advice("(rule (on RULE_FINISH_1))")
    assert switch.switches[0].rules.names == (define.definitions[0].name,)


def test_short_names_never_clash(monkeypatch):
    taken = read_advice(rule("RULE_FINISH_1"))[0].definitions[0].name.text
    assert len(heard(f"{rule('RULE_FINISH_1')} {rule(taken)} (rule (on all))").active_rules) == 2
    monkeypatch.setattr(shortening, "_HASH_LETTERS", 1)
    assert len(heard("".join(rule(f"RULE_FINISH_{n}") for n in range(50)) + "(rule (on all))").active_rules) == 50


@pytest.mark.parametrize(
    ("text", "idle"),
    [
        (f"{rule('A')} {rule('B')} (rule (on A) (off B))", "B"),
        (f"{rule('A')} (rule (on all)) {rule('B')}", "B"),
        (f"{rule('A')} (rule (on A)) {rule('A')}", "A"),
        (f"{rule('A', 'B')} {rule('B')}", "AB"),
        (f"{rule('A', '((true) B)')} (rule (on A)) {rule('B', 'C')} {rule('C')}", ""),
        (f"{rule('A')} (delete A)", ""),
    ],
)
def test_rules_that_are_never_switched_on(text, idle):
    found = review(text)
    assert found.mistakes == []
    assert [each.cause for each in found.cautions] == [f'the rule "{name}" is never switched on' for name in idle]


@pytest.mark.parametrize("extra", [0, 2])
def test_more_rules_than_a_player_stores(extra):
    text = "\n".join(
        [rule("Old"), "(delete Old)", *(rule(f"R{n}") for n in range(MAX_STORED + extra)), "(rule (on all))"]
    )
    assert len(heard(text).problems) == extra
    cause = "there are 1,002 rules, and a player stores 1,000; it ignores those from here on"
    assert [(each.line, each.cause) for each in review(text).cautions] == [(1003, cause)] * bool(extra)


def test_a_long_list_of_cautions_is_cut_short():
    cautions = review("\n".join(rule(f"R{n}") for n in range(50))).cautions
    assert (len(cautions), cautions[-1].cause) == (21, "30 more rules, from here on, are never switched on")
