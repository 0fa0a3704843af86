"""A batch of football plays, with a learner as the quarterback."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from touchline.protocol.football import log, terms
from touchline.protocol.football.terms import IN_PLAY, NOBODY, NOOP, OBSERVATION
from touchline.protocol.football.wire import Decision
from touchline.protocol.records import Array, new_records
from touchline.server.football import engine
from touchline.server.football.field import Field
from touchline.server.football.playbook import BUNDLED, Call, load_playbook
from touchline.server.football.serving.commentary import Commentary
from touchline.server.football.state import ENGINE_VERSION, GAME
from touchline.tools.envs.arguments import one_of
from touchline.tools.envs.batch import Batch, as_bytes
from touchline.tools.envs.bound_kernels import call
from touchline.tools.envs.football import stepping


class Plays(Batch):
    """A batch of football plays. docs/environments.md describes the arguments."""

    agents = ("quarterback",)
    action_names = terms.ACTION_NAMES
    outcome_names = stepping.OUTCOMES

    def __init__(
        self,
        count: int,
        *,
        playbook: str | Path = BUNDLED[0],
        noise: float = 0.0,
        offence: Call = None,
        defence: Call = None,
        line: int | None = None,
        record: bool = False,
    ) -> None:
        super().__init__(count, record)
        self._playbook = book = load_playbook(playbook)
        self._arguments: dict[str, Any] = {"offence": offence, "defence": defence, "line": line}
        self._choices = np.tile(book.snap_choices(**self._arguments), (count, 1))  # Each episode has a row.
        self._first_game = as_bytes(engine.new_games(0, noise))
        self._games, self._sights = new_records(GAME, count), new_records(OBSERVATION, 1)
        self._workspaces, self._last_action = [(self._sights,)], NOOP
        self.terms = book.digest, noise, book.snap_choices(**self._arguments)
        self.observation_names = tuple(stepping.names(tuple(f"offence.{name}" for name in book.offences)))
        self.state_names = (*self.observation_names, *(f"defence.{name}" for name in book.defences))

    def change_scene(self, chosen: Array, options: Mapping[str, Any]) -> None:
        for name in options:
            one_of(name, "an option of reset()", self._arguments)
        self._choices[chosen] = self._playbook.snap_choices(**{**self._arguments, **options})

    def _records(self) -> Sequence[Array]:
        return as_bytes(self._games), self._choices

    def _clear(self, indices: Array, seeds: Array) -> None:
        as_bytes(self._games)[indices] = self._first_game
        self._games["seed"][indices] = seeds

    def _run(self, tasks: Array, actions: Array, told: tuple[Array, ...], infos: dict[str, Array]) -> None:
        while len(self._workspaces) < self.crew.size:
            self._workspaces.append((new_records(OBSERVATION, 1),))
        arguments = self._games, self._playbook.books, self._choices, self.outcomes, tasks, actions, *told
        self.crew.share(stepping.run, arguments, self._workspaces)
        self._last_action = int(actions[0, 0, 0])

    def _describe(self, states: Array) -> None:
        call(stepping.describe, self._games, self._sights, len(self._playbook.offences), states)

    def _draw(self, index: int) -> Array:
        from touchline.tools.envs.football.picture import draw

        return draw(self._games[index])

    def _moment(self) -> tuple[Array, int]:
        return as_bytes(self._games)[0].copy(), self._last_action

    def _log(self, history: Sequence[tuple[Array, int]]) -> bytes:
        """Run the play again to make its log, since the episode left out the steps after the throw."""
        if not self.outcomes[0]:
            raise ValueError("a football log holds whole plays, so this one must end before it is saved")
        book, field = self._playbook, Field(self._playbook, 0)
        as_bytes(field.games)[0] = history[0][0]
        commentary, actions = Commentary(field.game, len(book.defences)), (action for _, action in history[1:])
        commentary.note_snap()
        while field.game["outcome"] == IN_PLAY:
            action = next(actions, NOBODY)
            commentary.note_frame(Decision(action))
            field.step(NOOP if action == NOBODY else action)
        commentary.note_frame(Decision(NOBODY))
        commentary.note_result()
        names: dict[str, Any] = {"playbook": book.name, "offences": book.offences, "defences": book.defences}
        header = log.header(
            seed=int(field.game["seed"]), engine=ENGINE_VERSION, noise=float(field.game["noise"]), **names
        )
        return log.encode_start(header) + log.encode([*commentary.messages, ("end",)])
