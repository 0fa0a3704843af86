"""Parses a player's datagram into a list of commands. Those before a mistake still count, as on rcssserver."""

from typing import Annotated, TypeAlias

import numpy as np

from touchline.protocol import commanding
from touchline.protocol.commands import EAR, SAY, SAY_CHARACTERS, Commands
from touchline.protocol.jit import kernel
from touchline.protocol.names import MAX_TEAM_NAME
from touchline.protocol.records import Array, Record, Records, UInt8, Vector, dtype_of
from touchline.protocol.text import command_grammar as grammar
from touchline.protocol.text.command_grammar import CLOSE, INTEGER, NUMBER, OPEN, STRING, TEAM

_BAD = 0
_LEFT, _RIGHT, _QUOTE, _PLUS, _MINUS, _POINT, _ZERO, _NINE, _E, _UNDERSCORE, _A, _Z = b'()"+-.09e_az'
_LOWER_CASE = 0x20
_UNQUOTED_SAY = np.frombuffer(b"(say ", np.uint8)
_IS_SPACE = np.isin(np.arange(256), list(b" \t\n"))
_IS_SAYABLE = np.isin(np.arange(256), list(SAY_CHARACTERS))
_IS_WORD = np.array([bytes([code]).isalnum() or code in b"-_" for code in range(256)])
_LARGEST_EXPONENT = 290  # This keeps every number finite.


Text: TypeAlias = bytes | Array  # A datagram comes as bytes, and a command log's line as an array of them.


class TeamName(Record):
    """A team's name, as bytes."""

    length: int
    letters: Annotated[Vector[UInt8], MAX_TEAM_NAME + 1]


class Parser(Record):
    """The state of one player's parser. The caller sets `side`, `teams` and `aliases`, and reads `commands`."""

    side: int
    word_start: int  # These two span the command's last string or team name in the datagram.
    word_end: int
    stranger_start: int  # These two span a team's name that `ear` did not know.
    stranger_end: int
    teams: Annotated[Records[TeamName], 2]
    aliases: Annotated[Records[TeamName], 2]  # The player is shown these names for the teams, if there are any.
    tokens: Annotated[Vector[int], grammar.LONGEST_FORM]  # These are the kinds of the command's tokens.
    values: Annotated[Vector[float], grammar.LONGEST_FORM]  # These are the tokens' numbers.
    arguments: Annotated[Vector[float], grammar.ARGUMENT_COUNT]
    commands: Commands


PARSER = dtype_of(Parser)


@kernel
def parse(parser: Parser, data: Text, size: int) -> bool:
    """Fill `parser.commands` from a datagram. Return False if the text is empty or has a mistake."""
    commanding.clear(parser.commands)
    parser.stranger_start = parser.stranger_end = 0
    at = _skip(data, 0, size, _IS_SPACE)
    if at == size:
        return False
    while at < size:
        at = _command(parser, data, at, size)
        if at < 0:
            return False
        at = _skip(data, at, size, _IS_SPACE)
    return True


@kernel
def _command(parser: Parser, data: Text, at: int, size: int) -> int:
    """Read one command. Return where it ends, or -1 if it has a mistake."""
    if data[at] != _LEFT:
        return -1
    end = _unquoted_say_end(data, at, size)
    if end:
        start = at + len(_UNQUOTED_SAY)
        return end + 1 if commanding.add_say(parser.commands, data, start, end - start) else -1
    at, depth, count = at + 1, 1, 0
    while True:
        token, value, at = _token(parser, data, _skip(data, at, size, _IS_SPACE), size)
        depth += (token == OPEN) - (token == CLOSE)
        if depth == 0:
            break
        if token == _BAD or count == grammar.LONGEST_FORM:
            return -1
        parser.tokens[count], parser.values[count] = token, value
        count += 1
    for form in range(len(grammar.FORM_LENGTHS)):
        matched = 0
        while matched < count and parser.tokens[matched] & grammar.FORM_TOKENS[form, matched]:
            matched += 1
        if matched == count == grammar.FORM_LENGTHS[form]:
            return at if _emit(parser, data, form) else -1
    return -1


@kernel
def _emit(parser: Parser, data: Text, form: int) -> bool:
    arguments, commands = parser.arguments, parser.commands
    for slot in range(grammar.ARGUMENT_COUNT):
        arguments[slot] = grammar.FORM_DEFAULTS[form, slot]
    for place in range(grammar.FORM_LENGTHS[form]):
        if grammar.FORM_SLOTS[form, place] != grammar.IGNORED:
            arguments[grammar.FORM_SLOTS[form, place]] = parser.values[place]
    for number in range(2):
        kind = grammar.FORM_KINDS[form, number]
        if kind == SAY:
            quoted = int(data[parser.word_start] == _QUOTE)
            start = parser.word_start + quoted
            return commanding.add_say(commands, data, start, parser.word_end - quoted - start)
        if kind == EAR and arguments[1] == grammar.UNKNOWN_TEAM:
            parser.stranger_start, parser.stranger_end = parser.word_start, parser.word_end
        elif kind != grammar.IGNORED:
            if not commanding.add(commands, kind, arguments[3 * number], arguments[3 * number + 1]):
                return False
            commands.entries[commands.count - 1].third = arguments[3 * number + 2]
    return True


