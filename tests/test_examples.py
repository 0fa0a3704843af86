"""The examples as real processes, and the tutorial's code, on a real server."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

import pytest
import trio
from sdk_support import join_in_turn, short_match
from support import PATIENCE, serving

from touchline.clients import sdk

ROOT = Path(__file__).parent.parent


@contextlib.contextmanager
def python(*arguments, cwd=ROOT / "examples"):
    command = [sys.executable, "-W", "error::UserWarning", *map(str, arguments)]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


class Referee(sdk.Trainer):
    """Kicks off once the left team has a player and all is `ready`."""

    def __init__(self, ready=lambda: True):
        self.ready, self.advice, self.waited = ready, [], 0

    def act(self, sight):
        self.last, self.waited = sight, self.waited + (sight.time == 0)
        assert self.waited < 20 * PATIENCE, "the team never joined"
        self.advice += [speech.text for speech in sight.heard]
        return sdk.KickOff() if sight.mode == "before_kick_off" and sight.players and self.ready() else None


def test_the_player_scores_and_the_coach_calls_the_defence_back(tmp_path):
    with (
        serving(tmp_path, "--seed", 1, "--log-level", "debug", *short_match(60)) as server,
        python("player.py", "Us", server.port) as player,
        python("coach.py", "Us", server.port) as coach,
    ):
        referee = Referee(lambda: any(event.get("client") == "Us_Coach" for event in server.events()))
        assert sdk.run(referee, port=server.port)
        assert (player.wait(PATIENCE), coach.wait(PATIENCE)) == (0, 0)
    assert referee.last.score[0] > 0
    assert referee.advice[1:] == ["(rule (on Hold))"]


def test_the_trainer_runs_a_drill(tmp_path):
    with (
        serving(tmp_path, "--seed", 1, *short_match(300)) as server,
        python("player.py", "Us", server.port),
        python("trainer.py", server.port) as trainer,
    ):
        assert re.fullmatch(r"[1-5] goals in 5 attempts\n", trainer.communicate(timeout=PATIENCE)[0])
        assert trainer.returncode == 0


@pytest.mark.parametrize("name", ["Mine", "Tidy"])
async def test_the_tutorials_players_score(tmp_path, name):
    tutorial = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "raw-tutorial.md").read_text(), re.DOTALL):
        exec(block, tutorial)
    with serving(tmp_path, "--seed", 1, *short_match(60)) as server:
        async with trio.open_nursery() as nursery:
            for shirt in 6, 9, 11:
                await join_in_turn(nursery, tutorial[name](), "Us", port=server.port, shirt=shirt)
            await join_in_turn(nursery, referee := Referee(), port=server.port)
    assert referee.last.score[0] > 0
