"""What is accepted, what is refused, and what the refusal says."""

import subprocess
import sys

import pytest

from touchline.grammar import MAX_LENGTH, MAX_NESTING, ClangError, parse, to_text
from touchline.grammar import tree as t


def test_a_rule_becomes_a_typed_tree():
    message = parse("(define (definerule Late model ((5000 < time) (dont opp {4 Y} (clear (pt 2 .5 (pt ball)))))))")
    action = t.RegionAction("clear", t.Offset(2, 0.5, t.Ball()))
    rule = t.SimpleRule(t.Comparison("time", ">", 5000), (t.Command(False, "opp", (4, t.Variable("Y")), (action,)),))
    assert message == t.Define((t.DefineRule(t.RuleName("Late"), rule, model=True),))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ('(definer"A"(ptball))', '(definer "A" (pt ball))'),
        ('(definer "A"\n\t(pt1-2))', '(definer "A" (pt 1 -2))'),
        ('(definer "A" (pt +007 -.25E2))', '(definer "A" (pt 7 -25))'),
        ('(definer "A" (((pt ball))))', '(definer "A" (pt ball))'),
        (
            '(definer "A" ((pt 1 1) - (pt 2 2) - (pt 3 3) * (pt 4 4)))',
            '(definer "A" (((pt 1 1) - (pt 2 2)) - ((pt 3 3) * (pt 4 4))))',
        ),
        ('(definea "A" (bto (null) {s pp}))', '(definea "A" (bto (null) {ps}))'),
        ('(defined "Eight888" (doour{3}(shoot)))', '(defined "Eight888" (do our {3} (shoot)))'),
        ("(definerule timely direc (only))", "(definerule timely direc only)"),
    ],
)
def test_other_spellings(written, printed):
    assert to_text(parse(f"(define {written})")) == f"(define {printed})"


@pytest.mark.parametrize(
    ("text", "culprit", "cause"),
    [
        ('(define (definea "A" (mark {3 12})))', "12", "no shirt 12"),
        ('(define (definer "A" (pt opp -1)))', "-1", "no shirt -1"),
        ('(define (definea "A" (tackle 4)))', "4", "expected '{', found '4'; the form is (tackle {SHIRTS})"),
        ('(define (definea "A" (shot)))', "shot", "'shoot' or 'tackle', found 'shot'"),
        ('(define (definea "A" (Shoot)))', "Shoot", "write 'shoot'"),
        ("(DELETE all)", "DELETE", "write 'delete'"),
        ("(delete press)", "press", "try 'Press'"),
        ("(delete (A corner))", "corner", "try 'Corner'"),
        ("(delete home)", "home", "'home' is a keyword"),
        ("(delete hear)", "hear", "'hear' is a keyword"),
        ("(delete Nine99999)", "Nine", "8 at most"),
        ('(define (definec "A" (not "Seven77")))', '"Seven', "6 at most"),
        ('(define (definer "A" (pt our "Seven77")))', '"Seven', "6 at most"),
        ('(define (definec "A" (time > 2.5)))', "2.5", "expected a whole number"),
        ('(define (definec "A" (time > 2147483648)))', "2147", "32 bits"),
        pytest.param(f"(meta (ver {'9' * 5000}))", "999", "32 bits", id="5,000 digits"),
        ("(meta (ver 1e999))", "1e999", "too large"),
        ('(freeform "go, go")', ",", "',' cannot stand between quotes"),
        ('(freeform "")', '""', "nothing between"),
        ('(freeform "go)', '"go', "never closed"),
        ("(rule (on A) (off B", "(off", "lacks 2 ')'"),
        ("(delete A) B", "B", "follows the end"),
        ("(delete\rA)", "\r", "found '\\r'"),
        ("(delete A) # why", "#", "follows the end"),
        ("(unsupported_clang)", "unsupported", "expected 'advice'"),
        (")", ")", "expected '('"),
        ("", "", "no message"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(text, culprit, cause):
    with pytest.raises(ClangError) as refusal:
        parse(text)
    assert (refusal.value.line, refusal.value.column) == (1, text.index(culprit) + 1)
    assert cause in refusal.value.cause


def test_length_is_limited():
    longest = "(delete all)".ljust(MAX_LENGTH)
    assert parse(longest) == t.Delete(t.AllRules())
    with pytest.raises(ClangError, match="8,154 at most"):
        parse(longest + " ")


def test_freeform_length_is_the_callers_to_set():
    text = f'(freeform "{"a" * 129}")'
    assert parse(text, max_freeform=129) == t.Freeform("a" * 129)
    with pytest.raises(ClangError, match="128 at most"):
        parse(text)


@pytest.mark.parametrize(
    "nested",
    [
        lambda levels: f'(define (definec "A" {"(not " * levels}(true){")" * levels}))',
        lambda levels: f'(define (definer "A" ((pt 1 1){"+(pt 1 1)" * levels})))',
    ],
)
def test_nesting_is_limited(nested):
    deepest = parse(nested(MAX_NESTING - 3))
    assert parse(to_text(deepest)) == deepest
    for levels in MAX_NESTING - 2, 850:
        with pytest.raises(ClangError, match="nested"):
            parse(nested(levels))


def test_a_text_holds_exactly_one_message():
    assert parse(" (delete all) \n") == t.Delete(t.AllRules())
    for text in "", "(delete all", "(delete all))", "(delete A) (delete B)":
        with pytest.raises(ClangError):
            parse(text)


def test_importing_loads_no_heavy_library():
    script = "import sys, touchline.grammar; print(*{'lark', 'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
