"""The base of quarterbacks whose decisions are kernels. Python calls those a step at a time, and a drill in a loop."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from touchline.clients.quarterback.defence_reading import DIRECTIONS, FEATURES, MAX_CLUSTERS, SCOUTING_PLAYS
from touchline.clients.quarterback.mind import Mind
from touchline.clients.sdk import AgentError, Decision, FootballBriefing, PlayResult, Quarterback
from touchline.protocol.chance import seed_stream
from touchline.protocol.football.terms import NOBODY, OBSERVATION, OUTCOME_NAMES, Observation
from touchline.protocol.jit import bind
from touchline.protocol.records import Array, Records, by_key, new_records

REVIEW_PLAYS = 250  # A learner may fit its models after every this many plays of training.


class SavedError(AgentError):
    """A saved quarterback that cannot be used."""


class Learner(Quarterback):
    """A bundled quarterback, which keeps what it knows in a record and in arrays."""

    variant: ClassVar[str]
    mind: Mind
    offences: tuple[str, ...] = ()  # It has learned to run these plays.

    def __init__(self, minds: Records[Any], respond: Callable[..., int], conclude: Callable[..., None]) -> None:
        self.minds, self.mind = minds, by_key(minds)[0]
        self._kernels = respond, conclude
        self._observations = new_records(OBSERVATION, 1)

    @property
    @abstractmethod
    def memory(self) -> tuple[Any, ...]:
        """The arrays that come first in its kernels' arguments."""

    @property
    def plays(self) -> int:
        """The number of plays that it has trained on."""
        return int(self.mind["plays"])

    def start(self, briefing: FootballBriefing) -> None:
        if self.plays and tuple(briefing.offences) != self.offences:
            raise SavedError(f"this quarterback has learned the plays {self.offences}, not {tuple(briefing.offences)}")
        self.offences, self.mind["play"] = tuple(briefing.offences), NOBODY
        seed_stream(self.minds[0].chance, briefing.seed, 0)
        self._set_up(briefing)
        self._respond = bind(self._kernels[0], *self.memory, self._observations)
        self._conclude = bind(self._kernels[1], *self.memory, 0, 0.0)

    def act(self, observation: Observation) -> Decision:
        action = self._see(observation)
        return Decision(action, int(self.mind["recognition"]["cluster"]), self.mind["action_values"].tolist())

    def watch(self, observation: Observation) -> None:
        self._see(observation)

    def finish(self, result: PlayResult) -> None:
        self.prepare()
        self._conclude(*self.memory, OUTCOME_NAMES.index(result.outcome), float(result.reward))
        self.review()

    def prepare(self) -> int:
        """Make ready for calls of the kernels, and return how many plays they may run before `review`."""
        self.mind["learning"] = self.learning
        plays = REVIEW_PLAYS - self.plays % REVIEW_PLAYS
        if self.learning:
            self._make_room(plays)
        return plays

    def review(self) -> None:
        """Fit the models if that is due. Call this after the kernels have run."""
        if self.learning and self.plays % REVIEW_PLAYS == 0:
            if self.plays >= SCOUTING_PLAYS and self.mind["recognition"]["example_count"]:
                self._fit_recogniser()
            self._study()

    def knowledge(self) -> dict[str, Array]:
        """Return all that it has learned, as named arrays to save."""
        recognition = self.mind["recognition"]
        fitted = {name: recognition[name][: recognition["clusters"]] for name in ("log_weights", "log_chances")}
        return fitted | {"examples": recognition["examples"][: recognition["example_count"]]}

    def recall(self, plays: int, offences: tuple[str, ...], knowledge: Mapping[str, Array]) -> None:
        """Take on another quarterback's `knowledge`. Raise ValueError or KeyError if it does not fit."""
        recognition, examples = self.mind["recognition"], knowledge["examples"].reshape(-1, FEATURES)
        self.mind["plays"], self.offences = plays, offences
        self._set_clusters(knowledge["log_weights"], knowledge["log_chances"])
        if not np.isin(examples, range(DIRECTIONS)).all():
            raise ValueError("an example has an unknown direction")
        recognition["examples"][: len(examples)], recognition["example_count"] = examples, len(examples)

    @abstractmethod
    def _set_up(self, briefing: FootballBriefing) -> None: ...

    def _make_room(self, plays: int) -> None:
        """Grow the arrays for this many more plays, since kernels cannot allocate."""

    def _study(self) -> None:
        """Fit what is not learned step by step."""

    def _see(self, observation: Observation) -> int:
        self.prepare()
        self._observations[0] = observation
        if not 0 <= observation["offence"] < len(self.offences):
            raise AgentError(f"the server called offensive play {observation['offence']}, which it did not announce")
        return self._respond(*self.memory, self._observations)

    def _fit_recogniser(self) -> None:
        # scikit-learn takes a second to import, so that waits until it is needed.
        from touchline.clients.quarterback.recogniser import PlayRecogniser

        recognition = self.mind["recognition"]
        recogniser = PlayRecogniser(DIRECTIONS, max_clusters=MAX_CLUSTERS, random_state=self.briefing.seed % 2**32)
        recogniser.fit(recognition["examples"][: recognition["example_count"]])
        self._set_clusters(recogniser.log_weights_, recogniser.log_chances_)
        recognition["example_count"] = 0

    def _set_clusters(self, log_weights: Array, log_chances: Array) -> None:
        recognition, count = self.mind["recognition"], len(log_weights)
        recognition["log_weights"][:count], recognition["log_chances"][:count], recognition["clusters"] = (
            log_weights,
            log_chances,
            count,
        )
