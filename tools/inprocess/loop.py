"""The compiled loop of the in-process driver."""

from touchline.clients.player.decide import decide
from touchline.protocol.jit import Array, Records, kernel
from touchline.protocol.pitch import LEFT, PLAYERS
from touchline.server.soccer import engine, intake


@kernel
def run_cycles(
    matches: Records,
    percepts: Records,
    minds: Records,
    commands: Records,
    is_bundled: Array,
    left_advice: Records,
    right_advice: Records,
    most: int,
) -> None:
    """Let the bundled players answer and end the cycle, until there is something to announce or `most` have passed."""
    match = matches[0]
    news = match.news
    for _ in range(most):
        for index in range(PLAYERS):
            player = match.players[index]
            commands[index].count = 0
            if is_bundled[index] and player.playing and percepts[index].shirt:  # the first cycle has no percepts
                decide(
                    minds[index], percepts[index], commands[index], left_advice if player.side == LEFT else right_advice
                )
                intake.submit(match, index, commands[index])
        engine.advance(match, percepts)
        if match.news != news:
            return
