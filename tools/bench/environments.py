"""The environments on one core, through their public interfaces, with random actions and observations included."""

import itertools
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from touchline.tools.bench.harness import BenchError, Figure, Terms
from touchline.tools.bench.server import peer_load

_MATCHES = 64
_ACTION_SETS = 50  # This many sets of actions are drawn before the timing starts.
_SHARE_TIMED = 0.25  # Each match is timed for this share of a whole match's cycles.
_WARM_UP_STEPS = 20
_EVERYONE: dict[str, Any] = {"learners": (11, 11), "actions": "commands"}


def measure(terms: Terms) -> Iterator[Figure]:
    try:
        import gymnasium

        from touchline.tools import envs
    except ModuleNotFoundError:
        raise BenchError("timing the environments needs the extra `rl`: pip install 'touchline[rl]'") from None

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


def _rate(make: Callable[[], Any], steps: int) -> tuple[float]:
    """Return how many steps of one match are played for each second of CPU time."""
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
    began = time.process_time()
    play(steps)
    return (steps * count / max(time.process_time() - began, 1e-9),)


def _looking_every_cycle(action: Any) -> Any:
    """Set the narrowest view in a raw action's last column.

    That brings a sight in every cycle, which is what rcssserver's clients get in this benchmark.
    """
    if action.dtype == np.float32:
        action[..., -1] = -1.0
    return action
