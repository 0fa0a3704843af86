"""Parse, check and print CLang, which is RoboCup's standard coach language. The syntax tree is in `tree`."""

from touchline.grammar.advice_file import check, read_advice, review
from touchline.grammar.classify import Kind, is_understood, kind, versions
from touchline.grammar.errors import ClangError
from touchline.grammar.limits import MAX_FILE_CHARACTERS, MAX_FREEFORM, MAX_LENGTH, MAX_NESTING
from touchline.grammar.packing import TooLong, pack
from touchline.grammar.parser import parse, warm_up
from touchline.grammar.printer import to_text
from touchline.grammar.relay import UNSUPPORTED, parse_relayed, to_relayed_text
from touchline.grammar.tree import Message

__all__ = [
    "MAX_FILE_CHARACTERS",
    "MAX_FREEFORM",
    "MAX_LENGTH",
    "MAX_NESTING",
    "UNSUPPORTED",
    "ClangError",
    "Kind",
    "Message",
    "TooLong",
    "check",
    "is_understood",
    "kind",
    "pack",
    "parse",
    "parse_relayed",
    "read_advice",
    "review",
    "to_relayed_text",
    "to_text",
    "versions",
    "warm_up",
]
