"""Users' agents that print, exit, fail or hang, in every command that runs them."""

import json
import shlex
import subprocess

import pytest
from support import TOUCHLINE, free_port, port_options, touchline

AGENTS = """
import os, sys, time
from touchline.clients.sdk import Action, Player, Quarterback

print("imported")

class OffsideError(Exception):
    def __init__(self, shirt, time):
        super().__init__(f"{shirt} was offside at {time}")

class Striker(Player):
    def act(self, percept):
        if (percept.time, self.briefing.shirt) == (7, 9):
            self.err()

class Passer(Quarterback):
    def act(self, observation):
        if (observation.play, observation.step) == (1, 2):
            self.err()
        return Action.NOOP

class Chatty:
    def err(self):
        print("chatter")
        os.write(1, b"raw chatter\\n")

class Leaving:
    def err(self):
        sys.exit()

class Failing:
    def err(self):
        raise OffsideError(9, 7)

class Unlucky:
    def err(self):
        if self.briefing.seed % 3 == 0:
            raise OffsideError(9, 7)

class Stuck:
    def err(self):
        time.sleep(600)

for habit in Chatty, Leaving, Failing, Unlucky, Stuck:
    for role in Striker, Passer:
        name = habit.__name__ + role.__name__
        globals()[name] = type(role)(name, (habit, role), {"__module__": __name__})
"""
SHORT = "server::half_time=1"
COMMANDS = {
    "series": f"match mine:{{}}Striker wings --in-process --games=2 --seed=5 {SHORT}",
    "tournament": f"tournament mine:{{}}Striker wings --games=2 --workers=1 {SHORT}",
    "coaching": f"study coaching {SHORT} --out=out --games=2 --conditions=none --pairing wings mine:{{}}Striker wings",
    "football": "match --game=football mine:{}Passer --in-process --plays=3",
    "quarterbacks": "study quarterback --variants=mine:{}Passer --plays=3 --replications=1 --out=out",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    return tmp_path


@pytest.mark.parametrize("command", COMMANDS)
def test_prints_go_to_standard_error(folder, command):
    run = touchline(*COMMANDS[command].format("Chatty").split(), "--json", cwd=folder)
    assert run.returncode == 0, run.stderr
    assert [json.loads(line) for line in run.stdout.splitlines()]
    assert {"imported", "chatter", "raw chatter"} <= set(run.stderr.splitlines())


@pytest.mark.parametrize("command", COMMANDS)
def test_an_agent_that_exits_is_an_error(folder, command):
    run = touchline(*COMMANDS[command].format("Leaving").split(), cwd=folder)
    assert run.returncode == 1
    assert "called sys.exit()" in run.stderr
    assert 'mine.py", line' in run.stderr


@pytest.mark.parametrize(
    ("command", "place"),
    [
        (COMMANDS["coaching"], "FailingStriker's player 9 (mine:FailingStriker) at cycle 7 of the match with seed "),
        (COMMANDS["football"], "the quarterback mine:FailingPasser at play 2, step 2"),
        (f"match mine:{{}}Striker wings --fast {SHORT}", "at cycle 7, because FailingStriker_9 left"),
    ],
    ids=["study", "football", "sockets"],
)
def test_an_error_is_shown_with_its_place_and_a_command_that_repeats_it(folder, command, place):
    ports = port_options(free_port()) * ("--fast" in command)
    run = touchline(*command.format("Failing").split(), *ports, cwd=folder)
    program, *arguments = shlex.split(run.stderr.splitlines()[-1])
    assert (program, any(word.startswith("--seed=") for word in arguments)) == ("touchline", True)
    for each in run, touchline(*arguments, cwd=folder):
        assert each.returncode == 1
        assert "OffsideError: 9 was offside at 7" in each.stderr
        assert place in each.stderr


def test_a_rare_error_is_listed_and_does_not_end_a_tournament(folder):
    command = f"tournament mine:UnluckyStriker wings --games=12 --seed=3 --workers=2 --out=out {SHORT}"
    run = touchline(*command.split(), cwd=folder)
    assert (run.returncode, "OffsideError" in run.stdout, "not counted" in run.stdout) == (0, True, True)
    assert "reused 12 of 12 results" in touchline(*command.split(), cwd=folder).stderr


def test_whoever_keeps_a_game_waiting_is_named(folder):
    soccer, football = "match mine:StuckStriker mine:ChattyStriker", "match --game=football mine:StuckPasser"
    awaited = {
        f"{soccer} --in-process": "StuckStriker's player 9 (mine:StuckStriker) at cycle 7",
        f"{soccer} --fast": "StuckStriker_9 at cycle 7",
        f"{football} --in-process": "the quarterback mine:StuckPasser at play 2, step 2",
        f"{football} --fast": "the quarterback at play 2, step 2",
    }
    runs = [
        subprocess.Popen(
            [*TOUCHLINE, *command.split(), *port_options(free_port())], cwd=folder, stderr=subprocess.PIPE, text=True
        )
        for command in awaited
    ]
    try:
        for run, expected in zip(runs, awaited.values(), strict=True):
            assert any(line.startswith(f"Still waiting for {expected}") for line in run.stderr)
    finally:
        for run in runs:
            with run:
                run.kill()


def test_a_file_that_an_agent_leaves_open_is_flushed_when_the_command_ends(tmp_path):
    (tmp_path / "diarist.py").write_text(
        "from touchline.clients.sdk import Coach\n"
        "diary = open('diary.txt', 'w')\n"
        "class Diarist(Coach):\n"
        "    def act(self, sight):\n"
        "        diary.write('seen')\n"
    )
    run = touchline("match", "--in-process", "--coach=diarist:Diarist", "server::half_time=1", cwd=tmp_path)
    assert (tmp_path / "diary.txt").read_text().startswith("seen"), run.stderr
