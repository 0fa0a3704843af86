"""The paths that other systems take: no fork, and no epoll."""

import json

import pytest
from support import free_port, port_options, touchline

PLAIN_SYSTEM = """
import multiprocessing, os, selectors
get_context = multiprocessing.get_context
multiprocessing.get_context = lambda method=None: get_context("spawn")
selectors.DefaultSelector = selectors.SelectSelector
del os.sched_getaffinity
"""
MATCH = "match", "--json", "--seed=4", "server::half_time=10"


@pytest.mark.parametrize(
    "command",
    [
        [*MATCH, "--in-process", "--games=2", "--workers=2"],
        [*MATCH, "--fast", "mine:Runner", "mine:Runner"],
        ["tournament", "wings", "counter", "--json", "--games=2", "--workers=2", "server::half_time=10"],
    ],
    ids=["series", "sockets", "study"],
)
def test_results_are_the_same(tmp_path, monkeypatch, command):
    def results():
        run = touchline(*command, *port_options(port), cwd=tmp_path)
        assert run.returncode == 0, run.stderr
        return [json.loads(line) | {"logs": None} for line in run.stdout.splitlines()]

    (tmp_path / "mine.py").write_text(
        "from touchline.clients.sdk import Dash, Player\nclass Runner(Player):\n    def act(self, _): return Dash(50)"
    )
    port = free_port()
    usual = results()
    (tmp_path / "sitecustomize.py").write_text(PLAIN_SYSTEM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert results() == usual
