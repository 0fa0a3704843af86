"""Turns each of the parser's reductions into a node, and refuses names and numbers that are out of range."""

import math
from typing import cast

from touchline.grammar import tree as t
from touchline.grammar.errors import Refusal, excerpt
from touchline.grammar.lexer import Token
from touchline.grammar.limits import MAX_INTEGER, MAX_NAME, MAX_NAME_WITH_QUOTES, MAX_SHIRT

_MIRRORED: dict[str, t.Comparator] = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}


class Builder:
    """Makes the nodes. Each method has the name of a rule or an alias in clang.lark, and gets a list for each `+`."""

    def __init__(self, *, takes_long_names: bool) -> None:
        self._takes_long_names = takes_long_names

    def _name(self, token: Token, what: str = "a name", most: int = MAX_NAME) -> tuple[str, int]:
        text = token[0].strip('"')
        if len(text) > most and not self._takes_long_names:
            cause = f"'{excerpt(text)}' has {len(text)} characters; {what} may have {most} at most"
            raise Refusal(token.start(), cause)
        return text, token.start()

    def keyword(self, token: Token) -> str:
        return token[0]

    def integer(self, token: Token) -> int:
        value = float(token[0])  # int() would refuse a number with very many digits.
        if not -MAX_INTEGER - 1 <= value <= MAX_INTEGER:
            raise Refusal(token.start(), f"the whole number {excerpt(token[0])} does not fit in 32 bits")
        return int(value)

    def number(self, token: Token) -> float:
        value = float(self.integer(token) if token.lastgroup == "INTEGER" else token[0])
        if math.isinf(value):
            raise Refusal(token.start(), f"the number {excerpt(token[0])} is too large")
        return value

    def shirt_number(self, token: Token) -> int:
        if not 0 <= float(token[0]) <= MAX_SHIRT:
            cause = f"there is no shirt {excerpt(token[0])}; shirts run from 1 to {MAX_SHIRT}, and 0 means everyone"
            raise Refusal(token.start(), cause)
        return self.integer(token)

    def set_variable(self, token: Token) -> t.Variable:
        return t.Variable(self._name(token)[0], quoted=token.lastgroup == "STRING")

    def lone_variable(self, token: Token) -> t.Variable:
        if token.lastgroup == "STRING":
            self._name(token, "a quoted variable outside a set", MAX_NAME_WITH_QUOTES)
        return self.set_variable(token)

    def shirts(self, shirts: list[t.Shirt]) -> t.Shirts:
        return tuple(shirts)

    def fixed(self, x: float, y: float) -> t.Point:
        return t.Fixed(x, y)

    def offset(self, x: float, y: float, origin: t.Point) -> t.Point:
        return t.Offset(x, y, origin)

    def ball(self) -> t.Point:
        return t.Ball()

    def player(self, team: t.Team, shirt: t.Shirt) -> t.Point:
        return t.Player(team, shirt)

    def arithmetic(self, left: t.Point, operator: Token, right: t.Point) -> t.Point:
        return t.Arithmetic(left, cast(t.Operator, operator[0]), right)

    def nowhere(self) -> t.Region:
        return t.Nowhere()

    def rectangle(self, a: t.Point, b: t.Point) -> t.Region:
        return t.Rectangle((a, b))

    def triangle(self, a: t.Point, b: t.Point, c: t.Point) -> t.Region:
        return t.Triangle((a, b, c))

    def quadrangle(self, a: t.Point, b: t.Point, c: t.Point, d: t.Point) -> t.Region:
        return t.Quadrangle((a, b, c, d))

    def arc(self, centre: t.Point, *radii_and_angles: float) -> t.Region:
        return t.Arc(centre, *radii_and_angles)

    def union(self, regions: list[t.Region]) -> t.Region:
        return t.Union(tuple(regions))

    def region_name(self, token: Token) -> t.Region:
        return t.RegionName(*self._name(token))

    def always(self) -> t.Condition:
        return t.Constant(True)

    def never(self) -> t.Condition:
        return t.Constant(False)

    def players_in(self, team: t.Team, shirts: t.Shirts, least: int, most: int, region: t.Region) -> t.Condition:
        return t.PlayersIn(team, shirts, least, most, region)

    def ball_in(self, region: t.Region) -> t.Condition:
        return t.BallIn(region)

    def ball_owner(self, team: t.Team, shirts: t.Shirts) -> t.Condition:
        return t.BallOwner(team, shirts)

    def play_mode(self, mode: t.Mode) -> t.Condition:
        return t.PlayMode(mode)

    def comparison(self, quantity: t.Quantity, comparator: t.Comparator, value: int) -> t.Condition:
        return t.Comparison(quantity, comparator, value)

    def mirrored_comparison(self, value: int, comparator: t.Comparator, quantity: t.Quantity) -> t.Condition:
        return t.Comparison(quantity, _MIRRORED[comparator], value)

    def shirt_in(self, variable: t.Variable, shirts: t.Shirts) -> t.Condition:
        return t.ShirtIn(variable, shirts)

    def conjunction(self, conditions: list[t.Condition]) -> t.Condition:
        return t.And(tuple(conditions))

    def disjunction(self, conditions: list[t.Condition]) -> t.Condition:
        return t.Or(tuple(conditions))

    def negation(self, condition: t.Condition) -> t.Condition:
        return t.Not(condition)

    def condition_name(self, token: Token) -> t.Condition:
        return t.ConditionName(*self._name(token, "the name of a condition, where it is used,", MAX_NAME_WITH_QUOTES))

    def region_action(self, _open: Token, verb: Token, region: t.Region, _close: Token) -> t.Action:
        return t.RegionAction(cast(t.RegionVerb, verb[0]), region)

    def shirt_action(self, _open: Token, verb: Token, shirts: t.Shirts, _close: Token) -> t.Action:
        return t.ShirtAction(cast(t.ShirtVerb, verb[0]), shirts)

    def plain_action(self, _open: Token, verb: Token, _close: Token) -> t.Action:
        return t.PlainAction(cast(t.PlainVerb, verb[0]))

    def ball_to(self, _open: Token, _verb: Token, region: t.Region, moves: str, _close: Token) -> t.Action:
        return t.BallTo(region, moves)

    def moves(self, letters: list[str]) -> str:
        return "".join(move for move in t.MOVES if move in letters)

    def player_type(self, _open: Token, _verb: Token, type_id: int, _close: Token) -> t.Action:
        return t.PlayerType(type_id)

    def action_name(self, token: Token) -> t.Action:
        return t.ActionName(*self._name(token))

    def command(self, mood: str, team: t.Team, shirts: t.Shirts, actions: list[t.Action]) -> t.Directive:
        return t.Command(mood == "do", team, shirts, tuple(actions))

    def directive_name(self, token: Token) -> t.Directive:
        return t.DirectiveName(*self._name(token))

    def directives(self, directives: list[t.Directive]) -> tuple[t.Directive, ...]:
        return tuple(directives)

    def simple_rule(self, condition: t.Condition, directives: tuple[t.Directive, ...]) -> t.Rule:
        return t.SimpleRule(condition, directives)

    def nested_rule(self, condition: t.Condition, rules: list[t.Rule]) -> t.Rule:
        return t.NestedRule(condition, tuple(rules))

    def rule_name(self, token: Token) -> t.RuleName:
        return t.RuleName(*self._name(token))

    def single_rule(self, name: t.RuleName) -> t.RuleNames:
        return t.ListedRules((name,))

    def listed_rules(self, names: list[t.RuleName]) -> t.RuleNames:
        return t.ListedRules(tuple(names))

    def all_rules(self) -> t.RuleNames:
        return t.AllRules()

    def define_condition(self, name: Token, body: t.Condition) -> t.Definition:
        return t.DefineCondition(t.ConditionName(*self._name(name)), body)

    def define_directive(self, name: Token, body: t.Directive) -> t.Definition:
        return t.DefineDirective(t.DirectiveName(*self._name(name)), body)

    def define_region(self, name: Token, body: t.Region) -> t.Definition:
        return t.DefineRegion(t.RegionName(*self._name(name)), body)

    def define_action(self, name: Token, body: t.Action) -> t.Definition:
        return t.DefineAction(t.ActionName(*self._name(name)), body)

    def define_rule(self, name: t.RuleName, purpose: str, body: t.Rule) -> t.Definition:
        return t.DefineRule(name, body, model=purpose == "model")

    def switch(self, state: str, rules: t.RuleNames) -> t.Switch:
        return t.Switch(state == "on", rules)

    def timed_rule(self, lifetime: int, condition: t.Condition, directives: tuple[t.Directive, ...]) -> t.TimedItem:
        return t.TimedRule(lifetime, condition, directives)

    def clear_rules(self) -> t.TimedItem:
        return t.ClearRules()

    def define(self, definitions: list[t.Definition]) -> t.Message:
        return t.Define(tuple(definitions))

    def activate(self, switches: list[t.Switch]) -> t.Message:
        return t.Activate(tuple(switches))

    def delete(self, rules: t.RuleNames) -> t.Message:
        return t.Delete(rules)

    def freeform(self, token: Token) -> t.Message:
        return t.Freeform(token[0].strip('"'))

    def advice(self, items: list[t.TimedItem]) -> t.Message:
        return t.Advice(tuple(items))

    def info(self, items: list[t.TimedItem]) -> t.Message:
        return t.Info(tuple(items))

    def meta(self, versions: list[float]) -> t.Message:
        return t.Meta(tuple(versions))
