"""Gymnasium's vector form: many episodes in one compiled call, for one learner or with an axis of agents."""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from gymnasium import vector
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from touchline.protocol.records import Array
from touchline.tools.envs.batch import Batch, Step
from touchline.tools.envs.episode_requests import LEAVE, START, STEP
from touchline.tools.envs.form import METADATA, Form, require_one_agent


class VectorEnv(Form, vector.VectorEnv[Array, Array, Array]):
    """Many episodes at once, as a Gymnasium vector environment."""

    def __init__(
        self,
        batch: Batch,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        multi_agent: bool = False,
    ) -> None:
        if batch.is_recording:
            raise ValueError("a vector keeps no logs; a single environment with the same seed and actions can")
        self._attach(batch, render_mode)
        self.num_envs, self.agents = batch.count, list(batch.agents)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        observations: Any = batch.observation_space()
        actions = batch.action_space()
        if multi_agent:
            observations, actions = (batch_space(space, len(batch.agents)) for space in (observations, actions))
        else:
            require_one_agent(batch)
        self.single_observation_space, self.single_action_space = observations, actions
        self.observation_space = batch_space(observations, batch.count)
        self.action_space = batch_space(actions, batch.count)
        self._shape = (batch.count, len(batch.agents)) if multi_agent else (batch.count,)
        self._agents = slice(None) if multi_agent else 0

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start new episodes.

        One seed `s` stands for `s, s + 1, ...`, and `options["reset_mask"]` picks the episodes.
        """
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {chosen.dtype} of shape {chosen.shape}")
        if seed is not None:
            seeds = [seed + index for index in range(self.num_envs)] if isinstance(seed, int | np.integer) else seed
            if not isinstance(seeds, Sized) or len(seeds) != self.num_envs:
                raise ValueError(f"seed must be a whole number, or a list of {self.num_envs}, not {seed!r:.80}")
            for index in np.flatnonzero(chosen).tolist():
                self._batch.seed(index, seeds[index])
        super().reset(seed=seed if isinstance(seed, int) else None)
        step = self._batch.run(np.where(chosen, START, LEAVE))
        return step.observations[:, self._agents], self._infos(step, chosen)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        batch = self._batch
        checked = batch.checked(actions, self._shape, "the array of actions")
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            step = batch.run(np.where(batch.outcomes > 0, START, STEP), checked)
        else:
            step = batch.run_all(STEP, checked)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and (ended := step.outcomes > 0).any():
            observations, infos = self._opening(batch.run(np.where(ended, START, LEAVE)))
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                last[index] = step.observations[index, self._agents]
            infos |= _present({"final_obs": last, "final_info": self._infos(step, ended)}, ended)
        else:
            observations, infos = self._opening(step)
        return observations, step.rewards[:, self._agents], step.terminated, step.truncated, infos

    def state(self) -> Array:
        """Return the true state of each episode, as a row whose columns are `state_names`."""
        return self._batch.states()

    def action_masks(self) -> Array:
        """Return which actions are possible now in each episode."""
        return self._masks()[:, self._agents]

    def render(self) -> Any:
        return tuple(map(self._batch.picture, range(self.num_envs))) if self.render_mode else None

    def _opening(self, step: Step) -> tuple[Array, dict[str, Any]]:
        return step.observations[:, self._agents], self._infos(step, np.ones(self.num_envs, bool))

    def _infos(self, step: Step, where: Array) -> dict[str, Any]:
        masks = {} if step.masks is None else {"action_mask": step.masks[:, self._agents]}
        return _present({"outcome": step.outcomes, **masks}, where)


def _present(infos: dict[str, Any], where: Array) -> dict[str, Any]:
    """Add the keys by which Gymnasium says which episodes each info holds for."""
    return infos | {f"_{key}": where.copy() for key in infos}
