"""The football commands, as a user runs them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import PATIENCE, free_port, serving, touchline

from touchline.clients.quarterback import saving
from touchline.clients.quarterback.case_based import Pr
from touchline.protocol.logs.reader import read_log
from touchline.server.football.field import Field
from touchline.server.football.playbook import load_playbook
from touchline.server.football.tally import Tally
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.football.drill import briefing_for, drill
from touchline.tools.football.quarterbacks import playing_seed

EXAMPLES = Path(__file__).parents[3] / "examples"


def match(*arguments, cwd):
    return touchline("match", "--game", "football", "--json", f"server::port={free_port()}", *arguments, cwd=cwd)


def test_a_saved_quarterback_plays_over_a_socket_as_it_does_in_process(tmp_path):
    terms = "--playbook", "wide", "--noise", 0.1, "--seed", 7
    assert touchline("quarterback", "--train", 300, "--save", "best.tqb", *terms, cwd=tmp_path).returncode == 0
    loaded = "--load", "best.tqb", "--plays", 30, *terms
    networked, seated = (json.loads(match(way, *loaded, cwd=tmp_path).stdout) for way in ("--fast", "--in-process"))
    quarterback, field, tally = saving.load(tmp_path / "best.tqb"), Field(load_playbook("wide"), 7, 0.1), Tally()
    quarterback.brief(briefing_for(field, playing_seed(7)))
    for _, *result in drill(quarterback, field, 30).tolist():
        tally.add(*result)
    assert networked["digest"] == seated["digest"] == tally.figures()["digest"]
    assert (networked["plays"], seated["logs"]) == (30, [])
    assert (tmp_path / networked["logs"][0]).is_file()


def test_a_new_quarterback_learns_on_the_server_and_is_saved(tmp_path):
    with serving(
        tmp_path, "--game", "football", "--plays", 20, "server::synch_mode=true", "--synch-wait", "inf"
    ) as server:
        assert touchline("quarterback", "pr", "--port", server.port, "--save", "new", cwd=tmp_path).returncode == 0
    quarterback = saving.load(tmp_path / "new")
    assert (type(quarterback), quarterback.plays) == (Pr, 20)


def test_the_example_gains_ground(tmp_path):
    options = "--game", "football", "--seed", 1, "--plays", 50, "server::synch_mode=true", "--synch-wait", "inf"
    with serving(tmp_path, *options) as server:
        command = [sys.executable, EXAMPLES / "quarterback.py", str(server.port)]
        printed = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE, check=True).stdout
    assert int(printed.removesuffix(" yards\n")) > 50


def test_a_match_stops_when_its_quarterback_dies(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from touchline.clients.sdk import Quarterback\n"
        "class Frail(Quarterback):\n"
        "    def act(self, observation): return 7 // (observation.play.item() < 2)\n"
    )
    result = match("mine:Frail", "--fast", cwd=tmp_path)
    assert result.returncode == 1
    assert "ZeroDivisionError" in result.stderr
    assert "touchline: the quarterback ended with status 1" in result.stderr
    (fault,) = read_log(next(tmp_path.glob("*.tfl"))).faults
    assert fault.endswith(" of 20 plays")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("match --game football nobody", "there is no quarterback 'nobody'"),
        ("match --game football pr opt", "one quarterback, not 2"),
        ("match --game football --plays 0", "--plays must be at least 1"),
        ("match --game football --noise nan", "--noise must be from 0 to 10"),
        ("match --game football --advice a", "--advice does not go with --game football"),
        ("match --plays 3", "--plays does not go with --game soccer"),
        ("quarterback --train -1", "--train must be from 0"),
        ("quarterback --train 9 --save no/such/folder", "name a file in a folder that exists"),
        ("quarterback --load nothing", "cannot read nothing"),
        ("quarterback --noise 1", "are for --train"),
        ("playbook nothing", "nothing is neither a file nor"),
        ("study quarterback --out out --replications 0", "--replications from 1 to"),
        ("study quarterback --out out --variants pr,nobody", "there is no quarterback 'nobody'"),
    ],
)
def test_bad_options_are_named(command, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("touchline.tools.cli.football.set_up_log", lambda *_: None)
    with pytest.raises(Failure, match=message):
        app(command.split())
    assert not any(tmp_path.iterdir())


def test_saving_replaces_only_the_loaded_file_unless_forced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("touchline.tools.cli.football.set_up_log", lambda *_: None)
    book = touchline("playbook").stdout
    Path("book.toml").write_text(book)
    Path("old").write_text("precious")
    with pytest.raises(Failure, match="old already exists"):
        app("quarterback pr --train 1000000 --save old".split())
    with pytest.raises(Failure, match=r"book\.toml is an input"):
        app("quarterback pr --train 9 --playbook book.toml --save ./book.toml --force".split())
    assert (Path("old").read_text(), Path("book.toml").read_text()) == ("precious", book)
    app("quarterback pr --train 9 --save old --force".split())
    app(["quarterback", "--train", "5", "--load", "old", "--save", str(tmp_path / "old")])
    assert saving.load(Path("old")).plays == 14
