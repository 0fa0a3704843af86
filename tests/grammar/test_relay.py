"""Who hears a message, and in what form."""

import pytest

from touchline.grammar import UNSUPPORTED, is_understood, kind, parse, parse_relayed, to_relayed_text, versions

A, B, C = "(pt 1 0)", "(pt 2 0)", "(pt 3 1)"


@pytest.mark.parametrize(
    ("said", "relayed", "understood"),
    [
        ('(definer "R" (pt 3.14159265 2500000))', '(definer "R" (pt 3.14159 2.5e+06))', None),
        ('(definec "C" (or "D" "E"))', '(definec "C" (or ""D"" ""E""))', '(definec "C" (or "D" "E"))'),
        ('(defined "D" (do our {1 5} "A" "B" "C"))', '(defined "D" (do our {5 1} "A""B""C"))', None),
        ('(definea "A" (mark {"passer" X}))', '(definea "A" (mark {X passer}))', '(definea "A" (mark {X "passer"}))'),
        ('(definea "A" (bto "(quad " {d p}))', '(definea "A" (bto "(quad " {pd}))', None),
        (f'(definer "R" (reg {A} (reg {B}) {C}))', f'(definer "R" (reg (reg {A} {B}) {C}))', None),
        (
            f'(definer "R" (quad {A} {B} {C} (pt ball)))',
            f'(definer "R" (quad {A} {B} {C}))',
            f'(definer "R" (tri {A} {B} {C}))',
        ),
    ],
)
def test_the_relayed_dialect(said, relayed, understood):
    assert to_relayed_text(parse(f"(define {said})")) == f"(define {relayed})"
    assert parse_relayed(f"(define {relayed})") == parse(f"(define {understood or relayed})")


def test_an_unsupported_message_is_heard_as_nothing():
    assert parse_relayed(UNSUPPORTED) is None


@pytest.mark.parametrize(
    ("text", "its_kind", "listeners"),
    [
        ("(meta (ver 8))", "meta", [(7, 7)]),
        ('(freeform "hi")', "freeform", [(7, 7), (8, 8)]),
        ("(info (clear))", "info", [(7, 7)]),
        ("(advice (9 (true) (do our {1} (hold))))", "advice", []),
        ("(delete A)", "delete", [(8, 8)]),
        ("(rule (off A))", "rule", [(8, 8)]),
        ('(define (definea "A" (markl {4})))', "define", [(7, 7), (8, 8)]),
        ('(define (definea "A" (markl {X})))', "define", [(8, 8)]),
        ('(define (definea "A" (pass {4})))', "define", [(8, 8)]),
        (f'(define (definer "A" (quad {A} {B} {C} {C})))', "define", [(7, 7)]),
    ],
)
def test_kind_and_versions(text, its_kind, listeners):
    message = parse(text)
    assert kind(message) == its_kind
    announcements = [(0, 0), (7, 7), (8, 8), (7, 8), (8, 7), (9, 9)]
    assert [pair for pair in announcements if is_understood(versions(message), pair)] == [*listeners, (7, 8)]
