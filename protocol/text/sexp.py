"""Reads the commands of coaches, trainers and monitors as nested lists of words."""

import re
from typing import Any

MAX_NESTING = 8

WORD = re.compile(r'"[^"]*"|[()]|[^\s()]+')


def read(text: str) -> list[Any] | None:
    """Return the text's first list, or None if it does not start with one or is nested too deeply.

    As on rcssserver, closing parentheses may be missing, and whatever follows the list is ignored.
    """
    open_lists: list[list[Any]] = []
    for found in WORD.finditer(text):
        word = found[0]
        if word == "(" and len(open_lists) < MAX_NESTING:
            open_lists.append([])
            if len(open_lists) > 1:
                open_lists[-2].append(open_lists[-1])
        elif not open_lists or word == "(":
            return None
        elif word != ")":
            open_lists[-1].append(word)
        elif len(open_lists) > 1:
            open_lists.pop()
        else:
            break
    return open_lists[0] if open_lists else None
