"""Filling a list of commands from compiled code."""

from touchline.protocol.commands import MAX_COMMANDS, SAY
from touchline.protocol.jit import Array, Record, kernel


@kernel
def clear(commands: Record) -> None:
    commands.count = 0
    commands.text_length = 0


@kernel
def add(commands: Record, kind: int, first: float, second: float) -> bool:
    """False if the list is full."""
    if commands.count >= MAX_COMMANDS:
        return False
    command = commands.entries[commands.count]
    command.kind, command.first, command.second, command.third = kind, first, second, 0.0
    commands.count += 1
    return True


@kernel
def add_say(commands: Record, text: Array | bytes, start: int, length: int) -> bool:
    """Text too long for the list is too long for any server, and is noted by its length alone."""
    offset = commands.text_length
    if offset + length <= len(commands.text):
        for i in range(length):
            commands.text[offset + i] = text[start + i]
        commands.text_length += length
    return add(commands, SAY, float(offset), float(length))
