"""This trainer sets up shooting practice for the left team's first player.

The server needs server::coach_w_referee=true. The trainer has a loop of its own, so it can stop when it likes.

Usage: python examples/trainer.py [PORT]
"""

import random
import sys

from touchline.clients.sdk import ChangeMode, MoveBall, MovePlayer, Recover, TrainerRole, connect

ATTEMPTS, CYCLES_EACH = 5, 60

port = int(sys.argv[1]) if len(sys.argv) > 1 else 6000
with connect(TrainerRole, port=port) as trainer:
    chance = random.Random(trainer.briefing.seed)
    attempts = goals = deadline = 0
    for sight in trainer:
        team = sight.teams[0]
        if team is None or (sight.mode == "play_on" and sight.time < deadline):
            continue
        goals += sight.mode == "goal_l"
        if attempts == ATTEMPTS:
            break
        attempts, deadline = attempts + 1, sight.time + CYCLES_EACH
        y = chance.uniform(-5, 5)
        trainer.act([ChangeMode("play_on"), MovePlayer(team, 1, 35, y), MoveBall(40, y), Recover()])
print(f"{goals} goals in {attempts} attempts")
