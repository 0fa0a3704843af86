"""The engine for Python code that plays one step at a time."""

from touchline.protocol.football.terms import IN_PLAY, OBSERVATION, OUTCOME_NAMES, Observation, PlayResult
from touchline.protocol.jit import bind, kernel
from touchline.protocol.records import Records, by_key, new_records
from touchline.server.football import engine
from touchline.server.football.playbook import Call, Playbook
from touchline.server.football.state import Book, Game


class Field:
    """One game, played a step at a time.

    `game` and `observation` are records, read by key, that every snap and step brings up to date.
    """

    def __init__(self, playbook: Playbook, seed: int, noise: float = 0.0) -> None:
        self.playbook = playbook
        self.games, self.observations = engine.new_games(seed, noise), new_records(OBSERVATION, 1)
        self.game = by_key(self.games)[0]
        self.observation = by_key(self.observations)[0]
        self._snap = bind(_snap, self.games, playbook.books, 0, 0, 0, self.observations)
        self._step = bind(_step, self.games, 0, self.observations)

    def snap(self, defence: Call = None, *, offence: Call = None, line: int | None = None) -> None:
        """Line up for the next play. Name each side's play or give its index, and give a yard line from 1 to 99.

        Whatever is left out is drawn as the playbook says. Raises ValueError for a play or a line that does not exist.
        """
        choices = self.playbook.snap_choices(offence, defence, line)
        self._snap(self.games, self.playbook.books, *choices, self.observations)

    def step(self, action: int) -> bool:
        """Play one step with this action of the quarterback's, and return whether the play goes on."""
        return self._step(self.games, action, self.observations)

    def result(self) -> PlayResult:
        """Return how the play ended."""
        game = self.game
        return PlayResult(
            int(game["play"]), OUTCOME_NAMES[game["outcome"]], float(game["yards"]), float(game["reward"])
        )


@kernel
def _snap(
    games: Records[Game],
    books: Records[Book],
    offence: int,
    defence: int,
    line: int,
    observations: Records[Observation],
) -> None:
    engine.snap_with_calls(games[0], books[0], offence, defence, line)
    engine.observe(games[0], observations[0])


@kernel
def _step(games: Records[Game], action: int, observations: Records[Observation]) -> bool:
    engine.step(games[0], action)
    engine.observe(games[0], observations[0])
    return bool(games[0].outcome == IN_PLAY)
