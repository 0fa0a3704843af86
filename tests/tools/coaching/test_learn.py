"""`touchline learn`, `rehearse` and `coach`, on logs of bundled teams."""

import gzip
import json
import re
import shlex

import numpy as np
import pytest
from log_support import Script
from support import TOUCHLINE, free_port, port_options, touchline

from touchline import grammar
from touchline.clients.player.style import load_style
from touchline.protocol.logs.reader import read_soccer_log
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.coaching.learning import Archive
from touchline.tools.coaching.stand_in import fit_stand_in
from touchline.tools.coaching.trials import Matchup
from touchline.tools.inprocess import lineup, play

BOTH = "--imitate", "Balanced", "--against", "Counter"


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Each team plays once on each side."""
    folder = tmp_path_factory.mktemp("logs")
    for sides in ("balanced", "counter"), ("counter", "balanced"):
        play(*sides, seed=1, options=["server::text_logging=false"], out=folder, workers=1)
    return folder


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        app(list(map(str, arguments)))
        return capsys.readouterr().out

    return run


def test_learned_advice_is_valid_and_finds_the_roles(run, logs, tmp_path):
    facts = json.loads(run("learn", logs, *BOTH, "-o", "a.clang", "--plot", "a.png", "--techniques=FSRM", "--json"))
    text = (tmp_path / "a.clang").read_text()
    assert not grammar.check(text)
    assert all(f"definerule {name}" in text for name in ("Home2", "Mark", "Pass1", "Block1"))
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    team, places = facts["imitate"], load_style("balanced").places
    assert sum(team["roles"][str(shirt)] == place.role for shirt, place in places.items()) >= 9
    assert team["logs"] == 2 and team["accuracy"] > team["baseline"]


@pytest.mark.parametrize(("team", "present", "absent"), [(BOTH[:2], "Home", "Mark"), (BOTH[2:], "Mark", "Home")])
def test_either_team_may_be_left_out(run, logs, tmp_path, team, present, absent):
    assert "majority-class baseline" in run("learn", logs, *team, "-o", "a.clang", "--techniques=FSRM")
    text = (tmp_path / "a.clang").read_text()
    assert f"definerule {present}" in text and f"definerule {absent}" not in text


@pytest.mark.parametrize(("teams", "copied"), [(BOTH, "Balanced"), (BOTH[2:], "Counter")])
def test_the_default_advice_is_the_places_of_the_model_or_else_the_opponent(run, logs, tmp_path, teams, copied):
    run("learn", logs, *teams, "-o", "a.clang")
    text = (tmp_path / "a.clang").read_text()
    assert not grammar.check(text) and f"where the players of {copied} stand" in text
    assert set(re.findall(r"definerule (\D+)", text)) == {"Att", "Def"}


def test_mistakes_are_explained_and_no_file_is_touched(run, tmp_path):
    (tmp_path / "short.rcg").write_text("\n".join(Script().mode("play_on").wait(20).lines) + "\n")
    (tmp_path / "mine.clang").write_text("# mine")
    for arguments, cause in (
        ("short.rcg --imitate Greens -o a.clang", "no team is named 'Greens'; these logs have 'Reds', 'Blues'"),
        ("short.rcg -o a.clang", "--imitate, --against or both"),
        ("short.rcg --against Reds -o a.clang", "too little of Reds"),
        ("short.rcg --against Reds -o a.clang --techniques X", "any of the letters"),
        ("mine.clang --against Reds -o a.clang", "not a log"),
        ("short.rcg --against Reds -o mine.clang", "already exists"),
    ):
        with pytest.raises(Failure, match=cause):
            run("learn", *arguments.split())
    assert {path.name for path in tmp_path.iterdir()} == {"short.rcg", "mine.clang"}
    assert (tmp_path / "mine.clang").read_text() == "# mine"


def test_a_stand_in_stands_where_the_original_does(logs):
    archive = Archive([logs])
    fitted = fit_stand_in(
        archive.team_data("Counter"), archive.lesson(None, "Counter", techniques="F").opponent.formation
    )
    original = load_style("counter").places
    assert np.mean([np.hypot(*np.subtract(fitted.places[s].home, place.home)) for s, place in original.items()]) < 5


def test_a_rehearsal_ends_in_a_valid_file(logs, tmp_path):
    arguments = "--budget", 10, "--workers", 1, "-o", "r.clang", "--json"
    rehearsal = touchline("rehearse", "wings", logs, "server::half_time=15", *BOTH, *arguments, cwd=tmp_path)
    assert rehearsal.returncode == 0, rehearsal.stderr
    facts = json.loads(rehearsal.stdout)
    text = (tmp_path / "r.clang").read_text()
    assert facts["matches"] <= 10 and not grammar.check(text)
    assert ("definerule" in text) == facts["kept"]


def test_a_coach_process_learns_from_logs_and_speaks_over_udp(logs, tmp_path):
    command = shlex.join([*TOUCHLINE, "coach", "--wire=udp", "--techniques=FSRM", "--logs", str(logs), *BOTH])
    team = lineup("wings", coach=command + " --port {port} --name {name}")
    result = Matchup(team, lineup("counter"), ["server::half_time=5", *port_options(free_port())]).play(
        1, logs=tmp_path
    )
    said = " ".join(advice.text for advice in read_soccer_log(result.logs[0]).advice)
    assert "(on (Home1 " in said and "definerule Set0" in said


def test_copies_of_a_log_teach_nothing_more(run, logs, tmp_path):
    (tmp_path / "copies").mkdir()
    for path in logs.iterdir():
        (tmp_path / "copies" / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), 1))
    alone = json.loads(run("learn", logs, *BOTH, "--techniques=FR", "-o", "a", "--json"))
    both = json.loads(run("learn", logs, "copies", *BOTH, "--techniques=FR", "-o", "b", "--json"))
    assert (both["imitate"], both["against"], len(both["copies"])) == (alone["imitate"], alone["against"], 2)
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()


def test_play_after_a_team_went_silent_is_not_learned_from(tmp_path):
    script = Script().mode("play_on").wait(30)
    script.silent = {"r"}
    archive = Archive([script.wait(150).finish().save(tmp_path / "a.rcg")])
    assert len(archive.team_data("Reds").places) == 30
    assert "Blues sent no command" in archive.remarks[0]
