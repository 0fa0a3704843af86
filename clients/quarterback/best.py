"""Our own quarterback: a small neural network, fitted by scikit-learn to replayed experience.

It differs from the paper's in four ways. It sees positions and coverage as well as the recogniser's posterior. It
learns from each play many times. It experiments with runs of actions. And it charges each ending its observed rate of
turnovers, rather than blaming the one play in a hundred on which the ball happened to come loose.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from touchline.clients.quarterback import network_play
from touchline.clients.quarterback.learner import Learner
from touchline.clients.quarterback.network_play import EXPERIENCE, FIXED_INPUTS, HIDDEN
from touchline.clients.sdk import FootballBriefing
from touchline.protocol.football.terms import ACTIONS
from touchline.protocol.records import Array, new_records

_REMEMBERED_STEPS = 300_000
_RUNS, _RUN_STEPS = 128, 32  # One round of fitting uses this many runs of experience, of this many steps each.
_STEPS_TO_RESUME = 20_000  # A loaded quarterback gathers this many steps before it changes what it knew.


class Best(Learner):
    """The quarterback whose action values come from a neural network."""

    mind: network_play.NetworkMind
    variant = "best"
    learning_rate, penalty, batch = 1e-3, 0.01, 128  # These are passed to MLPRegressor.
    trace_decay = 0.7
    rounds, early_rounds = 1, 12  # Each review fits for `rounds` rounds, and at first for `early_rounds` more.
    exploration = 0.15  # An experiment starts with this chance in each step.
    blend = 0.3  # Each round takes this share in the weights that play.
    # The early rounds and the blend have halved after this many plays. Exploration fades more slowly.
    half_life = 3000.0

    def __init__(self) -> None:
        super().__init__(new_records(network_play.NETWORK_MIND, 1), network_play.respond, network_play.conclude)
        self._weights: Array = np.zeros((0, HIDDEN), np.float32)
        self._inputs: Array = np.zeros((0, 0), np.float32)
        self._experience = new_records(EXPERIENCE, _REMEMBERED_STEPS)
        self._network: Any = None
        self._was_loaded = False

    @property
    def memory(self) -> tuple[Any, ...]:
        return self.minds, self._weights, self._inputs, self._experience

    def knowledge(self) -> dict[str, Array]:
        counts = {name: self.mind[name] for name in ("endings", "turnovers")}
        return super().knowledge() | counts | {"weights": self._weights}

    def recall(self, plays: int, offences: tuple[str, ...], knowledge: Mapping[str, Array]) -> None:
        super().recall(plays, offences, knowledge)
        self._allocate()
        self._weights[:] = knowledge["weights"]
        self.mind["endings"], self.mind["turnovers"] = knowledge["endings"], knowledge["turnovers"]
        self._was_loaded = bool(self._weights.any())

    def _set_up(self, briefing: FootballBriefing) -> None:
        self._chance = np.random.default_rng(briefing.seed)
        if not self.plays:
            self._allocate()
        self._set_exploration()

    def _allocate(self) -> None:
        width = FIXED_INPUTS + len(self.offences)
        self._weights = np.zeros((width + 2 * HIDDEN + 3, HIDDEN), np.float32)
        self._inputs = np.zeros((_REMEMBERED_STEPS + 1, width), np.float32)

    @property
    def _fading(self) -> float:
        return 1 / (1 + self.plays / self.half_life)

    def _set_exploration(self) -> None:
        self.mind["exploration"] = self.exploration * self._fading**0.5 if self._weights.any() else 1.0

    def _study(self) -> None:
        from threadpoolctl import threadpool_limits

        if self.mind["rows"] < (_STEPS_TO_RESUME if self._was_loaded else _RUN_STEPS):
            return
        # Small products gain nothing from threads, and their sums would depend on how many there are.
        with threadpool_limits(1):
            self._network = self._network or self._new_network()
            for _ in range(self.rounds + round(self.early_rounds * self._fading)):
                self._fit_round()
                self._blend_in(self.blend * self._fading)
        self._set_exploration()

    def _new_network(self) -> Any:
        from sklearn.neural_network import MLPRegressor

        network = MLPRegressor(
            hidden_layer_sizes=(HIDDEN, HIDDEN),
            alpha=self.penalty,
            batch_size=self.batch,
            learning_rate_init=self.learning_rate,
            random_state=np.random.RandomState(self._chance.integers(2**32)),
        )
        blank = np.zeros((self.batch, self._inputs.shape[1]), np.float32)
        network.partial_fit(blank, blank[:, :ACTIONS])  # This makes the network's layers.
        network.coefs_[-1][:] = network.intercepts_[-1][:] = 0
        for fitted, playing in self._pair_layers(network):
            if self._was_loaded:
                fitted[:] = playing
            else:
                playing[:] = fitted
        return network

    def _fit_round(self) -> None:
        newest = int(self.mind["rows"])
        starts = self._chance.integers(max(newest - _REMEMBERED_STEPS, 0), newest - _RUN_STEPS + 1, _RUNS)
        runs = (starts[:, None] + np.arange(_RUN_STEPS)) % _REMEMBERED_STEPS
        inputs = self._inputs[runs.ravel()]
        values = self._network.predict(inputs)
        risks = self.mind["turnovers"] / np.maximum(self.mind["endings"], 1)
        network_play.fill_targets(self._experience, runs, risks, self.trace_decay, values.reshape(*runs.shape, -1))
        self._network.partial_fit(inputs, values)

    def _blend_in(self, share: float) -> None:
        """Update the weights that play. They are a running average of the fitted ones, and so are steadier."""
        for fitted, playing in self._pair_layers(self._network):
            # The penalty shrinks unused weights, and arithmetic on tiny floats is slow.
            fitted[np.abs(fitted) < 1e-12] = 0
            playing += share * (fitted - playing)

    def _pair_layers(self, network: Any) -> list[tuple[Array, Array]]:
        """Return each of the network's arrays, paired with its place in the weights that play."""
        pairs, at = [], 0
        for matrix, biases in zip(network.coefs_, network.intercepts_, strict=True):
            block = self._weights[at : at + 1 + len(matrix), : len(biases)]
            pairs += [(biases, block[0]), (matrix, block[1:])]
            at += len(block)
        return pairs
