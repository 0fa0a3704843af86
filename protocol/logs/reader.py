"""The one reader of logs. A file's content tells its format and whether it is gzipped; its name tells nothing."""

import re
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from touchline.protocol.football.log import is_football_log
from touchline.protocol.logs.binary import V1_ENTRY, looks_like_version_1, read_binary
from touchline.protocol.logs.commands import CommandLog, read_commands
from touchline.protocol.logs.football import FootballLog, read_football
from touchline.protocol.logs.scanned import JSON, read_scanned
from touchline.protocol.logs.soccer import SoccerLog
from touchline.protocol.logs.source import LogError, Source, open_source
from touchline.protocol.logs.trace import Trace, read_trace
from touchline.protocol.logs.trace_format import MAGIC

__all__ = [
    "CommandLog",
    "FootballLog",
    "Log",
    "LogError",
    "SoccerLog",
    "Trace",
    "is_game_log",
    "read_log",
    "read_soccer_log",
]

Log: TypeAlias = SoccerLog | CommandLog | FootballLog | Trace

_LEAD = rb"(?:\xef\xbb\xbf)?\s*"  # An editor may put these first.
# rcssserver 17 and 18 put a line before the array.
_JSON = re.compile(
    _LEAD + rb'(?:(?:ULG6|JSON)\s+)?(?=\[\s*\{\s*"(?:version|timestamp|type|server_param|playmode|team|show)")'
)
_TEXT = re.compile(_LEAD + rb"ULG([456])(?=\s|\Z)")
_BINARY = re.compile(rb"ULG([\2\3])")
_COMMANDS = re.compile(_LEAD + rb"(?=\d+(?:,\d+)?\t(?:Recv |\(referee |\w+: [\d.]+\s))")


def read_log(path: str | Path) -> Log:
    """Read any log, or raise LogError. One that is cut off or damaged gives what it can, and lists its `problems`."""
    with open_source(Path(path)) as source:
        log: Log = _reader_for(source)()
    return log


def is_game_log(path: Path) -> bool:
    """Return whether a file starts as a soccer or football match's log does."""
    try:
        with open_source(path) as source:
            return _reader_for(source).func not in (read_commands, read_trace)
    except LogError:
        return False


def _reader_for(source: Source) -> partial[Any]:
    head = source.peek(4 * V1_ENTRY)
    if found := _JSON.match(head):
        return partial(read_scanned, source, JSON, found[0])
    if (_TEXT.match(head) or _COMMANDS.match(head)) and b"\r" in head.strip() and b"\n" not in head:
        raise LogError(f"{source.path} has lines that end in a bare CR; save it with LF or CRLF")
    if found := _TEXT.match(head):
        return partial(read_scanned, source, f"text {found[1].decode()}", found[0])
    if found := _BINARY.match(head):
        return partial(read_binary, source, found[1][0])
    if found := _COMMANDS.match(head):
        return partial(read_commands, source, found[0])
    if head.startswith(MAGIC):
        return partial(read_trace, source)
    if is_football_log(head):
        return partial(read_football, source)
    if looks_like_version_1(head):
        return partial(read_binary, source, 1)
    raise LogError(f"{source.path} is not a log: {source.problems[0] if source.problems else _what_it_is(head)}")


def read_soccer_log(path: str | Path) -> SoccerLog:
    """Read a log as `read_log` does, but raise LogError unless it is a soccer game log."""
    log = read_log(path)
    if not isinstance(log, SoccerLog):
        raise LogError(f"{path} is not a soccer game log (.rcg): its format is {log.format}")
    return log


def _what_it_is(head: bytes) -> str:
    if not head:
        return "it is empty"
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "it is UTF-16 text; save it as UTF-8"
    if head.startswith(b"PK") or head[257:262] == b"ustar":
        return "it is an archive; unpack it first"
    return f"it starts with {repr(head[:24])[1:]}"
