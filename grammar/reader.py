"""Drives Lark's LALR parser, which builds the tree as it reduces."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, islice

from lark import Lark, Token, UnexpectedToken

from touchline.grammar import causes
from touchline.grammar.builder import Builder
from touchline.grammar.errors import ClangError, Refusal, excerpt
from touchline.grammar.lexer import Lexer, one_message
from touchline.grammar.tree import Freeform, Message


@cache
def _machinery(in_file: bool) -> tuple[Lark, Lexer]:
    grammar = files("touchline.grammar").joinpath("clang.lark").read_text(encoding="utf-8")
    parser = Lark(grammar, start="message", parser="lalr", lexer="basic", transformer=Builder(takes_long_names=in_file))
    return parser, Lexer(parser.terminals)


@lru_cache(maxsize=16)  # In process, the server and the players read the same long message, match after match.
def read_one(text: str, max_freeform: int) -> Message:
    """Return the message in a text that must hold exactly one."""
    tokens = _machinery(False)[1].tokens(text, in_file=False)
    found = _next_message(text, tokens, max_freeform, in_file=False)
    if found is None:
        raise ClangError.at(text, len(text), "there is no message")
    if extra := next(tokens, None):
        raise ClangError.at(text, extra.start_pos or 0, f"{excerpt(str(extra))!r} follows the end of the message")
    return found[1]


def read_all(text: str, max_freeform: int) -> Iterator[tuple[int, Message]]:
    """Yield the offset and the tree of each message in an advice file. A message may stand inside `(say ...)`."""
    tokens = _machinery(True)[1].tokens(text, in_file=True)
    while opening := list(islice(tokens, 2)):
        is_said = [token.value for token in opening] == ["(", "say"]
        found = _next_message(text, tokens if is_said else chain(opening, tokens), max_freeform, in_file=True)
        if is_said:
            _close_say(text, opening[0], next(tokens, None))
        assert found
        yield found


def _close_say(text: str, opening: Token, closing: Token | None) -> None:
    if closing is None:
        raise ClangError.at(text, opening.start_pos or 0, "this '(say' is never closed")
    if closing != ")":
        cause = f"expected ')', found {excerpt(str(closing))!r}; a (say ...) holds one message"
        raise ClangError.at(text, closing.start_pos or 0, cause)


def _next_message(text: str, tokens: Iterator[Token], max_freeform: int, in_file: bool) -> tuple[int, Message] | None:
    parser, lexer = _machinery(in_file)
    state = parser.parse_interactive()
    seen: list[Token] = []
    try:
        try:
            for token in one_message(tokens):
                seen.append(token)
                state.feed_token(token)
            if not seen:
                return None
            message: Message = state.feed_token(Token("$END", ""))
        except UnexpectedToken as error:
            if error.token.type == "$END":
                raise causes.unfinished(seen) from None
            accepted = state.accepts()  # type: ignore[no-untyped-call]
            raise causes.unexpected(text, seen, accepted, lexer.keywords) from None
        if isinstance(message, Freeform) and len(message.text) > max_freeform:
            cause = f"this text has {len(message.text)} characters; a freeform message may have {max_freeform} at most"
            raise Refusal(seen[-2].start_pos, cause)
    except Refusal as refusal:
        raise ClangError.at(text, refusal.offset, refusal.cause) from None
    return seen[0].start_pos or 0, message
