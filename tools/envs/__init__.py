"""Reinforcement-learning environments. Importing this registers touchline/Soccer-v0 and touchline/Quarterback-v0."""

from typing import Any

try:
    import gymnasium
    import pettingzoo  # noqa: F401 (so that its absence is explained too)
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("the environments need the extra `rl`: pip install 'touchline[rl]'") from error

from touchline.tools.envs.batch import Batch
from touchline.tools.envs.parallel import ParallelEnv
from touchline.tools.envs.single import SingleEnv
from touchline.tools.envs.soccer.command import command
from touchline.tools.envs.soccer.episode_plan import SKILLS
from touchline.tools.envs.vector import VectorEnv

__all__ = ["SKILLS", "command", "multi_agent_vec", "parallel_env"]


def parallel_env(scenario: str = "match", *, render_mode: str | None = None, **arguments: Any) -> ParallelEnv:
    """Return a soccer environment for PettingZoo. Without `learners`, the whole left team learns."""
    return ParallelEnv(_batch("soccer", 1, scenario=scenario, **arguments), render_mode)


def multi_agent_vec(
    num_envs: int,
    scenario: str = "match",
    *,
    render_mode: str | None = None,
    autoreset_mode: Any = "NextStep",
    **arguments: Any,
) -> VectorEnv:
    """Return many episodes of `parallel_env` in one environment, whose arrays are indexed by episode and agent."""
    batch = _batch("soccer", num_envs, scenario=scenario, **arguments)
    return VectorEnv(batch, render_mode, autoreset_mode, multi_agent=True)


def _single(game: str, render_mode: str | None = None, **arguments: Any) -> SingleEnv:
    return SingleEnv(_batch(game, 1, **arguments), render_mode)


def _vector(
    game: str, num_envs: int, render_mode: str | None = None, autoreset_mode: Any = "NextStep", **arguments: Any
) -> VectorEnv:
    return VectorEnv(_batch(game, num_envs, **arguments), render_mode, autoreset_mode)


def _batch(game: str, count: int, **arguments: Any) -> Batch:
    """Make a game's batch. Numba is slow to import, so the games are imported only here."""
    if game == "soccer":
        from touchline.tools.envs.soccer.matches import Matches

        return Matches(count, **arguments)
    from touchline.tools.envs.football.plays import Plays

    return Plays(count, **arguments)


def _register(name: str, **arguments: Any) -> None:
    gymnasium.register(name, f"{__name__}:_single", vector_entry_point=f"{__name__}:_vector", kwargs=arguments)


_register("touchline/Soccer-v0", game="soccer", learners=(1, 0))
_register("touchline/Quarterback-v0", game="football")
