"""The records of a command log: its lines, and the commands in them."""

from touchline.protocol.records import Record, dtype_of


class Line(Record):
    """One line of a command log."""

    time: int
    stopped: int  # This counts the cycles since the clock stopped.
    sender: int  # This indexes the log's `senders`, or is NOBODY on the server's own lines.
    start: int  # These two span the line's words in the log's `data`.
    end: int


class CommandRow(Record):
    """One command that a player sent."""

    line: int  # This indexes the log's lines.
    time: int
    stopped: int  # This counts the cycles since the clock stopped.
    side: int
    shirt: int
    kind: int  # This indexes commands.NAMES.
    first: float  # These three are the arguments, as in commands.ARGUMENTS.
    second: float
    third: float


COMMAND_ROW = dtype_of(CommandRow)
LINE = dtype_of(Line)
