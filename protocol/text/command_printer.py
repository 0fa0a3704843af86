"""Prints many players' Commands records at once, in the forms that writing.py gives them.

The kernel knows no command's text. It is a printf for the usual numbers, and leaves all else to `player_text`.
"""

import itertools
import math
import re
from collections.abc import Sequence

import numpy as np

from touchline.protocol.commands import ATTENTIONTO, CHANGE_VIEW, MAX_COMMANDS, NAMES, Command, Commands
from touchline.protocol.jit import bind, kernel
from touchline.protocol.native import command_rows
from touchline.protocol.percepts import MAX_SAY, VIEW_WIDTHS
from touchline.protocol.pitch import SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key
from touchline.protocol.text import writing

# These bytes of a form stand for the command's next number and for its words. A zero ends the form.
_NUMBER, _WORDS = 1, 2
_LONGEST_FORM = 32
_LONGEST_COMMAND = 128 + MAX_SAY
# These commands have a form for each value of their first two arguments.
_CHOICES = {
    CHANGE_VIEW: (range(len(VIEW_WIDTHS)), range(len(writing.QUALITIES))),
    ATTENTIONTO: (range(len(SIDE_LETTERS)), range(1, TEAM_SIZE + 1)),
}
_CHOICE_KINDS = tuple(_CHOICES)
# In place of a command that it leaves out, the kernel writes this byte, the player's index and the command's.
_LEFT_OUT = 0xFF
_GAP = re.compile(b"%c(.)(.)" % _LEFT_OUT, re.DOTALL)
_POWERS = 10.0 ** np.arange(writing.DIGITS + 5)
_NEWLINE, _MINUS, _POINT, _ZERO = b"\n-.0"


class CommandPrinter:
    """Writes a line for each record that holds commands. The line starts with that record's prefix."""

    def __init__(self, commands: Records[Commands], prefixes: Sequence[bytes]) -> None:
        self._commands = commands
        padded = np.array(prefixes, f"S{max(map(len, prefixes)) + 1}").view(np.uint8).reshape(len(prefixes), -1)
        out = np.empty(padded.size + len(commands) * MAX_COMMANDS * _LONGEST_COMMAND, np.uint8)
        self._written, self._arguments = out.data, (commands, padded, _forms(), out)
        self._print = bind(print_lines, *self._arguments)

    def lines(self) -> bytes:
        """Return the lines for the records' present commands, with a line break between each two."""
        text = self._written[: self._print(*self._arguments)].tobytes()
        return _GAP.sub(self._fill, text) if _LEFT_OUT in text else text

    def _fill(self, gap: re.Match[bytes]) -> bytes:
        return writing.player_text(command_rows(by_key(self._commands)[ord(gap[1])])[ord(gap[2])]).encode()


def _forms() -> Array:
    """Return each form's bytes, by the kind of command and its choices. The kernel leaves out an empty one."""
    forms = np.zeros((len(NAMES), TEAM_SIZE + 1, TEAM_SIZE + 1), f"S{_LONGEST_FORM}")
    for name, form in writing.FORMS.items():
        marked = form.replace(writing.NUMBER, chr(_NUMBER)).replace("%s", chr(_WORDS))
        forms[NAMES.index(name), 0, 0] = "" if "%" in marked else marked
    for kind, choices in _CHOICES.items():
        for first, second in itertools.product(*choices):
            forms[kind, first, second] = writing.player_text((NAMES[kind], first, second))
    return forms[..., None].view(np.uint8)


@kernel
def print_lines(lists: Records[Commands], prefixes: Array, forms: Array, out: Array) -> int:
    """Write the lines, and return their length."""
    end = 0
    for index in range(len(lists)):
        commands = lists[index]
        if not commands.count:
            continue
        at = 0
        while prefixes[index, at]:
            out[end + at] = prefixes[index, at]
            at += 1
        end += at
        for number in range(commands.count):
            start, end = end, _print_command(commands.entries[number], commands, forms, out, end)
            if end <= start:
                out[start], out[start + 1], out[start + 2] = _LEFT_OUT, index, number
                end = start + 3
        out[end] = _NEWLINE
        end += 1
    return max(end - 1, 0)


@kernel
def _print_command(command: Command, commands: Commands, forms: Array, out: Array, end: int) -> int:
    """Write one command at `end`, and return the text's new end. That is no further on if the command is left out."""
    kind, first, second, value = command.kind, 0, 0, command.first
    if kind in _CHOICE_KINDS:
        first, second = int(command.first), int(command.second)
        if not (0 <= first <= TEAM_SIZE and 0 <= second <= TEAM_SIZE):
            return 0
    for at in range(_LONGEST_FORM):
        byte = forms[kind, first, second, at]
        if byte > _WORDS:
            out[np.uint64(end)] = byte
            end += 1
        elif byte == _NUMBER:
            end, value = _print_number(value, out, end), command.second
            if not end:
                break
        elif byte == _WORDS:
            for offset in range(int(command.second)):
                out[end] = commands.text[int(command.first) + offset]
                end += 1
        else:
            break
    return end


@kernel
def _print_number(value: float, out: Array, end: int) -> int:
    """Write a number as writing.NUMBER does, and return the text's new end, or 0 if this cannot be sure to."""
    size, decimals = abs(value), 0
    if size >= _POWERS[writing.DIGITS - 1] or not (size >= 1e-4 or size == 0.0):
        return 0
    if size != math.floor(size):
        while size * _POWERS[decimals] < _POWERS[writing.DIGITS - 1]:
            decimals += 1
    scaled = size * _POWERS[decimals]
    if scaled - math.floor(scaled) == 0.5:  # The product's own rounding can mislead only by landing on a tie.
        return 0
    digits, ten = np.uint64(scaled + 0.5), np.uint64(10)
    while decimals and not digits % ten:
        digits, decimals = digits // ten, decimals - 1
    width = decimals + 1
    while digits >= _POWERS[width]:
        width += 1
    out[end] = _MINUS
    start = end + (math.copysign(1.0, value) < 0.0)
    end = start + width + (decimals > 0)
    for place in range(end - 1, start - 1, -1):
        if decimals and place == end - 1 - decimals:
            out[np.uint64(place)] = _POINT
        else:
            out[np.uint64(place)] = np.uint64(_ZERO) + digits % ten
            digits //= ten
    return end
