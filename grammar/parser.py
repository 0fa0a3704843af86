"""Text to trees. Lark is imported at the first parse, so that importing this package stays cheap."""

import re

from touchline.grammar.errors import ClangError
from touchline.grammar.limits import MAX_FREEFORM, MAX_LENGTH
from touchline.grammar.tree import Message

_SAY = re.compile(r"[ \t\n]*+\([ \t\n]*+say[ \t\n]*+(.*)\)[ \t\n]*+", re.DOTALL)


def parse(text: str, *, max_freeform: int = MAX_FREEFORM, max_length: int = MAX_LENGTH) -> Message:
    """One message, such as `(delete all)`. Raises `ClangError`."""
    return _read(text, 0, max_freeform, max_length)


def parse_say(command: str, *, max_freeform: int = MAX_FREEFORM) -> Message:
    """The message in a coach's whole command, such as `(say (delete all))`. Raises `ClangError`."""
    found = _SAY.fullmatch(command)
    if not found:
        raise ClangError(1, 1, "expected (say MESSAGE)")
    return _read(command[: found.end(1)], found.start(1), max_freeform, MAX_LENGTH)


def _read(text: str, start: int, max_freeform: int, max_length: int) -> Message:
    from touchline.grammar.reader import read_one

    if len(text) - start > max_length:
        cause = f"the message has {len(text) - start:,} characters, and may have {max_length:,} at most"
        raise ClangError.at(text, start + max_length, cause)
    return read_one(text, start, max_freeform)
