"""A command log (.rcl): each line is a cycle, a tab, and what a client sent or the referee said."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.logs.faults import UNFINISHED, loss_sentence, problems_of, silence, silence_sentence
from touchline.protocol.logs.lines import LINE, CommandRow, Line
from touchline.protocol.logs.scanning import PADDING, byte, digits, line_end, starts_with
from touchline.protocol.logs.source import MAX_FRAMES, Source
from touchline.protocol.names import NO_TEAM
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT, SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key, new_records

REFEREE, TRAINER = "referee", "Coach"
MAX_LINES = 5_000_000


_MEMBER = re.compile(r"(.+)_(\d\d?|Coach)")
_GOAL = re.compile(r"goal_([lr])_(\d{1,9})")
_RECEIVED, _REFEREE = np.frombuffer(b"Recv ", np.uint8), np.frombuffer(b"(referee ", np.uint8)
_COMMA, _TAB, _COLON, _SPACE = b",\t: "
_MAX_SENDERS = 256


@dataclass(frozen=True, repr=False)
class CommandLog:
    """A command log that has been read."""

    path: Path
    compressed: bool
    lines: Records[Line]
    senders: list[str]
    """The senders as the log names them, which is "TEAM_SHIRT", "TEAM_Coach", TRAINER or REFEREE."""
    data: bytes
    damage: list[str]
    """What is wrong with the file itself."""
    format: str = "commands"

    @property
    def complete(self) -> bool:
        return not self.problems

    @property
    def problems(self) -> list[str]:
        """Why the log is not complete."""
        return problems_of(self.damage, not self._is_over, self._team_faults)

    @property
    def faults(self) -> list[str]:
        """Why the match does not count as a result. The list is empty for a sound match."""
        return [*[UNFINISHED] * (not self._is_over), *self._team_faults]

    @property
    def winner(self) -> int | None:
        """The side that won by goals, on penalties or by the toss. A draw has none, and nor has a faulty match."""
        if self.faults:
            return None
        if self.score[LEFT] != self.score[RIGHT]:
            return LEFT if self.score[LEFT] > self.score[RIGHT] else RIGHT
        calls = self._calls.values()
        return next((side for side, letter in enumerate(SIDE_LETTERS) if f"penalty_winner_{letter}" in calls), None)

    @property
    def penalty_goals(self) -> tuple[int, int]:
        calls = list(self._calls.values())
        return calls.count("penalty_score_l"), calls.count("penalty_score_r")

    @cached_property
    def teams(self) -> tuple[str, str]:
        """The teams' names. The first team to be heard from is taken to be on the left."""
        members = (_MEMBER.fullmatch(sender) for sender in self.senders)
        left, right, *_ = *dict.fromkeys(found[1] for found in members if found), NO_TEAM, NO_TEAM
        return left, right

    @cached_property
    def score(self) -> tuple[int, int]:
        """The final score, as the referee called it."""
        goals = [found for call in self._calls.values() if (found := _GOAL.fullmatch(call))]
        latest = {found[1]: int(found[2]) for found in goals}
        return latest.get("l", 0), latest.get("r", 0)

    def text(self, line: int) -> str:
        """Return the words of the line with this index."""
        *_, start, end = self.lines[line].item()
        return self.data[start:end].decode(errors="replace")

    def lines_of(self, sender: str) -> Array:
        """Return the indices of this sender's lines."""
        return np.flatnonzero(self.lines["sender"] == (self.senders.index(sender) if sender in self.senders else -2))

    def seats(self, teams: tuple[str, str]) -> tuple[Array, Array]:
        """Return the side and the shirt of each line's sender.

        A coach's shirt is 0, and anyone else's side is NOBODY.
        """
        table = np.full((len(self.senders) + 1, 2), (NOBODY, 0))
        for place, sender in enumerate(self.senders):
            if (found := _MEMBER.fullmatch(sender)) and found[1] in teams:
                shirt = 0 if found[2] == TRAINER else int(found[2])
                table[place] = (
                    (LEFT if found[1] == teams[LEFT] else RIGHT, shirt) if shirt <= TEAM_SIZE else (NOBODY, 0)
                )
        sides, shirts = table[self.lines["sender"]].T
        return sides, shirts

    def commands(self, teams: tuple[str, str] | None = None) -> Records[CommandRow]:
        """Return the players' commands. `teams` are the game log's, if they are known."""
        from touchline.protocol.logs.command_rows import parse_lines  # Nothing else here needs the command parser.

        teams = teams or self.teams
        return parse_lines(self.data, self.lines, *self.seats(teams), teams)

    @cached_property
    def _calls(self) -> dict[int, str]:
        """What the referee said, by line."""
        return {line: self.text(line) for line in self.lines_of(REFEREE).tolist()}

    @property
    def _is_over(self) -> bool:
        return "time_over" in list(self._calls.values())[-3:]

    @cached_property
    def _team_faults(self) -> list[str]:
        """The teams' losses of players and their silences.

        Only a `bye` shows that a player has left, since one who was killed looks like one who stands still.
        """
        lines, (sides, shirts) = by_key(self.lines), self.seats(self.teams)
        end = max((line for line, call in self._calls.items() if call == "time_over"), default=len(lines))
        is_command = (shirts > 0) & (np.arange(len(lines)) < end) & (lines["end"] - lines["start"] != len("(done)"))
        times, in_play = self._play_on_cycles(end)
        faults = []
        for side, name in enumerate(self.teams):
            sent = np.flatnonzero(is_command & (sides == side))
            last_lines = dict(zip(shirts[sent].tolist(), sent.tolist(), strict=True))
            lost = {
                shirt: line
                for shirt, line in sorted(last_lines.items())
                if self.text(line).endswith("(bye)")
                and f"red_card_{SIDE_LETTERS[side]}_{shirt}" not in self._calls.values()
            }
            if lost:
                faults.append(loss_sentence(name, list(lost), lines["time"][min(lost.values())]))
            if len(sent) and (first := silence(np.isin(times, lines["time"][sent]), in_play)) is not None:
                faults.append(silence_sentence(name, times[first]))
        return faults

    def _play_on_cycles(self, end: int) -> tuple[Array, Array]:
        """Return the cycles up to the line `end`, and whether the mode in each was play_on."""
        changes = [line for line, call in self._calls.items() if call in modes.NUMBERS or _GOAL.fullmatch(call)]
        times = np.arange(min(self.lines["time"][: end + 1].max(initial=0), MAX_FRAMES))
        is_play_on = np.array([False, *(self._calls[line] == "play_on" for line in changes)])
        return times, is_play_on[np.searchsorted(self.lines["time"][changes], times, side="right")]

    def __repr__(self) -> str:
        return f"<CommandLog {self.teams[0]} and {self.teams[1]}, {len(self.lines)} lines>"


