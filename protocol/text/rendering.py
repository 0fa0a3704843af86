"""Runs a template's program over a record's memory, and writes the text. templates.py makes the programs."""

import math

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.records import Array

# A program is a flat array of these operations, each followed by the operands that are listed beside it. Fields are
# named by their offset.
(
    TEXT,  # length, then that many characters
    INTEGER,  # field
    HEX,  # field
    REAL,  # field, multiplier to round by or 0
    TRUNCATED,  # field
    RADIANS,  # field
    STRING,  # field, length's field
    PACKED_INTEGER,  # field, as msgpack
    PACKED_REAL,  # field, as msgpack
    LENGTH,  # field, as two bytes
    SKIP_IF_NAN,  # field, distance
    SWITCH,  # field, first value, count, then a distance for each value and one for all others
    JUMP,  # distance
    LOOP,  # count's field, array's field, row size, distance to the end
    REPEAT,  # distance back to the loop's body
) = range(15)

_DIGITS = 6  # Real numbers get this many significant digits, as C++ streams print them.
_POWERS = 10.0 ** np.arange(2 * _DIGITS)
_ZERO, _MINUS, _PLUS, _POINT, _E, _X, _A = b"0-+.exa"
_FLOAT_64, _INT_64 = 0xCB, 0xD3


@kernel
def render(program: Array, memory: Array, record: int, out: Array) -> int:
    """Write the text for the record that starts at this word of the memory, and return its length."""
    at = end = rows_left = row_size = 0
    base = record
    while at < len(program):
        operation, operand = program[at], program[at + 1]
        at += 2
        if operation == TEXT:
            for i in range(operand):
                # Numba need not test an unsigned index for wrapping.
                out[np.uint64(end + i)] = program[np.uint64(at + i)]
            at, end = at + operand, end + operand
        elif operation == JUMP:
            at += operand
        elif operation == REPEAT:
            rows_left -= 1
            at, base = (at - operand, base + row_size) if rows_left else (at, record)
        else:
            word = memory[base + operand]
            real = np.int64(word).view(np.float64)
            if operation == REAL:
                end = write_real(out, end, np.rint(real * program[at]) / program[at] if program[at] else real)
                at += 1
            elif operation == SKIP_IF_NAN:
                at += 1 + (program[at] if math.isnan(real) else 0)
            elif operation == SWITCH:
                case, count = word - program[at], program[at + 1]
                at += 3 + count + program[at + 2 + (case if 0 <= case < count else count)]
            elif operation == PACKED_INTEGER and -32 <= word < 128:
                end = _write_bytes(out, end, word, 1)
            elif operation in (PACKED_REAL, PACKED_INTEGER):
                out[end] = _FLOAT_64 if operation == PACKED_REAL else _INT_64
                end = _write_bytes(out, end + 1, word, 8)
            elif operation == LENGTH:
                end = _write_bytes(out, end, word, 2)
            elif operation == INTEGER:
                end = write_integer(out, end, word)
            elif operation == LOOP:
                rows_left, row_size = word, program[at + 1]
                base, at = (record + program[at], at + 3) if word > 0 else (record, at + 3 + program[at + 2])
            elif operation == STRING:
                for i in range(memory[base + program[at]]):
                    out[end] = memory[base + operand + i // 8] >> (i % 8 * 8) & 0xFF
                    end += 1
                at += 1
            elif operation == HEX:
                end = _write_hex(out, end, word)
            else:
                end = write_real(out, end, np.trunc(real) if operation == TRUNCATED else math.radians(real))
    return end


@kernel
def write_integer(out: Array, end: int, value: int) -> int:
    """Write a whole number at `end`, and return the text's new end."""
    if value < 0:
        out[end] = _MINUS
        end += 1
    width, bound = 1, 10
    while abs(value) >= bound:
        width, bound = width + 1, bound * 10
    return _write_digits(out, end, abs(value), width)


@kernel
def write_real(out: Array, end: int, value: float) -> int:
    """Write a number at `end` as printf's %g does, but with no minus on a zero. Return the text's new end."""
    size = abs(value)
    if not 1e-300 < size < math.inf:
        return write_integer(out, end, 0)
    if size < _POWERS[_DIGITS] and value == int(value):
        return write_integer(out, end, int(value))
    if value < 0.0:
        out[end] = _MINUS
        end += 1
    digits, exponent = _leading_digits(size)
    plain = -4 <= exponent < _DIGITS
    decimals = _DIGITS - 1 - (exponent if plain else 0)
    while decimals and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    whole = int(digits / _POWERS[decimals])
    end = write_integer(out, end, whole)
    if decimals:
        out[end] = _POINT
        end = _write_digits(out, end + 1, digits, decimals)
    if not plain:
        out[end], out[end + 1] = _E, _MINUS if exponent < 0 else _PLUS
        end = _write_digits(out, end + 2, abs(exponent), 3 if abs(exponent) > 99 else 2)
    return end


@kernel
def _leading_digits(size: float) -> tuple[int, int]:
    """Return a number's significant digits as a whole number, and the power of ten of the first digit."""
    if 1e-4 <= size < _POWERS[_DIGITS]:
        shift = 0
        while size * _POWERS[shift] < _POWERS[_DIGITS - 1]:
            shift += 1
        scaled, exponent = size * _POWERS[shift], _DIGITS - 1 - shift
    else:
        exponent = math.floor(math.log10(size))
        scaled = size * 10.0 ** float(_DIGITS - 1 - exponent)
    digits = int(np.rint(scaled))
    return (digits // 10, exponent + 1) if digits >= _POWERS[_DIGITS] else (digits, exponent)


@kernel
def _write_digits(out: Array, end: int, value: int, width: int) -> int:
    """Write the last `width` digits of a number, and return the text's new end."""
    rest, ten = np.uint64(value), np.uint64(10)  # Unsigned division needs no correction for the sign.
    for place in range(end + width - 1, end - 1, -1):
        out[place] = np.uint64(_ZERO) + rest % ten
        rest //= ten
    return end + width


@kernel
def _write_bytes(out: Array, end: int, value: int, width: int) -> int:
    """Write the lowest `width` bytes of a number, with the highest of them first. Return the text's new end."""
    for place in range(width):
        out[np.uint64(end + place)] = value >> 8 * (width - 1 - place) & 0xFF
    return end + width


@kernel
def _write_hex(out: Array, end: int, value: int) -> int:
    out[end] = _ZERO
    if value <= 0:
        return end + 1
    out[end + 1], width = _X, 1
    while value >> 4 * width:
        width += 1
    for place in range(width):
        digit = value >> 4 * (width - 1 - place) & 0xF
        out[end + 2 + place] = _ZERO + digit if digit < 10 else _A + digit - 10
    return end + 2 + width
