"""`touchline serve` in place of rcssserver, as batch testers start it and read its standard output."""

import contextlib
import re
import subprocess

import pytest
from support import PATIENCE, TOUCHLINE, TextClient, free_port, port_options, wait_until

from touchline.server.soccer.serving.console_output import MOST_LINES_OF_A_KIND

MATCH = """-server::auto_mode=on -server::synch_mode=1 -server::half_time= 2 -server::nr_extra_halfs = 0
    -server::game_logging=false -server::text_logging=false -server::connect_wait=99999 -server::kick_off_wait=1
    -server::game_over_wait=3"""


@contextlib.contextmanager
def started(folder, options):
    """The shell's splitting of an unquoted variable gives the arguments, and both outputs go to one file."""
    port, path = free_port(), folder / "result"
    with path.open("w") as output:
        command = [*TOUCHLINE, "serve", *port_options(port), *options.split()]
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        wait_until(lambda: process.poll() is not None or "ready" in path.read_text(), patience=300)
        yield port, process, path
    finally:
        process.kill()
        process.wait()


def play(folder, options, *, silent=False, before_kick_off=lambda path: True):
    """The lines printed for a match of one player a side, of which the right one may never answer."""
    with started(folder, f"{MATCH} {options}") as (port, process, path), contextlib.ExitStack() as stack:
        clients = []
        for offset, names in (0, "A"), (0, "B"), (2, "A Al"):
            clients.append(stack.enter_context(TextClient(port + offset, f"(init {names} (version 19))")))
            clients[-1].next("(player_type (id 17")
        monitor = stack.enter_context(TextClient(port, "(dispinit version 5)"))
        monitor.next("(server_param")
        wait_until(lambda: before_kick_off(path))
        monitor.send("(dispstart)")
        thinkers = clients[: 2 - silent]
        wait_until(lambda: [client.send("(done)") for client in thinkers] and process.poll() is not None)
        assert process.returncode == 0
    return path.read_text().splitlines()


def test_a_match_ends_with_the_lines_that_testers_read(tmp_path):
    lines = play(tmp_path, "--synch-wait=inf -server::start_goal_l=2")
    end = lines.index("Waiting after end of match")
    assert {"A new (v19) player (A 1) connected.", "Kick_off_left", "Kick_off_right"} <= {*lines[:end]}
    assert lines[end + 1 :][:3] == [line for line in lines if "disconnected" in line]
    assert lines[end + 1 :][:7] == [
        "A player disconnected : (A 1)",
        "A player disconnected : (B 1)",
        "An online coach disconnected : (A Al)",
        *("", "Game Over. Exiting...", "", "Game Results:"),
    ]
    assert lines[end + 9 :][:3] == ["\t'A' vs 'B'", "\tLeft Coach: 'Al'", "\tScore: 2 - 0"]
    assert [line for line in lines if re.search(r"\bvs\b|Score:", line)] == ["\t'A' vs 'B'", "\tScore: 2 - 0"]


def test_a_shootout_is_printed_and_saved(tmp_path):
    options = """--synch-wait=inf server::pen_nr_kicks=1 server::pen_max_extra_kicks=0 server::pen_setup_wait=1
        server::pen_random_winner=on CSVSaver::save=on"""
    text = "\n".join(play(tmp_path, options))
    winner = re.search(r"\tScore: 0 - 0\n\tPenalties: 0 \(1\) - 0 \(1\)\n\tCoin Toss Winner: (\w+) Team\n", text)[1]
    row = (tmp_path / "rcssserver.csv").read_text().splitlines()[1]
    assert row.endswith(f', "A", "B", "Al", NULL, 0, 0, 1, 1, 0, 0, {winner.upper()}')


@pytest.mark.parametrize("ready", [lambda path: True, lambda path: "answers client=B_1" in path.read_text()])
def test_a_player_that_is_left_behind_spoils_the_match_for_testers(tmp_path, ready):
    lines = play(tmp_path, "--synch-wait=0.05 server::start_goal_l=1", silent=True, before_kick_off=ready)
    assert lines.index("A player disconnected : (B 1)") < lines.index("Waiting after end of match")


def test_flags_within_a_split_start_command_are_the_teams(tmp_path):
    words = "-h 127.0.0.1 --help --version --seed x -p 1"
    with started(tmp_path, f'-server::team_l_start="echo >said team {words}" --seed 5') as (_, _, path):
        assert "seed=5" in path.read_text()
        wait_until(lambda: (tmp_path / "said").exists() and (tmp_path / "said").read_text() == f"team {words}\n")


def test_clients_that_come_and_go_cannot_fill_the_output(tmp_path):
    with started(tmp_path, "") as (port, process, path):
        for _ in range(MOST_LINES_OF_A_KIND):
            with TextClient(port, "(dispinit version 5)") as monitor:
                monitor.next("(server_param")
                monitor.send("(dispbye)")
        process.terminate()
        assert process.wait(PATIENCE) == 0
    assert path.read_text().count("monitor") == MOST_LINES_OF_A_KIND
    assert "Quit Server. Exiting..." in path.read_text()


def test_the_match_goes_on_when_nobody_reads_the_output(tmp_path):
    options = [*port_options(free_port()), *MATCH.split(), "server::connect_wait=1", "server::start_goal_l=1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*TOUCHLINE, "serve", *options], cwd=tmp_path, text=True, **pipes) as process:
        process.stdout.close()
        assert "score=[1, 0]" in process.stderr.read()
    assert process.returncode == 0
