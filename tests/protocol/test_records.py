import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import numpy as np
import pytest

from touchline.protocol import records
from touchline.protocol.logs.arrays import LogCounts
from touchline.protocol.percepts import COUNTS
from touchline.protocol.records import Array, Float32, Int8, Matrix, Record, Records, Vector, dtype_of

ROOT = Path(__file__).parents[2]
KERNEL_FILES = [
    path
    for folder in ("protocol", "server", "clients", "tools")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if "\n@kernel\n" in path.read_text(encoding="utf-8")
]


class Spot(Record):
    mark: Int8
    x: float


class Runner(Spot):
    legs: Annotated[Records[Spot], 2]
    splits: Annotated[Matrix[Float32], 3, 2]
    lane: int


def test_a_dtype_has_the_declared_fields_in_order_and_aligned():
    spot = [("mark", "i1"), ("x", "f8")]
    expected = np.dtype([*spot, ("legs", spot, 2), ("splits", "f4", (3, 2)), ("lane", "i8")], align=True)
    assert dtype_of(Runner) == expected
    assert dtype_of(Runner).itemsize == 80


def test_views_share_memory_and_copies_do_not():
    runners = records.new_records(dtype_of(Runner), 2)
    copy = records.copy_record(runners[1])
    records.by_key(runners)[1]["legs"][1]["x"] = 4.5
    assert (runners[1].legs[1].x, copy.legs[1].x) == (4.5, 0.0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"size": int}, "would hide these fields of Odd: size"),
        ({"words": str}, "Odd.words must be"),
        ({"row": Vector[int]}, "Odd.row must be"),
        ({"row": Annotated[Vector[int], 2, 2]}, "Odd.row must be"),
    ],
)
def test_a_field_that_cannot_be_laid_out_is_refused_by_name(fields, cause):
    with pytest.raises(TypeError, match=cause):
        dtype_of(type("Odd", (Record,), {"__annotations__": fields}))


def test_a_record_must_agree_with_the_table_that_fills_it():
    with pytest.raises(TypeError, match=r"in both spots\.toml and the class Spot: mark, y"):
        records.require_fields(Spot, ["x", "y"], "spots.toml")


def test_logs_count_commands_in_the_order_of_a_percept():
    assert dtype_of(LogCounts).names == COUNTS.names


def is_vague(annotation):
    if annotation in (Any, Record, Records, Vector, Matrix, inspect.Parameter.empty):
        return True
    return annotation != Array and get_origin(annotation) is not None and any(map(is_vague, get_args(annotation)))


def test_every_kernel_names_the_types_that_it_takes_and_returns():
    checked, vague = 0, []
    for path in KERNEL_FILES:
        module = importlib.import_module(".".join(("touchline", *path.relative_to(ROOT).with_suffix("").parts)))
        for name in re.findall(r"^@kernel\ndef (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            signature = inspect.signature(getattr(module, name))
            types = [signature.return_annotation, *(each.annotation for each in signature.parameters.values())]
            vague += [f"{module.__name__}.{name}"] * any(map(is_vague, types))
            checked += 1
    assert checked > 500
    assert vague == []


def test_mypy_finds_a_misspelt_field_however_it_is_named(tmp_path):
    uses = [
        "frames[0].players[3].v{}",
        "[player.v{} for player in frames[0].players]",
        "frames[0]['ball']['v{}']",
        "frames['players']['v{}']",
        "by_key(frames)[1:].ball.v{}",
        "frames['players'][0, 1].v{}",
        "frames[frames.time[0]].ball.v{}",
    ]
    lines = [
        "from touchline.protocol.frames import FRAME",
        "from touchline.protocol.records import by_key, new_records",
        "frames = new_records(FRAME, 2)",
        *(use.format(ending) for ending in ("x", "xx") for use in uses),
    ]
    (tmp_path / "touchline").symlink_to(ROOT)
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nplugins = {ROOT / '.ci' / 'mypy_records.py'}\n")
    command = [sys.executable, "-m", "mypy", "--cache-dir", "cache", "--follow-imports=silent", "-c", "\n".join(lines)]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    faulted = [int(number) for number in re.findall(r"^<string>:(\d+): error", output, re.MULTILINE)]
    assert faulted == [number for number, line in enumerate(lines, 1) if "vxx" in line], output
