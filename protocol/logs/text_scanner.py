"""The compiled scanner of text logs, versions 4 to 6. scanning.py says how scanners work."""

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.logs.arrays import LOG_PLAYER, word
from touchline.protocol.logs.scanning import (
    BALL,
    FIRST_PLAYER,
    FRAME_WORDS,
    FRAMES,
    LINE,
    OTHERS,
    PLAYER_WORDS,
    TIME,
    byte,
    clear_frame,
    digits,
    is_digit,
    leave_to_python,
    real,
    starts_with,
)
from touchline.protocol.percepts import COUNTS
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array

_TYPE, _STATE, _X, _QUALITY, _VIEW, _FOCUS, _STAMINA, _ATTENTION, _COUNTS = (
    word(LOG_PLAYER, name)
    for name in (
        "type", "state", "x", "high_quality", "view_angle", "focus_distance", "stamina", "attention_side", "counts",
    )
)  # fmt: skip
_COUNT_COUNT = len(COUNTS.names or ())
_OPEN, _CLOSE, _SPACE, _NEWLINE, _HEX, _B, _C, _F, _H, _L, _P, _R, _S, _V = b"() \nxbcfhlprsv"
_SHOW = np.frombuffer(b"(show ", np.uint8)
_HEX_VALUE = np.array([int(chr(code), 16) if chr(code) in "0123456789abcdefABCDEF" else -1 for code in range(256)])
_BAD = -1


@kernel
def scan(data: Array, at: int, size: int, words: Array, reals: Array, others: Array, tally: Array) -> int:
    """Read whole lines until the bytes or the room run out, and return where the next starts."""
    while at < size and (tally[FRAMES] + 1) * FRAME_WORDS <= len(words) and tally[OTHERS] + 3 <= len(others):
        others_before = tally[OTHERS]
        end = _show(data, at + len(_SHOW), words, reals, others, tally) if starts_with(data, at, _SHOW) else _BAD
        stop = max(end, at)
        while byte(data, stop) != _NEWLINE:
            end = _BAD if byte(data, stop) > _SPACE else end
            stop += 1
        if end == _BAD or stop >= size:
            tally[OTHERS] = others_before
        if stop >= size:
            break
        if end != _BAD:
            tally[FRAMES] += 1
        elif stop > at + 1:
            leave_to_python(others, tally, at, stop)
        tally[LINE] += 1
        at = stop + 1
    return at


@kernel
def _show(data: Array, at: int, words: Array, reals: Array, others: Array, tally: Array) -> int:
    frame = tally[FRAMES] * FRAME_WORDS
    clear_frame(words, frame)
    words[frame + TIME], at = digits(data, at, 0)
    at = _blanks(data, at)
    for _ in range(2):  # A monitor's recording has the mode and the teams here.
        if byte(data, at) == _OPEN and byte(data, at + 1) != _OPEN:
            end = _group_end(data, at)
            if end == _BAD:
                return _BAD
            leave_to_python(others, tally, at, end)
            at = _blanks(data, end)
    if not (_opens_object(data, at) and byte(data, at + 2) == _B and byte(data, at + 3) == _CLOSE):
        return _BAD
    at = _reals(data, at + 4, reals, frame + BALL, 4)
    while at != _BAD and byte(data, at) == _CLOSE:
        at = _blanks(data, at + 1)
        if not _opens_object(data, at):
            return at + 1 if byte(data, at) == _CLOSE else _BAD
        at = _player(data, at + 2, words, reals, frame)
    return _BAD


@kernel
def _player(data: Array, at: int, words: Array, reals: Array, frame: int) -> int:
    """Read a player, from its side's letter to its last parenthesis."""
    side, shirt, at = _identity(data, at)
    if side == _BAD or not 1 <= shirt <= TEAM_SIZE or byte(data, at) != _CLOSE:
        return _BAD
    player = frame + FIRST_PLAYER + (side * TEAM_SIZE + shirt - 1) * PLAYER_WORDS
    kind, at = real(data, _blanks(data, at + 1))
    words[player + _TYPE] = kind
    words[player + _STATE], at = _hexadecimal(data, _blanks(data, at))
    at = _reals(data, at, reals, player + _X, 8)
    while byte(data, at) == _OPEN:
        letter = byte(data, at + 1)
        if letter == _V and byte(data, at + 2) == _SPACE and byte(data, at + 3) > _SPACE:
            words[player + _QUALITY] = byte(data, at + 3) == _H
            at = _reals(data, at + 4, reals, player + _VIEW, 1)
        elif letter == _S:
            at = _reals(data, at + 2, reals, player + _STAMINA, 4)
        elif letter == _C:
            at = _counts(data, at + 2, words, player + _COUNTS)
        elif letter == _F and byte(data, at + 2) == _P:
            at = _reals(data, at + 3, reals, player + _FOCUS, 2)
        elif letter == _F:
            words[player + _ATTENTION], words[player + _ATTENTION + 1], at = _identity(data, _blanks(data, at + 2))
        if byte(data, at) != _CLOSE:
            return _BAD
        at = _blanks(data, at + 1)
    return at


@kernel
def _identity(data: Array, at: int) -> tuple[int, int, int]:
    letter = byte(data, at)
    if letter != _L and letter != _R:
        return _BAD, 0, at
    shirt, at = digits(data, _blanks(data, at + 1), 0)
    return int(letter == _R), shirt, at


@kernel
def _reals(data: Array, at: int, reals: Array, first: int, most: int) -> int:
    for place in range(first, first + most):
        if byte(data, at) != _SPACE or byte(data, at + 1) == _OPEN:
            break
        reals[np.uint64(place)], at = real(data, at + 1)
    return _blanks(data, at)


@kernel
def _counts(data: Array, at: int, words: Array, first: int) -> int:
    for place in range(first, first + _COUNT_COUNT):
        if byte(data, at) != _SPACE:
            break
        words[np.uint64(place)], at = digits(data, at + 1, 0)
    return at


@kernel
def _hexadecimal(data: Array, at: int) -> tuple[int, int]:
    if is_digit(byte(data, at)) and byte(data, at + 1) == _HEX:
        at += 2
    value = 0
    while _HEX_VALUE[byte(data, at)] >= 0:
        value, at = value << 4 | _HEX_VALUE[byte(data, at)], at + 1
    return value, at


@kernel
def _opens_object(data: Array, at: int) -> bool:
    return byte(data, at) == _OPEN and byte(data, at + 1) == _OPEN


@kernel
def _blanks(data: Array, at: int) -> int:
    while byte(data, at) == _SPACE:
        at += 1
    return at


@kernel
def _group_end(data: Array, at: int) -> int:
    while byte(data, at) != _CLOSE:
        if byte(data, at) == _NEWLINE:
            return _BAD
        at += 1
    return at + 1
