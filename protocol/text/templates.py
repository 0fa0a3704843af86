"""Turns message templates into programs that one kernel runs. A template is text with a record's `{fields}` in it.

So a protocol version is a table of strings, and changing one compiles nothing. A field is a dotted path such as
`{players.3.x}`. A colon may follow it, and then the number of decimals to round to, or "hex", "truncated" or "radians",
or one of msgpack's binary forms, which are "packed" and "length".
"""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from touchline.protocol.records import Array, Records
from touchline.protocol.text import rendering

_WORD_SIZE = 8
_FORMATS = {
    "hex": rendering.HEX,
    "truncated": rendering.TRUNCATED,
    "radians": rendering.RADIANS,
    "length": rendering.LENGTH,
}

LONGEST_TEXT = 1 << 16  # A cycle in which everyone says all that they may takes half of this.
SEPARATOR = b"\xff"  # This byte follows each datagram. It occurs in no UTF-8 text.
END = "\0" + SEPARATOR.decode("latin-1")


@dataclass(frozen=True)
class When:
    """Writes a part only if the field has a value, which means a float that is not NaN or an integer that is not 0."""

    field: str
    then: "Part"


@dataclass(frozen=True)
class Pick:
    """Writes the option that the field's value numbers, counting from `first`. Any other value writes nothing."""

    field: str
    options: Sequence["Part"]
    first: int = 0


@dataclass(frozen=True)
class Each:
    """Writes a part once for each row of an array that is in use.

    The part names the row's fields. One `Each` cannot be inside another.
    """

    array: str
    count: str
    row: "Part"


@dataclass(frozen=True)
class Within:
    """Writes a part that names the fields of a nested record."""

    field: str
    part: "Part"


@dataclass(frozen=True)
class String:
    """Writes as many bytes of one field as another field says."""

    field: str
    length: str


Part: TypeAlias = str | When | Pick | Each | Within | String | Sequence["Part"]


def literal(text: str) -> str:
    """Escape the braces in a text, so that a template does not take them for fields."""
    return text.replace("{", "{{").replace("}", "}}")


class Template:
    """Writes one of an array's records as text."""

    def __init__(self, part: Part | Array, records: Records[Any], index: int = 0) -> None:
        """Take a template, or the `program` of one that many records share."""
        self._program = part if isinstance(part, np.ndarray) else program(part, records.dtype)
        self._memory: Array = records.view(np.int64, np.ndarray)
        self._record = index * records.itemsize // _WORD_SIZE
        self._out = np.empty(LONGEST_TEXT, np.uint8)
        self._written = self._out.data

    def text(self) -> bytes:
        """Return the text for the record's present values."""
        return self._written[: rendering.render(self._program, self._memory, self._record, self._out)].tobytes()


def program(part: Part, dtype: np.dtype[Any]) -> Array:
    """Return the program that writes a template for records of this type."""
    return np.array(_compile(part, dtype, 0), np.int64)


def _compile(part: Part, dtype: np.dtype[Any], base: int) -> list[int]:
    def offset(path: str) -> int:
        return base + _locate(dtype, path)[0]

    match part:
        case str():
            return _compile_text(part, dtype, base)
        case When(field, then) if _locate(dtype, field)[1].kind == "f":
            code = _compile(then, dtype, base)
            return [rendering.SKIP_IF_NAN, offset(field), len(code), *code]
        case When(field, then):
            code = _compile(then, dtype, base)
            return [rendering.SWITCH, offset(field), 0, 1, len(code), 0, *code]
        case Pick(field, options, first):
            return [rendering.SWITCH, offset(field), first, *_branches([_compile(o, dtype, base) for o in options])]
        case Each(array, count, row):
            row_type = _locate(dtype, array)[1].base
            code = _compile(row, row_type, 0)
            loop = [rendering.LOOP, offset(count), offset(array), row_type.itemsize // _WORD_SIZE, len(code) + 2]
            return [*loop, *code, rendering.REPEAT, len(code) + 2]
        case Within(field, inner):
            return _compile(inner, _locate(dtype, field)[1], offset(field))
        case String(field, length):
            return [rendering.STRING, offset(field), offset(length)]
        case _:
            return [word for piece in _merged(part) for word in _compile(piece, dtype, base)]


def _merged(parts: Sequence[Part]) -> list[Part]:
    """Join neighbouring strings, since each join saves the kernel an operation."""
    merged: list[Part] = []
    for part in parts:
        if merged and isinstance(part, str) and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return merged


def _compile_text(text: str, dtype: np.dtype[Any], base: int) -> list[int]:
    code: list[int] = []
    for words, path, form, _ in string.Formatter().parse(text):
        if words:
            code += [rendering.TEXT, len(words), *words.encode("latin-1")]
        if path:
            offset, kind = _locate(dtype, path)
            if form in _FORMATS:
                code += [_FORMATS[form], base + offset]
            elif form == "packed":
                code += [rendering.PACKED_INTEGER if kind.kind == "i" else rendering.PACKED_REAL, base + offset]
            elif kind.kind == "i":
                code += [rendering.INTEGER, base + offset]
            else:
                code += [rendering.REAL, base + offset, 10 ** int(form) if form else 0]
    return code


def _branches(branches: list[list[int]]) -> list[int]:
    """Return a switch's table of distances, followed by its branches. Each branch jumps past the rest."""
    length = sum(len(branch) + 2 for branch in branches)
    starts: list[int] = []
    code: list[int] = []
    for branch in branches:
        starts.append(len(code))
        code += [*branch, rendering.JUMP, length - len(code) - len(branch) - 2]
    return [len(branches), *starts, length, *code]


def _locate(dtype: np.dtype[Any], path: str) -> tuple[int, np.dtype[Any]]:
    """Return a field's offset in words, and its type."""
    offset = 0
    for name in path.split("."):
        if name.isdigit():
            dtype = dtype.base
            offset += int(name) * dtype.itemsize
        else:
            assert dtype.fields is not None
            dtype, shift = dtype.fields[name][:2]
            offset += shift
    return offset // _WORD_SIZE, dtype
