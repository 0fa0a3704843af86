"""Gymnasium's vector form: many episodes in one compiled call, for one learner or with an axis of agents."""

from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np
from gymnasium import Space, vector
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from touchline.protocol.records import Array
from touchline.tools.envs.arguments import whole_number
from touchline.tools.envs.batch import Batch, Step
from touchline.tools.envs.crew import Crew
from touchline.tools.envs.episode_requests import LEAVE, START, STEP
from touchline.tools.envs.form import EVERY_MODE, Form, require_one_agent


class VectorEnv(Form, vector.VectorEnv[Array, Array, Array]):
    """Many episodes at once, as a Gymnasium vector environment."""

    def __init__(
        self,
        batch: Batch,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        multi_agent: bool = False,
        threads: int | str = 1,
        max_episode_steps: int | None = None,
    ) -> None:
        if batch.is_recording:
            raise ValueError("a vector keeps no logs; a single environment with the same seed and actions can")
        self._attach(batch, render_mode)
        batch.crew = Crew(batch.count, threads)
        if max_episode_steps not in (None, -1):  # In Gymnasium, -1 also means no limit.
            batch.max_steps = whole_number(max_episode_steps, "max_episode_steps", 1)
        self.num_envs, self.agents = batch.count, list(batch.agents)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = EVERY_MODE | {"autoreset_mode": self.autoreset_mode}
        observations: Any = batch.observation_space()
        actions = batch.action_space()
        if multi_agent:
            observations, actions = (batch_space(space, len(batch.agents)) for space in (observations, actions))
        else:
            require_one_agent(batch)
        self.single_observation_space, self.single_action_space = observations, actions
        self.observation_space = _with_shared_bounds(batch_space(observations, batch.count))
        self.action_space = batch_space(actions, batch.count)
        self._shape = (batch.count, len(batch.agents)) if multi_agent else (batch.count,)
        self._everywhere = np.ones(batch.count, bool)
        self._agents = slice(None) if multi_agent else 0

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start new episodes.

        One seed `s` stands for `s, s + 1, ...`, and `options["reset_mask"]` picks the episodes. Other options change
        the scene of those episodes.
        """
        chosen = np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            chosen = np.asarray(options.pop("reset_mask"))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {chosen.dtype} of shape {chosen.shape}")
        seeds: Any = ()
        if seed is not None:
            seeds = [seed + index for index in range(self.num_envs)] if isinstance(seed, int | np.integer) else seed
            if not isinstance(seeds, Sized) or len(seeds) != self.num_envs:
                raise ValueError(f"seed must be a whole number, or a list of {self.num_envs}, not {seed!r:.80}")
        step = self._batch.start(chosen, seeds, options)
        super().reset(seed=seed if isinstance(seed, int) else None)
        self._show(True)
        return step.observations[:, self._agents], self._infos(step, chosen)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        batch = self._batch
        checked = batch.checked(actions, self._shape, "the array of actions")
        if self.autoreset_mode == AutoresetMode.NEXT_STEP and np.count_nonzero(batch.outcomes):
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
        self._show(False)
        return observations, step.rewards[:, self._agents], step.terminated, step.truncated, infos

    def state(self) -> Array:
        """Return the true state of each episode, as a row whose columns are `state_names`."""
        return self._batch.states()

    def action_masks(self) -> Array:
        """Return which actions are possible now in each episode."""
        return self._masks()[:, self._agents]

    def render(self) -> Any:
        rendered = self._rendered()
        return rendered and tuple(rendered)

    def close(self, **_: Any) -> None:
        super().close()
        self.closed = True

    def spaces_of_one_learner(self) -> tuple[Space[Any], Space[Any]]:
        """Return the observation space and the action space of one learner in one episode."""
        return self._batch.observation_space(), self._batch.action_space()

    def _opening(self, step: Step) -> tuple[Array, dict[str, Any]]:
        return step.observations[:, self._agents], self._infos(step, self._everywhere)

    def _infos(self, step: Step, where: Array) -> dict[str, Any]:
        infos = {name: values[:, self._agents] for name, values in step.infos.items()}
        return _present({"outcome": step.outcomes, **infos}, where)


def _with_shared_bounds(box: Any) -> Any:
    """Let all the episodes share one copy of a Box's bounds, which would otherwise be larger than the observations."""
    for name in "low", "high", "bounded_below", "bounded_above":
        setattr(box, name, np.broadcast_to(getattr(box, name)[0].copy(), box.shape))
    return box


def _present(infos: dict[str, Any], where: Array) -> dict[str, Any]:
    """Add the keys by which Gymnasium says which episodes each info holds for."""
    return infos | {f"_{key}": where.copy() for key in infos}
