"""`kill -9` and a full disk: no orphans, no finished result lost, and logs that can be read."""

import json
import os
import shlex
import signal
import subprocess

import pytest
from support import TOUCHLINE, free_port, port_options, processes_in, serving, touchline, wait_until

from touchline.protocol.logs.reader import read_log

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs process groups and ulimit")

STUDY = "study coaching server::half_time=20 --conditions=none --pairing wings counter balanced".split()


def with_disk_of(kilobytes, folder, *arguments):
    """To the program, a file that may not grow is a disk that is full."""
    command = ["bash", "-c", f'ulimit -f {kilobytes}; exec "$@"', "bash", *TOUCHLINE, *arguments]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert "Traceback" not in run.stderr, run.stderr
    return run


def test_a_killed_server_leaves_a_log_and_no_team(tmp_path):
    port = """$(grep -o '"port": [0-9]*' server.err | cut -c9-)"""
    team = f"{shlex.join(TOUCHLINE)} team --no-coach --port={port}"
    options = "server::auto_mode=1", "server::connect_wait=1", f"server::team_l_start={team}"
    with serving(tmp_path, *options, "--log-level=debug") as server:
        wait_until(lambda: sum(event["event"] == "joined" for event in server.events()) == 11, 300)
        wait_until(lambda: b"((l 11) " in (tmp_path / "incomplete.rcg").read_bytes())
        server.process.kill()
    wait_until(lambda: not processes_in(tmp_path))
    log = read_log(tmp_path / "incomplete.rcg")
    assert len(log.frames) and not log.complete
    assert read_log(tmp_path / "incomplete.rcl").teams[0] == "Balanced"


@pytest.mark.parametrize("wire", ["native", "udp"])
def test_a_team_that_was_started_apart_ends_when_its_server_is_killed(tmp_path, wire):
    with serving(tmp_path, "--log-level=debug") as server:
        team = subprocess.Popen([*TOUCHLINE, "team", f"--port={server.port}", f"--wire={wire}"], cwd=tmp_path)
        wait_until(lambda: sum(event["event"] == "joined" for event in server.events()) == 12, 300)
        server.process.kill()
    team.wait(20)
    wait_until(lambda: not processes_in(tmp_path))


def test_a_killed_study_leaves_no_worker_and_keeps_its_games(tmp_path):
    with subprocess.Popen([*TOUCHLINE, *STUDY, "--games=5000", "--workers=2", "--out=out"], cwd=tmp_path) as study:
        try:
            wait_until(lambda: len(list(tmp_path.glob("out/jobs/*.json"))) >= 6, 300)
            assert len(processes_in(tmp_path)) == 3
        finally:
            study.kill()
    wait_until(lambda: not processes_in(tmp_path))
    saved = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/jobs/*.json")}
    resumed, whole = (touchline(*STUDY, "--games=8", "--json", f"--out={out}", cwd=tmp_path) for out in ("out", "new"))
    assert json.loads(resumed.stdout) == json.loads(whole.stdout)
    assert saved == {path: path.stat().st_mtime_ns for path in saved}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_study_leaves_no_temporary_file(tmp_path, stop):
    (scratch := tmp_path / "scratch").mkdir()
    command = [*TOUCHLINE, "study", "coaching", "--set=strong", "--conditions=P", "--workers=2", "--out=out"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)}) as study:
        try:
            wait_until(lambda: any(name.endswith(".rcg") for *_, names in os.walk(scratch) for name in names), 300)
            study.send_signal(stop)
            study.wait(20)
        finally:
            study.kill()
    wait_until(lambda: not processes_in(tmp_path))
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("driver", ["--in-process", "--fast"])
def test_on_a_full_disk_a_match_keeps_its_result_and_the_start_of_its_log(tmp_path, driver):
    match = ["match", "--json", "--seed=3", "server::half_time=20", *port_options(free_port())]
    expected = json.loads(touchline(*match, "--in-process").stdout)
    run = with_disk_of(300, tmp_path, *match, driver, "--out=.")
    result = json.loads(run.stdout)
    assert (run.returncode, result["digest"]) == (1, expected["digest"])
    assert "are incomplete, because they could not be written" in run.stderr
    log = read_log(tmp_path / result["logs"][0])
    assert 50 < len(log.frames) < 400 and not log.complete


def test_on_a_full_disk_football_keeps_its_result_and_its_first_plays(tmp_path):
    match = "match --game=football random --train=0 --plays=50 --in-process --json --out=.".split()
    run = with_disk_of(100, tmp_path, *match)
    result = json.loads(run.stdout)
    assert (run.returncode, result["plays"]) == (1, 50)
    assert 0 < len(read_log(tmp_path / result["logs"][0]).results) < 50


def test_on_a_full_disk_a_study_keeps_its_games_and_can_go_on(tmp_path):
    run = with_disk_of(4, tmp_path, *STUDY, "--games=4", "--out=out")
    assert (run.returncode, "cannot write out/gains.png" in run.stderr) == (1, True)
    saved = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/jobs/*")}
    assert len(saved) == 4 and not list(tmp_path.glob("out/*.part"))
    assert touchline(*STUDY, "--games=4", "--out=out", cwd=tmp_path).returncode == 0
    assert saved == {path: path.stat().st_mtime_ns for path in saved}


def test_on_a_full_disk_a_file_that_was_to_be_replaced_stays_whole(tmp_path):
    touchline("match", "--in-process", "server::half_time=5", "--out=.", cwd=tmp_path)
    (kept := tmp_path / "match.html").write_text("earlier")
    run = with_disk_of(20, tmp_path, "replay", next(tmp_path.glob("*.rcg")), "--export", kept, "--force")
    assert (run.returncode, kept.read_text(), len(list(tmp_path.iterdir()))) == (1, "earlier", 3)
