"""Kernels that fill a player's list of commands."""

from touchline.protocol.commands import MAX_COMMANDS, SAY, Commands
from touchline.protocol.jit import kernel
from touchline.protocol.records import Array


@kernel
def clear(commands: Commands) -> None:
    """Empty the list."""
    commands.count = 0
    commands.text_length = 0


@kernel
def add(commands: Commands, kind: int, first: float, second: float) -> bool:
    """Append a command with its first two arguments. Return False if the list is full."""
    if commands.count >= MAX_COMMANDS:
        return False
    command = commands.entries[commands.count]
    command.kind, command.first, command.second, command.third = kind, first, second, 0.0
    commands.count += 1
    return True


@kernel
def add_say(commands: Commands, text: Array | bytes, start: int, length: int) -> bool:
    """Append a `say` of this span of the text. Return False if the list is full.

    Text that does not fit in the list is too long for any server, so only its length is noted.
    """
    offset = commands.text_length
    if offset + length <= len(commands.text):
        for i in range(length):
            commands.text[offset + i] = text[start + i]
        commands.text_length += length
    return add(commands, SAY, float(offset), float(length))
