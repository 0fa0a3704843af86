"""A command log (.rcl): each line is a cycle, a tab, and what a client sent or the referee said."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from touchline.protocol.jit import Array, Record, Records, kernel
from touchline.protocol.logs.scanning import PADDING, byte, digits, line_end, starts_with
from touchline.protocol.logs.source import Source
from touchline.protocol.names import NO_TEAM
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.protocol.records import layout, new_records

REFEREE, TRAINER = "referee", "Coach"
MAX_LINES = 5_000_000

# `sender` indexes `senders`, or is NOBODY on the server's own lines. `start` and `end` span the words.
LINE = layout(ints="time stopped sender start end")

_MEMBER = re.compile(r"(.+)_(\d\d?|Coach)")
_GOAL = re.compile(r"goal_([lr])_(\d{1,9})")
_RECEIVED, _REFEREE = np.frombuffer(b"Recv ", np.uint8), np.frombuffer(b"(referee ", np.uint8)
_COMMA, _TAB, _COLON, _SPACE = b",\t: "
_MAX_SENDERS = 256


@dataclass(frozen=True, repr=False)
class CommandLog:
    path: Path
    compressed: bool
    lines: Records
    senders: list[str]
    """As the log names them: "TEAM_SHIRT", "TEAM_Coach", TRAINER or REFEREE."""
    data: bytes
    problems: list[str]
    format: str = "commands"

    @property
    def complete(self) -> bool:
        return not self.problems

    @cached_property
    def teams(self) -> tuple[str, str]:
        """The first team to be heard from is on the left."""
        members = (_MEMBER.fullmatch(sender) for sender in self.senders)
        left, right, *_ = *dict.fromkeys(found[1] for found in members if found), NO_TEAM, NO_TEAM
        return left, right

    @cached_property
    def score(self) -> tuple[int, int]:
        """From the referee's calls."""
        goals = [found for line in self.lines_of(REFEREE) if (found := _GOAL.fullmatch(self.text(line)))]
        latest = {found[1]: int(found[2]) for found in goals}
        return latest.get("l", 0), latest.get("r", 0)

    def text(self, line: int) -> str:
        *_, start, end = self.lines[line].item()
        return self.data[start:end].decode(errors="replace")

    def lines_of(self, sender: str) -> Array:
        """Their indices."""
        return np.flatnonzero(self.lines["sender"] == (self.senders.index(sender) if sender in self.senders else -2))

    def seats(self, teams: tuple[str, str]) -> tuple[Array, Array]:
        """Each line's side and shirt. A coach's shirt is 0, and anyone else's side is NOBODY."""
        table = np.full((len(self.senders) + 1, 2), (NOBODY, 0))
        for place, sender in enumerate(self.senders):
            if (found := _MEMBER.fullmatch(sender)) and found[1] in teams:
                shirt = 0 if found[2] == TRAINER else int(found[2])
                table[place] = (
                    (LEFT if found[1] == teams[LEFT] else RIGHT, shirt) if shirt <= TEAM_SIZE else (NOBODY, 0)
                )
        sides, shirts = table[self.lines["sender"]].T
        return sides, shirts

    def commands(self, teams: tuple[str, str] | None = None) -> Records:
        """The players' commands, as rows of COMMAND_ROW. `teams` are the game log's, if they are known."""
        from touchline.protocol.logs.command_rows import parse_lines  # the only part that needs the command parser

        teams = teams or self.teams
        return parse_lines(self.data, self.lines, *self.seats(teams), teams)

    def __repr__(self) -> str:
        return f"<CommandLog {self.teams[0]} and {self.teams[1]}, {len(self.lines)} lines>"


def read_commands(source: Source, header: bytes) -> CommandLog:
    source.read(len(header))
    data = source.read_all()
    if (count := data.count(b"\n")) > MAX_LINES:
        raise source.too_large(f"{MAX_LINES:,} lines")
    whole = data.rfind(b"\n") + 1
    if data.endswith(b")") and data.count(b"(", whole) == data.count(b")", whole):
        data, whole = data + b"\n", len(data) + 1
    if whole < len(data):
        source.problems.append(f"line {count + 1} is cut off")
    log = CommandLog(source.path, source.compressed, *index_lines(data[:whole]), source.problems)
    calls = {log.text(line) for line in log.lines_of(REFEREE)[-3:]}
    if not source.problems and "time_over" not in calls:
        source.problems.append("it ends before the match does")
    return log


def index_lines(text: bytes) -> tuple[Records, list[str], bytes]:
    """The `lines`, `senders` and `data` of whole lines of a command log."""
    lines, names, data = new_records(LINE, text.count(b"\n")), np.zeros((_MAX_SENDERS, 3), int), text + PADDING
    count = _index(np.frombuffer(data, np.uint8), len(text), lines, names)
    return lines[:count], [data[start:end].decode(errors="replace") for _, start, end in names if end], data


@kernel
def _index(data: Array, size: int, lines: Records, names: Array) -> int:
    """A line with no cycle is the rest of a message with a line break in it, and is left out."""
    at = count = 0
    while at < size:
        line, stop = lines[count], line_end(data, at)
        line.time, end = digits(data, at, 0)
        line.stopped = 0
        if byte(data, end) == _COMMA:
            line.stopped, end = digits(data, end + 1, 0)
        if end > at and byte(data, end) == _TAB:
            line.sender, line.start, line.end = NOBODY, end + 1, stop
            while line.end > line.start and byte(data, line.end - 1) <= _SPACE:
                line.end -= 1
            _attribute(data, line, names)
            count += 1
        at = stop + 1
    return count


@kernel
def _attribute(data: Array, line: Record, names: Array) -> None:
    if starts_with(data, line.start, _RECEIVED):
        start = end = line.start + len(_RECEIVED)
        while end < line.end and byte(data, end) != _COLON:
            end += 1
        line.start = min(end + 2, line.end)
    elif starts_with(data, line.start, _REFEREE):
        start, end = line.start + 1, line.start + len(_REFEREE) - 1
        line.start, line.end = end + 1, max(line.end - 1, end + 1)
    else:
        return
    code = 0
    for at in range(start, end):
        code = code * 1_000_003 + byte(data, at)
    for sender in range(len(names)):
        if not names[sender, 2]:
            names[sender, 0], names[sender, 1], names[sender, 2] = code, start, end
        if names[sender, 0] == code:
            line.sender = sender
            return
