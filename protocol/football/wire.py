"""The messages between a football server and its quarterback, on the msgpack wire. docs/football.md describes them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from touchline.protocol.football.terms import ACTION_NAMES, ACTIONS, NOBODY, OBSERVATION, Observation
from touchline.protocol.native import MalformedError, Message

MAX_CLUSTERS = 256
MAX_VALUE = 1e9

_FIELDS = OBSERVATION.names or ()
_WITH_ATTRIBUTES = np.dtype((np.record, OBSERVATION))


class Decision(NamedTuple):
    """An action, together with what the quarterback thinks, which logs and viewers show."""

    action: int
    cluster: int = NOBODY  # This is the quarterback's own number for the defence that it has recognised.
    values: Sequence[float] | None = None  # These are the values that it gives to the actions.


def observation_message(observation: Observation) -> Message:
    """Return the message that tells a quarterback about one step."""
    return "observation", {name: observation[name].tolist() for name in _FIELDS}


def read_observation(fields: dict[str, Any]) -> Observation:
    """Return the record that an observation message's fields describe."""
    return cast(Observation, np.array([tuple(fields[name] for name in _FIELDS)], _WITH_ATTRIBUTES)[0])


def act_message(play: int, step: int, decision: Decision) -> Message:
    """Return the message that gives the quarterback's decision for one step of one play."""
    values = None if decision.values is None else [float(value) for value in decision.values]
    return "act", play, step, ACTION_NAMES[decision.action], int(decision.cluster), values


def read_decision(action: Any = None, cluster: Any = NOBODY, values: Any = None, *rest: Any) -> Decision:
    """Return the decision in what follows the play and the step in an "act" message."""
    if rest or action not in ACTION_NAMES:
        raise MalformedError(f"act takes a play, a step, one of {', '.join(ACTION_NAMES)}, and a cluster and values")
    return checked(Decision(ACTION_NAMES.index(action), cluster, values))


def checked(decision: Decision) -> Decision:
    """Return the decision if it is valid, and otherwise raise MalformedError."""
    action, cluster, values = decision
    if not _is_in(action, range(ACTIONS)):
        raise MalformedError(f"an action is an Action, or a number from 0 to {ACTIONS - 1}, not {action!r:.40}")
    if not _is_in(cluster, range(NOBODY, MAX_CLUSTERS)):
        raise MalformedError(f"a cluster is a whole number from {NOBODY} to {MAX_CLUSTERS - 1}, not {cluster!r:.40}")
    if values is not None and not _are_values(values):
        raise MalformedError(f"values are {ACTIONS} numbers within ±{MAX_VALUE:g}, one for each action")
    return decision


def _is_in(number: Any, allowed: range) -> bool:
    try:
        return bool(number.__index__() in allowed)
    except (AttributeError, TypeError):
        return False


def _are_values(values: Any) -> bool:
    try:
        sized = len(values) == ACTIONS and not isinstance(values, bytes | dict)
        return sized and all(math.fabs(value) <= MAX_VALUE for value in values)
    except (TypeError, OverflowError):
        return False
