"""How `best` plays: it describes the field, asks its network for the actions' values, and notes what came of it."""

import numpy as np

from touchline.clients.quarterback import scouting
from touchline.clients.quarterback.mind import MIND_FIELDS, begin_step, best_action
from touchline.protocol.chance import below, happens
from touchline.protocol.football import terms
from touchline.protocol.football.terms import ACTIONS, FIELD_LENGTH, NOOP, PLAYERS, QB, RECEIVERS, SIDE_SIZE, THROW_RB
from touchline.protocol.jit import Array, Record, Records, kernel
from touchline.protocol.records import layout

HIDDEN = 64  # units in each of two layers
REWARD_UNIT = 100.0  # of the network's outputs
# An input row has these, then the recogniser's posterior, then a flag for each of the offence's plays.
FIELD_INPUTS = 4 + 7 * (1 + RECEIVERS) + 4 * SIDE_SIZE
FIXED_INPUTS = FIELD_INPUTS + scouting.MAX_CLUSTERS

# How a play ended. A turnover counts under the ending that it spoiled.
GOING_ON, SCORED, NOT_CAUGHT, RECEIVER_DOWN, RUNNER_DOWN, PASSER_DOWN = range(6)
ENDINGS = 6

# A fumble's gain is never told, and is NaN.
EXPERIENCE = layout(gain=np.float32, action=np.int8, ending=np.int8)
NETWORK_MIND = layout(
    # `rows` counts all experience, which is kept in a ring. An experiment holds one action and then makes another.
    ints="rows choices ending_if_down held_action held_until last_action",
    floats="exploration",
    **MIND_FIELDS,
    endings=(np.int64, (ENDINGS,)),
    turnovers=(np.int64, (ENDINGS,)),
    layers=(np.float32, (3, HIDDEN)),
)

_YARDS = 8.0  # to an input's unit
_OPEN = 10.0  # yards from the nearest defender, beyond which more makes no difference
_LONGEST_EXPERIMENT = 12  # steps
_MOVES = (terms.FORWARD, terms.BACK, terms.LEFT, terms.RIGHT, NOOP)


@kernel
def respond(minds: Records, weights: Array, inputs: Array, experience: Records, observations: Records) -> int:
    """The last row of `inputs` is for plays that are not learned from."""
    mind, observation = minds[0], observations[0]
    if begin_step(mind, observation, True):
        mind.rows -= mind.choices  # of a play whose end was never told
        mind.choices, mind.held_until = 0, -1
    if observation.carrier != QB:
        return NOOP
    row = mind.rows % len(experience) if mind.learning else len(experience)
    _describe(mind, observation, inputs[row])
    _evaluate(mind, weights, inputs[row])
    action = _explore(mind, observation) if mind.learning else best_action(mind)
    behind_line = observation.positions[QB, 0] <= observation.line
    throws = THROW_RB <= action < THROW_RB + RECEIVERS and behind_line
    mind.ending_if_down = RECEIVER_DOWN if throws else PASSER_DOWN if behind_line else RUNNER_DOWN
    if mind.learning:
        experience[row].action, experience[row].ending, experience[row].gain = action, GOING_ON, 0.0
        mind.rows += 1
        mind.choices += 1
    return action


@kernel
def conclude(minds: Records, weights: Array, inputs: Array, experience: Records, outcome: int, reward: float) -> None:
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
def fill_targets(experience: Records, runs: Array, risks: Array, trace_decay: float, values: Array) -> None:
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
def _explore(mind: Record, observation: Record) -> int:
    """A single random step seldom finds a roll-out or a late throw, so an experiment lasts for several."""
    if observation.step > mind.held_until and happens(mind.chance, mind.exploration):
        mind.held_action = _MOVES[below(mind.chance, len(_MOVES))]
        mind.held_until = observation.step + below(mind.chance, _LONGEST_EXPERIMENT)
        mind.last_action = THROW_RB + below(mind.chance, RECEIVERS) if happens(mind.chance, 0.5) else -1
    if observation.step < mind.held_until:
        return int(mind.held_action)
    if observation.step == mind.held_until and mind.last_action >= 0:
        return int(mind.last_action)
    return best_action(mind)


@kernel
def _describe(mind: Record, observation: Record, row: Array) -> None:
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
            defender, distance = scouting.nearest_defender(observation, x, y)
            row[at] = min(distance, _OPEN) / 3.0 - 1.0
            row[at + 1] = (places[defender, 0] - x) / max(distance, 3.0)
            row[at + 2] = (places[defender, 1] - y) / max(distance, 3.0)
            at += 3
    for cluster in range(scouting.MAX_CLUSTERS):
        share = mind.scout.posterior[cluster]
        row[FIELD_INPUTS + cluster] = share if share > 1e-3 else 0.0  # tiny floats are slow
    for offence in range(len(row) - FIXED_INPUTS):
        row[FIXED_INPUTS + offence] = offence == observation.offence


@kernel
def _evaluate(mind: Record, weights: Array, row: Array) -> None:
    """`weights` holds the three layers one under another, each as a row of biases and then a row for each input."""
    at = _apply_layer(weights, 0, row, mind.layers[0], -np.inf)
    at = _apply_layer(weights, at, mind.layers[0], mind.layers[1], 0.0)
    _apply_layer(weights, at, mind.layers[1], mind.layers[2], 0.0)
    for action in range(ACTIONS):
        mind.action_values[action] = REWARD_UNIT * mind.layers[2, action]


@kernel
def _apply_layer(weights: Array, at: int, given: Array, result: Array, floor: float) -> int:
    """Inputs at or below the floor count as 0, which rectifies a hidden layer."""
    for unit in range(HIDDEN):
        result[unit] = weights[at, unit]
    for source in range(len(given)):
        value = given[source]
        if value > floor and value != 0.0:
            for unit in range(HIDDEN):
                result[unit] += value * weights[at + 1 + source, unit]
    return at + 1 + len(given)
