"""What every bundled quarterback keeps in its record, and does at each step."""

from typing import Any

import numpy as np

from touchline.clients.quarterback import scouting
from touchline.protocol.chance import STREAM
from touchline.protocol.football.terms import ACTIONS
from touchline.protocol.jit import Record, kernel

MIND_FIELDS: dict[str, Any] = {
    "learning": np.int64,
    "plays": np.int64,  # of training
    "play": np.int64,  # the number of the one under way, or -1
    "chance": STREAM,
    "scout": scouting.SCOUT,
    "action_values": (np.float64, (ACTIONS,)),
}


@kernel
def begin_step(mind: Record, observation: Record, scouts: bool) -> bool:
    """Whether this is the first sight of a play."""
    is_new = observation.play != mind.play
    if is_new:
        mind.play = observation.play
        scouting.forget_play(mind.scout)
    if scouts:
        scouting.watch(mind.scout, observation, mind.learning == 1)
    return bool(is_new)


@kernel
def best_action(mind: Record) -> int:
    best = 0
    for action in range(1, ACTIONS):
        if mind.action_values[action] > mind.action_values[best]:
            best = action
    return best
