"""What one listener remembers of its coach's messages."""

from collections import deque
from dataclasses import dataclass

from touchline.clients.advice.instructions import Program
from touchline.clients.advice.linking import CompiledRule, link
from touchline.grammar import tree as t
from touchline.grammar.limits import MAX_STORED

MAX_RULES = MAX_STORED
"""A rule base holds this many named and timed rules together."""

MAX_NAMES = MAX_STORED
"""A rule base holds this many named conditions, regions, actions and directives together."""

MAX_PROGRAM_STEPS = 200_000
"""The bound on all active rules together, in the units of `expansion.MAX_RULE_STEPS`."""

_REMEMBERED_PROBLEMS = 100


@dataclass
class _Stored:
    label: str
    rule: t.Rule
    model: bool = False
    on: bool = False
    expires: int = 0
    compiled: CompiledRule | None = None


class RuleBase:
    """The rules and definitions that one player has heard, which it compiles into a program."""

    def __init__(self) -> None:
        self.problems: deque[str] = deque(maxlen=_REMEMBERED_PROBLEMS)
        """Why advice was ignored, latest last. The owner may log and clear them."""
        self._definitions: dict[t.Name[object], t.Definition] = {}
        self._named: dict[t.RuleName, _Stored] = {}
        self._timed: dict[type, list[_Stored]] = {t.Info: [], t.Advice: []}
        self._program: Program | None = None

    @property
    def active_rules(self) -> list[str]:
        """The names of the rules that are switched on."""
        return [name.text for name, stored in self._named.items() if stored.on]

    def hear(self, message: t.Message, time: int) -> None:
        """Take in a message at the cycle in which it was heard. Freeform and meta messages change nothing."""
        match message:
            case t.Define(definitions):
                self._expire(time)
                for definition in definitions:
                    self._define(definition)
                self._recompile_users_of([definition.name for definition in definitions])
            case t.Activate(switches):
                for switch in switches:
                    for name in self._stored_among(switch.rules):
                        self._named[name].on = switch.on
            case t.Delete(rules):
                names = self._stored_among(rules)
                for name in names:
                    del self._named[name], self._definitions[name]
                self._recompile_users_of(list(names))
            case t.Advice() | t.Info():
                self._expire(time)
                self._add_timed(message, time)
            case _:
                return
        self._program = None

    def program(self) -> Program:
        """Return the active rules for `evaluate` and `predict`. The array is the same until a message changes them."""
        if self._program is None:
            self._program = link(self._compile_active())
        return self._program

    def _all_rules(self) -> list[_Stored]:
        """Return every rule, with the least important first."""
        return [*self._timed[t.Info], *self._timed[t.Advice], *self._named.values()]

    def _rule_count(self) -> int:
        return len(self._named) + sum(map(len, self._timed.values()))

    def _define(self, definition: t.Definition) -> None:
        name = definition.name
        if isinstance(name, t.RuleName):
            is_full = self._rule_count() >= MAX_RULES
        else:
            is_full = len(self._definitions) - len(self._named) >= MAX_NAMES
        # Taking out an earlier definition makes room, and ranks the new one last.
        if self._definitions.pop(name, None) is None and is_full:
            self.problems.append(f"there is no room for the {name}")
            return
        self._definitions[name] = definition
        if isinstance(definition, t.DefineRule):
            self._named.pop(definition.name, None)
            self._named[definition.name] = _Stored(f"the {name}", t.ListedRules((definition.name,)))

    def _add_timed(self, message: t.Advice | t.Info, time: int) -> None:
        rules = self._timed[type(message)]
        for item in message.items:
            if isinstance(item, t.ClearRules):
                rules.clear()
            elif self._rule_count() >= MAX_RULES:
                self.problems.append("there is no room for a timed rule")
            else:
                # The rule watches the clock itself, so the program need not change when it expires.
                expires = time + item.lifetime
                rule = t.SimpleRule(t.And((t.Comparison("time", "<", expires), item.condition)), item.directives)
                rules.append(_Stored("a timed rule", rule, isinstance(message, t.Info), on=True, expires=expires))

    def _expire(self, time: int) -> None:
        for rules in self._timed.values():
            rules[:] = [stored for stored in rules if stored.expires > time]

    def _stored_among(self, rules: t.RuleNames) -> list[t.RuleName]:
        if isinstance(rules, t.AllRules):
            return list(self._named)
        self.problems.extend(f"the {name} is not defined" for name in rules.names if name not in self._named)
        return [name for name in dict.fromkeys(rules.names) if name in self._named]

    def _recompile_users_of(self, names: list[t.Name[object]]) -> None:
        changed = {*names, t.AllRules()}
        for stored in self._all_rules():
            if stored.compiled and not changed.isdisjoint(stored.compiled.consulted):
                stored.compiled = None

    def _compile_active(self) -> list[CompiledRule]:
        compiled: list[CompiledRule] = []
        steps = 0
        for stored in reversed([stored for stored in self._all_rules() if stored.on]):
            if steps >= MAX_PROGRAM_STEPS:
                self.problems.append(f"the active rules are too large; {stored.label} and older ones are left out")
                break
            if stored.compiled is None:
                stored.compiled = CompiledRule(stored.rule, stored.model, self._definitions)
                self.problems.extend(f"in {stored.label}: {problem}" for problem in stored.compiled.problems)
            compiled.append(stored.compiled)
            steps += stored.compiled.steps
        return compiled
