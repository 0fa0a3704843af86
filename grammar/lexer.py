"""Cuts text into tokens where rcssserver does, and bounds the nesting before any tree is built.

The longest match wins and spaces are optional, so `{pd}` is two moves and `pass1` is `pass`, then `1`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from lark.lexer import TerminalDef

from touchline.grammar.errors import Refusal
from touchline.grammar.limits import MAX_NESTING

Token: TypeAlias = re.Match[str]
"""A token's text is `token[0]`. Its type is that of the keyword with this text, or else `token.lastgroup`."""

STRAY = "STRAY"
"""A token has this type if the grammar has no place for it."""

_RESERVED = ("say", "hear", "online_coach_left", "online_coach_right", "unsupported_clang")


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
        token = rf"[(){{}}]|{variable}|(?P<{STRAY}>{fixed}|.)"
        self._on_wire = re.compile(rf"(?![ \t\n])(?:{token})", re.DOTALL)
        self._in_file = re.compile(rf"(?![ \t\r\n])(?:(?P<comment>#[^\n]*+)|{token})", re.DOTALL)

    def tokens(self, text: str, *, in_file: bool) -> Iterator[Token]:
        """Yield the text's tokens. Comments and carriage returns count as space only in a file."""
        if in_file:
            return (token for token in self._in_file.finditer(text) if token.lastgroup != "comment")
        return self._on_wire.finditer(text)


def one_message(tokens: Iterable[Token], seen: list[Token]) -> Iterator[Token]:
    """Yield the tokens up to the parenthesis that closes the first one, and add each to `seen`."""
    # These describe the innermost open parenthesis. A chain such as a + b + c has one level for each operator.
    tallest_child = operators = 0
    outer: list[tuple[int, int]] = []
    for token in tokens:
        seen.append(token)
        yield token
        spelling = token[0]
        if spelling == "(":
            outer.append((tallest_child, operators))
            tallest_child = operators = 0
        elif spelling == ")":
            height = tallest_child + (operators or 1)
            tallest_child, operators = outer.pop()
            if not outer:
                return
            if height > tallest_child:
                tallest_child = height
        elif spelling in {"+", "-", "*", "/"}:
            operators += 1
        else:
            continue
        if len(outer) - 1 + tallest_child + (operators or 1) > MAX_NESTING:
            raise Refusal(token.start(), f"this is nested more than {MAX_NESTING} levels deep")
