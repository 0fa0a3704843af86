"""Episodes of one game, side by side in arrays. The single, parallel and vector forms are all views of a batch."""

import abc
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from touchline.protocol.files import write_whole
from touchline.protocol.records import Array
from touchline.tools.envs.arguments import whole_number
from touchline.tools.envs.episode_requests import LEAVE, START, STEP, TRUNCATED

OBSERVATION_LIMIT = 100.0


class Step(NamedTuple):
    """The result of a step, in new arrays. All are indexed by episode, and the first three then by agent."""

    observations: Array
    rewards: Array
    masks: Array | None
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
    action_names: tuple[str, ...]  # These name the choices, or the columns if `continuous`.
    continuous = False
    terms: object  # This is equal for batches whose snapshots fit each other.

    def __init__(self, count: int, record: bool) -> None:
        self.count = whole_number(count, "num_envs", 1)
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

    def seed(self, index: int, seed: int | None) -> None:
        """Fix the next episode at this index of the batch, and all that follow it there."""
        if seed is not None:
            self._seeds[index] = np.random.default_rng(whole_number(seed, "a seed", 0)).integers(2**62)

    def checked(self, actions: Any, shape: tuple[int, ...], what: str = "the action") -> Array:
        """Check actions for this many episodes or agents, and return them in the form that kernels can trust."""
        size = len(self.action_names)
        shape = (*shape, size) if self.continuous else shape
        try:
            given = np.asarray(actions)
        except ValueError:
            raise ValueError(f"{what} must have shape {shape}, but its rows differ in length") from None
        if given.dtype.kind not in "fiu":
            raise ValueError(f"{what} must be numeric, not {actions!r:.80}")
        if given.shape != shape:
            raise ValueError(f"{what} must have shape {shape}, not {given.shape}")
        if given.dtype.kind == "f" and not np.isfinite(given).all():
            raise ValueError(f"{what} must be finite, but has {_first(given, ~np.isfinite(given))}")
        if self.continuous:
            return np.asarray(given if given.dtype == np.float32 else given.clip(-1.0, 1.0), np.float32, order="C")
        if (wrong := (given < 0) | (given >= size) | (given % 1 != 0)).any():
            raise ValueError(f"{what} must be a whole number from 0 to {size - 1}, but has {_first(given, wrong)}")
        return given.astype(np.float32, order="C")

    def run(self, tasks: Array, actions: Array | None = None) -> Step:
        """Do each episode's task, and return what the agents then observe.

        `actions` must come from `checked`, with one for each agent in each episode. Only a STEP needs them.
        """
        starting = np.flatnonzero(tasks == START)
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
        self._run(tasks, actions, observations, rewards, masks)
        if self._history is not None and tasks[0] != LEAVE:
            if tasks[0] == START:
                self._history.clear()
            self._history.append(self._moment())
        return Step(observations, rewards, None if self.continuous else masks, self.outcomes.copy())

    def run_all(self, task: int, actions: Array | None = None) -> Step:
        if task == STEP and self.outcomes.any():
            self._require_start(self.outcomes)
            raise ResetNeeded("an episode is over: call reset() before the next step()")
        return self.run(np.full(self.count, task), actions)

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
        return [self.outcomes, self._seeds, *self._records()]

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
    def _run(self, tasks: Array, actions: Array, observations: Array, rewards: Array, masks: Array) -> None:
        """Make the one compiled call, which fills the observations, rewards and masks, and `self.outcomes`."""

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


def _first(values: Array, wrong: Array) -> str:
    place = np.argwhere(wrong)[0].tolist()
    return f"{values[tuple(place)]}" + (f" at {place}" if place else "")
