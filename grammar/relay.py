"""Prints and parses the dialect in which rcssserver repeats a message to players, and which existing teams expect.

It is not quite CLang. Numbers keep six digits, sets are reversed, a condition's name has two pairs of quotes, a
variable in a set has none, nested unions are regrouped, and a `quad` loses its last corner.
"""

import re
from collections.abc import Iterable

from touchline.grammar import tree as t
from touchline.grammar.limits import MAX_LENGTH
from touchline.grammar.parser import parse
from touchline.grammar.printer import Printer

UNSUPPORTED = "(unsupported_clang)"
"""A player hears this in place of a message in a version that it did not announce."""

_MAX_RELAYED_LENGTH = 4 * MAX_LENGTH  # Relaying adds spaces, parentheses and digits.
_DIALECT = re.compile(r'"(?P<condition>"[^"]+")"|"[^"]+"|(?P<quad>\(quad\b)|\{(?![pdcs]+\})(?P<shirts>[^{}"]*)\}')
_WORD = re.compile(r"\b[A-Za-z_]\w*")
_PLAIN_VARIABLE = re.compile(r"[A-Z_]\w*")


def to_relayed_text(node: t.Node) -> str:
    """Return the text that rcssserver's players would hear for this node, byte for byte."""
    return _RelayPrinter().show(node)


def parse_relayed(text: str) -> t.Message | None:
    """Parse a message as a player hears it on the text wire.

    Return None for `UNSUPPORTED`, and raise `ClangError` for any other text that is not a message.
    """
    if text.strip() == UNSUPPORTED:
        return None
    return parse(_DIALECT.sub(_standard, text), max_freeform=MAX_LENGTH, max_length=_MAX_RELAYED_LENGTH)


def single_quotes(text: str) -> str:
    """Return relayed text in which the outer quotes of each condition's name are replaced by spaces."""
    return _DIALECT.sub(lambda found: f" {found['condition']} " if found["condition"] else found[0], text)


def _standard(found: re.Match[str]) -> str:
    if found["quad"]:
        return "(tri"
    if found["shirts"]:
        # A lower-case variable may have needed the quotes that it lost, as "passer" does.
        return _WORD.sub(lambda word: word[0] if _PLAIN_VARIABLE.match(word[0]) else f'"{word[0]}"', found[0])
    return found["condition"] or found[0]


class _RelayPrinter(Printer):
    def number(self, value: float) -> str:
        return f"{value:g}"

    def shirts(self, shirts: t.Shirts) -> str:
        return super().shirts(tuple(t.Variable(s.name) if isinstance(s, t.Variable) else s for s in reversed(shirts)))

    def run(self, nodes: Iterable[t.Node]) -> str:
        return "".join(map(self.show, nodes))

    def show(self, node: t.Node) -> str:
        match node:
            case t.ConditionName():
                return f'""{node.text}""'
            case t.Quadrangle(corners):
                return f"(quad {self.each(corners[:3])})"
            case t.Union():
                # An inner union swallows everything before it, which moves all the openings to the front.
                openings = sum(isinstance(part, t.Union) for part in t.walk(node))
                return "(reg " * openings + self._unopened(node)
            case _:
                return super().show(node)

    def _unopened(self, region: t.Region) -> str:
        if isinstance(region, t.Union):
            return " ".join(map(self._unopened, region.regions)) + ")"
        return self.show(region)
