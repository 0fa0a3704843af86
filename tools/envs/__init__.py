"""Reinforcement-learning environments. Importing this registers touchline/Soccer-v0 and touchline/Quarterback-v0."""

import importlib
from typing import TYPE_CHECKING, Any

try:
    import gymnasium
    import pettingzoo  # noqa: F401 (so that its absence is explained too)
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("the environments need the extra `rl`: pip install 'touchline[rl]'") from error

from touchline.tools.envs.batch import Batch
from touchline.tools.envs.form import METADATA
from touchline.tools.envs.parallel import ParallelEnv
from touchline.tools.envs.single import SingleEnv
from touchline.tools.envs.soccer.command import command
from touchline.tools.envs.soccer.episode_plan import EVENTS, SKILLS
from touchline.tools.envs.vector import VectorEnv

if TYPE_CHECKING:
    from touchline.tools.envs.soccer.log_scenes import scene_from_log
    from touchline.tools.envs.soccer.policy_player import PolicyPlayer
    from touchline.tools.envs.soccer.scenario_file import Source, load_scenario, scenario_names

__all__ = [
    "EVENTS",
    "SKILLS",
    "PolicyPlayer",
    "command",
    "for_stable_baselines",
    "load_scenario",
    "multi_agent_vec",
    "parallel_env",
    "scenario_names",
    "scene_from_log",
]

# These names are imported on first use, since some of their modules wait for Numba.
_MODULES = {
    "PolicyPlayer": "policy_player",
    "load_scenario": "scenario_file",
    "scenario_names": "scenario_file",
    "scene_from_log": "log_scenes",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.soccer.{_MODULES[name]}"), name)


def parallel_env(scenario: "Source" = "match", *, render_mode: str | None = None, **arguments: Any) -> ParallelEnv:
    """Return a soccer environment for PettingZoo. Without `learners`, the scenario says who learns."""
    return ParallelEnv(_batch("soccer", 1, scenario=scenario, **arguments), render_mode)


def multi_agent_vec(num_envs: int, scenario: "Source" = "match", **arguments: Any) -> VectorEnv:
    """Return many episodes of `parallel_env` in one environment, whose arrays are indexed by episode and agent."""
    return _vector("soccer", num_envs, multi_agent=True, scenario=scenario, **arguments)


def for_stable_baselines(env: Any) -> Any:
    """Return a vector as a Stable-Baselines3 `VecEnv`, with an environment for each learner. It needs `sb3`."""
    from touchline.tools.envs.stable_baselines import StableBaselinesEnv

    return StableBaselinesEnv(env)


def _single(game: str, render_mode: str | None = None, **arguments: Any) -> SingleEnv:
    return SingleEnv(_batch(game, 1, **arguments), render_mode)


def _vector(game: str, num_envs: int, **arguments: Any) -> VectorEnv:
    names = "render_mode", "autoreset_mode", "multi_agent", "threads", "max_episode_steps"
    own = {name: arguments.pop(name) for name in names if name in arguments}
    return VectorEnv(_batch(game, num_envs, **arguments), **own)


# Gymnasium reads these, and adds the render modes "human" and "rgb_array_list" to a single environment.
_single.metadata = _vector.metadata = METADATA  # type: ignore[attr-defined]


def _batch(game: str, count: int, **arguments: Any) -> Batch:
    """Make a game's batch. Numba is slow to import, so the games are imported only here."""
    if game == "soccer":
        from touchline.tools.envs.soccer.matches import Matches

        return Matches(count, **arguments)
    from touchline.tools.envs.football.plays import Plays

    return Plays(count, **arguments)


def _register(name: str, **arguments: Any) -> None:
    gymnasium.register(name, f"{__name__}:_single", vector_entry_point=f"{__name__}:_vector", kwargs=arguments)


_register("touchline/Soccer-v0", game="soccer", one_learner=True)
_register("touchline/Quarterback-v0", game="football")
