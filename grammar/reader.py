"""Reads messages with the grammar's lexer and parser, and turns their failures into errors that name a cause."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, islice

import lark

from touchline.grammar import causes
from touchline.grammar.builder import Builder
from touchline.grammar.errors import ClangError, Refusal, excerpt
from touchline.grammar.lexer import Lexer, Token, one_message
from touchline.grammar.reducer import Reducer, Stuck
from touchline.grammar.tree import Freeform, Message


@cache
def _machinery() -> tuple[lark.Lark, Lexer]:
    grammar = files("touchline.grammar").joinpath("clang.lark").read_text(encoding="utf-8")
    parser = lark.Lark(grammar, start="message", parser="lalr", lexer="basic")
    return parser, Lexer(parser.terminals)


@cache
def _reducer(in_file: bool) -> Reducer:
    parser, lexer = _machinery()
    return Reducer(parser, lexer.keywords, Builder(takes_long_names=in_file))


def read_one(text: str, max_freeform: int) -> Message:
    """Return the message in a text that must hold exactly one."""
    # The limit matters only to a freeform message, so any other is remembered once for all its readers.
    return _read_one(text, max_freeform if "freeform" in text else 0)


@lru_cache(maxsize=16)  # In process, the server and the players read the same long message, match after match.
def _read_one(text: str, max_freeform: int) -> Message:
    tokens = _machinery()[1].tokens(text, in_file=False)
    if (first := next(tokens, None)) is None:
        raise ClangError.at(text, len(text), "there is no message")
    message = _next_message(text, chain([first], tokens), max_freeform, in_file=False)[1]
    if extra := next(tokens, None):
        raise ClangError.at(text, extra.start(), f"{excerpt(extra[0])!r} follows the end of the message")
    return message


def read_all(text: str, max_freeform: int) -> Iterator[tuple[int, Message]]:
    """Yield the offset and the tree of each message in an advice file. A message may stand inside `(say ...)`."""
    tokens = _machinery()[1].tokens(text, in_file=True)
    while opening := list(islice(tokens, 2)):
        is_said = [token[0] for token in opening] == ["(", "say"]
        start = list(islice(tokens, 1)) if is_said else opening
        if not start:
            _close_say(text, opening[0], None)
        found = _next_message(text, chain(start, tokens), max_freeform, in_file=True)
        if is_said:
            _close_say(text, opening[0], next(tokens, None))
        yield found


def _close_say(text: str, opening: Token, closing: Token | None) -> None:
    if closing is None:
        raise ClangError.at(text, opening.start(), "this '(say' is never closed")
    if closing[0] != ")":
        cause = f"expected ')', found {excerpt(closing[0])!r}; a (say ...) holds one message"
        raise ClangError.at(text, closing.start(), cause)


def _next_message(text: str, tokens: Iterator[Token], max_freeform: int, in_file: bool) -> tuple[int, Message]:
    """Return the offset and the tree of the message that starts with the first of these tokens."""
    seen: list[Token] = []
    try:
        try:
            message: Message = _reducer(in_file).tree(one_message(tokens, seen))
        except Stuck:
            raise _why_stuck(text, seen) from None
        if isinstance(message, Freeform) and len(message.text) > max_freeform:
            cause = f"this text has {len(message.text)} characters; a freeform message may have {max_freeform} at most"
            raise Refusal(seen[-2].start(), cause)
    except Refusal as refusal:
        raise ClangError.at(text, refusal.offset, refusal.cause) from None
    return seen[0].start(), message


def _why_stuck(text: str, seen: list[Token]) -> Refusal:
    """Explain why these tokens are not a message. Lark knows what could have stood in place of the last one."""
    parser, lexer = _machinery()
    state = parser.parse_interactive()
    with suppress(lark.UnexpectedToken):
        for token in seen:
            state.feed_token(lark.Token(lexer.keywords.get(token[0]) or str(token.lastgroup), token[0]))
        return causes.unfinished(seen)
    return causes.unexpected(text, seen, state.accepts(), lexer.keywords)  # type: ignore[no-untyped-call]
