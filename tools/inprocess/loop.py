"""The compiled loop of the in-process driver."""

from touchline.clients.advice.instructions import Program
from touchline.clients.player.decide import decide
from touchline.clients.player.mind import Mind
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import LEFT, PLAYERS
from touchline.protocol.records import Array, Records
from touchline.server.soccer import engine, intake
from touchline.server.soccer.state import Match

# Each shirt's commands come from its own session, from the bundled player, or from Python code that has just run.
SESSION, BUNDLED, PYTHON = range(3)


@kernel
def run_cycles(
    matches: Records[Match],
    percepts: Records[Percept],
    minds: Records[Mind],
    commands: Records[Commands],
    choosers: Array,
    left_advice: Program,
    right_advice: Program,
    most: int,
) -> None:
    """Play cycles with the bundled players, until there is something to announce or `most` cycles have passed."""
    match = matches[0]
    news = match.news
    for _ in range(most):
        for index in range(PLAYERS):
            player = match.players[index]
            is_playing = player.playing and percepts[index].shirt  # The first cycle has no percepts.
            if choosers[index] == SESSION or not is_playing:
                commands[index].count = 0
            elif choosers[index] == BUNDLED:
                advice = left_advice if player.side == LEFT else right_advice
                decide(minds[index], percepts[index], commands[index], advice)
            intake.submit(match, index, commands[index])
        engine.advance(match, percepts)
        if match.news != news:
            return
