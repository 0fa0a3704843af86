"""Each seat of each game starts as its own process would, wherever an agent keeps its state."""

import json
import sys

import pytest
from support import free_port, port_options, touchline

from touchline.clients.sdk import LoadError, load_agent
from touchline.tools.inprocess import play

SHORT = "server::half_time=3"
# Each agent counts its own turns in another place, and fails if anyone else's are counted with them.
AGENTS = """
import functools, itertools, random, threading
import numpy as np
from random import uniform
import notebook
from touchline.clients.sdk import Dash, Player, Turn

total, seen, lock, ticket = 0, [], threading.Lock(), itertools.count(1)

class Tally:
    count = 0

shared = {"tally": Tally(), "lock": lock}

def by_default(turns=[]):
    turns.append(0)
    return len(turns)

def make_counter():
    count = 0
    def counter():
        nonlocal count
        count += 1
        return count
    return counter

in_closure = make_counter()

@functools.cache
def cached_list():
    return []

class Counts(Player):
    turns, scalar, own = [], 0, 0

    def act(self, percept):
        global total, created
        import imported_late
        self.own += 1
        total += 1
        created = globals().get("created", 0) + 1
        Counts.scalar += 1
        Counts.created = getattr(Counts, "created", 0) + 1
        shared["tally"].count += 1
        notebook.count += 1
        lists = self.turns, seen, cached_list(), notebook.pages, imported_late.pages
        for each in lists:
            each.append(0)
        counts = [total, created, Counts.scalar, Counts.created, shared["tally"].count, notebook.count]
        counts += [by_default(), in_closure(), next(ticket), *map(len, lists)]
        assert counts == [self.own] * len(counts), counts
        return Dash(100) if self.own < 40 else Turn(10)

class Gambles(Player):
    def act(self, percept):
        return Dash(uniform(0, 100)) if random.random() < 0.7 else Turn(30 * np.random.normal())

class Seeds(Gambles):
    def start(self, briefing):
        random.seed(briefing.shirt)
        np.random.seed(briefing.shirt)

class Runs(Player):
    power = 0

    def act(self, percept):
        return Dash(self.power)
"""
QUARTERBACK = """
from touchline.clients.sdk import Action, Quarterback

class Forgets(Quarterback):
    made = []

    def start(self, briefing):
        self.made.append(0)
        assert len(self.made) == 1

    def act(self, observation):
        return Action.NOOP
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "stateful.py").write_text(AGENTS)
    for name in "notebook", "imported_late":
        (tmp_path / f"{name}.py").write_text("count, pages = 0, []")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in "stateful", "notebook", "imported_late", "lazy":
        sys.modules.pop(name, None)


@pytest.mark.parametrize("agent", ["Counts", "Gambles", "Seeds"])
def test_both_drivers_and_any_number_of_workers_play_the_same_match(folder, agent):
    side = f"stateful:{agent}"
    alone, spread = (play(side, side, games=2, seed=3, options=[SHORT], workers=workers) for workers in (1, 2))
    run = touchline("match", side, side, "--fast", "--json", "--seed=4", SHORT, *port_options(free_port()), cwd=folder)
    assert run.returncode == 0, run.stderr
    assert alone == spread
    assert alone[1].digest == json.loads(run.stdout)["digest"]


def test_a_game_leaves_the_callers_state_as_it_was(folder):
    counts = load_agent("stateful:Counts")
    play(counts, "wings", seed=1, options=[SHORT], workers=1)
    assert (counts.turns, counts.scalar, hasattr(counts, "created")) == ([], 0, False)


def test_what_a_script_sets_before_playing_reaches_every_seat(folder):
    runs, digests = load_agent("stateful:Runs"), set()
    for runs.power in 20, 100:
        digests |= {play(runs, "wings", seed=1, options=[SHORT], workers=1)[0].digest}
    assert len(digests) == 2


def test_state_that_cannot_be_copied_is_refused(folder):
    (folder / "lazy.py").write_text("from stateful import Runs\nclass Lazy(Runs):\n    plan = (n for n in range(9))")
    with pytest.raises(LoadError, match="all seats would share the generator"):
        play("lazy:Lazy", "wings", workers=1)


def test_each_replication_of_a_quarterback_starts_afresh(folder):
    (folder / "passer.py").write_text(QUARTERBACK)
    study = "study quarterback --variants=passer:Forgets --plays=2 --replications=2 --workers=1 --out=out"
    run = touchline(*study.split(), cwd=folder)
    assert run.returncode == 0, run.stderr
