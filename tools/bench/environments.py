"""The environments through their public interfaces, with random actions and observations included."""

import itertools
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from touchline.tools.bench.command_line import SEED, Commands, record, wall_times
from touchline.tools.bench.harness import LARGE, BenchError, Figure, Terms
from touchline.tools.bench.server import peer_load
from touchline.tools.runtime.processes import cores

_MATCHES = 64
_SHARED_MATCHES = 512  # A vector that is timed with threads has this many.
_ACTION_SETS = 50  # This many sets of actions are drawn before the timing starts.
_SHARE_TIMED = 0.25  # Each match is timed for this share of a whole match's cycles.
_WARM_UP_STEPS = 20
_EPISODES_A_CYCLE = 1 / 60  # This makes --cycles scale the demonstrations too.
_POLICY = "touchline.tools.bench.policy_player:Attacker"
_EVERYONE: dict[str, Any] = {"learners": (11, 11), "actions": "commands"}


def measure(terms: Terms) -> Iterator[Figure]:
    envs = _environments()
    import gymnasium

    soccer, quarterback = "touchline/Soccer-v0", "touchline/Quarterback-v0"
    vector = partial(envs.multi_agent_vec, _MATCHES)
    cases: dict[str, Callable[[], Any]] = {
        "vector, 22 learners, state": partial(vector, observation="state", **_EVERYONE),
        "vector, 22 learners, percepts": partial(vector, observation="percept", **_EVERYONE),
        "vector, 22 learners, models and skills": partial(vector, learners=(11, 11)),
        "vector, 1 learner and 21 bundled": partial(gymnasium.make_vec, soccer, _MATCHES),
        "vector, keepaway 3 v 2": partial(vector, "keepaway"),
        "PettingZoo, 22 learners, state": partial(envs.parallel_env, observation="state", **_EVERYONE),
        "PettingZoo, 22 learners, percepts": partial(envs.parallel_env, observation="percept", **_EVERYONE),
        "single, 1 learner and 21 bundled": partial(gymnasium.make, soccer),
        "vector, quarterback": partial(gymnasium.make_vec, quarterback, _MATCHES),
        "single, quarterback": partial(gymnasium.make, quarterback),
    }
    steps = int(terms.cycles * _SHARE_TIMED)
    rates = terms.medians(*(partial(_rate, make, steps) for make in cases.values()), *peer_load(terms))
    # This counts only rcssserver's own CPU time, and not that of its clients.
    peer = 1e6 / rates[-1][2] if terms.rcssserver else None
    for name, (rate,) in zip(cases, rates, strict=False):
        yield Figure(name, "steps/s", rate, None if "quarterback" in name else peer)


def measure_scaling(terms: Terms) -> Iterator[Figure]:
    """Measure a vector's memory, and what it gains from all the cores. That gain is in wall time."""
    envs = _environments()
    cases: dict[str, dict[str, Any]] = {
        "1 learner and 21 bundled": {"learners": (1, 0)},
        "22 learners, models and skills": {"learners": (11, 11)},
        "22 learners, percepts": {"observation": "percept", **_EVERYONE},
        "22 learners, state": {"observation": "state", **_EVERYONE},
        "3v1": {"scenario": "3v1"},
    }
    steps = max(1, int(terms.cycles * _SHARE_TIMED) * _MATCHES // _SHARED_MATCHES // 4)
    for name, arguments in cases.items():
        make = partial(envs.multi_agent_vec, _SHARED_MATCHES, **arguments)
        timings = (partial(_rate, partial(make, threads=threads), steps, time.perf_counter) for threads in (1, "all"))
        (one,), (every,) = terms.medians(*timings)
        yield Figure(f"{cores()} threads, {name}", "x 1 thread", every / one)
        added = _allocated(make) - _allocated(partial(envs.multi_agent_vec, 1, **arguments))
        yield Figure(f"an episode, {name}", "KB", added / 1000 / (_SHARED_MATCHES - 1))


def measure_policies(terms: Terms) -> Iterator[Figure]:
    """Time drills, demonstrations and policies, from Python and from the shell."""
    envs = _environments()
    (log,) = record(terms, "scene", terms.half_time)
    drills: dict[str, dict[str, Any]] = {
        "3v1": {"scenario": "3v1"},
        "3v1 with demonstrations": {"scenario": "3v1", "demonstrate": True},
        "3v1 with a policy as team-mate": {"scenario": "3v1", "learners": ["left_9"], "others": {"left_11": _POLICY}},
        "a scene from a log": {"scenario": {"log": {"file": str(log), "cycle": terms.cycles // 4}}},
    }
    steps = max(1, int(terms.cycles * _SHARE_TIMED) // LARGE)
    cases = {}
    for name, arguments in drills.items():
        cases[f"PettingZoo, {name}"] = partial(_rate, partial(envs.parallel_env, **arguments), LARGE * steps)
        cases[f"vector, {name}"] = partial(_rate, partial(envs.multi_agent_vec, _MATCHES, **arguments), steps)
    for name, (rate,) in zip(cases, terms.medians(*cases.values()), strict=True):
        yield Figure(name, "steps/s", rate)

    commands: Commands = {}
    for size in 1, LARGE:
        episodes = int(size * terms.cycles * _EPISODES_A_CYCLE)
        demonstrate = ["demonstrate", "3v1", f"--episodes={episodes}", "--out={scratch}/3v1.parquet"]
        commands[f"demonstrate 3v1, {episodes} episodes"] = demonstrate
    for size in terms.sizes:
        match = ["match", _POLICY, "--in-process", SEED, terms.half_time_for(size)]
        commands[f"match --in-process, 3 policies, {size * terms.cycles} cycles"] = match
    yield from wall_times(terms, commands)


def _environments() -> Any:
    try:
        from touchline.tools import envs
    except ModuleNotFoundError:
        raise BenchError("timing the environments needs the extra `rl`: pip install 'touchline[rl]'") from None
    return envs


def _allocated(make: Callable[[], Any]) -> int:
    """Return how many bytes an environment holds once it has been reset."""
    tracemalloc.start()
    env = make()
    env.reset(seed=1)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size


def _rate(make: Callable[[], Any], steps: int, clock: Callable[[], float] = time.process_time) -> tuple[float]:
    """Return how many steps of one match are played for each second, which by default is of CPU time."""
    env = make()
    count, agents = getattr(env, "num_envs", 1), getattr(env, "possible_agents", None)
    spaces = [env.action_space(agent) for agent in agents] if agents else [env.action_space]
    for seed, space in enumerate(spaces):
        space.seed(seed)
    drawn = ([_looking_every_cycle(space.sample()) for space in spaces] for _ in range(_ACTION_SETS))
    actions = itertools.cycle([dict(zip(agents, each, strict=True)) if agents else each[0] for each in drawn])
    env.reset(seed=1)

    def play(steps: int) -> None:
        for action in itertools.islice(actions, steps):
            _, _, terminated, truncated, _ = env.step(action)
            if count == 1 and (not env.agents if agents else terminated or truncated):
                env.reset()

    play(_WARM_UP_STEPS)
    began = clock()
    play(steps)
    return (steps * count / max(clock() - began, 1e-9),)


def _looking_every_cycle(action: Any) -> Any:
    """Set the narrowest view in a raw action's last column.

    That brings a sight in every cycle, which is what rcssserver's clients get in this benchmark.
    """
    if action.dtype == np.float32:
        action[..., -1] = -1.0
    return action
