"""Episodes of one game, side by side in arrays. The single, parallel and vector forms are all views of a batch."""

import abc
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from touchline.protocol.files import write_whole
from touchline.protocol.records import Array
from touchline.tools.envs.arguments import checked_actions, whole_number
from touchline.tools.envs.crew import Crew
from touchline.tools.envs.episode_requests import GOING_ON, LEAVE, START, STEP, TRUNCATED

OBSERVATION_LIMIT = 100.0
_NONE = np.empty(0, int)


class Step(NamedTuple):
    """The result of a step, in new arrays. All are indexed by episode, and the first three then by agent."""

    observations: Array
    rewards: Array
    infos: dict[str, Array]  # These are by name, such as "action_mask".
    outcomes: Array  # These index the batch's `outcome_names`.

    @property
    def terminated(self) -> Array:
        return self.outcomes > TRUNCATED

    @property
    def truncated(self) -> Array:
        return np.asarray(self.outcomes == TRUNCATED)


@dataclass(frozen=True)
class Snapshot:
    """All that decides an environment's future, including its random streams. It can be restored many times."""

    terms: object
    memory: tuple[Array, ...]
    history: tuple[Any, ...]


class Batch(abc.ABC):
    """Episodes of one game, which one compiled call advances together. Each game fills in the abstract methods."""

    agents: tuple[str, ...]
    observation_names: tuple[str, ...]
    state_names: tuple[str, ...]
    outcome_names: tuple[str, ...]
    event_names: tuple[str, ...] = ()
    action_names: tuple[str, ...]  # These name the choices, or the columns if `continuous`.
    continuous = False
    terms: tuple[object, ...]  # This is equal for batches whose snapshots fit each other.

    def __init__(self, count: int, record: bool) -> None:
        self.count = whole_number(count, "num_envs", 1)
        self.crew = Crew(count)
        self._same_tasks = {task: np.full(count, task) for task in (LEAVE, STEP, START)}
        self.max_steps = 0  # Episodes are truncated after this many steps, unless it is 0.
        self._steps = np.zeros(count, int)
        self.outcomes = np.full(count, -1)  # An outcome is below 0 until the first start.
        self._seeds = np.random.default_rng().integers(2**62, size=count)  # These seed the next episodes.
        self._history: list[Any] | None = [] if record else None  # Only the first episode is recorded.

    @property
    def is_recording(self) -> bool:
        return self._history is not None

    def observation_space(self) -> spaces.Box:
        return _box(OBSERVATION_LIMIT, self.observation_names)

    def state_space(self) -> spaces.Box:
        return _box(OBSERVATION_LIMIT, self.state_names)

    def action_space(self) -> spaces.Space[Any]:
        return _box(1.0, self.action_names) if self.continuous else spaces.Discrete(len(self.action_names))

    def change_scene(self, chosen: Array, options: Mapping[str, Any]) -> None:
        """Apply `reset`'s options to the chosen episodes, which are about to start, and to all that follow them."""
        raise ValueError(f"reset() has no option {next(iter(options))!r:.60} in this game")

    def start(self, chosen: Array, seeds: Sequence[int | None], options: Any) -> Step:
        """Start the chosen episodes. If there are `seeds`, there is one for each episode of the batch."""
        if not isinstance(options, Mapping | None):
            raise TypeError(f"reset()'s options must be a dictionary, not a {type(options).__name__}")
        self._require_start(self.outcomes[~chosen])
        given = {
            at: whole_number(seed, "a seed", 0) for at, seed in enumerate(seeds) if chosen[at] and seed is not None
        }
        if options:
            self.change_scene(chosen, options)
        for at, seed in given.items():  # A seed fixes the next episode at its index, and all that follow it there.
            self._seeds[at] = np.random.default_rng(seed).integers(2**62)
        return self.run(np.where(chosen, START, LEAVE))

    def checked(self, actions: Any, shape: tuple[int, ...], what: str = "the action") -> Array:
        """Check actions for this many episodes or agents, and return them in the form that kernels can trust."""
        return checked_actions(actions, shape, len(self.action_names), self.continuous, what)

    def run(self, tasks: Array, actions: Array | None = None, is_stepping: bool = False) -> Step:
        """Do each episode's task, and return what the agents then observe.

        `actions` must come from `checked`, with one for each agent in each episode. Only a STEP needs them.
        `is_stepping` says that every episode is under way and has that task, which spares the checks.
        """
        if is_stepping:
            starting = _NONE
        else:
            starting = (tasks == START).nonzero()[0]
            if len(starting) < self.count:
                self._require_start(self.outcomes[tasks != START])
        if len(starting):
            self._clear(starting, self._seeds[starting])
            self._seeds[starting] += 1
        shape, size = (self.count, len(self.agents)), len(self.action_names)
        width = size if self.continuous else 1
        actions = np.zeros((*shape, width), np.float32) if actions is None else actions.reshape(*shape, width)
        observations, rewards = np.empty((*shape, len(self.observation_names)), np.float32), np.zeros(shape)
        masks = np.empty((*shape, 0 if self.continuous else size), np.int8)
        infos = {} if self.continuous else {"action_mask": masks}
        self._run(tasks, actions, (observations, rewards, masks), infos)
        if self.max_steps:
            self._steps += tasks == STEP
            self._steps[starting] = 0
            self.outcomes[(self.outcomes == GOING_ON) & (self._steps >= self.max_steps)] = TRUNCATED
        if self._history is not None and tasks[0] != LEAVE:
            if tasks[0] == START:
                self._history.clear()
            self._history.append(self._moment())
        return Step(observations, rewards, infos, self.outcomes.copy())

    def run_all(self, task: int, actions: Array | None = None) -> Step:
        if task == STEP and np.count_nonzero(self.outcomes):
            self._require_start(self.outcomes)
            raise ResetNeeded("an episode is over: call reset() before the next step()")
        return self.run(self._same_tasks[task], actions, task == STEP)

    def states(self) -> Array:
        self._require_start(self.outcomes)
        states = np.empty((self.count, len(self.state_names)), np.float32)
        self._describe(states)
        return states

    def picture(self, index: int) -> Array:
        self._require_start(self.outcomes)
        return self._draw(index)

    def snapshot(self) -> Snapshot:
        self._require_start(self.outcomes)
        return Snapshot(self.terms, tuple(part.copy() for part in self._memory()), tuple(self._history or ()))

    def restore(self, snapshot: Snapshot) -> Step:
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore() takes what snapshot() returned, not a {type(snapshot).__name__}")
        memory = self._memory()
        if snapshot.terms != self.terms or [part.shape for part in snapshot.memory] != [part.shape for part in memory]:
            raise ValueError("the snapshot is of an environment that was made with other arguments")
        for part, saved in zip(memory, snapshot.memory, strict=True):
            part[...] = saved
        if self._history is not None:
            self._history[:] = snapshot.history or [self._moment()]
        return self.run_all(LEAVE)

    def save_log(self, path: str | Path) -> None:
        if self._history is None:
            raise ValueError("nothing is recorded unless the environment is made with record=True")
        self._require_start(self.outcomes)
        write_whole(Path(path).expanduser(), self._log(self._history))

    def _memory(self) -> list[Array]:
        return [self.outcomes, self._seeds, self._steps, *self._records()]

    def _require_start(self, outcomes: Array) -> None:
        if (outcomes < 0).any():
            raise ResetNeeded("call reset() first")

    @abc.abstractmethod
    def _records(self) -> Sequence[Array]:
        """Return views of the bytes that hold the episodes."""

    @abc.abstractmethod
    def _clear(self, indices: Array, seeds: Array) -> None:
        """Make these episodes ready for a START."""

    @abc.abstractmethod
    def _run(self, tasks: Array, actions: Array, told: tuple[Array, ...], infos: dict[str, Array]) -> None:
        """Fill `self.outcomes` and the observations, rewards and masks in `told`, and add the game's own infos."""

    @abc.abstractmethod
    def _describe(self, states: Array) -> None: ...

    @abc.abstractmethod
    def _draw(self, index: int) -> Array: ...

    @abc.abstractmethod
    def _moment(self) -> Any:
        """Return what a log needs of the first episode as it now is."""

    @abc.abstractmethod
    def _log(self, history: Sequence[Any]) -> bytes: ...


def as_bytes(records: Array) -> Array:
    """View records as a row of bytes for each episode. NumPy copies bytes far faster than it copies records."""
    return records.view(np.uint8, np.ndarray).reshape(len(records), -1)


def _box(limit: float, names: Sequence[str]) -> spaces.Box:
    return spaces.Box(-limit, limit, (len(names),), np.float32)
