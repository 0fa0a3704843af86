"""Follows the LALR table that Lark makes from clang.lark, and calls the builder for each reduction.

Lark's own loop does the same with three times the work, since it makes an object of each token and passes the parts of
each node through several wrappers. Eleven players read each message at once, so that would delay the next cycle.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

from lark import Lark
from lark.grammar import Rule

from touchline.grammar.builder import Builder
from touchline.grammar.lexer import Token

_END = "$END"

_Reduction: TypeAlias = tuple[int, str, Callable[..., Any], Callable[[list[Any]], Sequence[Any]]]
"""This is the number of values to replace, their symbol, the function that builds it, and what picks its arguments."""

_State: TypeAlias = dict[str | None, Any]
"""For each symbol that may come next, a state has another state or a reduction."""


class Stuck(Exception):
    """The grammar has no place for the last token that was taken, or the tokens ended too soon."""


class Reducer:
    """Turns the tokens of one message into its tree."""

    def __init__(self, parser: Lark, keywords: dict[str, str], builder: Builder) -> None:
        table = parser.parse_interactive().parser_state.parse_conf
        reductions = {rule: _reduction(rule, builder) for rule in parser.rules}
        states: dict[int, _State] = {number: {} for number in table.states}
        steps = states | reductions
        for number, row in table.states.items():
            states[number].update({str(symbol): steps[target] for symbol, (_, target) in row.items()})
        self._keywords, self._first = keywords, states[table.start_state]

    def tree(self, tokens: Iterable[Token]) -> Any:
        """Return the tree of the tokens, or raise `Stuck`."""
        state, keyword = self._first, self._keywords.get
        earlier: list[_State] = []  # Each value was added in the state that has the same place here.
        values: list[Any] = []
        for token in tokens:
            kind = keyword(token[0]) or token.lastgroup
            while type(step := state.get(kind)) is tuple:
                size, symbol, build, parts = step
                value = build(*parts(values))
                if size > 1:
                    del earlier[1 - size :], values[1 - size :]
                state, values[-1] = earlier[-1][symbol], value
            if step is None:
                raise Stuck
            earlier.append(state)
            values.append(token)
            state = step
        if _END not in state:
            raise Stuck
        _, _, build, parts = state[_END]  # A message ends with its last parenthesis, so one reduction is left.
        return build(*parts(values))


def _reduction(rule: Rule, builder: Builder) -> _Reduction:
    size, symbol = len(rule.expansion), str(rule.origin.name)
    kept = [
        place - size
        for place, part in enumerate(rule.expansion)
        if rule.options.keep_all_tokens or not getattr(part, "filter_out", False)
    ]
    build: Callable[..., Any]
    if symbol.startswith("__"):  # Lark has made this rule for a `+`.
        build = _begin_list if size == 1 else _extend_list
    elif rule.options.expand1 and not rule.alias:
        build = _same
    else:
        build = getattr(builder, rule.alias or symbol)
    # With fewer than two places, `itemgetter` returns a sequence only if it is given a slice.
    few = slice(kept[0], kept[0] + 1 or None) if kept else slice(0)
    return size, symbol, build, itemgetter(*kept) if len(kept) > 1 else itemgetter(few)


def _same(value: Any) -> Any:
    return value


def _begin_list(item: Any) -> list[Any]:
    return [item]


def _extend_list(items: list[Any], item: Any) -> list[Any]:
    items.append(item)
    return items
