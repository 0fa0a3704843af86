"""Reading the defence during a play: its directions, its coverage, and the cluster of its opening moves."""

import math

import numpy as np

from touchline.protocol.football.terms import NOBODY, PLAYERS, SIDE_SIZE
from touchline.protocol.jit import Record, kernel
from touchline.protocol.records import layout

DIRECTIONS = 9  # none, then forward (downfield) and clockwise from there
OPENING_STEPS = 3
FEATURES = OPENING_STEPS * SIDE_SIZE
SCOUTING_PLAYS = 1000  # that only collect examples
MAX_CLUSTERS = 40

SCOUT = layout(
    # `seen` counts the steps of this play's opening. `clusters` is 0 until the recogniser has been fitted.
    ints="seen cluster clusters example_count",
    opening=(np.uint8, (FEATURES,)),
    posterior=(np.float64, (MAX_CLUSTERS,)),
    log_weights=(np.float64, (MAX_CLUSTERS,)),
    log_chances=(np.float64, (MAX_CLUSTERS, FEATURES, DIRECTIONS)),
    examples=(np.uint8, (SCOUTING_PLAYS, FEATURES)),
)

_STANDING = 0.35  # yards a step: half the slowest defender's stride


@kernel
def direction(observation: Record, player: int) -> int:
    dx, dy = observation.movements[player, 0], observation.movements[player, 1]
    if not dx * dx + dy * dy >= _STANDING**2:
        return 0
    return 1 + math.floor(math.atan2(dy, dx) / (math.pi / 4) + 0.5) % 8


@kernel
def nearest_defender(observation: Record, x: float, y: float) -> tuple[int, float]:
    nearest, least = SIDE_SIZE, math.inf
    for player in range(SIDE_SIZE, PLAYERS):
        squared = (observation.positions[player, 0] - x) ** 2 + (observation.positions[player, 1] - y) ** 2
        if squared < least:
            nearest, least = player, squared
    return nearest, math.sqrt(least)


@kernel
def forget_play(scout: Record) -> None:
    scout.seen, scout.cluster = 0, NOBODY
    for cluster in range(MAX_CLUSTERS):
        scout.posterior[cluster] = 0.0


@kernel
def watch(scout: Record, observation: Record, collecting: bool) -> None:
    """An opening with a step missing, as a late quarterback's may be, is neither recognised nor kept."""
    if scout.seen >= OPENING_STEPS or observation.step != scout.seen + 1:
        return
    for defender in range(SIDE_SIZE):
        scout.opening[scout.seen * SIDE_SIZE + defender] = direction(observation, SIDE_SIZE + defender)
    scout.seen += 1
    if scout.seen == OPENING_STEPS and scout.clusters:
        _recognise(scout)
    elif scout.seen == OPENING_STEPS and collecting and scout.example_count < SCOUTING_PLAYS:
        for feature in range(FEATURES):
            scout.examples[scout.example_count, feature] = scout.opening[feature]
        scout.example_count += 1


@kernel
def _recognise(scout: Record) -> None:
    posterior, scout.cluster = scout.posterior, 0
    for cluster in range(scout.clusters):
        posterior[cluster] = scout.log_weights[cluster]
        for feature in range(FEATURES):
            posterior[cluster] += scout.log_chances[cluster, feature, scout.opening[feature]]
        if posterior[cluster] > posterior[scout.cluster]:
            scout.cluster = cluster
    peak, total = posterior[scout.cluster], 0.0
    for cluster in range(scout.clusters):
        posterior[cluster] = math.exp(posterior[cluster] - peak)
        total += posterior[cluster]
    for cluster in range(scout.clusters):
        posterior[cluster] /= total
