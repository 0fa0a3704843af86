"""Finds advice that is valid, but that no player will follow."""

from collections.abc import Iterator, Sequence

from touchline.grammar import tree as t
from touchline.grammar.limits import MAX_STORED

_RULES, _OTHERS = "rules", "named conditions, regions, actions and directives"


def find_cautions(messages: Sequence[tuple[int, t.Message]]) -> list[tuple[int, str]]:
    """Return (offset, caution) pairs for a file's (offset, message) pairs."""
    idle = [(name.offset, f"the {name} is never switched on") for name in _idle_rules([each for _, each in messages])]
    return [*_overflows(messages), *sorted(idle)]


def _idle_rules(messages: Sequence[t.Message]) -> list[t.RuleName]:
    """Return the rules that are neither switched on after their last definition, nor part of a rule that is on."""
    bodies: dict[t.RuleName, t.Rule] = {}
    waiting: dict[t.RuleName, t.RuleName] = {}  # Each value has the offset of the last definition.
    applied: list[t.Rule] = []
    for message in messages:
        match message:
            case t.Define(definitions):
                for rule in (each for each in definitions if isinstance(each, t.DefineRule)):
                    bodies[rule.name], waiting[rule.name] = rule.body, rule.name
            case t.Activate(switches):
                for switch in (each for each in switches if each.on):
                    applied += [bodies[name] for name in _take(waiting, switch.rules)]
            case t.Delete(rules):
                _take(waiting, rules)
    while applied:
        for part in t.walk(applied.pop()):
            if isinstance(part, t.ListedRules | t.AllRules):
                applied += [bodies[name] for name in _take(waiting, part)]
    return list(waiting.values())


def _take(stored: dict[t.RuleName, t.RuleName], rules: t.RuleNames) -> list[t.RuleName]:
    """Remove these rules from those that are stored, and return the ones that were there."""
    names = list(stored) if isinstance(rules, t.AllRules) else rules.names
    return [stored.pop(name) for name in names if name in stored]


def _overflows(messages: Sequence[tuple[int, t.Message]]) -> Iterator[tuple[int, str]]:
    """Yield a caution where a player who hears the whole file runs out of room for rules, or for other definitions."""
    rules: dict[t.RuleName, t.RuleName] = {}
    others: set[t.Name[object]] = set()
    timed = {t.Advice: 0, t.Info: 0}
    first: dict[str, int] = {}
    most = {_RULES: 0, _OTHERS: 0}

    def count(offset: int) -> None:
        for kind, stored in (_RULES, len(rules) + sum(timed.values())), (_OTHERS, len(others)):
            most[kind] = max(most[kind], stored)
            if stored > MAX_STORED:
                first.setdefault(kind, offset)

    for offset, message in messages:
        match message:
            case t.Define(definitions):
                for name in (definition.name for definition in definitions):
                    if isinstance(name, t.RuleName):
                        rules[name] = name
                    else:
                        others.add(name)
                    count(name.offset)
            case t.Delete():
                _take(rules, message.rules)
            case t.Advice(items) | t.Info(items):
                for item in items:
                    timed[type(message)] = 0 if isinstance(item, t.ClearRules) else timed[type(message)] + 1
                    count(offset)
    for kind, offset in first.items():
        yield (
            offset,
            f"there are {most[kind]:,} {kind}, and a player stores {MAX_STORED:,}; it ignores those from here on",
        )
