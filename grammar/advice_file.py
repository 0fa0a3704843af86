"""Advice files: CLang messages one after another, with `#` comments."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from touchline.grammar import tree as t
from touchline.grammar.errors import ClangError
from touchline.grammar.limits import MAX_FREEFORM
from touchline.grammar.packing import TooLong, split

_Name: TypeAlias = t.Name[object]
_Problem: TypeAlias = tuple[_Name, str]


def read_advice(text: str, *, max_freeform: int = MAX_FREEFORM) -> list[t.Message]:
    """The file's messages, which may be of any length as long as `pack` can split them. Raises `ClangError`."""
    from touchline.grammar.reader import read_all

    messages = []
    for offset, message in read_all(text, max_freeform):
        try:
            split(message)
        except TooLong as error:
            raise ClangError.at(text, offset, str(error)) from None
        messages.append(message)
    return messages


def check(text: str) -> list[ClangError]:
    """What is wrong with a file: its first error of syntax, or else every name that is undefined or circular."""
    try:
        messages = read_advice(text)
    except ClangError as error:
        return [error]
    problems = sorted(_name_problems(messages), key=lambda problem: problem[0].offset)
    return [ClangError.at(text, name.offset, f"the {name} {fault}") for name, fault in problems]


def _name_problems(messages: list[t.Message]) -> Iterator[_Problem]:
    """Switches and deletions act at once. All other names are looked up when the whole file has been heard."""
    uses: dict[_Name, list[_Name]] = {}
    timed_uses: list[_Name] = []
    for message in messages:
        match message:
            case t.Define(definitions):
                uses.update((definition.name, _names_in(definition.body)) for definition in definitions)
            case t.Advice() | t.Info():
                timed_uses += _names_in(message)
            case t.Activate() | t.Delete():
                yield from _undefined(_names_in(message), uses, "is not defined at this point")
        if isinstance(message, t.Delete):
            everything = [name for name in uses if isinstance(name, t.RuleName)]
            for name in everything if isinstance(message.rules, t.AllRules) else message.rules.names:
                uses.pop(name, None)
    for names in (timed_uses, *uses.values()):
        yield from _undefined(names, uses, "is not defined")
    yield from _circles(uses)


def _names_in(node: t.Node) -> list[_Name]:
    return [part for part in t.walk(node) if isinstance(part, t.Name)]


def _undefined(names: list[_Name], defined: Mapping[_Name, object], fault: str) -> Iterator[_Problem]:
    for name in names:
        if name not in defined:
            alike = next((other for other in defined if other.text.lower() == name.text.lower()), None)
            yield name, fault + (f"; there is only the {alike}" if alike else "")


def _circles(uses: Mapping[_Name, list[_Name]]) -> Iterator[_Problem]:
    """Each use that closes a circle. A chain of names may be longer than Python's stack, so this keeps its own."""
    finished: set[_Name] = set()
    for root in uses:
        path = {} if root in finished else {root: iter(uses[root])}
        while path:
            used = next(path[next(reversed(path))], None)
            if used is None:
                finished.add(path.popitem()[0])
            elif used in path:
                names = list(path)
                circle = " -> ".join(name.text for name in [*names[names.index(used) :], used])
                yield used, f"is defined through itself: {circle}"
            elif used in uses and used not in finished:
                path[used] = iter(uses[used])
