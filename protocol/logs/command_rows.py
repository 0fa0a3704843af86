"""Turns a command log's lines into commands, with the server's own parser."""

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.logs.lines import COMMAND_ROW, CommandRow, Line
from touchline.protocol.records import Array, Records, new_records
from touchline.protocol.text.command_parser import PARSER, Parser, parse


def parse_lines(
    data: bytes, lines: Records[Line], sides: Array, shirts: Array, teams: tuple[str, str]
) -> Records[CommandRow]:
    """Return the commands in the lines of players. `sides` and `shirts` say who sent each line."""
    parsers = new_records(PARSER, 1)
    for known, team in zip(parsers[0].teams, teams, strict=True):
        name = team.encode()[: len(known.letters) - 1]
        known.length, known.letters[: len(name)] = len(name), list(name)
    rows = new_records(COMMAND_ROW, data.count(b"("))
    count = _parse_all(parsers, np.frombuffer(data, np.uint8), lines, sides.copy(), shirts.copy(), rows)
    return rows[:count]


@kernel
def _parse_all(
    parsers: Records[Parser], data: Array, lines: Records[Line], sides: Array, shirts: Array, rows: Records[CommandRow]
) -> int:
    parser, count = parsers[0], 0
    for index in range(len(lines)):
        line = lines[index]
        if not shirts[index]:
            continue
        parser.side = sides[index]
        parse(parser, data[line.start : line.end], line.end - line.start)
        for place in range(min(parser.commands.count, len(rows) - count)):
            row, entry = rows[count], parser.commands.entries[place]
            row.line, row.time, row.stopped = index, line.time, line.stopped
            row.side, row.shirt, row.kind = sides[index], shirts[index], entry.kind
            row.first, row.second, row.third = entry.first, entry.second, entry.third
            count += 1
    return count
