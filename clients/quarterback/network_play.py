"""How `best` plays: it describes the field, asks its network for the actions' values, and notes what came of it."""

from typing import Annotated

import numpy as np

from touchline.clients.quarterback import defence_reading
from touchline.clients.quarterback.mind import Mind, begin_step, best_action
from touchline.protocol.chance import below, happens
from touchline.protocol.football import terms
from touchline.protocol.football.terms import (
    ACTIONS,
    FIELD_LENGTH,
    NOOP,
    PLAYERS,
    QB,
    RECEIVERS,
    SIDE_SIZE,
    Observation,
)
from touchline.protocol.jit import kernel
from touchline.protocol.records import Array, Float32, Int8, Matrix, Record, Records, Vector, dtype_of

HIDDEN = 64  # Each of the two hidden layers has this many units.
REWARD_UNIT = 100.0  # An output of 1 from the network stands for this reward.
# An input row has these inputs from the field, then the recogniser's posterior, then a flag for each offensive play.
FIELD_INPUTS = 4 + 7 * (1 + RECEIVERS) + 4 * SIDE_SIZE
FIXED_INPUTS = FIELD_INPUTS + defence_reading.MAX_CLUSTERS

# A play ends in one of these ways. A turnover counts under the ending that it spoiled.
GOING_ON, SCORED, NOT_CAUGHT, RECEIVER_DOWN, RUNNER_DOWN, PASSER_DOWN = range(6)
ENDINGS = 6

_YARDS = 8.0  # An input of 1 stands for this many yards.
_OPEN = 10.0  # Beyond this many yards from the nearest defender, more room makes no difference.
_LONGEST_EXPERIMENT = 12  # An experiment holds an action for fewer steps than this.
_MOVES = (*terms.MOVES, NOOP)


class Experience(Record):
    """One choice that was made in training, and what came of it."""

    gain: Float32  # This is the reward, if the play ended here. A fumble's gain is never told, and is NaN.
    action: Int8
    ending: Int8  # This is GOING_ON unless the choice was the play's last.


class NetworkMind(Mind):
    """The record of the `best` quarterback. An experiment holds one action for a while, and may then throw."""

    rows: int  # This counts all experience so far, of which a ring keeps the latest.
    choices: int  # This counts the choices of the play under way.
    ending_if_down: int  # The play has this ending if the carrier is tackled before the next choice.
    held_action: int  # The experiment holds this action until the step `held_until`.
    held_until: int
    last_action: int  # The experiment ends with this throw, or this is -1.
    exploration: float  # An experiment starts with this chance in each step.
    endings: Annotated[Vector[int], ENDINGS]  # This counts the plays with each ending.
    turnovers: Annotated[Vector[int], ENDINGS]  # This counts the turnovers among them.
    layers: Annotated[Matrix[Float32], 3, HIDDEN]  # This is scratch space for each layer's outputs.


EXPERIENCE = dtype_of(Experience)
NETWORK_MIND = dtype_of(NetworkMind)


@kernel
def respond(
    minds: Records[NetworkMind],
    weights: Array,
    inputs: Array,
    experience: Records[Experience],
    observations: Records[Observation],
) -> int:
    """Return the action for this step. The last row of `inputs` serves for plays that are not learned from."""
    mind, observation = minds[0], observations[0]
    if begin_step(mind, observation, True):
        mind.rows -= mind.choices  # Forget the choices of a play whose end was never told.
        mind.choices, mind.held_until = 0, -1
    if observation.carrier != QB:
        return NOOP
    row = mind.rows % len(experience) if mind.learning else len(experience)
    _describe(mind, observation, inputs[row])
    _evaluate(mind, weights, inputs[row])
    action = _explore(mind, observation) if mind.learning else best_action(mind)
    behind_line = observation.positions[QB, 0] <= observation.line
    throws = action in terms.THROWS and behind_line
    mind.ending_if_down = RECEIVER_DOWN if throws else PASSER_DOWN if behind_line else RUNNER_DOWN
    if mind.learning:
        experience[row].action, experience[row].ending, experience[row].gain = action, GOING_ON, 0.0
        mind.rows += 1
        mind.choices += 1
    return action


@kernel
def conclude(
    minds: Records[NetworkMind],
    weights: Array,
    inputs: Array,
    experience: Records[Experience],
    outcome: int,
    reward: float,
) -> None:
    """Note how the play ended, in the experience of its last choice."""
    mind = minds[0]
    if mind.learning and mind.choices:
        last = experience[(mind.rows - 1) % len(experience)]
        last.ending, last.gain = mind.ending_if_down, np.nan if outcome == terms.FUMBLE else reward
        if outcome == terms.TOUCHDOWN:
            last.ending = SCORED
        elif outcome == terms.INCOMPLETE or outcome == terms.INTERCEPTION:
            last.ending, last.gain = NOT_CAUGHT, 0.0
        mind.endings[last.ending] += 1
        mind.turnovers[last.ending] += outcome == terms.FUMBLE or outcome == terms.INTERCEPTION
    mind.plays += mind.learning
    mind.choices, mind.play = 0, -1


