"""What the compiled scanners of text and JSON share.

A scanner is given bytes that end in PADDING, so it never checks where they end. It writes frames straight into their
array, which it sees as 32-bit `words` and as `reals`, and leaves the rare other entries to Python.
"""

import numpy as np

from touchline.protocol import frames as bits
from touchline.protocol import percepts
from touchline.protocol.jit import kernel
from touchline.protocol.logs.arrays import BLANK, LOG_FRAME, LOG_PLAYER, LogFrame, word
from touchline.protocol.records import Array, Records

PADDING = b"\n" + bytes(15)
FRAME_WORDS, PLAYER_WORDS = LOG_FRAME.itemsize // 4, LOG_PLAYER.itemsize // 4
TIME, BALL, FIRST_PLAYER = (word(LOG_FRAME, name) for name in ("time", "ball", "players"))

# These index a scanner's `tally`, and then a row of its `others`. Lines count from 0.
FRAMES, OTHERS, LINE = range(3)
START, END, NEXT_FRAME, AT_LINE = range(4)

_BLANK = BLANK.view(np.int32)
_ZERO, _MINUS, _PLUS, _POINT, _E, _NEWLINE = b"0-+.e\n"
_NAN, _INF = int.from_bytes(b"nan"), int.from_bytes(b"inf")
_LOWER_CASE = 0x20
_MOST_DIGITS = 18
_TENTHS = 0.1 ** np.arange(_MOST_DIGITS + 1)


@kernel
def byte(data: Array, at: int) -> int:
    """Return one byte of the data. An unsigned index spares Numba's test for a negative one."""
    return np.int64(data[np.uint64(at)])  # type: ignore[return-value]


@kernel
def is_digit(code: int) -> bool:
    """Return whether a byte is a decimal digit."""
    return bool(np.uint64(code - _ZERO) < np.uint64(10))


@kernel
def digits(data: Array, at: int, value: int) -> tuple[int, int]:
    """Return `value` with the digits from here appended to it, and the place where they end."""
    while is_digit(byte(data, at)):
        value = value * 10 + byte(data, at) - _ZERO
        at += 1
    return value, at


@kernel
def real(data: Array, start: int) -> tuple[float, int]:
    """Return the number that starts here and the place where it ends, which is `start` if there is none."""
    negative = byte(data, start) == _MINUS
    first = start + negative
    value, at = digits(data, first, 0)
    point = at
    if byte(data, at) == _POINT:
        value, at = digits(data, at + 1, value)
        point += 1
    if at == first or at - first > _MOST_DIGITS or byte(data, at) | _LOWER_CASE == _E:
        return _unusual_real(data, start)
    return value * _TENTHS[np.uint64(at - point)] * (1 - 2 * negative), at


@kernel
def _unusual_real(data: Array, start: int) -> tuple[float, int]:
    """Read a number with an exponent or many digits, or the "nan" and "inf" that C++ prints."""
    sign = -1.0 if byte(data, start) == _MINUS else 1.0
    at = first = start + (sign < 0)
    if byte(data, at) << 16 | byte(data, at + 1) << 8 | byte(data, at + 2) in (_NAN, _INF):
        return np.nan, at + 3
    value, scale, step = 0.0, 1.0, 1.0
    while is_digit(byte(data, at)) or (byte(data, at) == _POINT and step == 1.0):
        if byte(data, at) == _POINT:
            step = 0.1
        else:
            value, scale = value * 10 + (byte(data, at) - _ZERO), scale * step
        at += 1
    if at == first:
        return 0.0, start
    if byte(data, at) | _LOWER_CASE == _E:
        shrinks = byte(data, at + 1) == _MINUS
        exponent, at = digits(data, at + 1 + (shrinks or byte(data, at + 1) == _PLUS), 0)
        scale *= 10.0 ** float(-exponent if shrinks else exponent)
    return sign * value * scale, at


@kernel
def starts_with(data: Array, at: int, prefix: Array) -> bool:
    """Return whether the data has this prefix here."""
    matches = True
    for index in range(len(prefix)):
        matches &= byte(data, at + index) == prefix[index]
    return matches


@kernel
def line_end(data: Array, at: int) -> int:
    """Return the place of the next line break."""
    while byte(data, at) != _NEWLINE:
        at += 1
    return at


@kernel
def clear_frame(words: Array, frame: int) -> None:
    """Make the frame that starts at this word a blank one."""
    for index in range(FRAME_WORDS):
        words[np.uint64(frame + index)] = _BLANK[index]


@kernel
def leave_to_python(others: Array, tally: Array, start: int, end: int) -> None:
    """Note the span of an entry that is not a frame, for Python to read."""
    row = tally[OTHERS]
    others[row, START], others[row, END] = start, end
    others[row, NEXT_FRAME], others[row, AT_LINE] = tally[FRAMES], tally[LINE]
    tally[OTHERS] += 1


@kernel
def spell_out_states(frames: Records[LogFrame]) -> None:
    """Fill the fields that logs keep as bits of `state`."""
    for frame in frames:
        for player in frame.players:
            state = player.state
            player.playing, player.goalie = state & bits.STANDING, state & bits.GOALIE != 0
            player.card = percepts.RED if state & bits.RED_CARD else state & bits.YELLOW_CARD != 0
            if state & (bits.TACKLE | bits.TACKLE_FAULT):
                player.action = percepts.TACKLING
            elif state & bits.KICK:
                player.action = percepts.KICKED
            elif state & bits.CHARGED:
                player.action = percepts.FOULED
