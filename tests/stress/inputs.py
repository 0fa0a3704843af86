"""Random input: sentences of CLang's grammar, and damage to bytes and to msgpack's values."""

import contextlib
import io
import re
from collections import defaultdict
from functools import cache
from importlib import resources

import msgpack
from lark import Lark

NUMBERS = """0 -0 1 -1 2 11 12 22 255 65536 2147483647 2147483648 -2147483649 1e9 1e39 1e308 1e999 1e-320 nan inf -inf
    . - 0x7fffffff ² ٣""".split()
NUMBERS += ["9" * 19, "9" * 5000, "9" * 5000 + "x", "0." + "0" * 400]
SCRAPS = [bytes([code]) for code in b"()[]{}\"'\\,:=#/* \t\r\n\0\xff\xc3"] + [b"\xef\xbb\xbf", b"\xed\xa0\x80"]
VALUES = [None, True, 0, -1, 1, 12, 2**31, 2**64 - 1, -(2**63), 0.5, 1e308, float("nan"), float("inf")]
VALUES += ["", "x", "é\0", "9" * 5000, b"", b"x", [], {}, {"a": []}, [[[[[[[[[[]]]]]]]]]], "on", "ball", "goalie"]

_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
_WORD = re.compile(rb"\w+")
_LEAVES = {
    "INTEGER": lambda chance: str(chance.choice([chance.randrange(12)] * 6 + [chance.randrange(-60, 6000)])),
    "REAL": lambda chance: chance.choice([f"{chance.uniform(-55, 55):.1f}"] * 9 + ["1e300", "-1e300", "0.0", "1e-300"]),
    "WORD": lambda chance: chance.choice("XYZ"),
    "STRING": lambda chance: f'"{chance.choice("XYZ")}"',
}


def damaged(chance, data, others):
    """The bytes after a few edits, some of which take pieces of the others."""
    for _ in range(chance.choice([1, 1, 1, 2, 3, 6])):
        start = chance.randint(0, len(data))
        end, other = min(start + chance.choice([0, 1, 1, 2, 8, 40]), len(data)), chance.choice(others)
        kind, at = chance.randrange(10), chance.randint(0, len(other))
        if kind < 3 and (found := _NUMBER.search(data, start) or _NUMBER.search(data)):
            (start, end), piece = found.span(), chance.choice(NUMBERS).encode()
        elif kind < 5 and (found := _WORD.search(data, start)) and (word := _WORD.search(other, at)):
            (start, end), piece = found.span(), word[0]
        elif kind == 5:
            piece = other[at : at + chance.choice([4, 20, 200])]
        elif kind == 6:
            piece = data[start:end] * chance.choice([0, 0, 2, 2, 30, 1500])
        elif kind == 7:
            piece = chance.randbytes(end - start)
        elif kind == 8 and chance.random() < 0.3:
            end, piece = len(data), b""
        else:
            piece = chance.choice(SCRAPS) * chance.choice([1, 1, 1, 1, 2, 1500, 8000])
        data = data[:start] + piece + data[end:]
    return data


def altered(chance, value):
    """Valid msgpack data, with something somewhere in it replaced, added or left out."""
    if isinstance(value, bytes) and value and chance.random() < 0.8:  # These are packed records, so the length stays.
        at, piece = chance.randrange(len(value)), chance.choice([b"\xff" * 4, b"\0\0\x80\x7f", chance.randbytes(1)])
        return (value[:at] + piece + value[at + len(piece) :])[: len(value)]
    if not (isinstance(value, list | tuple | dict) and value) or chance.random() < 0.1:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        key = chance.choice(list(value))
        rest = {name: item for name, item in value.items() if name != key}
        return rest if chance.random() < 0.2 else value | {key: altered(chance, value[key])}
    at = chance.randrange(len(value))
    middle = chance.choice([[], [value[at]] * 2, *[[altered(chance, value[at])]] * 4])
    return [*value[:at], *middle, *value[at + 1 :]]


def damaged_stream(chance, data, others):
    """A stream of msgpack values after a few edits. Most edits leave it valid, so that they get past the unpacker."""
    if chance.random() < 0.3:
        return damaged(chance, data, others)
    values = list(msgpack.Unpacker(io.BytesIO(data)))
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(len(values))
        values[at : at + 1] = chance.choice([[values[at], chance.choice(values)], *[[altered(chance, values[at])]] * 5])
    return b"".join(map(msgpack.packb, values))


def files(chance, path, seeds, read, refusal, damage=damaged):
    """A target that writes damaged copies of the seeds to a file, and reads each."""
    while True:
        yield (data := damage(chance, chance.choice(seeds), seeds))
        path.write_bytes(data)
        with contextlib.suppress(refusal):
            read(path)


def clang(chance, symbol="message", depth=9):
    """A sentence of the grammar. Its few names refer to each other, often in circles. Some are out of range."""
    rules, words, heights = _grammar()
    if symbol not in rules:
        return _LEAVES[symbol](chance) if symbol in _LEAVES else words[symbol]
    allowed = max(depth, heights[symbol])
    fitting = [parts for parts in rules[symbol] if all(heights[part] < allowed for part in parts)]
    return " ".join(clang(chance, part, depth - 1) for part in chance.choice(fitting))


@cache
def _grammar():
    """Each symbol's expansions, each keyword's spelling, and the fewest levels in which a symbol can end."""
    parser = Lark((resources.files("touchline.grammar") / "clang.lark").read_text(), start="message", parser="lalr")
    rules, words = defaultdict(list), {terminal.name: terminal.pattern.value for terminal in parser.terminals}
    for rule in parser.rules:
        rules[str(rule.origin.name)].append([str(part.name) for part in rule.expansion])
    heights = dict.fromkeys(words, 0) | dict.fromkeys(rules, len(rules))
    for _ in rules:
        heights |= {name: min(1 + max(map(heights.get, parts)) for parts in each) for name, each in rules.items()}
    return rules, words, heights
