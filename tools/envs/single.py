"""Gymnasium's form: one learner in one episode."""

from typing import Any

import gymnasium

from touchline.protocol.records import Array
from touchline.tools.envs.batch import Batch, Step
from touchline.tools.envs.episode_requests import STEP, TRUNCATED
from touchline.tools.envs.form import METADATA, OneEpisode, require_one_agent


class SingleEnv(OneEpisode, gymnasium.Env[Array, Any]):
    """One episode with one learner, as a Gymnasium environment."""

    metadata = METADATA

    def __init__(self, batch: Batch, render_mode: str | None = None) -> None:
        require_one_agent(batch)
        self._attach(batch, render_mode)
        self.observation_space, self.action_space = batch.observation_space(), batch.action_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        opening = self._start(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return opening

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        step = self._batch.run_all(STEP, self._batch.checked(action, ()))
        observation, info = self._opening(step)
        self._show(False)
        return observation, step.rewards.item(), info["outcome"] > TRUNCATED, info["outcome"] == TRUNCATED, info

    def action_masks(self) -> Array:
        """Return the latest info's `action_mask`. sb3-contrib looks for a method of this name."""
        mask: Array = self._masks()[0, 0]
        return mask

    def _opening(self, step: Step) -> tuple[Array, dict[str, Any]]:
        infos = {name: values[0, 0] for name, values in step.infos.items()}
        return step.observations[0, 0], {"outcome": step.outcomes.item(), **infos}
