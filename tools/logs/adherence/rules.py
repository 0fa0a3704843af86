"""A rule base that also compiles each rule by itself, so that the players' orders can be traced to their rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from touchline.clients.advice import RuleBase
from touchline.clients.advice.expansion import Definitions, Expansion, TooLarge
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.linking import CompiledRule, link
from touchline.grammar import tree as t

# These are a rule's clauses, most important first. Each comes with the names of the rules that it is inside.
_Clauses: TypeAlias = list[tuple[list[str], CompiledRule]]


class _NamingExpansion(Expansion):
    def __init__(self, definitions: Definitions) -> None:
        super().__init__(definitions)
        self.spans: list[tuple[str, range]] = []  # Each named rule gave rise to the clauses with these indices.

    @contextmanager
    def _inside(self, name: t.Name[object]) -> Iterator[t.Definition]:
        first = len(self.clauses)
        with super()._inside(name) as definition:
            yield definition
        if isinstance(name, t.RuleName):
            self.spans.append((name.text, range(first, len(self.clauses))))


class TracedRules(RuleBase):
    """A member of a group has a program of its own, with the group's conditions. The group's has all its members."""

    def __init__(self) -> None:
        super().__init__()
        self.names: dict[str, None] = {}
        """Every rule that has been heard, in order."""
        self.were_on: set[str] = set()
        """The rules that were in force at some call of `programs`, if only as members of a group."""
        self._timed_count = 0
        self._clauses: dict[CompiledRule, _Clauses] = {}
        self._linked: dict[tuple[CompiledRule, ...], Program] = {}

    def hear(self, message: t.Message, time: int) -> None:
        super().hear(message, time)
        if isinstance(message, t.Define):
            self.names |= {each.name.text: None for each in message.definitions if isinstance(each, t.DefineRule)}
        for stored in self._timed.get(type(message), ()):
            if stored.label not in self.names:
                self._timed_count += 1
                stored.label = f"timed rule {self._timed_count}"
                self.names[stored.label] = None

    def programs(self) -> dict[str, Program]:
        """Return a program for each rule that is in force, by its name."""
        in_force = set(self._compile_active())
        clauses, parts = {}, dict[str, list[CompiledRule]]()
        for stored in reversed(self._all_rules()):
            if (compiled := stored.compiled) and compiled in in_force:
                own_name = stored.rule.names[0].text if isinstance(stored.rule, t.ListedRules) else stored.label
                self.were_on.add(own_name)
                clauses[compiled] = self._clauses.get(compiled) or self._split(stored.rule, stored.model, own_name)
                for names, clause in clauses[compiled]:
                    for name in names:
                        parts.setdefault(name, []).append(clause)
        self.were_on.update(parts)
        # Most messages change few rules, so the others' programs are kept.
        self._clauses, keys = clauses, {name: tuple(each) for name, each in parts.items()}
        self._linked = {key: self._linked[key] if key in self._linked else link(key) for key in keys.values()}
        return {name: self._linked[key] for name, key in keys.items()}

    def _split(self, rule: t.Rule, model: bool, own_name: str) -> _Clauses:
        expansion = _NamingExpansion(self._definitions)
        try:
            expansion.add(rule, model)
        except TooLarge:
            return []
        names = [{own_name} for _ in expansion.clauses]
        for name, span in expansion.spans:
            for index in span:
                names[index].add(name)
        return [
            (sorted(inside), CompiledRule(t.SimpleRule(t.And(clause.conditions), clause.commands), clause.model, {}))
            for inside, clause in zip(names, expansion.clauses, strict=True)
        ][::-1]
