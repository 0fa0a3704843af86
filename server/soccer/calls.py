"""What the referee has said, and the random streams that start afresh when play does."""

from touchline.protocol.chance import seed_stream
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import PLAYERS
from touchline.server.soccer.state import CALLS_KEPT, Match


@kernel
def call(match: Match, kind: int, side: int, number: int) -> None:
    """Note something that the referee says, for the sessions and the percepts to pass on."""
    entry = match.calls[match.call_count % CALLS_KEPT]
    entry.time, entry.kind, entry.side, entry.number = match.time, kind, side, number
    match.call_count += 1
    match.news += 1


@kernel
def seed_streams(match: Match) -> None:
    """Seed the match's random streams.

    This is done again at the first kick-off, so that the length of the wait before it does not change the match.
    """
    first = match.started * (PLAYERS + 1)
    seed_stream(match.chance, match.seed, first + PLAYERS)
    for index in range(PLAYERS):
        seed_stream(match.players[index].senses, match.seed, first + index)
