"""A template for the bytes of `native.percept_message`. The template kernel writes them ten times as fast as Python."""

from typing import Any

import msgpack
import numpy as np

from touchline.protocol.native import PERCEPT_NUMBERS
from touchline.protocol.percepts import LISTS, PERCEPT
from touchline.protocol.text.templates import Each, Part, String, literal

_ARRAY_16, _STRING_16 = "\xdc", "\xda"  # In msgpack, these marks come before a length of two bytes.


def percept() -> Part:
    """Return the template of a whole "percept" message."""
    values = {name: _value(name, PERCEPT[name]) for name in (*PERCEPT_NUMBERS, "body", "team_types")}
    for name, count in LISTS.items():
        values[name] = [f"{_ARRAY_16}{{{count}:length}}", Each(name, count, _value("", PERCEPT[name].base))]
    packer = msgpack.Packer()
    opening = packer.pack_array_header(2) + packer.pack("percept") + packer.pack_map_header(len(values))
    return [_fixed(opening), *(part for name, value in values.items() for part in (_fixed(packer.pack(name)), value))]


def _value(path: str, kind: np.dtype[Any]) -> Part:
    if path == "text":
        return [f"{_STRING_16}{{length:length}}", String("text", "length")]
    if kind.names:
        items = [_value(f"{path}.{name}".lstrip("."), kind[name]) for name in kind.names]
    elif kind.shape:
        items = [_value(f"{path}.{index}", kind.base) for index in range(kind.shape[0])]
    else:
        return f"{{{path}:packed}}"
    return [_fixed(msgpack.Packer().pack_array_header(len(items))), *items]


def _fixed(data: bytes) -> str:
    return literal(data.decode("latin-1"))
