"""Each match counts once, and different matches are never taken for one."""

import gzip
from dataclasses import replace

import numpy as np
import pytest
from log_support import Script, football_log, play_match, scripted_match

from touchline.protocol.logs.reader import read_log
from touchline.protocol.logs.writer import write_log
from touchline.tools.logs.many_logs import survey


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return play_match(tmp_path_factory.mktemp("match"), left="wings")[0]


def converted(path, version):
    return b"".join(write_log(read_log(path), version))


def coarsened(path):
    """Places to 1/16 m and no messages, as after a round through binary version 2."""
    log = read_log(path)
    for part in log.frames.ball, log.frames.players:
        for axis in "xy":
            part[axis] = np.trunc(part[axis] * 16) / 16
    return b"".join(write_log(replace(log, notes=[]), 4))


@pytest.mark.parametrize(
    "copy",
    [
        lambda path: path.read_bytes(),
        lambda path: gzip.compress(path.read_bytes(), 1),
        lambda path: path.read_bytes().replace(b"\n", b"\r\n"),
        lambda path: converted(path, -1),
        lambda path: converted(path, 4),
        coarsened,
        lambda path: path.read_bytes()[:700_000],
        lambda path: converted(path, -1)[:100_000],
        lambda path: path.read_bytes().replace(b"(show 64 ", b"(shoe 64 "),
    ],
)
def test_a_copy_adds_nothing(original, tmp_path, copy):
    (tmp_path / "copy").write_bytes(copy(original))
    alone, both = survey([original]).report(), survey([original, tmp_path / "copy"], include_faulty=True).report()
    assert both == alone | {"copies": [{"file": str(tmp_path / "copy"), "same_as": str(original)}]}


def test_the_whole_log_counts_even_if_it_is_named_last_or_twice(original, tmp_path):
    (tmp_path / "cut.rcg").write_bytes(original.read_bytes()[:700_000])
    found = survey([tmp_path, original, original.parent])
    assert [str(copy) for copy in found.copies] == [
        f"{tmp_path / 'cut.rcg'} holds the same match as {original}, which counts once",
        f"{original} is named more than once, and counts once",
    ]
    assert found.report()["teams"] == survey([original]).report()["teams"]


def seeded(seed):
    return Script().note(f"(touchline 0.1.0 (engine 1) (seed {seed}))").wait(9).finish().text()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (scripted_match().text(), scripted_match("Greens").text()),
        (scripted_match().text(), scripted_match().text().replace("(show 170 ((b) 0.0100", "(show 170 ((b) 0.0110")),
        (scripted_match().text(), scripted_match().text().replace("200001010000", "200001010001")),
        (Script().wait(9).finish().text(), Script().wait(20).finish().text()),
        (Script().wait(9).finish().text(), Script().wait(9).score(0, 1).finish().text()),
        (seeded(1), seeded(2)),
        ("ULG6\n", "ULG6\n"),
    ],
    ids=["team", "one late place", "start time", "length", "score", "seed", "no frames"],
)
def test_matches_that_differ_in_anything_both_count(tmp_path, one, other):
    (tmp_path / "a.rcg").write_text(one)
    (tmp_path / "b.rcg").write_text(other)
    found = survey([tmp_path])
    assert (len(found.logs), found.copies) == (2, [])


def test_football(tmp_path):
    data = football_log(tmp_path / "whole.tfl").read_bytes()
    (tmp_path / "cut.tfl").write_bytes(data[:-200])
    (tmp_path / "whole.tfl.gz").write_bytes(gzip.compress(data))
    football_log(tmp_path / "another seed.tfl", seed=2)
    (tmp_path / "another action.tfl").write_bytes(data.replace(b"\xa6action\xff", b"\xa6action\x01", 1))
    found = survey([tmp_path], include_faulty=True)
    assert [(copy.file.name, copy.original.name) for copy in found.copies] == [
        ("cut.tfl", "whole.tfl"),
        ("whole.tfl.gz", "whole.tfl"),
    ]
    assert len(found.plays) == 9
