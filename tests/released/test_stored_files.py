"""What release 0.1.0 stored still opens. It wrote every file in the folder 0.1.0, so they must never be edited."""

import json
import shutil

import msgpack
import pytest
from support import serving, touchline

from released import conversation
from released.seeds import FILES
from touchline import grammar
from touchline.clients.player.style import load_style
from touchline.clients.quarterback import saving
from touchline.protocol.logs.reader import read_log
from touchline.server.football.playbook import load_playbook

STUDIES = {
    "tournament": "tournament balanced wings --games=4 server::half_time=30",
    "coaching": "study coaching server::half_time=60 --games=3 --logs=1 --conditions=M"
    " --pairing wings pressing balanced",
    "quarterback": "study quarterback --plays=250 --replications=1 --variants=pr",
}


def test_a_team_file_opens():
    style = load_style(FILES / "team.toml")
    assert (style.name, len(style.places)) == ("Saved", 10)


def test_a_playbook_opens():
    assert load_playbook(FILES / "playbook.toml").digest == "454542274fd543e4"


def test_an_advice_file_opens():
    messages = grammar.read_advice((FILES / "advice.clang").read_text())
    assert sum(len(getattr(message, "definitions", ())) for message in messages) >= 15


def test_a_game_log_opens_with_its_advice_and_its_seed():
    log = read_log(FILES / "match.rcg.gz")
    assert (log.teams, len(log.frames), len(log.advice), log.complete) == (("Balanced", "Pressing"), 39, 2, True)
    assert log.notes[0].text == "(touchline 0.1.0 (engine 1) (seed 5))"


def test_a_command_log_opens():
    log = read_log(FILES / "match.rcl.gz")
    assert (tuple(log.teams), len(log.lines), log.complete) == (("Balanced", "Pressing"), 1752, True)


def test_a_football_log_opens():
    log = read_log(FILES / "plays.tfl")
    assert (len(log.frames), len(log.results), log.complete) == (26, 3, True)
    assert log.results["yards"].mean() == pytest.approx(1.7690358)


@pytest.mark.parametrize("variant", ["pr", "best"])
def test_a_saved_quarterback_opens_whole(tmp_path, variant):
    quarterback = saving.load(FILES / f"{variant}.quarterback")
    saving.save(quarterback, tmp_path / "again")
    stored, again = (
        msgpack.unpackb(path.read_bytes()) for path in (FILES / f"{variant}.quarterback", tmp_path / "again")
    )
    assert (quarterback.plays, again["arrays"]) == (60, stored["arrays"])


def holds(now, then):
    """Whether all that was there still is, with the same value. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.mark.parametrize("study", STUDIES)
def test_a_finished_folder_reports_its_results_again(tmp_path, study):
    folder = shutil.copytree(FILES / study, tmp_path / study)
    saved = {path: path.read_bytes() for path in folder.glob("jobs/*")}
    run = touchline(*STUDIES[study].split(), "--out", folder, "--json")
    assert run.returncode == 0, run.stderr
    assert holds(json.loads(run.stdout), json.loads((FILES / study / "results.json").read_text()))
    assert saved == {path: path.read_bytes() for path in folder.glob("jobs/*")}


def has_form(now, then):
    """Whether a message has all the keys that it had, with values of the same types and rows of the same length."""
    if isinstance(then, dict):
        return all(key in now and has_form(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        has_rows = not then or isinstance(then[0], list)
        return isinstance(now, list) and (has_rows or len(now) == len(then)) and all(map(has_form, now, then))
    return type(now) is type(then)


@pytest.mark.parametrize(
    ("roles", "options"),
    [(conversation.SOCCER, conversation.SOCCER_OPTIONS), (conversation.FOOTBALL, ["--game=football", "--seed=1"])],
    ids=["soccer", "football"],
)
def test_a_client_of_the_first_native_protocol_is_told_what_it_was(tmp_path, roles, options):
    recorded = msgpack.unpackb((FILES / "native-protocol.msgpack").read_bytes())
    with serving(tmp_path, *options) as server:
        heard = conversation.converse(server.port, roles)
    for role, (_, _, awaited) in roles.items():
        for name in "welcome", awaited:
            assert has_form(heard[role][name], recorded[role][name]), (role, name)
