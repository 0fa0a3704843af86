"""Reads and checks advice files. They hold CLang messages, bare or as coaches log them, and `#` comments."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from touchline.grammar import tree as t
from touchline.grammar.cautions import find_cautions
from touchline.grammar.errors import ClangError
from touchline.grammar.limits import MAX_FREEFORM
from touchline.grammar.logged_lines import as_commands
from touchline.grammar.packing import TooLong, split
from touchline.grammar.shortening import renamed, short_names

_Name: TypeAlias = t.Name[object]
_Problem: TypeAlias = tuple[_Name, str]

_CAUTIONS_LISTED = 20


class Review(NamedTuple):
    """What `review` found in an advice file."""

    messages: int  # This is the number of messages in the file.
    mistakes: list[ClangError]
    cautions: list[ClangError]
    """These point to valid advice that no player will follow."""


def read_advice(text: str, *, max_freeform: int = MAX_FREEFORM) -> list[t.Message]:
    """Return the messages in an advice file's text, with long names shortened.

    A message may be of any length, as long as `pack` can split it. Raise `ClangError` if the text is not valid advice.
    """
    return _for_the_channel(text, _as_written(text, max_freeform))


def check(text: str) -> list[ClangError]:
    """Return a file's first syntax error, or else an error for every name that is undefined or circular."""
    return review(text).mistakes


def review(text: str) -> Review:
    """Return the number of messages in an advice file's text, with its mistakes and its cautions."""
    try:
        written = _as_written(text, MAX_FREEFORM)
        _for_the_channel(text, written)
    except ClangError as error:
        return Review(0, [error], [])
    problems = sorted(_name_problems([message for _, message in written]), key=lambda problem: problem[0].offset)
    mistakes = [ClangError.at(text, name.offset, f"the {name} {fault}") for name, fault in problems]
    cautions = find_cautions(written)
    if len(cautions) > _CAUTIONS_LISTED + 1:
        rest = f"{len(cautions) - _CAUTIONS_LISTED:,} more rules, from here on, are never switched on"
        cautions[_CAUTIONS_LISTED:] = [(cautions[_CAUTIONS_LISTED][0], rest)]
    return Review(len(written), mistakes, [ClangError.at(text, *caution) for caution in cautions])


def _as_written(text: str, max_freeform: int) -> list[tuple[int, t.Message]]:
    from touchline.grammar.reader import read_all

    return list(read_all(as_commands(text), max_freeform))


def _for_the_channel(text: str, written: list[tuple[int, t.Message]]) -> list[t.Message]:
    short = short_names([message for _, message in written])
    messages = [renamed(message, short) if short else message for _, message in written]
    for (offset, _), message in zip(written, messages, strict=True):
        try:
            split(message)
        except TooLong as error:
            cause = str(error)
            for (sort, name), short_name in short.items():
                cause = cause.replace(str(sort(short_name)), str(sort(name)))
            raise ClangError.at(text, offset, cause) from None
    return messages


def _name_problems(messages: list[t.Message]) -> Iterator[_Problem]:
    """Yield each use of a name that is undefined or circular.

    Switches and deletions act at once. All other names are looked up when the whole file has been heard.
    """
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
    """Yield each use of a name that closes a circle of definitions.

    A chain of names may be longer than Python's stack allows, so this search does not recurse.
    """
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
