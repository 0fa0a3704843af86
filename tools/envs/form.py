"""What the single, parallel and vector forms have in common beyond their libraries' interfaces."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np

from touchline.protocol.records import Array
from touchline.tools.envs.arguments import one_of
from touchline.tools.envs.batch import Batch, Snapshot, Step
from touchline.tools.envs.episode_requests import LEAVE
from touchline.tools.envs.screen import Screen

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}
EVERY_MODE = METADATA | {"render_modes": ["rgb_array", "rgb_array_list", "human"]}
THE_EPISODE = np.ones(1, bool)


class Form(ABC):
    def _attach(self, batch: Batch, render_mode: str | None) -> None:
        one_of(render_mode, "render_mode", (None, *EVERY_MODE["render_modes"]))
        is_kept = render_mode in ("rgb_array_list", "human")
        self._screen = Screen(str(render_mode), METADATA["render_fps"], self._pictures) if is_kept else None
        self._batch, self.render_mode = batch, render_mode
        self.observation_names, self.action_names = batch.observation_names, batch.action_names
        self.state_names, self.outcome_names = batch.state_names, batch.outcome_names
        self.event_names = batch.event_names
        self.state_space = batch.state_space()

    def snapshot(self) -> Snapshot:
        """Return a copy of the present, for `restore` here or in any environment made with the same arguments."""
        return self._batch.snapshot()

    def restore(self, snapshot: Snapshot) -> tuple[Any, dict[str, Any]]:
        """Go back to a snapshot, and return what `reset` does. The same actions then have the same results."""
        return self._opening(self._batch.restore(snapshot))

    def close(self, **_: Any) -> None:
        """Close the window, if there is one."""
        if screen := getattr(self, "_screen", None):  # Gymnasium also closes a vector that failed to be made.
            screen.close()

    def _pictures(self) -> list[Array]:
        return [self._batch.picture(index) for index in range(self._batch.count)]

    def _rendered(self) -> list[Any] | None:
        """Return each episode's picture or list of pictures, as the render mode asks."""
        if self._screen and self.render_mode == "rgb_array_list":
            steps = self._screen.take()
            return [[pictures[index] for pictures in steps] for index in range(self._batch.count)]
        return self._pictures() if self.render_mode == "rgb_array" else None

    def _show(self, is_reset: bool) -> None:
        if self._screen:
            self._screen.update(is_reset)

    @abstractmethod
    def _opening(self, step: Step) -> tuple[Any, dict[str, Any]]:
        """Return a step's observations and infos in this form's layout."""

    def _masks(self) -> Array:
        masks = self._batch.run_all(LEAVE).infos.get("action_mask")
        if masks is None:
            raise ValueError('only actions="skills" have masks')
        return masks.astype(bool)


class OneEpisode(Form):
    def state(self) -> Array:
        """Return the true state, whatever the agents observe. Its columns are `state_names`."""
        state: Array = self._batch.states()[0]
        return state

    def render(self) -> Any:
        rendered = self._rendered()
        return rendered and rendered[0]

    def save_log(self, path: str | Path) -> None:
        """Write the episode so far, for `touchline replay`. It needs `record=True`."""
        self._batch.save_log(path)

    def _start(self, seed: int | None, options: Any) -> tuple[Any, dict[str, Any]]:
        step = self._batch.start(THE_EPISODE, [seed], options)
        self._show(True)
        return self._opening(step)


def require_one_agent(batch: Batch) -> None:
    if len(batch.agents) != 1:
        raise ValueError(f"this form has one learner, not {len(batch.agents)}: see parallel_env and multi_agent_vec")