def read_commands(source: Source, header: bytes) -> CommandLog:
    """Read a command log. `header` is what comes before its first line."""
    source.read(len(header))
    data = source.read_all()
    if (count := data.count(b"\n")) > MAX_LINES:
        raise source.too_large(f"{MAX_LINES:,} lines")
    whole = data.rfind(b"\n") + 1
    if data.endswith(b")") and data.count(b"(", whole) == data.count(b")", whole):
        data, whole = data + b"\n", len(data) + 1
    if whole < len(data):
        source.problems.append(f"line {count + 1} is cut off")
    return CommandLog(source.path, source.compressed, *index_lines(data[:whole]), source.problems)


def index_lines(text: bytes) -> tuple[Records[Line], list[str], bytes]:
    """Return the `lines`, `senders` and `data` of a CommandLog, for whole lines of text."""
    lines, names, data = new_records(LINE, text.count(b"\n")), np.zeros((_MAX_SENDERS, 3), int), text + PADDING
    count = _index(np.frombuffer(data, np.uint8), len(text), lines, names)
    return lines[:count], [data[start:end].decode(errors="replace") for _, start, end in names if end], data


@kernel
def _index(data: Array, size: int, lines: Records[Line], names: Array) -> int:
    """Fill in the lines, and return their count.

    A line with no cycle is the rest of a message with a line break in it, and is left out.
    """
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
def _attribute(data: Array, line: Line, names: Array) -> None:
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
