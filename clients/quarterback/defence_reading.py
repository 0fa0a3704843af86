"""Reading the defence during a play: its directions, its coverage, and the cluster of its opening moves."""

import math
from typing import Annotated

from touchline.protocol.football.terms import NOBODY, PLAYERS, SIDE_SIZE, Observation
from touchline.protocol.jit import kernel
from touchline.protocol.records import Matrix, Record, Tensor, UInt8, Vector

DIRECTIONS = 9  # Direction 0 is standing still, 1 is downfield, and the rest go clockwise from there.
OPENING_STEPS = 3
FEATURES = OPENING_STEPS * SIDE_SIZE
SCOUTING_PLAYS = 1000  # The first plays, this many, only collect examples for the recogniser.
MAX_CLUSTERS = 40

_STANDING = 0.35  # A player who moves fewer yards than this, half the slowest defender's stride, counts as standing.


class Recognition(Record):
    """The play recogniser's fitted model, its examples, and what it makes of the play under way."""

    seen: int  # This many steps of the play's opening have been seen.
    cluster: int  # This is the likeliest cluster, or NOBODY until the opening is over.
    clusters: int  # The model has this many clusters, and none until it has been fitted.
    example_count: int
    opening: Annotated[Vector[UInt8], FEATURES]  # This holds each defender's direction in each opening step.
    posterior: Annotated[Vector[float], MAX_CLUSTERS]
    log_weights: Annotated[Vector[float], MAX_CLUSTERS]  # These are the logarithms of the clusters' priors.
    log_chances: Annotated[Tensor[float], MAX_CLUSTERS, FEATURES, DIRECTIONS]  # So are these, of the likelihoods.
    examples: Annotated[Matrix[UInt8], SCOUTING_PLAYS, FEATURES]  # These openings await the fitting.


@kernel
def direction(observation: Observation, player: int) -> int:
    """Return which of the DIRECTIONS a player last moved in."""
    dx, dy = observation.movements[player, 0], observation.movements[player, 1]
    if not dx * dx + dy * dy >= _STANDING**2:
        return 0
    return 1 + math.floor(math.atan2(dy, dx) / (math.pi / 4) + 0.5) % 8


@kernel
def nearest_defender(observation: Observation, x: float, y: float) -> tuple[int, float]:
    """Return the index of the defender who is nearest to a point, and its distance."""
    nearest, least = SIDE_SIZE, math.inf
    for player in range(SIDE_SIZE, PLAYERS):
        squared = (observation.positions[player, 0] - x) ** 2 + (observation.positions[player, 1] - y) ** 2
        if squared < least:
            nearest, least = player, squared
    return nearest, math.sqrt(least)


@kernel
def forget_play(recognition: Recognition) -> None:
    """Make ready for a new play."""
    recognition.seen, recognition.cluster = 0, NOBODY
    for cluster in range(MAX_CLUSTERS):
        recognition.posterior[cluster] = 0.0


@kernel
def watch(recognition: Recognition, observation: Observation, collecting: bool) -> None:
    """Note one step of the defence's opening. At its end, recognise it, or keep it as an example if `collecting`.

    An opening with a step missing, as a late quarterback's may be, is neither recognised nor kept.
    """
    if recognition.seen >= OPENING_STEPS or observation.step != recognition.seen + 1:
        return
    for defender in range(SIDE_SIZE):
        recognition.opening[recognition.seen * SIDE_SIZE + defender] = direction(observation, SIDE_SIZE + defender)
    recognition.seen += 1
    if recognition.seen == OPENING_STEPS and recognition.clusters:
        _recognise(recognition)
    elif recognition.seen == OPENING_STEPS and collecting and recognition.example_count < SCOUTING_PLAYS:
        for feature in range(FEATURES):
            recognition.examples[recognition.example_count, feature] = recognition.opening[feature]
        recognition.example_count += 1


@kernel
def _recognise(recognition: Recognition) -> None:
    posterior, recognition.cluster = recognition.posterior, 0
    for cluster in range(recognition.clusters):
        posterior[cluster] = recognition.log_weights[cluster]
        for feature in range(FEATURES):
            posterior[cluster] += recognition.log_chances[cluster, feature, recognition.opening[feature]]
        if posterior[cluster] > posterior[recognition.cluster]:
            recognition.cluster = cluster
    peak, total = posterior[recognition.cluster], 0.0
    for cluster in range(recognition.clusters):
        posterior[cluster] = math.exp(posterior[cluster] - peak)
        total += posterior[cluster]
    for cluster in range(recognition.clusters):
        posterior[cluster] /= total
