"""Parses text into trees. Lark is imported at the first parse, so that importing this package stays cheap."""

from touchline.grammar.errors import ClangError
from touchline.grammar.limits import MAX_FREEFORM, MAX_LENGTH
from touchline.grammar.tree import Message


def parse(text: str, *, max_freeform: int = MAX_FREEFORM, max_length: int = MAX_LENGTH) -> Message:
    """Return the syntax tree of one message, such as `(delete all)`. Raise `ClangError` if it is not valid CLang."""
    from touchline.grammar.reader import read_one

    if len(text) > max_length:
        cause = f"the message has {len(text):,} characters, and may have {max_length:,} at most"
        raise ClangError.at(text, max_length, cause)
    return read_one(text, max_freeform)


def warm_up() -> None:
    """Build the parser now. That takes as long as a cycle, so it is best done before a match starts."""
    parse("(delete all)")
