"""Puts a vector environment behind Stable-Baselines3's interface."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode

from touchline.protocol.records import Array
from touchline.tools.envs.vector import VectorEnv

try:
    from stable_baselines3.common.vec_env import VecEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("this adapter needs the extra `sb3`: pip install 'touchline[sb3]'") from error


class StableBaselinesEnv(VecEnv):  # type: ignore[misc]
    """A Stable-Baselines3 `VecEnv` over `make_vec` or `multi_agent_vec`, which it sets to reset in the same step.

    Each learner of each episode counts as one environment, so all the learners share one policy.
    """

    def __init__(self, env: VectorEnv) -> None:
        if not isinstance(env, VectorEnv):
            raise TypeError(f"this takes what make_vec or multi_agent_vec returns, not a {type(env).__name__}")
        self.env, self._agents = env, len(env.agents)
        env.autoreset_mode = env.metadata["autoreset_mode"] = AutoresetMode.SAME_STEP
        super().__init__(env.num_envs * self._agents, *env.spaces_of_one_learner())

    def reset(self) -> Array:
        """Start every episode, with the seed from `seed` and the options from `set_options`."""
        if any(options != self._options[0] for options in self._options):
            raise ValueError("set_options() takes one dictionary here, which holds for every episode")
        observations, self._infos = self.env.reset(seed=self._seeds[0], options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        return self._flat(observations)

    def step_async(self, actions: Array) -> None:
        self._actions = np.reshape(actions, self.env.action_space.shape or ())

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, self._infos = self.env.step(self._actions)
        ended, agents = terminated | truncated, self._agents
        notes: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        if "events" in self._infos:
            for note, events in zip(notes, self._flat(self._infos["events"]), strict=True):
                note["events"] = events
        for episode in np.flatnonzero(ended).tolist():
            final = self._infos["final_info"]
            for agent, last in enumerate(self._infos["final_obs"][episode].reshape(agents, -1)):
                note = notes[episode * agents + agent]
                note |= {"terminal_observation": last, "TimeLimit.truncated": bool(truncated[episode])}
                note["outcome"] = int(final["outcome"][episode])
                if "events" in final:
                    note["events"] = final["events"][episode].reshape(agents, -1)[agent]
        return self._flat(observations), rewards.reshape(-1).astype(np.float32), ended.repeat(agents), notes

    def action_masks(self) -> Array:
        """Return which actions are possible now, in a row for each learner."""
        return self._flat(self._infos["action_mask"]).astype(bool)

    def env_method(self, method_name: str, *arguments: Any, indices: Any = None, **keywords: Any) -> Any:
        if method_name == "action_masks":
            return self.action_masks()[list(self._get_indices(indices))]
        return self._for_each(getattr(self.env, method_name)(*arguments, **keywords), indices)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return self._for_each(getattr(self.env, attr_name), indices)

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return self._for_each(False, indices)

    def get_images(self) -> Sequence[Array]:
        return list(self.env.render())

    def close(self) -> None:
        self.env.close()

    def _for_each(self, value: Any, indices: Any) -> list[Any]:
        return [value for _ in self._get_indices(indices)]

    def _flat(self, rows: Array) -> Array:
        return rows.reshape(self.num_envs, -1)