@kernel
def _unquoted_say_end(data: Text, at: int, size: int) -> int:
    """Return where the words of a `say` without quotes end, or 0 if this is no such command.

    A player may say parentheses, so the words run to the last closing one.
    """
    for i in range(len(_UNQUOTED_SAY)):
        if at + i >= size or data[at + i] != _UNQUOTED_SAY[i]:
            return 0
    start = at + len(_UNQUOTED_SAY)
    for end in range(_skip(data, start, size, _IS_SAYABLE) - 1, start, -1):
        if data[end] == _RIGHT:
            return end
    return 0


@kernel
def _token(parser: Parser, data: Text, at: int, size: int) -> tuple[int, float, int]:
    """Return the kind, the value and the end of the longest token that starts here."""
    if at == size:
        return _BAD, 0.0, at
    if data[at] in (_LEFT, _RIGHT):
        return OPEN if data[at] == _LEFT else CLOSE, 0.0, at + 1
    if data[at] == _QUOTE:
        end = _skip(data, at + 1, size, _IS_SAYABLE) + 1
        if end == at + 2 or end > size or data[end - 1] != _QUOTE:
            return _BAD, 0.0, at
    else:
        token, value, number_end = _number(data, at, size)
        end = _skip(data, at, size, _IS_WORD)
        if number_end >= end:
            return token, value, number_end
        code = _keyword_code(data, at, end)
        for row in range(len(grammar.KEYWORDS)):
            if grammar.KEYWORDS[row, 0] == code:
                token, meaning = grammar.KEYWORDS[row, 1], grammar.KEYWORDS[row, 2]
                if token == TEAM:  # The word is "our" or "opp".
                    meaning = parser.side if meaning == grammar.OURS else 1 - parser.side
                return token, float(meaning), end
    parser.word_start, parser.word_end = at, end
    return STRING | TEAM, float(_team_named(parser, data, at, end)), end


@kernel
def _number(data: Text, start: int, size: int) -> tuple[int, float, int]:
    sign, at = _sign(data, start, size)
    mantissa, end = _digits(data, at, size, 0.0)
    token, exponent = NUMBER | INTEGER, 0.0
    if end + 1 < size and data[end] == _POINT and _ZERO <= data[end + 1] <= _NINE:
        point = end + 1
        mantissa, end = _digits(data, point, size, mantissa)
        token, exponent = NUMBER, float(point - end)
    if end == at:
        return _BAD, 0.0, start
    if end < size and data[end] | _LOWER_CASE == _E:
        exponent_sign, at = _sign(data, end + 1, size)
        power, power_end = _digits(data, at, size, 0.0)
        if power_end > at:
            token, exponent, end = NUMBER, exponent + exponent_sign * power, power_end
    if exponent < 0.0:
        return token, sign * mantissa / 10.0**-exponent, end
    return token, sign * min(mantissa * 10.0 ** min(exponent, _LARGEST_EXPONENT), 10.0**_LARGEST_EXPONENT), end


@kernel
def _sign(data: Text, at: int, size: int) -> tuple[float, int]:
    if at < size and data[at] in (_PLUS, _MINUS):
        return -1.0 if data[at] == _MINUS else 1.0, at + 1
    return 1.0, at


@kernel
def _digits(data: Text, at: int, size: int, value: float) -> tuple[float, int]:
    while at < size and _ZERO <= data[at] <= _NINE:
        value, at = min(value * 10.0 + (data[at] - _ZERO), 10.0**_LARGEST_EXPONENT), at + 1
    return value, at


@kernel
def _keyword_code(data: Text, start: int, end: int) -> int:
    """Return a word's code in the table of keywords, or 0 if it cannot be a keyword."""
    code = 0
    for at in range(start, end):
        if end - start > grammar.LONGEST_KEYWORD or not (_A <= data[at] <= _Z or data[at] == _UNDERSCORE):
            return 0
        code = code * grammar.KEYWORD_BASE + data[at] % grammar.KEYWORD_BASE
    return code


@kernel
def _team_named(parser: Parser, data: Text, start: int, end: int) -> int:
    for side in range(2):
        if _spells(parser.teams[side], data, start, end) or _spells(parser.aliases[side], data, start, end):
            return side
    return grammar.UNKNOWN_TEAM


@kernel
def _spells(name: TeamName, data: Text, start: int, end: int) -> bool:
    same = 0
    while same < name.length == end - start and name.letters[same] == data[start + same]:
        same += 1
    return same == end - start


@kernel
def _skip(data: Text, at: int, size: int, members: Array) -> int:
    while at < size and members[data[at]]:
        at += 1
    return at
