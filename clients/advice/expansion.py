"""Flattens a rule into clauses that have no names and no nesting, within a fixed amount of work."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from touchline.clients.advice.records import MAX_DEPTH
from touchline.grammar import tree as t

MAX_RULE_STEPS = 50_000
"""A rule may have this many nodes and numbers once its names are replaced. Ten definitions can expand to billions."""

Definitions: TypeAlias = Mapping[t.Name[object], t.Definition]


class Unusable(Exception):
    """This clause or name is skipped, and the rest of its rule still counts."""


class TooLarge(Exception):
    """The whole rule is skipped."""


@dataclass(frozen=True)
class Clause:
    conditions: tuple[t.Condition, ...]
    commands: tuple[t.Command, ...]
    model: bool


class Expansion:
    """Expands one rule, and collects its clauses and its problems."""

    def __init__(self, definitions: Definitions) -> None:
        self.clauses: list[Clause] = []
        self.problems: list[str] = []
        self.steps = 0
        self.consulted: set[t.Name[object] | t.AllRules] = set()
        """The names that were looked up. The expansion holds until one of them is defined or deleted."""
        self._definitions = definitions
        self._open: set[t.Name[object]] = set()

    def add(self, rule: t.Rule, model: bool, outer: tuple[t.Condition, ...] = (), depth: int = 0) -> None:
        """Add the rule's clauses. Raises `TooLarge`."""
        try:
            self._step(depth)
            match rule:
                case t.SimpleRule(condition, directives):
                    conditions = self._replace_names((*outer, condition), depth)
                    self.clauses.append(Clause(conditions, self._replace_names(directives, depth), model))
                case t.NestedRule(condition, rules):
                    for inner in rules:
                        self.add(inner, model, (*outer, condition), depth + 1)
                case t.ListedRules((name,)):
                    with self._inside(name) as definition:
                        assert isinstance(definition, t.DefineRule)
                        self.add(definition.body, model or definition.model, outer, depth + 1)
                case t.ListedRules() | t.AllRules():
                    for name in self._names(rule):
                        self.add(t.ListedRules((name,)), model, outer, depth)
        except Unusable as problem:
            self.problems.append(str(problem))

    def _names(self, rules: t.RuleNames) -> list[t.RuleName]:
        if isinstance(rules, t.ListedRules):
            return list(rules.names)
        self.consulted.add(rules)
        self.steps += len(self._definitions)
        return [name for name in self._definitions if isinstance(name, t.RuleName) and name not in self._open]

    def _replace_names(self, part: Any, depth: int) -> Any:
        """Return a copy of a node, or of one of its fields, with each name replaced by what it stands for."""
        self._step(depth)
        if (cls := type(part)) is tuple:
            return tuple([self._replace_names(member, depth) for member in part])
        if cls not in t.NODE_TYPES:
            return part
        if isinstance(part, t.Name):
            with self._inside(part) as definition:
                return self._replace_names(definition.body, depth + 1)
        return cls(*[self._replace_names(field, depth + 1) for field in vars(part).values()])

    @contextmanager
    def _inside(self, name: t.Name[object]) -> Iterator[t.Definition]:
        self.consulted.add(name)
        if name not in self._definitions:
            raise Unusable(f"the {name} is not defined")
        if name in self._open:
            raise Unusable(f"the {name} is defined through itself")
        self._open.add(name)
        try:
            yield self._definitions[name]
        finally:
            self._open.remove(name)

    def _step(self, depth: int) -> None:
        self.steps += 1
        if self.steps > MAX_RULE_STEPS:
            raise TooLarge(f"it expands to more than {MAX_RULE_STEPS:,} parts")
        if depth > MAX_DEPTH:
            raise Unusable(f"its definitions are nested more than {MAX_DEPTH} deep")