@kernel
def fill_targets(experience: Records[Experience], runs: Array, risks: Array, trace_decay: float, values: Array) -> None:
    """Turn the network's values for runs of rows into what they should have been.

    Only the value of the action taken changes, to its λ-return. Leaning on what really followed keeps the network
    from chasing its own overestimates.
    """
    for run in range(len(runs)):
        best_next = target = np.nan
        for place in range(runs.shape[1] - 1, -1, -1):
            step, estimates = experience[runs[run, place]], values[run, place]
            target = best_next if np.isnan(target) else best_next + trace_decay * (target - best_next)
            if step.ending != GOING_ON:
                target = (step.gain + risks[step.ending] * (terms.TURNOVER_REWARD - step.gain)) / REWARD_UNIT
            best_next = -np.inf
            for action in range(ACTIONS):
                best_next = max(best_next, estimates[action])
            if not np.isnan(target):
                estimates[step.action] = target


@kernel
def _explore(mind: NetworkMind, observation: Observation) -> int:
    """Return an action for training.

    A single random step seldom finds a roll-out or a late throw, so an experiment lasts for several.
    """
    if observation.step > mind.held_until and happens(mind.chance, mind.exploration):
        mind.held_action = _MOVES[below(mind.chance, len(_MOVES))]
        mind.held_until = observation.step + below(mind.chance, _LONGEST_EXPERIMENT)
        mind.last_action = terms.THROWS[below(mind.chance, RECEIVERS)] if happens(mind.chance, 0.5) else -1
    if observation.step < mind.held_until:
        return int(mind.held_action)
    if observation.step == mind.held_until and mind.last_action >= 0:
        return int(mind.last_action)
    return best_action(mind)


@kernel
def _describe(mind: NetworkMind, observation: Observation, row: Array) -> None:
    """Fill a row of the network's inputs."""
    places, moves, line = observation.positions, observation.movements, observation.line
    row[0], row[1] = min(observation.step / 10.0, 3.0), places[QB, 0] > line
    row[2], row[3] = (line - FIELD_LENGTH / 2) / 30.0, max(1.0 - (FIELD_LENGTH - line) / 15.0, 0.0) * 2.0
    at = 4
    for player in range(PLAYERS):
        if RECEIVERS < player < SIDE_SIZE:
            continue
        x, y = places[player, 0], places[player, 1]
        row[at], row[at + 1] = (x - line) / _YARDS, y / _YARDS
        row[at + 2], row[at + 3] = moves[player, 0], moves[player, 1]
        at += 4
        if player <= RECEIVERS:
            defender, distance = defence_reading.nearest_defender(observation, x, y)
            row[at] = min(distance, _OPEN) / 3.0 - 1.0
            row[at + 1] = (places[defender, 0] - x) / max(distance, 3.0)
            row[at + 2] = (places[defender, 1] - y) / max(distance, 3.0)
            at += 3
    for cluster in range(defence_reading.MAX_CLUSTERS):
        share = mind.recognition.posterior[cluster]
        row[FIELD_INPUTS + cluster] = share if share > 1e-3 else 0.0  # Arithmetic on tiny floats is slow.
    for offence in range(len(row) - FIXED_INPUTS):
        row[FIXED_INPUTS + offence] = offence == observation.offence


@kernel
def _evaluate(mind: NetworkMind, weights: Array, row: Array) -> None:
    """Set the actions' values from the network.

    `weights` holds the three layers one under another, each as a row of biases and then a row for each input.
    """
    at = _apply_layer(weights, 0, row, mind.layers[0], -np.inf)
    at = _apply_layer(weights, at, mind.layers[0], mind.layers[1], 0.0)
    _apply_layer(weights, at, mind.layers[1], mind.layers[2], 0.0)
    for action in range(ACTIONS):
        mind.action_values[action] = REWARD_UNIT * mind.layers[2, action]


@kernel
def _apply_layer(weights: Array, at: int, given: Array, result: Array, floor: float) -> int:
    """Apply the layer whose weights start at row `at`, and return where the next starts.

    Inputs at or below the floor count as 0, which rectifies a hidden layer.
    """
    for unit in range(HIDDEN):
        result[unit] = weights[at, unit]
    for source in range(len(given)):
        value = given[source]
        if value > floor and value != 0.0:
            for unit in range(HIDDEN):
                result[unit] += value * weights[at + 1 + source, unit]
    return at + 1 + len(given)
