"""Conditions that each leave one rule, or one group of rules, out of an advice file."""

import fnmatch
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from touchline import grammar
from touchline.clients.advice import RuleBase
from touchline.grammar import tree as t
from touchline.grammar.logged_lines import as_commands
from touchline.grammar.reader import read_all
from touchline.protocol.files import read_text
from touchline.tools.coaching.study.conditions import Condition
from touchline.tools.matches.lineup import LineupError, read_advice_file

MAX_PARTS = 200

# A rule that is left out keeps its name, so that the groups and switches which use it stay valid.
_NEVER = t.SimpleRule(t.Constant(False), (t.Command(True, "our", (0,), (t.PlainAction("hold"),)),))


def ablation(file: str, parts: Sequence[str] = ()) -> list[Condition]:
    """Return a condition for the whole file, and one without each part. Raises LineupError.

    A part is the name of a rule or a pattern such as `Home*`, or several of those joined by `+`. By default, each rule
    that is switched on is a part, unless it is a member of another. A group is left out with all its members.
    """
    read_advice_file(Path(file))  # This explains any mistake, but shortens the long names that parts may use.
    text = as_commands(read_text(Path(file), grammar.MAX_FILE_CHARACTERS))
    messages = [message for _, message in read_all(text, grammar.MAX_FREEFORM)]
    definitions = (each for message in messages if isinstance(message, t.Define) for each in message.definitions)
    rules = {each.name.text: each.body for each in definitions if isinstance(each, t.DefineRule)}
    active = _switched_on(messages)
    in_force = _with_members(active, rules)
    if not active:
        raise LineupError(f"{file} switches no named rule on, so there is nothing to leave out")
    if not parts:
        members = {member for name in active for member in _with_members([name], rules) - {name}}
        parts = [name for name in active if name not in members] or active
    if len(parts) > MAX_PARTS:
        raise LineupError(
            f"a study leaves out at most {MAX_PARTS} parts, not {len(parts)}; group them with --leave-out"
        )
    conditions = [Condition(file, advice_file=Path(file))]
    for part in parts:
        names = _with_members(_named_by(part, in_force, file), rules)
        advice = "".join(f"{grammar.to_text(_without(message, names))}\n" for message in messages)
        conditions.append(Condition(f"{file} without {part}", whole=file, left_out=part, advice=advice))
    return conditions


def _switched_on(messages: Iterable[t.Message]) -> list[str]:
    rule_base = RuleBase()
    for message in messages:
        rule_base.hear(message, 0)
    return rule_base.active_rules


def _named_by(part: str, in_force: Collection[str], file: str) -> set[str]:
    names: set[str] = set()
    for pattern in part.split("+"):
        if not (found := {name for name in in_force if fnmatch.fnmatchcase(name, pattern)}):
            known = ", ".join(sorted(in_force))
            raise LineupError(f"{file} has no rule in force that is named {pattern!r}; it has {known:.300}")
        names |= found
    return names


def _with_members(names: Iterable[str], rules: Mapping[str, t.Rule]) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in rules and name not in found:
            found.add(name)
            for node in t.walk(rules[name]):
                if isinstance(node, t.RuleName):
                    waiting.append(node.text)
                elif isinstance(node, t.AllRules):
                    waiting += rules
    return found


def _without(message: t.Message, names: Collection[str]) -> t.Message:
    if not isinstance(message, t.Define):
        return message
    return t.Define(
        tuple(
            replace(each, body=_NEVER) if isinstance(each, t.DefineRule) and each.name.text in names else each
            for each in message.definitions
        )
    )
