"""Plays an attacking drill such as 3v1 on a server such as rcssserver, with a trainer that sets each scene."""

import math
import shlex
import tempfile
from functools import partial
from pathlib import Path

import trio

from touchline.clients import sdk
from touchline.clients.player.skilled import PlainPlayer
from touchline.tools import envs
from touchline.tools.bench.harness import running

TEAMS = ("Attack", "Defence")
LOOKING_CYCLES = 15  # Nobody can tell the players the scene here, so they are held in place while they look round.
OPTIONS = """synch_mode=true coach_w_referee=true half_time=-1 nr_extra_halfs=0 game_logging=false text_logging=false"""


class StandIn(sdk.Player):
    """Takes a shirt that the scenario leaves out, since rcssserver gives them out in order."""

    def act(self, percept):
        return None


def waiting(player, drill):
    """Return a class that plays as `player` does, but only turns while the trainer holds everyone in place."""

    class Waiting(player):
        def uses_policy(self, world):
            return not drill.is_holding

        def decide(self, world):
            return sdk.Turn(0 if world.ball.known else 60) if drill.is_holding else None

    return Waiting


class Drill:
    def __init__(self, scenario):
        table = envs.load_scenario(scenario)
        sides = zip(TEAMS, ("left", "right"), strict=True)
        self.players = [(team, shirt) for team, side in sides for shirt in sorted(map(int, table[side]))]
        self.max_cycles, self.is_holding, self.goals = table["max_cycles"], True, 0
        self.scenes = envs.parallel_env(scenario, observation="state")  # It draws the scenes.

    async def run(self, port, attempts):
        async with sdk.connect_async(sdk.TrainerRole, port=port, wire="udp") as trainer:
            for attempt in range(attempts):
                self.scenes.reset(seed=attempt)
                self.is_holding = True
                for _ in range(LOOKING_CYCLES):
                    await anext(trainer)
                    trainer.act([sdk.ChangeMode("play_on"), sdk.Recover(), *self.placings()])
                self.is_holding = False
                self.goals += await self.watch(trainer)

    def placings(self):
        state = dict(zip(self.scenes.state_names, self.scenes.state().tolist(), strict=True))
        yield sdk.MoveBall(50 * state["ball.x"], 50 * state["ball.y"])
        for number, (team, shirt) in enumerate(self.players):
            x, y, body_x, body_y = (state[f"player_{number}.{name}"] for name in ("x", "y", "body_x", "body_y"))
            yield sdk.MovePlayer(team, shirt, 50 * x, 50 * y, math.degrees(math.atan2(body_y, body_x)))

    async def watch(self, trainer):
        """Return whether the attack scores before a defender kicks the ball, play stops or the ball leaves the half."""
        for _ in range(self.max_cycles):
            sight = await anext(trainer)
            trainer.act(None)
            if sight.mode != "play_on" or sight.ball.x < 0 or any(each.action == "kicked" for each in sight.team(1)):
                return sight.mode == "goal_l"
        return False


async def play(scenario, attacker, port, attempts):
    drill = Drill(scenario)
    classes = waiting(attacker or PlainPlayer, drill), waiting(PlainPlayer, drill)
    async with trio.open_nursery() as players:
        async with trio.open_nursery() as stand_ins:
            for team, player in zip(TEAMS, classes, strict=True):
                for shirt in range(1, 12):
                    is_wanted = (team, shirt) in drill.players
                    agent = player() if is_wanted else StandIn()
                    joining = {"port": port, "wire": "udp", "goalie": shirt == 1, "seed": shirt}
                    (players if is_wanted else stand_ins).start_soon(partial(sdk.run_async, agent, team, **joining))
                    while not hasattr(agent, "briefing"):  # noqa: ASYNC110
                        await trio.sleep(0.005)
            stand_ins.cancel_scope.cancel()
        await drill.run(port, attempts)
        players.cancel_scope.cancel()
    return drill.goals / attempts


def goal_rate_on_server(scenario, attacker, command, attempts):
    """Return the share of attacks that score. `attacker` is a PolicyPlayer's class, or None for the bundled player."""
    words = [*shlex.split(command), *(f"server::{option}" for option in OPTIONS.split())]
    with tempfile.TemporaryDirectory() as folder, running(words, Path(folder)) as server:
        return trio.run(play, scenario, attacker, server.port, attempts)
