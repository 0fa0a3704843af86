"""PettingZoo's form: any number of learners in one episode, which ends for all of them at once."""

from collections.abc import Mapping
from typing import Any

import pettingzoo
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space

from touchline.protocol.records import Array
from touchline.tools.envs.batch import Batch, Step
from touchline.tools.envs.episode_requests import STEP, TRUNCATED
from touchline.tools.envs.form import EVERY_MODE, OneEpisode

_CHECKERS_OPTIONS = {"options": 1}  # PettingZoo's checker passes these, and wants them to be ignored.


class ParallelEnv(OneEpisode, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """One episode with any number of learners, as a PettingZoo parallel environment."""

    metadata = EVERY_MODE | {"name": "touchline_soccer_v0"}

    def __init__(self, batch: Batch, render_mode: str | None = None) -> None:
        self._attach(batch, render_mode)
        self.possible_agents = list(batch.agents)
        self.agents: list[str] = []
        self.observation_spaces = {agent: batch.observation_space() for agent in batch.agents}
        self.action_spaces = {agent: batch.action_space() for agent in batch.agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Array], dict[str, Any]]:
        return self._start(seed, None if options == _CHECKERS_OPTIONS else options)

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        agents = self.agents
        if not agents:
            if actions:
                raise ResetNeeded("no episode is under way: call reset() before the next step()")
            return {}, {}, {}, {}, {}
        step = self._batch.run_all(STEP, self._stacked(actions))
        observations, infos = self._opening(step)
        rewards = dict(zip(agents, step.rewards[0].tolist(), strict=True))
        outcome = step.outcomes.item()
        terminated, truncated = dict.fromkeys(agents, outcome > TRUNCATED), dict.fromkeys(agents, outcome == TRUNCATED)
        self._show(False)
        return observations, rewards, terminated, truncated, infos

    def _stacked(self, actions: Mapping[str, Any]) -> Array:
        if not isinstance(actions, Mapping):
            raise TypeError(f"step() takes a dict of actions by agent, not a {type(actions).__name__}")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise ValueError(f"there is no action for {', '.join(missing)}")
        if unknown := [agent for agent in actions if agent not in self.action_spaces]:
            raise ValueError(f"{unknown[0]!r} is not one of the agents: {', '.join(self.agents)}")
        try:
            return self._batch.checked([actions[agent] for agent in self.agents], (len(self.agents),))
        except ValueError as error:
            mistake = error
        for agent in self.agents:  # This is slower, but it says whose mistake it is.
            self._batch.checked(actions[agent], (), f"the action of {agent}")
        raise mistake

    def _opening(self, step: Step) -> tuple[dict[str, Array], dict[str, Any]]:
        agents, outcome = self._batch.agents, step.outcomes.item()
        self.agents = [] if outcome else list(agents)
        infos: dict[str, Any] = {agent: {"outcome": outcome} for agent in agents}
        for name, values in step.infos.items():
            for info, value in zip(infos.values(), values[0], strict=True):
                info[name] = value
        return dict(zip(agents, step.observations[0], strict=True)), infos
