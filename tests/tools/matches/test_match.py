"""`touchline match`, with real processes."""

import json
import os
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from support import TOUCHLINE, free_port, port_options, processes_in, touchline, wait_until

from touchline.tools.inprocess import lineup, play

SHORT = "server::half_time=15"
ADVICE = """# Hold a deep line, and send the striker wide.
(define (definerule Deep direc ((true) (do our {2 3 4 5} (home (pt -45 0)))))
        (definerule Wide direc ((true) (do our {11} (pos (pt 10 30))))))
(rule (on all))
"""
AGENTS = """
import os
from touchline.clients.sdk import Coach, Dash, Player, Turn

class Runner(Player):
    def act(self, percept):
        return Dash(60) if percept.time % 7 else Turn(self.briefing.seed % 90)

class Quitter(Player):
    def act(self, percept):
        if percept.time == 20:
            os._exit(3)

class Watcher(Coach):
    def act(self, sight):
        return None
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "advice.clang").write_text(ADVICE)
    (tmp_path / "mine.py").write_text(AGENTS)
    return tmp_path


def match(folder, *arguments):
    return touchline("match", *port_options(free_port()), *arguments, cwd=folder)


def results(folder, *arguments):
    run = match(folder, "--json", SHORT, *arguments)
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize(
    "extras", [[], ["--advice=advice.clang"], ["--player=9=mine:Runner", "--right-coach=mine:Watcher"]], ids=str
)
def test_a_seed_gives_the_same_match_on_both_drivers(folder, extras):
    (networked,), (direct,) = (results(folder, driver, "--seed=4", *extras) for driver in ("--fast", "--in-process"))
    assert {key: networked[key] for key in direct if key != "logs"} | {"logs": []} == direct
    assert networked["cycles"] >= 300
    assert [Path(path).suffix for path in networked["logs"] if (folder / path).exists()] == [".rcg", ".rcl"]


def test_advice_and_the_seed_change_the_match(folder):
    plain = results(folder, "--in-process", "--seed=4", "--games=2")
    advised = results(folder, "--in-process", "--seed=4", "--advice=advice.clang")
    assert [result["seed"] for result in plain] == [4, 5]
    assert len({result["digest"] for result in plain + advised}) == 3


def test_logs_in_process_change_nothing_and_hold_the_commands(folder):
    (quiet,), (logged,) = (
        play("balanced", "balanced", seed=4, options=[SHORT], out=out) for out in (None, folder / "logs")
    )
    assert (quiet.digest, quiet.logs) == (logged.digest, ())
    assert f"Recv {logged.right}_11: (" in Path(logged.logs[1]).read_text()


def test_workers_give_what_one_process_gives(folder):
    left = lineup("balanced", advice=folder / "advice.clang")
    one, two = (play(left, "balanced", games=3, seed=8, options=[SHORT], workers=workers) for workers in (1, 2))
    assert one == two


def test_each_game_of_a_series_keeps_the_log_that_its_result_names(folder):
    series = results(folder, "--in-process", "--games=2", "--seed=7", "--out=.", "server::game_log_fixed=true")
    assert [Path(result["logs"][0]).name for result in series] == ["rcssserver-7.rcg", "rcssserver-8.rcg"]


def test_a_series_ends_with_intervals(folder):
    run = match(folder, "balanced", "mine:Runner", "--in-process", "--games=3", "--seed=1", SHORT)
    assert "Mean goals in 3 matches (seeds 1 to 3), with 95% intervals:" in run.stdout
    assert not list(folder.glob("*.rc?"))


def test_an_outside_team_plays_in_real_time_on_the_udp_wire(folder):
    command = shlex.join([*TOUCHLINE, "team", "mine:Runner", "--wire=udp"]) + " --port={port} --name={name}"
    run = match(folder, command, "mine:Runner", "server::half_time=1", "server::kick_off_wait=3", "--seed=2")
    assert re.match(r"touchline_\w{4} 0 - 0 Runner  \(seed 2\)", run.stdout), run.stderr
    assert " 0 - 0 Runner" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["echo no licence; exit 7"],
            "ended with status 7 before it joined: 0 of 11 players came. It printed:\nno licence",
        ),
        (["sleep 60", "--join-wait=1"], "the left team (sleep 60) did not join within 1 s"),
        (["mine:Runner", "mine:Quitter", "--fast"], "the match was abandoned at cycle 20, because Quitter_"),
        (["balancd"], "the nearest style is balanced"),
        (["yours.toml"], "there is no team file 'yours.toml'"),
        (["./yours/start.sh"], "'./yours/start.sh' does not exist"),
        (["mine:Missing"], "has no Missing"),
        (["sleep 60", "--in-process"], "an outside team needs sockets"),
        (["--advice=mine.py"], "mine.py, line 2, column 1"),
        (["--player=12=mine:Runner"], "a shirt is from 1 to 11"),
        (["--fsat"], "unknown option --fsat"),
        (["mine.py"], "write mine:Watcher"),
        (["--coach=mine.py"], "write mine:Watcher"),
        (["--game=football", "mine.py"], "write mine:Watcher"),
        (["server::auto_mode=false"], "would never start or end"),
        (["server::coach=true"], "only a --trainer could end the match"),
        (["server::half_time=0", "--in-process"], "would never end"),
    ],
    ids=range(17),
)
def test_a_match_that_cannot_be_played_is_an_error(folder, arguments, cause):
    run = match(folder, *arguments)
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
    assert "abandoned" in cause or not list(folder.glob("*.rc?"))


def test_flags_win_over_an_included_file_and_its_rules_hold(folder):
    stock = "auto_mode=false synch_mode=false game_log_dir=elsewhere text_log_dir=elsewhere start_goal_r=3"
    (folder / "server.conf").write_text("".join(f"server::{option}\n" for option in stock.split()))
    (result,) = results(folder, "--fast", "--out=here", "include=server.conf", "server::half_time=1")
    assert (result["score"], [Path(path).parent.name for path in result["logs"]]) == ([0, 3], ["here", "here"])
    football = results(folder, "--game=football", "random", "--train=0", "--fast", "--out=here", "include=server.conf")
    assert Path(football[0]["logs"][0]).parent.name == "here"
    assert not (folder / "elsewhere").exists()


@pytest.mark.parametrize("command", ["match --in-process --games=9 --json server::half_time=1", "serve server::help"])
def test_a_reader_that_stops_reading_ends_the_command_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*TOUCHLINE, *command.split()], stdout=writing, stderr=subprocess.PIPE, text=True, timeout=300)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, "")


@pytest.mark.skipif(os.name != "posix", reason="it needs process groups")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=lambda stop: stop.name)
def test_a_stopped_launcher_leaves_no_process_behind(folder, stop):
    command = [*TOUCHLINE, "match", "mine:Runner", "mine:Runner", *port_options(free_port())]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True) as launcher:
        assert any("Playing on port" in line for line in launcher.stderr)
        assert len(processes_in(folder)) == 1 + 2 * (2 + 11 + 1)  # each team has a parent and a guardian
        os.killpg(launcher.pid, stop)
        status = launcher.wait(20)
    if stop == signal.SIGINT:
        assert (status, processes_in(folder)) == (130, [])
        assert len(list(folder.glob("*Runner_0-vs-Runner2_0.rc?"))) == 2
    wait_until(lambda: not processes_in(folder))


@pytest.mark.skipif(os.name != "posix", reason="it needs process groups")
def test_a_killed_launcher_takes_a_stubborn_outside_team_with_it(folder):
    team = "trap '' TERM; sleep 600 & sleep 600 & touch started"
    with subprocess.Popen(
        [*TOUCHLINE, "match", team, "mine:Runner", *port_options(free_port())], cwd=folder
    ) as launcher:
        wait_until(lambda: (folder / "started").exists() and len(processes_in(folder)) == 4)
        launcher.kill()
    wait_until(lambda: not processes_in(folder))
