"""Leaving rules out of an advice file."""

import pytest

from touchline import grammar
from touchline.clients.advice import ORDERS, SITUATION, RuleBase, evaluate
from touchline.protocol.records import new_record
from touchline.tools.coaching.study.ablation import ablation
from touchline.tools.matches.lineup import LineupError

ADVICE = """
(define
  (definerule Back2 direc ((true) (do our {2} (hold))))
  (definerule Back3 direc ((true) (do our {3} (hold))))
  (definerule Backs direc (Back2 Back3))
  (definerule THE_LONE_STRIKER direc ((true) (do our {9} (hold)))))
(rule (on all))
(advice (100 (true) (do our {11} (hold))))
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.clang").write_text(ADVICE, encoding="utf-8-sig", newline="\r\n")
    return str(tmp_path / "mine.clang")


def advised_shirts(condition):
    rules, situation, orders, shirts = RuleBase(), new_record(SITUATION), new_record(ORDERS), []
    for message in grammar.read_advice(condition.advice):
        rules.hear(message, 0)
    for situation.shirt in range(1, 12):
        evaluate(rules.program(), situation, orders)
        shirts += [situation.shirt] * bool(orders.slots)
    return shirts


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([], {"Backs": [9, 11], "THE_LONE_STRIKER": [2, 3, 11]}),
        (["Back2", "Back3+THE_*"], {"Back2": [3, 9, 11], "Back3+THE_*": [2, 11]}),
    ],
)
def test_each_part_is_left_out_in_turn(file, parts, expected):
    whole, *others = ablation(file, parts)
    assert str(whole.advice_file) == file
    assert {each.left_out: advised_shirts(each) for each in others} == expected


def test_a_part_that_is_not_there_is_refused(file):
    with pytest.raises(LineupError, match="named 'back2'; it has Back2, Back3, Backs"):
        ablation(file, ["Back3+back2"])
