"""Properties that hold for every tree."""

import string

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from touchline.grammar import ClangError, kind, parse, parse_relayed, to_relayed_text, to_text
from touchline.grammar import tree as t

pytestmark = pytest.mark.filterwarnings("ignore:Generating overly large repr")

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)


def some(elements):
    return st.lists(elements, min_size=1, max_size=3).map(tuple)


def node(cls, *fields):
    """Fields that are not given are drawn from their annotations."""
    return st.builds(cls, *fields)


texts = st.text(string.ascii_letters + string.digits + " ().+-*/?<>_", min_size=1, max_size=6)
words = st.sampled_from(["X", "_", "e1", "ours", "Pass", "all2", "Eight_88"])
integers = st.integers(-(2**31), 2**31 - 1)
numbers = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-60, 60).map(float)
teams = st.sampled_from(["our", "opp"])
variables = node(t.Variable, words) | node(t.Variable, st.sampled_from(["X", "passer", "on"]), st.just(True))
shirt = st.integers(0, 11) | variables
shirts = some(shirt)
points = st.recursive(
    node(t.Fixed, numbers, numbers) | node(t.Ball) | node(t.Player, teams, shirt),
    lambda inner: node(t.Offset, numbers, numbers, inner) | node(t.Arithmetic, inner, st.sampled_from("+-*/"), inner),
    max_leaves=3,
)
regions = st.recursive(
    node(t.Rectangle, st.tuples(points, points))
    | node(t.Triangle, st.tuples(points, points, points))
    | node(t.Quadrangle, st.tuples(points, points, points, points))
    | node(t.Arc, points, numbers, numbers, numbers, numbers)
    | node(t.Nowhere)
    | node(t.RegionName, texts)
    | points,
    lambda inner: node(t.Union, some(inner)),
    max_leaves=3,
)
conditions = st.recursive(
    node(t.PlayersIn, teams, shirts, integers, integers, regions)
    | node(t.BallIn, regions)
    | node(t.BallOwner, teams, shirts)
    | node(t.Constant)
    | node(t.PlayMode)
    | node(t.Comparison, st.from_type(t.Quantity), st.from_type(t.Comparator), integers)
    | node(t.ShirtIn, variables, shirts)
    | node(t.ConditionName, texts),
    lambda inner: node(t.And, some(inner)) | node(t.Or, some(inner)) | node(t.Not, inner),
    max_leaves=3,
)
actions = (
    node(t.RegionAction, st.from_type(t.RegionVerb), regions)
    | node(t.ShirtAction, st.from_type(t.ShirtVerb), shirts)
    | node(t.PlainAction)
    | node(t.BallTo, regions, st.sampled_from(["p", "ds", "pdcs"]))
    | node(t.PlayerType, integers)
    | node(t.ActionName, texts)
)
directives = node(t.Command, st.booleans(), teams, shirts, some(actions)) | node(t.DirectiveName, texts)
rule_names = node(t.ListedRules, some(node(t.RuleName, words))) | node(t.AllRules)
rules = st.recursive(
    node(t.SimpleRule, conditions, some(directives)) | rule_names,
    lambda inner: node(t.NestedRule, conditions, some(inner)),
    max_leaves=2,
)
definitions = (
    node(t.DefineRule, node(t.RuleName, words), rules, st.booleans())
    | node(t.DefineCondition, node(t.ConditionName, texts), conditions)
    | node(t.DefineDirective, node(t.DirectiveName, texts), directives)
    | node(t.DefineRegion, node(t.RegionName, texts), regions)
    | node(t.DefineAction, node(t.ActionName, texts), actions)
)
timed_items = some(node(t.TimedRule, integers, conditions, some(directives)) | node(t.ClearRules))
messages = (
    node(t.Define, some(definitions))
    | node(t.Advice, timed_items)
    | node(t.Info, timed_items)
    | node(t.Activate, some(node(t.Switch, st.booleans(), rule_names)))
    | node(t.Delete, rule_names)
    | node(t.Freeform, texts)
    | node(t.Meta, some(numbers))
)


@seeded
@given(messages)
def test_both_printers_can_be_read_back(message):
    assert parse(to_text(message), max_length=10**6) == message
    assert kind(parse_relayed(to_relayed_text(message))) == kind(message)


@seeded
@given(messages, st.integers(0, 400), st.integers(0, 6), st.text('(){}" +-.e1pX\n\xe9', max_size=2))
def test_damaged_text_is_parsed_or_refused_at_a_place_within_it(message, position, removed, inserted):
    text = to_text(message)
    position %= len(text)
    text = text[:position] + inserted + text[position + removed :]
    try:
        survivor = parse(text)
    except ClangError as error:
        assert 1 <= error.column <= len(text.split("\n")[error.line - 1]) + 1
    else:
        assert parse(to_text(survivor)) == survivor
