"""The engine for Python code that plays one step at a time."""

import numpy as np

from touchline.protocol.football.terms import IN_PLAY, OBSERVATION, OUTCOME_NAMES, PlayResult
from touchline.protocol.jit import Records, bind, kernel, new_records
from touchline.server.football import engine
from touchline.server.football.playbook import Playbook
from touchline.server.football.state import GAME


class Field:
    """`game` and `observation` are records, read by key, that every snap and step brings up to date."""

    def __init__(self, playbook: Playbook, seed: int, noise: float = 0.0) -> None:
        self.playbook = playbook
        self.games, self.observations = engine.new_games(seed, noise), new_records(OBSERVATION, 1)
        self.game = self.games.view(GAME, np.ndarray)[0]
        self.observation = self.observations.view(OBSERVATION, np.ndarray)[0]
        self._snap = bind(_snap, self.games, playbook.books, 0, self.observations)
        self._step = bind(_step, self.games, 0, self.observations)

    def snap(self, defence: int = engine.ANY_DEFENCE) -> None:
        self._snap(self.games, self.playbook.books, defence, self.observations)

    def step(self, action: int) -> bool:
        """Whether the play goes on."""
        return self._step(self.games, action, self.observations)

    def result(self) -> PlayResult:
        game = self.game
        return PlayResult(
            int(game["play"]), OUTCOME_NAMES[game["outcome"]], float(game["yards"]), float(game["reward"])
        )


@kernel
def _snap(games: Records, books: Records, defence: int, observations: Records) -> None:
    engine.snap(games[0], books[0], defence)
    engine.observe(games[0], observations[0])


@kernel
def _step(games: Records, action: int, observations: Records) -> bool:
    engine.step(games[0], action)
    engine.observe(games[0], observations[0])
    return bool(games[0].outcome == IN_PLAY)
