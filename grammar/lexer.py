"""Cuts text into tokens where rcssserver does, and bounds the nesting before any tree is built.

The longest match wins and spaces are optional, so `{pd}` is two moves and `pass1` is `pass`, then `1`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lark import Token
from lark.lexer import TerminalDef

from touchline.grammar.errors import Refusal
from touchline.grammar.limits import MAX_NESTING

STRAY = "STRAY"
"""A token has this type if the grammar has no place for it."""

_RESERVED = ("say", "hear", "online_coach_left", "online_coach_right", "unsupported_clang")
_WIRE_SPACE = r"[ \t\n]*+"
_FILE_SPACE = r"(?:[ \t\r\n]++|#[^\n]*+)*+"


@dataclass(slots=True)
class _Group:
    """Tracks how deeply the text inside one open parenthesis is nested."""

    tallest_child: int = 0
    operators: int = 0

    def height(self) -> int:
        # A chain such as a + b + c is a tree with one level for each operator.
        return self.tallest_child + max(1, self.operators)


class Lexer:
    """Cuts text into the tokens that the grammar's terminals describe."""

    def __init__(self, terminals: Iterable[TerminalDef]) -> None:
        self.keywords = dict.fromkeys(_RESERVED, STRAY)
        """This gives the token type of each keyword and punctuation mark."""
        patterns = {}
        for terminal in terminals:
            if terminal.pattern.type == "str":
                self.keywords[terminal.pattern.value] = terminal.name
            else:
                patterns[terminal.name] = terminal.pattern.value
        fixed = "|".join(map(re.escape, sorted(self.keywords, key=len, reverse=True)))
        variable = "|".join(f"(?P<{name}>{patterns[name]})" for name in ("WORD", "REAL", "INTEGER", "STRING"))
        token = rf"(?:(?P<bracket>[(){{}}])|{variable}|(?P<{STRAY}>{fixed}|.)|\Z)"
        self._on_wire = re.compile(_WIRE_SPACE + token, re.DOTALL)
        self._in_file = re.compile(_FILE_SPACE + token, re.DOTALL)

    def tokens(self, text: str, *, in_file: bool) -> Iterator[Token]:
        """Yield the text's tokens. Comments and carriage returns count as space only in a file."""
        for found in (self._in_file if in_file else self._on_wire).finditer(text):
            if group := found.lastgroup:
                yield Token(self.keywords.get(found[group], group), found[group], found.start(group))


def one_message(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield the tokens up to the parenthesis that closes the first one."""
    groups: list[_Group] = []
    for token in tokens:
        yield token
        spelling = token.value
        if spelling == "(":
            groups.append(_Group())
        elif spelling == ")":
            height = groups.pop().height()
            if not groups:
                return
            groups[-1].tallest_child = max(groups[-1].tallest_child, height)
        elif spelling in ("+", "-", "*", "/"):
            groups[-1].operators += 1
        else:
            continue
        if len(groups) - 1 + groups[-1].height() > MAX_NESTING:
            raise Refusal(token.start_pos, f"this is nested more than {MAX_NESTING} levels deep")
