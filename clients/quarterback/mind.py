"""What every bundled quarterback keeps in its record, and does at each step."""

from typing import Annotated

from touchline.clients.quarterback import defence_reading
from touchline.protocol.chance import Stream
from touchline.protocol.football.terms import ACTIONS, Observation
from touchline.protocol.jit import kernel
from touchline.protocol.records import Record, Vector


class Mind(Record):
    """The fields that every bundled quarterback has."""

    learning: int  # This is 1 while it trains.
    plays: int  # It has trained on this many plays.
    play: int  # This is the number of the play under way, or -1.
    chance: Stream
    recognition: defence_reading.Recognition
    action_values: Annotated[Vector[float], ACTIONS]  # It expects these rewards from the actions that it has now.


@kernel
def begin_step(mind: Mind, observation: Observation, recognises: bool) -> bool:
    """Take in an observation, and return whether it is the first of a play."""
    is_new = observation.play != mind.play
    if is_new:
        mind.play = observation.play
        defence_reading.forget_play(mind.recognition)
    if recognises:
        defence_reading.watch(mind.recognition, observation, mind.learning == 1)
    return bool(is_new)


@kernel
def best_action(mind: Mind) -> int:
    """Return the action with the highest value."""
    best = 0
    for action in range(1, ACTIONS):
        if mind.action_values[action] > mind.action_values[best]:
            best = action
    return best
