"""Gives the long names of an advice file short ones that the coach's channel takes.

A short name is made from the long one alone, so that a later file can switch the rules of an earlier one. Only a clash
within a file makes it otherwise. Names that fit stay as they are.
"""

import base64
import hashlib
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass, replace
from typing import Any, TypeAlias

from touchline.grammar import tree as t
from touchline.grammar.limits import MAX_NAME, MAX_NAME_WITH_QUOTES

_Key: TypeAlias = tuple[type, str]  # Each sort of name, and the variables, have a name space of their own.
_HASH_LETTERS = 5


def short_names(messages: Sequence[t.Message]) -> dict[_Key, str]:
    """Return a short name for each name in these messages that is too long for the channel."""
    limits: dict[_Key, int] = {}
    for key, limit in (use for message in messages for use in _limits(message)):
        limits[key] = min(limit, limits.get(key, limit))
    taken, short = set(limits), {}
    for (sort, text), limit in limits.items():
        if len(text) > limit:
            room = MAX_NAME_WITH_QUOTES if sort in (t.ConditionName, t.Variable) else MAX_NAME
            short[sort, text] = next(name for name in _candidates(text, room) if (sort, name) not in taken)
            taken.add((sort, short[sort, text]))
    return short


def renamed(part: Any, short: Mapping[_Key, str]) -> Any:
    """Return a node, or a tuple of them, with these short names in place of the long ones."""
    match part:
        case t.Name():
            return replace(part, text=short.get((type(part), part.text), part.text))
        case t.Variable():
            return replace(part, name=short.get((t.Variable, part.name), part.name))
        case tuple():
            return tuple([renamed(each, short) for each in part])
    return type(part)(*renamed(tuple(vars(part).values()), short)) if is_dataclass(type(part)) else part


def _limits(message: t.Message) -> Iterator[tuple[_Key, int]]:
    """Yield each name in the message, with the most characters that it may have where it stands."""
    defined = None
    for node in t.walk(message):
        match node:
            case t.DefineCondition():
                defined = node.name
            case t.Name():
                counts_quotes = isinstance(node, t.ConditionName) and node is not defined
                yield (type(node), node.text), MAX_NAME_WITH_QUOTES if counts_quotes else MAX_NAME
            case t.Variable():
                yield (t.Variable, node.name), MAX_NAME
            case t.Player(_, t.Variable(name, True)) | t.ShirtIn(t.Variable(name, True)):
                yield (t.Variable, name), MAX_NAME_WITH_QUOTES


def _candidates(text: str, room: int) -> Iterator[str]:
    """Yield short names that are made of a name's first letters and a hash.

    They start with a capital, which no keyword does, so each is a valid bare name.
    """
    letters = re.sub("[^A-Za-z]", "", text).capitalize() or "N"
    for attempt in itertools.count():
        digest = hashlib.sha256(f"{attempt} {text}".encode()).digest()
        yield letters[: room - _HASH_LETTERS] + base64.b64encode(digest, b"_0").decode()[:_HASH_LETTERS]
