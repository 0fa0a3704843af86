"""What the single, parallel and vector forms have in common beyond their libraries' interfaces."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from touchline.protocol.records import Array
from touchline.tools.envs.arguments import one_of
from touchline.tools.envs.batch import Batch, Snapshot, Step
from touchline.tools.envs.episode_requests import LEAVE

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}


class Form(ABC):
    def _attach(self, batch: Batch, render_mode: str | None) -> None:
        one_of(render_mode, "render_mode", (None, *METADATA["render_modes"]))
        self._batch, self.render_mode = batch, render_mode
        self.observation_names, self.action_names = batch.observation_names, batch.action_names
        self.state_names, self.outcome_names = batch.state_names, batch.outcome_names
        self.state_space = batch.state_space()

    def snapshot(self) -> Snapshot:
        """Return a copy of the present, for `restore` here or in any environment made with the same arguments."""
        return self._batch.snapshot()

    def restore(self, snapshot: Snapshot) -> tuple[Any, dict[str, Any]]:
        """Go back to a snapshot, and return what `reset` does. The same actions then have the same results."""
        return self._opening(self._batch.restore(snapshot))

    @abstractmethod
    def _opening(self, step: Step) -> tuple[Any, dict[str, Any]]:
        """Return a step's observations and infos in this form's layout."""

    def _masks(self) -> Array:
        masks = self._batch.run_all(LEAVE).masks
        if masks is None:
            raise ValueError('only actions="skills" have masks')
        return masks.astype(bool)


class OneEpisode(Form):
    def state(self) -> Array:
        """Return the true state, whatever the agents observe. Its columns are `state_names`."""
        state: Array = self._batch.states()[0]
        return state

    def render(self) -> Any:
        return self._batch.picture(0) if self.render_mode else None

    def save_log(self, path: str | Path) -> None:
        """Write the episode so far, for `touchline replay`. It needs `record=True`."""
        self._batch.save_log(path)

    def _info(self, step: Step, agent: int) -> dict[str, Any]:
        info = {"outcome": int(step.outcomes[0])}
        return info if step.masks is None else {**info, "action_mask": step.masks[0, agent]}


def require_one_agent(batch: Batch) -> None:
    if len(batch.agents) != 1:
        raise ValueError(f"this form has one learner, not {len(batch.agents)}: see parallel_env and multi_agent_vec")
