"""Makes raw actions from the names and arguments of commands."""

import numpy as np

from touchline.protocol.records import Array
from touchline.tools.envs.arguments import one_of
from touchline.tools.envs.soccer.episode_plan import BODY_COMMANDS, LEG_COLUMNS, POWER, RIGHT_LEG


def command(
    name: str | None = None,
    power: float = 100.0,
    direction: float = 0.0,
    neck: float = 0.0,
    view: str = "normal",
    *,
    legs: bool = False,
    right_leg: tuple[float, float] | None = None,
) -> Array:
    """Return the raw action for a command in the server's own units, as in `command("kick", 60, -30)`.

    `legs=True` makes it for `actions="legs"`. So does `right_leg`, which is that leg's power and direction in a dash.
    """
    action = np.zeros(len(LEG_COLUMNS), np.float32)
    if name is not None:
        action[one_of(name, "a command", BODY_COMMANDS)] = 1.0
    width = one_of(view, "view", ("narrow", "normal", "wide"))
    action[POWER:RIGHT_LEG] = power / 50 - 1, direction / 180, neck / 180, width - 1
    if right_leg is None:
        return action if legs else action[:RIGHT_LEG]
    if name != "dash":
        raise ValueError(f"right_leg goes only with a dash, not with {name!r}")
    action[RIGHT_LEG:] = 1.0, right_leg[0] / 50 - 1, right_leg[1] / 180
    return action
