"""Reading, checking and packing advice files."""

import re
from pathlib import Path

import pytest

from touchline.grammar import MAX_LENGTH, ClangError, check, pack, parse, read_advice, to_relayed_text, to_text


def define(name, body="((true) (do our {1} (hold)))"):
    return f"(define (definerule {name} direc {body}))"


def packed(text, *limit):
    return [to_text(message) for message in pack(read_advice(text), *limit)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_and_blank_lines_are_skipped(newline):
    text = newline.join(['# a "plan" (é', "", "(delete # all", " A)", '(freeform "x") # the end'])
    assert read_advice(text) == [parse("(delete A)"), parse('(freeform "x")')]
    assert read_advice("# nothing yet") == []


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("# one\r\n(rule\r\n  (ON A))", "line 3, column 4: keywords are lower case: write 'on', not 'ON'"),
        ("(delete A))", "line 1, column 11: expected '(', found ')'"),
        (
            "(rule (on A)\n(delete A)",
            "line 2, column 2: expected 'off' or 'on', found 'delete'; the message before this one lacks a ')'",
        ),
        ('(define\n(definer "A" "B"))', 'line 2, column 14: the region "B" is not defined'),
        (f"(rule (on A)) {define('A')}", 'line 1, column 11: the rule "A" is not defined at this point'),
        (f"{define('A')} (delete all)\n{define('B', 'A')}", 'line 2, column 29: the rule "A" is not defined'),
        (
            '(define (definer "Box" (null))\n(definea "A" (pos "box")))',
            'line 2, column 19: the region "box" is not defined; there is only the region "Box"',
        ),
        (
            '(define (definec "A" "B")\n(definec "B" (not "A")))',
            'line 2, column 19: the condition "A" is defined through itself: A -> B -> A',
        ),
        ('(advice (5 (true) "D"))', 'line 1, column 19: the directive "D" is not defined'),
    ],
)
def test_check_reports_line_column_and_cause(text, report):
    assert [str(problem) for problem in check(text)] == [report]


def test_check_follows_long_chains_with_shared_parts():
    chain = " ".join(f'(definer "R{n}" (reg "R{n + 1}" "R{n + 1}"))' for n in range(1200))
    assert check(f'(define {chain} (definer "R1200" (null)))') == []


def test_the_manuals_example_is_sound():
    manual = (Path(__file__).parents[2] / "docs" / "clang.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```lisp\n(.*?)```", manual, re.DOTALL)
    assert check(example) == []


def test_a_definition_that_no_message_can_hold_is_refused():
    with pytest.raises(ClangError, match=r'line 2, column 1: the region "Big" needs 9,\d+ characters'):
        read_advice(f'\n(define (definer "Big" (reg {"(pt 1 1) " * 1000})))')


def test_pack_merges_across_messages_that_concern_other_rules():
    text = f"{define('A', 'X')} (rule (on A)) (delete Y) {define('B', 'X')} (rule (on B) (off A))"
    assert packed(text) == [
        "(delete Y)",
        "(define (definerule A direc X) (definerule B direc X))",
        "(rule (on (A B)) (off A))",
    ]


@pytest.mark.parametrize(
    "messages",
    [
        [define("A"), "(rule (on all))", define("B")],
        [define("A"), "(delete A)", define("A")],
        ['(freeform "a")', '(freeform "b")'],
        ['(define (definer "A" (null)))', define("B"), "(advice (clear))"],  # version 7 must still hear the region
    ],
)
def test_pack_keeps_apart_what_would_change_its_meaning(messages):
    assert packed(" ".join(messages)) == messages


def test_pack_splits_long_messages_into_full_ones_that_fit_when_relayed():
    rules = " ".join(f'(definerule R{n} direc ("C" (do our {{1}} (pos (pt 1e5 0)))))' for n in range(400))
    (whole,) = read_advice(f"(define {rules})")
    parts = pack([whole])
    assert tuple(definition for part in parts for definition in part.definitions) == whole.definitions
    assert all(MAX_LENGTH - 70 < len(to_relayed_text(part)) <= MAX_LENGTH for part in parts[:-1])


def test_pack_splits_lists_of_names():
    assert packed("(delete (A B C D E))", 16) == ["(delete (A B C))", "(delete (D E))"]
