"""Drives Lark's LALR parser, which builds the tree as it reduces."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from lark import Lark, Token, UnexpectedToken

from touchline.grammar import causes
from touchline.grammar.builder import Builder
from touchline.grammar.errors import ClangError, Refusal, excerpt
from touchline.grammar.lexer import Lexer, one_message
from touchline.grammar.tree import Freeform, Message


@cache
def _machinery() -> tuple[Lark, Lexer]:
    grammar = files("touchline.grammar").joinpath("clang.lark").read_text(encoding="utf-8")
    parser = Lark(grammar, start="message", parser="lalr", lexer="basic", transformer=Builder())
    return parser, Lexer(parser.terminals)


def read_one(text: str, max_freeform: int) -> Message:
    """The only message in the text."""
    tokens = _machinery()[1].tokens(text, in_file=False)
    found = _next_message(text, tokens, max_freeform)
    if found is None:
        raise ClangError.at(text, len(text), "there is no message")
    if extra := next(tokens, None):
        raise ClangError.at(text, extra.start_pos or 0, f"{excerpt(str(extra))!r} follows the end of the message")
    return found[1]


def read_all(text: str, max_freeform: int) -> Iterator[tuple[int, Message]]:
    """Each message of an advice file, after its offset."""
    tokens = _machinery()[1].tokens(text, in_file=True)
    while found := _next_message(text, tokens, max_freeform):
        yield found


def _next_message(text: str, tokens: Iterator[Token], max_freeform: int) -> tuple[int, Message] | None:
    parser, lexer = _machinery()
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
