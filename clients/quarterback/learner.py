"""A quarterback whose decisions are kernels. Python calls them a step at a time; a compiled drill calls the same."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from touchline.clients.quarterback.scouting import DIRECTIONS, FEATURES, MAX_CLUSTERS, SCOUTING_PLAYS
from touchline.clients.sdk import AgentError, Decision, FootballBriefing, PlayResult, Quarterback
from touchline.protocol.chance import seed_stream
from touchline.protocol.football.terms import NOBODY, OBSERVATION, OUTCOME_NAMES
from touchline.protocol.jit import Array, Record, bind, new_records

REVIEW_PLAYS = 250  # of training, between the times at which a learner may fit its models


class SavedError(AgentError):
    """A saved quarterback that cannot be used."""


class Learner(Quarterback):
    variant: ClassVar[str]
    offences: tuple[str, ...] = ()  # those that it has learned

    def __init__(self, dtype: np.dtype[Any], respond: Callable[..., int], conclude: Callable[..., None]) -> None:
        self.minds = new_records(dtype, 1)
        self.mind = self.minds.view(dtype, np.ndarray)[0]
        self._kernels = respond, conclude
        self._observations = new_records(OBSERVATION, 1)

    @property
    @abstractmethod
    def memory(self) -> tuple[Any, ...]:
        """The arrays that come first in its kernels' arguments."""

    @property
    def plays(self) -> int:
        """How many it has trained on."""
        return int(self.mind["plays"])

    def start(self, briefing: FootballBriefing) -> None:
        if self.plays and tuple(briefing.offences) != self.offences:
            raise SavedError(f"this quarterback has learned the plays {self.offences}, not {tuple(briefing.offences)}")
        self.offences, self.mind["play"] = tuple(briefing.offences), NOBODY
        seed_stream(self.minds[0].chance, briefing.seed, 0)
        self._set_up(briefing)
        self._respond = bind(self._kernels[0], *self.memory, self._observations)
        self._conclude = bind(self._kernels[1], *self.memory, 0, 0.0)

    def act(self, observation: Record) -> Decision:
        action = self._see(observation)
        return Decision(action, int(self.mind["scout"]["cluster"]), self.mind["action_values"].tolist())

    def watch(self, observation: Record) -> None:
        self._see(observation)

    def finish(self, result: PlayResult) -> None:
        self.prepare()
        self._conclude(*self.memory, OUTCOME_NAMES.index(result.outcome), float(result.reward))
        self.review()

    def prepare(self) -> int:
        """Call before the kernels. Returns how many plays they may run before `review`."""
        self.mind["learning"] = self.learning
        plays = REVIEW_PLAYS - self.plays % REVIEW_PLAYS
        if self.learning:
            self._make_room(plays)
        return plays

    def review(self) -> None:
        """Call after the kernels."""
        if self.learning and self.plays % REVIEW_PLAYS == 0:
            if self.plays >= SCOUTING_PLAYS and self.mind["scout"]["example_count"]:
                self._fit_recogniser()
            self._study()

    def knowledge(self) -> dict[str, Array]:
        """All that it has learned, to save."""
        scout = self.mind["scout"]
        fitted = {name: scout[name][: scout["clusters"]] for name in ("log_weights", "log_chances")}
        return fitted | {"examples": scout["examples"][: scout["example_count"]]}

    def recall(self, plays: int, offences: tuple[str, ...], knowledge: Mapping[str, Array]) -> None:
        """Take on another's `knowledge`. Raises ValueError or KeyError if it does not fit."""
        scout, examples = self.mind["scout"], knowledge["examples"].reshape(-1, FEATURES)
        self.mind["plays"], self.offences = plays, offences
        self._set_clusters(knowledge["log_weights"], knowledge["log_chances"])
        if not np.isin(examples, range(DIRECTIONS)).all():
            raise ValueError("an example has an unknown direction")
        scout["examples"][: len(examples)], scout["example_count"] = examples, len(examples)

    @abstractmethod
    def _set_up(self, briefing: FootballBriefing) -> None: ...

    def _make_room(self, plays: int) -> None:
        """Kernels cannot allocate."""

    def _study(self) -> None:
        """Fit what is not learned step by step."""

    def _see(self, observation: Record) -> int:
        self.prepare()
        self._observations[0] = observation
        if not 0 <= observation["offence"] < len(self.offences):
            raise AgentError(f"the server called offensive play {observation['offence']}, which it did not announce")
        return self._respond(*self.memory, self._observations)

    def _fit_recogniser(self) -> None:
        from touchline.clients.quarterback.recogniser import PlayRecogniser  # scikit-learn takes a second to import

        scout = self.mind["scout"]
        recogniser = PlayRecogniser(DIRECTIONS, max_clusters=MAX_CLUSTERS, random_state=self.briefing.seed % 2**32)
        recogniser.fit(scout["examples"][: scout["example_count"]])
        self._set_clusters(recogniser.log_weights_, recogniser.log_chances_)
        scout["example_count"] = 0

    def _set_clusters(self, log_weights: Array, log_chances: Array) -> None:
        scout, count = self.mind["scout"], len(log_weights)
        scout["log_weights"][:count], scout["log_chances"][:count], scout["clusters"] = log_weights, log_chances, count
