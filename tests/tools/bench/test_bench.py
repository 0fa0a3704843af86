"""That the benchmarks run. Their figures are not for tests to judge."""

import json
import math
import shlex
import sys

from support import touchline

READ_FEED = "import sys, urllib.request; urllib.request.urlopen(sys.argv[1] + 'feed').read()"
READER = "--browser=" + shlex.join([sys.executable, "-c", READ_FEED])


def test_real_time_is_measured_while_something_reads_the_page():
    run = touchline("bench", "real-time", "--cycles=100", READER)
    assert "cycles that players missed" in run.stdout, run.stderr


def test_it_reports_a_figure_for_each_thing_that_it_times(tmp_path):
    run = touchline("bench", "server", "real-time", "--rounds=1", "--cycles=100", "--json", cwd=tmp_path)
    figures = {figure["name"]: figure["value"] for figure in map(json.loads, run.stdout.splitlines())}
    assert {"serve, 22 native players: speed", "match: cycles that players missed"} <= set(figures), run.stderr
    assert all(map(math.isfinite, figures.values()))
    assert not list(tmp_path.iterdir())


def test_a_peer_that_is_not_a_program_is_refused():
    assert "is not a program" in touchline("bench", "--rcssserver=/nowhere/rcssserver").stderr


def test_a_browser_that_shows_nothing_gives_no_figures_of_ticks():
    run = touchline("bench", "real-time", "--cycles=100", "--browser=" + shlex.join([sys.executable, "-c", ""]))
    assert "was not showing the match" in run.stderr
    assert "ticks" not in run.stdout
