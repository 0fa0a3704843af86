"""Makes raw actions from the names and arguments of commands."""

import numpy as np

from touchline.protocol.records import Array
from touchline.tools.envs.arguments import one_of
from touchline.tools.envs.soccer.episode_plan import BODY_COMMANDS, COMMAND_COLUMNS, POWER


def command(
    name: str | None = None, power: float = 100.0, direction: float = 0.0, neck: float = 0.0, view: str = "normal"
) -> Array:
    """Return the raw action for a command in the server's own units, as in `command("kick", 60, -30)`."""
    action = np.zeros(len(COMMAND_COLUMNS), np.float32)
    if name is not None:
        action[one_of(name, "a command", BODY_COMMANDS)] = 1.0
    width = one_of(view, "view", ("narrow", "normal", "wide"))
    action[POWER:] = power / 50 - 1, direction / 180, neck / 180, width - 1
    return action
