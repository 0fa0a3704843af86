"""That the benchmarks run. Their figures are not for tests to judge."""

import json
import math
import shlex
import subprocess
import sys

import pytest
from support import touchline

from touchline.tools.bench import coaching, football, harness, log_tools, matches
from touchline.tools.cli import app
from touchline.tools.runtime.processes import TOUCHLINE

READ_FEED = "import sys, urllib.request; urllib.request.urlopen(sys.argv[1] + 'feed').read()"
READER = "--browser=" + shlex.join([sys.executable, "-c", READ_FEED])


def test_real_time_is_measured_while_something_reads_the_page():
    run = touchline("bench", "real-time", "--cycles=40", READER)
    assert "cycles that players missed" in run.stdout, run.stderr


def test_it_reports_a_figure_for_each_thing_that_it_times(tmp_path):
    run = touchline("bench", "server", "real-time", "--rounds=1", "--cycles=40", "--json", cwd=tmp_path)
    figures = {figure["name"]: figure["value"] for figure in map(json.loads, run.stdout.splitlines())}
    assert {"serve, 22 native players: speed", "match: cycles that players missed"} <= set(figures), run.stderr
    assert all(map(math.isfinite, figures.values()))
    assert not list(tmp_path.iterdir())


def test_a_peer_that_is_not_a_program_is_refused():
    assert "is not a program" in touchline("bench", "--rcssserver=/nowhere/rcssserver").stderr


def test_a_browser_that_shows_nothing_gives_no_figures_of_ticks():
    run = touchline("bench", "real-time", "--cycles=40", "--browser=" + shlex.join([sys.executable, "-c", ""]))
    assert "was not showing the match" in run.stderr
    assert "ticks" not in run.stdout


@pytest.mark.parametrize("module", [matches, log_tools, coaching, football])
def test_the_commands_that_are_timed_are_ones_that_touchline_takes(module, tmp_path, monkeypatch):
    def parse(command, cwd, **_):
        arguments = app.parse_args(command[len(TOUCHLINE) :], exit_on_error=False)
        if "match" in command and (folder := next((word[6:] for word in command if word[:6] == "--out="), None)):
            (cwd / folder).mkdir(exist_ok=True)
            (cwd / folder / "match.rcg").touch()
            (cwd / folder / "match.tfl").touch()
        return subprocess.CompletedProcess(arguments, 0)

    monkeypatch.setattr(harness.subprocess, "run", parse)
    terms = harness.Terms(tmp_path, None, (), 1, 6000, True)
    measures = [measure for name, measure in vars(module).items() if name.startswith("measure")]
    names = [figure.name for measure in measures for figure in measure(terms)]
    assert len(set(names)) == len(names) > 0
