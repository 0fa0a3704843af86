"""Whatever players do, the state stays finite and the match ends."""

import numpy as np
import pytest
from stress.matches import add_any_command, any_number

from touchline.protocol import commanding, commands
from touchline.protocol.chance import STREAM, below, seed_stream
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, heading, length, wrap
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.records import new_records
from touchline.server.soccer import engine, intake, roster
from touchline.server.soccer.setup import new_match

ROUGH = {
    "wind_random": True,
    "min_dash_power": -100,
    "catch_probability": 0.5,
    "red_card_probability": 0.3,
    "illegal_defense_number": 2,
    "proper_goal_kicks": True,
    "tackle_back_dist": 1,
    "max_back_tackle_power": 50,
    "stamina_capacity": 0,
    "extra_stamina": 0,
    "pen_coach_moves_players": False,
}


@kernel
def misbehave(matches, percepts, lists, streams):
    """Mostly chase the ball, and otherwise do anything. Returns whether the match ended with every position finite."""
    match, stream, wishes = matches[0], streams[0], lists[0]
    seed_stream(stream, match.seed, 99)
    for index in range(22):
        roster.join(match, index, 3 + below(stream, 17), index % 11 == 0)
    for _ in range(20_000):
        total = match.ball.x + match.ball.y
        for index in range(22):
            player = match.players[index]
            total += player.x + player.y + player.body + player.stamina + percepts[index].balls[0].direction
            dx, dy = match.ball.x - player.x, match.ball.y - player.y
            commanding.clear(wishes)
            if length(dx, dy) < 1.2:
                commanding.add(wishes, commands.KICK + below(stream, 3), any_number(stream), any_number(stream))
            add_any_command(wishes, stream)
            commanding.add(wishes, commands.DASH, 100.0, wrap(heading(dx, dy) - player.body) * DEGREES)
            intake.submit(match, index, wishes)
        if match.finished or not np.isfinite(total):
            return np.isfinite(total)
        engine.advance(match, percepts)
    return False


@pytest.mark.parametrize("values", [{}, ROUGH], ids=["defaults", "rough"])
def test_random_commands(values):
    for seed in range(4):
        matches = new_match({"auto_mode": True, "half_time": 100, "extra_half_time": 20} | values, seed)
        arrays = (new_records(kind, count) for kind, count in ((PERCEPT, 22), (commands.COMMANDS, 1), (STREAM, 1)))
        assert misbehave(matches, *arrays), f"seed {seed}"
