"""The lines of a keepaway log (.kwy), whose columns are rcssserver's."""

from touchline.protocol.pitch import TEAM_SIZE
from touchline.server.soccer import keepaway
from touchline.server.soccer.state import Match

_LETTERS = {keepaway.OUT: "o", keepaway.TAKEN: "t"}


def episode_lines(match: Match) -> bytes:
    """Return the line for the episode that has just ended. The first episode's line comes after the log's header."""
    state = match.keepaway
    number, end, cycles = state.episode - 1, state.began, state.last_cycles
    line = f"{number}\t{end - cycles}\t{end}\t{cycles}\t{_LETTERS[state.last_ending]}\n"
    return (_header(match) + line if number == 1 else line).encode()


def _header(match: Match) -> str:
    playing, params = match.players["playing"], match.params
    return (
        f"# Keepers: {playing[:TEAM_SIZE].sum()}\n"
        f"# Takers:  {playing[TEAM_SIZE:].sum()}\n"
        f"# Region:  {params.keepaway_length:g} x {params.keepaway_width:g}\n"
        "# Columns: episode, first cycle, last cycle, cycles, and o (the ball went out) or t (it was taken)\n"
    )
