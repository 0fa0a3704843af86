import math
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.protocol import native
from touchline.protocol.commands import COMMANDS
from touchline.protocol.records import Record, Records, dtype_of, new_record, new_records
from touchline.protocol.text import command_parser, sexp
from touchline.protocol.text.command_printer import CommandPrinter
from touchline.protocol.text.templates import Each, Pick, Template, When
from touchline.protocol.text.writing import player_text


class Row(Record):
    number: int


class Thing(Record):
    kind: int
    count: int
    value: float
    rows: Annotated[Records[Row], 3]


THING = dtype_of(Thing)
THINGS = new_records(THING, 1)
NUMBER = Template("{value}", THINGS)


def parse(data):
    parser = new_record(command_parser.PARSER)
    return command_parser.parse(parser, data, len(data)), native.command_rows(parser.commands)


@given(st.floats(-1e12, 1e12).filter(lambda value: abs(value) > 1e-200) | st.integers(-(10**7), 10**7).map(float))
def test_numbers_are_written_as_printf_writes_them(value):
    THINGS[0].value = value
    written, wanted = NUMBER.text().decode(), f"{value:g}"
    # An exact tie in the seventh digit may round either way.
    assert written == wanted or abs(float(written) - value) == pytest.approx(abs(float(wanted) - value))


@pytest.mark.parametrize(
    ("value", "text"), [(999999.7, "1e+06"), (0.0001, "0.0001"), (6.5536e-05, "6.5536e-05"), (-0.0, "0")]
)
def test_numbers_at_the_edges_of_the_notations(value, text):
    THINGS[0].value = value
    assert NUMBER.text().decode() == text


def test_a_template_chooses_skips_and_repeats():
    things = new_records(THING, 2)
    part = [Pick("kind", ["a", "b"]), When("value", " {value:1}"), Each("rows", "count", " {number:hex}"), "."]
    things[0] = 1, 2, 1.26, [(255,), (0,), (7,)]
    things[1] = 5, 0, math.nan, [(1,), (1,), (1,)]
    assert [Template(part, things, index).text() for index in range(2)] == [b"b 1.3 0xff 0.", b"."]


ANGLES = st.integers(-18000, 18000).map(lambda hundredths: hundredths / 100)
ROWS = st.one_of(
    st.tuples(
        st.sampled_from(["dash", "dash_left", "dash_right", "kick", "move", "pointto", "change_focus"]), ANGLES, ANGLES
    ),
    st.tuples(st.sampled_from(["turn", "turn_neck", "catch"]), ANGLES),
    st.tuples(st.just("tackle"), ANGLES, st.integers(0, 1)),
    st.tuples(st.just("change_view"), st.integers(0, 2), st.integers(0, 2)),
    st.tuples(st.just("attentionto"), st.integers(0, 1), st.integers(1, 11)),
    st.tuples(st.just("ear"), st.integers(0, 1), st.integers(-1, 1), st.integers(1, 3)),
    st.tuples(st.just("say"), st.text("aZ09 ()+-*/?<>_.", min_size=1, max_size=10)),
    st.tuples(st.sampled_from(["done", "bye", "score", "pointto_off", "attentionto_off", "synch_see"])),
)


@given(st.lists(ROWS, min_size=1, max_size=8))
def test_written_commands_parse_back(rows):
    assert parse("".join(map(player_text, rows)).encode()) == (True, rows)


@pytest.mark.parametrize(
    ("text", "valid", "rows"),
    [
        (b" ( dash\t+.5e2 -3 ) ", True, [("dash", 50, -3)]),
        (b"(say a)(b)", True, [("say", "a)(b")]),
        (b"(dash (r 1 2) (left 3 4))", True, [("dash_right", 1, 2), ("dash_left", 3, 4)]),
        (b"(turn 5)(turn five)", False, [("turn", 5)]),
        (b"(dash nan)", False, []),
        (b"(dash 5.)", False, []),
        (b"(DASH 5)", False, []),
        (b"", False, []),
        (b"(done)" * 33, False, [("done",)] * 32),
    ],
    ids=range(9),
)
def test_commands_as_rcssserver_reads_them(text, valid, rows):
    assert parse(text) == (valid, rows)


@given(
    st.lists(st.sampled_from([*'( ) " dash say ear on l 1 - . e 1e999 x \xff'.split(), " ", "9" * 400]), max_size=30)
)
def test_any_text_gives_only_finite_commands(pieces):
    parser, data = new_record(command_parser.PARSER), "".join(pieces).encode("latin-1")
    command_parser.parse(parser, data, len(data))
    assert np.isfinite(parser.commands.entries[["first", "second", "third"]].tolist()).all()


def test_a_coachs_command_is_read_as_nested_words():
    assert sexp.read('(move (player A 2) 1 "x y") more') == ["move", ["player", "A", "2"], "1", '"x y"']
    assert sexp.read("(look") == ["look"]
    assert sexp.read("look") is sexp.read("(" * 5000) is None


NEAR_TIES = st.builds(
    lambda digits, power: (digits + 0.5) / 10**power, st.integers(10**8, 10**9 - 1), st.integers(0, 13)
)
EDGES = st.sampled_from([0.0, -0.0, 1e-4, 9.9999999996e-5, 0.99999999996, 9.9999999949, 99999999.96, 1e8, 1e9, 0.5])
NUMBERS = st.one_of(st.floats(allow_nan=False, allow_infinity=False), st.floats(-200, 200), NEAR_TIES, EDGES)
ANY_ROWS = ROWS | st.tuples(st.sampled_from(["dash_left", "kick", "clang"]), NUMBERS, NUMBERS)
LISTS = new_records(COMMANDS, 3)
PREFIXES = b"a: ", b"longer: ", b"b: "
PRINTER = CommandPrinter(LISTS, PREFIXES)


@given(st.tuples(*[st.lists(ANY_ROWS, max_size=12)] * len(LISTS)))
def test_records_are_printed_as_their_commands_are_written(lists):
    for index, rows in enumerate(lists):
        native.read_commands(rows, LISTS[index : index + 1])
    lines = [start + "".join(map(player_text, rows)).encode() for start, rows in zip(PREFIXES, lists, strict=True)]
    assert PRINTER.lines() == b"\n".join(line for line in lines if line not in PREFIXES)
