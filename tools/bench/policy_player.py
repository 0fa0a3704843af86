"""The PolicyPlayer that the benchmarks time. It has a module of its own, since importing it needs the extra `rl`."""

from typing import Any

from touchline.tools.envs import SKILLS
from touchline.tools.envs.soccer.policy_player import PolicyPlayer

_PREFERENCES = [SKILLS.index(name) for name in ("shoot", "intercept", "wait")]


class Attacker(PolicyPlayer):
    """Its policy costs next to nothing, so the time is all that of serving it."""

    scenario = "3v1"

    def policy(self, observation: Any, mask: Any) -> int:
        return next(skill for skill in _PREFERENCES if mask[skill])
