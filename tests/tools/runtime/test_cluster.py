"""A real scheduler and real workers on loopback. Each has a folder of its own, as on a cluster."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import PATIENCE, TOUCHLINE, free_port, touchline, wait_until

# While the file `hold` exists, it stops in mid-job and says which process it is in.
QUARTERBACK = """
import os, pathlib, time
from touchline.clients.sdk import Quarterback

class Patient(Quarterback):
    def act(self, observation):
        hold = pathlib.Path({hold!r})
        while hold.exists():
            hold.with_name(f"holding-{{os.getpid()}}").touch()
            time.sleep(0.05)
        return int(observation["play"] + observation["step"]) % 8
"""
PLAYER = """
from touchline.clients.sdk import Dash, Player

class Runner(Player):
    def act(self, percept):
        return Dash({power})
"""


@contextlib.contextmanager
def running(folder, *command):
    folder.mkdir(exist_ok=True)
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    with process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("cluster"), free_port()
    address, dask = f"tcp://127.0.0.1:{port}", (sys.executable, "-m", "dask")
    local = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    with contextlib.ExitStack() as stack:
        stack.enter_context(running(folder / "scheduler", *dask, "scheduler", *local, f"--port={port}"))
        command = *dask, "worker", address, *local, "--nthreads=1", "--no-nanny", "--death-timeout=60"
        workers = [stack.enter_context(running(folder / f"worker-{number}", *command)) for number in range(2)]
        wait_until(lambda: (folder / "scheduler" / "output").read_text().count("Register worker") == 2, 120)
        yield address, workers


def succeeding(*arguments, cwd):
    run = touchline(*arguments, cwd=cwd, timeout=900)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_matches_bring_users_classes_along_and_their_logs_back(cluster, tmp_path):
    def results(*flags):
        match = (
            "match",
            "--in-process",
            "--json",
            "--seed=3",
            "--games=2",
            "--player=9=mine:Runner",
            "server::half_time=5",
        )
        return [json.loads(line) for line in succeeding(*match, *flags, cwd=tmp_path).splitlines()]

    digests = []
    for power in 100, -7.5:  # the workers must not keep the first version
        (tmp_path / "mine.py").write_text(PLAYER.format(power=power))
        local, remote = results("--workers=1"), results("--scheduler", cluster[0], "--out", f"logs {power}")
        assert [result | {"logs": []} for result in remote] == local
        logs = {tmp_path / path for result in remote for path in result["logs"]}
        assert logs == set((tmp_path / f"logs {power}").iterdir())
        assert sorted(path.suffix for path in logs) == [".rcg", ".rcg", ".rcl", ".rcl"]
        assert Path(tmp_path, remote[1]["logs"][0]).read_text().count("(seed 4)") == 1
        digests.append(remote[0]["digest"])
    assert digests[0] != digests[1]


def test_a_comparison_gives_the_same_results_and_brings_its_logs_back(cluster, tmp_path):
    words = "compare wings counter --max-games=2 --keep-logs=all --json server::half_time=1".split()
    local = succeeding(*words, "--out=local", "--workers=1", cwd=tmp_path)
    assert succeeding(*words, "--out=remote", "--scheduler", cluster[0], cwd=tmp_path) == local
    logs = [log for match in json.loads(local)["matches"] for log in match["logs"]]
    assert (len(logs), all((tmp_path / "remote" / log).stat().st_size for log in logs)) == (4, True)


def test_a_study_survives_a_killed_worker(cluster, tmp_path):
    address, workers = cluster
    hold = tmp_path / "hold"
    (tmp_path / "mine.py").write_text(QUARTERBACK.format(hold=str(hold)))
    study = "study", "quarterback", "--plays=250", "--replications=1", "--variants=pr,mine:Patient"
    succeeding(*study, "--out=local", "--workers=1", cwd=tmp_path)

    hold.touch()
    with running(tmp_path, *TOUCHLINE, *study, "--out=remote", "--scheduler", address) as process:
        (marker,) = wait_until(lambda: list(tmp_path.glob("holding-*")), 300)
        wait_until(lambda: list(tmp_path.glob("remote/jobs/*.json")), 300)
        (victim,) = [worker for worker in workers if marker.name == f"holding-{worker.pid}"]
        victim.kill()
        victim.wait(PATIENCE)
        hold.unlink()
        assert process.wait(300) == 0, (tmp_path / "output").read_text()
    for name in "results.json", "results.csv":
        assert (tmp_path / "remote" / name).read_text() == (tmp_path / "local" / name).read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["match", "--scheduler=tcp://127.0.0.1:1"], "goes with --in-process"),
        (["tournament", "--scheduler=tcp://127.0.0.1:1", "--workers=2"], "--workers does not go with --scheduler"),
        (["tournament", "--scheduler=missing.json"], "there is no scheduler file missing.json"),
        (["tournament", "--scheduler=8786"], "tcp://HOST:PORT"),
    ],
)
def test_a_wrong_scheduler_is_explained(tmp_path, arguments, cause):
    run = touchline(*arguments, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
