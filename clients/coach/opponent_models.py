"""How opponents move while the ball does: several models, and a belief in each that follows Bayes' rule.

A model says where each opponent heads. It gets as far as PACE allows, give or take Gaussian noise. Everything is in
the coordinates of the team with the ball, and arrays broadcast, with the opponents along the last axis.
"""

from collections.abc import Callable

import numpy as np

from touchline.clients.coach.training_data import Scene
from touchline.protocol.pitch import HALF_LENGTH
from touchline.protocol.records import Array

PACE = 0.6  # An opponent covers this many metres in a cycle, allowing for its turn and its start.
NOISE = 0.25  # It strays from a model by about this many metres in a cycle, along each axis.
# This share of the belief is spread evenly again after each update, so that an opponent may change its ways.
DOUBT = 0.05


def _nearest_chases(places: Array, start: Array, end: Array) -> Array:
    distances = abs(places - end)
    return np.where(distances == distances.min(axis=-1, keepdims=True), end, places)


MODELS: dict[str, Callable[[Array, Array, Array], Array]] = {
    "stand still": lambda places, start, end: places,
    "all go to the ball": lambda places, start, end: end,
    "the nearest goes to the ball": _nearest_chases,
    "shift with the ball": lambda places, start, end: places + (end - start) / 2,
    "drop back": lambda places, start, end: HALF_LENGTH + 1j * places.imag / 2,
    "push up": lambda places, start, end: places - HALF_LENGTH,
}


def predict(places: Array, start: Array, end: Array, cycles: Array | float) -> Array:
    """Return where each model puts the opponents once the ball has gone from start to end.

    The first axis of `places`, and of the result, is the model.
    """
    ways = np.stack([model(each, start, end) - each for model, each in zip(MODELS.values(), places, strict=True)])
    return np.asarray(places + ways * np.minimum(1, PACE * cycles / (abs(ways) + 1e-9)))


class Beliefs:
    """A probability for each model of the opponents' movement."""

    def __init__(self) -> None:
        self.weights = np.full(len(MODELS), 1 / len(MODELS))

    def update(self, before: Scene, after: Scene, cycles: int) -> None:
        """Weigh the models by how well they predict the opponents' movement between two scenes."""
        present = np.isfinite(before.theirs) & np.isfinite(after.theirs)
        if not present.any():
            return
        places = np.tile(before.theirs[present], (len(MODELS), 1))
        misses = abs(predict(places, np.array(before.ball), np.array(after.ball), cycles) - after.theirs[present])
        # Team-mates move together, so a restart counts as one observation rather than as eleven.
        surprise = (misses**2).mean(axis=1) / (2 * (NOISE * cycles) ** 2)
        posterior = self.weights * np.exp(surprise.min() - surprise)
        self.weights = (1 - DOUBT) * posterior / posterior.sum() + DOUBT / len(MODELS)

    @property
    def likeliest(self) -> str:
        return list(MODELS)[int(self.weights.argmax())]
