"""Reads what a version 19 server sends on the text wire, and gives it as the native wire's messages and rows.

Text that is not of the expected form raises ValueError. reading_senses.py reads the messages that come in every cycle.
"""

import re
from typing import Any

from touchline.protocol import modes
from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.parameters import DEFAULTS, Values
from touchline.protocol.pitch import NOBODY, SIDE_LETTERS
from touchline.protocol.text import sexp

_INTEGER = re.compile(r"-?\d+")
_PAIR = re.compile(r'\((\w+) ("(?:[^"\\]|\\.)*"|[^()]*)\)')
# The trainer is told the speaker before the time, and everyone else after it.
_HEAR = re.compile(r'\(hear (?:(\d+) (\w+|\(p "[^"]*" \d+[^)]*\))|([a-z_]+) (\d+)) (.*)\)', re.DOTALL)
_CALLS = [
    (kind, re.compile(text.format(side="(?P<side>[lr])", number=r"(?P<number>\d+)")))
    for kind, text in enumerate(modes.CALL_TEXTS)
    if kind != modes.CALL_MODE
]


def read_array(text: str) -> tuple[Any, ...]:
    """Return a reply or a notice as nested tuples of whole numbers and strings. Its parentheses must balance."""
    lists: list[list[Any]] = [[]]
    for word in sexp.WORD.findall(text):
        if word == "(":
            lists.append([])
        elif word == ")" and len(lists) > 1:
            closed = lists.pop()
            lists[-1].append(tuple(closed))
        else:
            lists[-1].append(int(word) if _INTEGER.fullmatch(word) else word.strip('"'))
    match lists:
        case [[tuple(array)]] if array:
            return array
    raise ValueError("expected one list in balanced parentheses")


def read_parameters(text: str, module: str) -> Values:
    """Return the values in a server_param or player_param message.

    A known parameter is given the type of its default. A parameter that the message lacks keeps its default.
    """
    values = dict(DEFAULTS[module])
    for name, word in _PAIR.findall(text):
        kind = type(values.get(name, ""))
        values[name] = word.removeprefix('"').removesuffix('"') if kind is str else kind(float(word))
    return values


def read_player_type(text: str) -> tuple[int, dict[str, float]]:
    """Return the number and the abilities in a player_type message."""
    abilities = {name: float(word) for name, word in _PAIR.findall(text)}
    if "id" not in abilities:
        raise ValueError("a player type has no id")
    return int(abilities.pop("id")), abilities


def read_hear(text: str) -> tuple[int, Any, str]:
    """Return the time, the speaker and the words of a `hear` message.

    This reads the referee, a coach, the trainer, and a player as a coach hears it. `read_talk` reads players as other
    players hear them.
    """
    found = _HEAR.fullmatch(text)
    if not found:
        raise ValueError("expected a time, a speaker and words")
    time, speaker, words = int(found[1] or found[4]), found[2] or found[3], found[5]
    if speaker == "referee" and read_call(words) is None:  # Coaches hear the trainer under the referee's name.
        speaker = TRAINER_NAME
    if words.startswith('"'):
        words = words[1:-1]
    return time, read_array(speaker)[:3] if speaker.startswith("(") else speaker, words


def read_call(words: str) -> tuple[int, int, int] | None:
    """Return the kind, side and number of a referee's call, or None for words that no soccer referee uses."""
    if words in modes.NUMBERS:
        mode = modes.NUMBERS[words]
        return modes.CALL_MODE, int(modes.SIDE[mode]), mode
    for kind, pattern in _CALLS:
        if found := pattern.fullmatch(words):
            parts = found.groupdict()
            return kind, SIDE_LETTERS.index(parts["side"]) if "side" in parts else NOBODY, int(parts.get("number", 0))
    return None
