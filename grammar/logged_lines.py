"""Lets an advice file hold lines from logs, by blanking whatever surrounds the coach's words in them.

Every character keeps its place, so that errors give the line and column of the user's file.
"""

import re

from touchline.grammar.errors import ClangError
from touchline.grammar.relay import single_quotes

_START = r"^[ \t]*+(?:[^\s#(\"]{1,999}:)?"  # grep may have put a file's name or a line's number first.
_COMMAND_LINE = re.compile(
    _START + r"\d++(?:,\d++)?[ \t]++(?:Recv (?P<sender>[^\s:]++): ?|(?=\(referee |Send |\w++: ))(?P<words>[^\r\n]*+)",
    re.MULTILINE,
)
_SAY = re.compile(r"\(\s*+say\s*+\(")
_DONE = "(done)"
_COACH = r"online_coach_(?:left|right)"
_HEARD_LINE = re.compile(
    _START + rf"(?:\(hear \d++ (?P<coach>{_COACH})|(?P<board>\(msg \d++ \d++ \")?\((?P<speaker>{_COACH}) \d++)"
    r"(?P<words>[^\r\n]*+)",
    re.MULTILINE,
)


def as_commands(text: str) -> str:
    """Return the text with each logged line of a coach turned into a `(say ...)`, and other senders' lines blanked."""
    speakers: list[str] = []

    def note_speaker(name: str, line: re.Match[str]) -> None:
        if speakers and name != speakers[0]:
            cause = f"this line is from {name} and earlier ones are from {speakers[0]}; keep one coach's lines"
            raise ClangError.at(text, line.start(), cause)
        speakers[:] = [name]

    def sent(line: re.Match[str]) -> str:
        sender, words = line["sender"] or "", line["words"].rstrip("\0 \t").removesuffix(_DONE)
        if not (sender.endswith("_Coach") and _SAY.match(words)):
            return " " * len(line[0])
        note_speaker(sender, line)
        return (" " * (line.start("words") - line.start()) + words).ljust(len(line[0]))

    def heard(line: re.Match[str]) -> str:
        note_speaker(line["coach"] or line["speaker"], line)
        words = line["words"].rstrip().removesuffix('")') if line["board"] else line["words"]
        return ("(say".rjust(line.start("words") - line.start()) + single_quotes(words)).ljust(len(line[0]))

    return _HEARD_LINE.sub(heard, _COMMAND_LINE.sub(sent, text))
