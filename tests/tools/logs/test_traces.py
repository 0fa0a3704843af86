"""Reading traces, and their tables."""

import gzip
import json
from pathlib import Path

import msgpack
import numpy as np
import pyarrow.parquet
import pytest
from trace_support import MARKUP, traced_match

from touchline.protocol.logs.reader import LogError, read_log
from touchline.protocol.logs.trace_format import MAGIC
from touchline.tools.cli import logs as commands
from touchline.tools.coaching.learning import Archive
from touchline.tools.logs.many_logs import survey
from touchline.tools.logs.traces import read_trace_of

KEYS = ["time", "stopped", "side", "shirt"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Path(traced_match(tmp_path_factory.mktemp("traced"), "l,r9").logs[0])


@pytest.fixture(scope="module")
def tables(game, tmp_path_factory):
    commands.export(game, out=(folder := tmp_path_factory.mktemp("tables")))
    return {path.suffixes[-2][1:]: pyarrow.parquet.read_table(path).to_pylist() for path in folder.iterdir()}


def key(row):
    return tuple(row[name] for name in KEYS)


def at(rows, time, side="r", shirt=9):
    return [row for row in rows if key(row) == (time, 0, side, shirt)]


@pytest.mark.parametrize("side", "lr")
def test_beliefs_are_near_the_truth_of_the_same_cycle(tables, side):
    truth = {key(row): row for row in tables["tracking"]}
    turns = [(row, truth[key(row)]) for row in tables["turns"] if row["side"] == side and key(row) in truth]
    assert len(turns) >= 198
    for name, most in ("x", 0.2), ("y", 0.2), ("body", 1), ("stamina", 0.1), ("ball_x", 2):
        assert np.median([abs(row[name] - true[name]) for row, true in turns if row[name] is not None]) < most
    seen = [row for row in tables["beliefs"] if row["side"] == side and row["age"] == 0 and key(row) in truth]
    for other_side in "lr":
        pairs = [
            (row, truth[*key(row)[:2], other_side, row["other_shirt"]])
            for row in seen
            if row["other_side"] == other_side
        ]
        assert np.median([np.hypot(row["x"] - true["x"], row["y"] - true["y"]) for row, true in pairs]) < 3


def test_a_right_players_choices_orders_notes_and_shapes(tables):
    (run,), (shot,) = at(tables["turns"], 58), at(tables["turns"], 59)
    assert [run[name] for name in ("choice", "target_x", "target_y", "possible", "bundled")] == ["GoTo", 20, -10, 1, 0]
    assert (shot["choice"], shot["possible"], shot["target_x"]) == ("Shoot", False, None)
    orders = [(row["verb"], row["shirts"], row["x"], row["y"]) for row in at(tables["orders"], 58)]
    assert orders == [("pos", "", -10, -30), ("mark", "4 5", None, None)]
    assert [row["text"] for row in at(tables["notes"], 58)] == [f"{MARKUP} 58"]
    point, line, circle, text = at(tables["shapes"], 58)
    assert (point["kind"], point["x"], point["y"], point["colour"]) == ("point", -30, 20, "#ff00ff")
    assert (line["x"], line["end_x"], line["end_y"], circle["radius"], text["text"]) == (run["x"], 30, -5, 3, MARKUP)


def test_the_bundled_player_plays_its_best_option(tables):
    plays = {key(row): row for row in tables["turns"] if row["choice"] == "use_ball"}
    best = {key(row): row for row in tables["options"] if row["rank"] == 1}
    assert len(plays) > 10
    for moment, turn in plays.items():
        option = best[moment]
        assert (option["chosen"], option["play"], option["receiver"]) == (True, turn["play"], turn["other_shirt"])
        assert (option["x"], 0 <= option["odds"] <= 1) == (turn["target_x"], True)
    assert {"take_position", "chase", "keep_goal", "line_up"} <= {row["choice"] for row in tables["turns"]}


def test_a_note_is_no_formula_in_a_spreadsheet(game, tmp_path):
    commands.export(game.with_suffix(".trace"), out=tmp_path, format="csv")
    (notes,) = tmp_path.glob("*.notes.csv")
    assert f'"\'{MARKUP} 58"' in notes.read_text()


def test_info_describes_a_trace_and_no_tool_takes_it_for_a_match(game, capsys):
    commands.info(game.with_suffix(".trace"), json=True)
    facts = json.loads(capsys.readouterr().out)
    assert (facts["format"], facts["right"], facts["complete"]) == ("trace 1", "Pressing", True)
    assert (facts["players"]["l1"], facts["players"]["r9"]) == ("bundled", "trace_support:Artist")
    found = survey([game.parent])
    assert (len(found.logs), found.unreadable, Archive([game.parent]).remarks) == (1, [], [])
    assert "is a trace" in survey([game.with_suffix(".trace")]).unreadable[0]


def test_a_trace_that_is_cut_off_damaged_or_gzipped(game, tmp_path):
    data, path = game.with_suffix(".trace").read_bytes(), tmp_path / "copy"
    whole = read_log(game.with_suffix(".trace")).turns
    for content, problem in (data[:100_001], "it ends before"), (data[:100_001] + b"\xc1" * 999, "damaged after"):
        path.write_bytes(content)
        trace = read_log(path)
        assert problem in trace.problems[0]
        assert trace.turns[:250].tobytes() == whole[:250].tobytes()
    path.write_bytes(gzip.compress(data))
    assert read_log(path).complete
    for content, cause in (MAGIC + msgpack.packb({"version": 2}), "version 2"), (data[:30], "header"):
        path.write_bytes(content)
        with pytest.raises(LogError, match=cause):
            read_log(path)


def test_the_trace_of_another_match_is_refused(game, tmp_path):
    with pytest.raises(LogError, match="another match"):
        read_trace_of(read_log(game), Path(traced_match(tmp_path, seed=2).logs[-1]))
