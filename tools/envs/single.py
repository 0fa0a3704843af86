"""Gymnasium's form: one learner in one episode."""

from typing import Any

import gymnasium

from touchline.protocol.records import Array
from touchline.tools.envs.batch import Batch, Step
from touchline.tools.envs.episode_requests import START, STEP
from touchline.tools.envs.form import METADATA, OneEpisode, require_one_agent


class SingleEnv(OneEpisode, gymnasium.Env[Array, Any]):
    """One episode with one learner, as a Gymnasium environment."""

    metadata = METADATA

    def __init__(self, batch: Batch, render_mode: str | None = None) -> None:
        require_one_agent(batch)
        self._attach(batch, render_mode)
        self.observation_space, self.action_space = batch.observation_space(), batch.action_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        self._batch.seed(0, seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._opening(self._batch.run_all(START))

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        step = self._batch.run_all(STEP, self._batch.checked(action, ()))
        observation, info = self._opening(step)
        return observation, float(step.rewards[0, 0]), bool(step.terminated[0]), bool(step.truncated[0]), info

    def action_masks(self) -> Array:
        """Return the latest info's `action_mask`. sb3-contrib looks for a method of this name."""
        mask: Array = self._masks()[0, 0]
        return mask

    def _opening(self, step: Step) -> tuple[Array, dict[str, Any]]:
        return step.observations[0, 0], self._info(step, 0)
