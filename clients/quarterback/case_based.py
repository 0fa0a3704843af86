"""The paper's four quarterbacks, which differ only in how they describe a state."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np

from touchline.clients.quarterback import case_index, q_lambda
from touchline.clients.quarterback.case_index import LEAF, NODE
from touchline.clients.quarterback.learner import Learner
from touchline.clients.sdk import FootballBriefing
from touchline.protocol.football.terms import ACTIONS, MAX_STEPS, SIDE_SIZE
from touchline.protocol.records import Array, new_records

_CASES_AT_ONCE = 50_000
Grown = TypeVar("Grown", bound=Array)


class CaseBased(Learner):
    """A quarterback that learns by case-based Q(λ). Subclass a variant to change the paper's two open settings."""

    kernel_width = 0.5  # This is the deviation of the Gaussian that weighs cases, in normalised distance.
    half_life = 2000.0  # The learning rate and exploration have halved after this many plays.
    mind: q_lambda.CaseMind
    _code: ClassVar[int]

    def __init__(self) -> None:
        super().__init__(new_records(q_lambda.CASE_MIND, 1), q_lambda.respond, q_lambda.conclude)
        self._values = np.zeros(1)
        self._nodes, self._leaves = new_records(NODE, ACTIONS), new_records(LEAF, ACTIONS)
        self._tree, self.mind["variant"] = self.mind["tree"], self._code
        features, packed = q_lambda.FEATURE_COUNTS[self._code], SIDE_SIZE * (self._code == q_lambda.BASE)
        case_index.plant(self.minds[0].tree, self._nodes, self._leaves, ACTIONS, features, packed)

    @property
    def memory(self) -> tuple[Any, ...]:
        return self.minds, self._values, self._nodes, self._leaves

    def knowledge(self) -> dict[str, Array]:
        actions, states = case_index.contents(self._tree, self._leaves)
        cases = {"states": states, "actions": actions.astype(np.uint8), "values": self._values[: len(actions)]}
        return super().knowledge() | cases

    def recall(self, plays: int, offences: tuple[str, ...], knowledge: Mapping[str, Array]) -> None:
        super().recall(plays, offences, knowledge)
        if not np.isin(knowledge["actions"], range(ACTIONS)).all():
            raise ValueError("a case has an unknown action")
        actions, states = knowledge["actions"].astype(np.int64), knowledge["states"].astype(np.float32, order="C")
        values, count = knowledge["values"].astype(float), len(actions)
        if (actions.shape, states.shape, values.shape) != ((count,), (count, self._tree["features"]), (count,)):
            raise ValueError("the cases' arrays do not match")
        if not np.isin(states[:, 1 : 1 + self._tree["packed"]], range(case_index.SYMBOLS)).all():
            raise ValueError("a case has an unknown direction")
        for start in range(0, count, _CASES_AT_ONCE):
            self._reserve(_CASES_AT_ONCE)
            part = slice(start, start + _CASES_AT_ONCE)
            q_lambda.restore(actions[part], states[part], values[part], *self.memory)

    def _set_up(self, briefing: FootballBriefing) -> None:
        self.mind["defence_count"] = briefing.defence_count
        self.mind["kernel_width"], self.mind["half_life"] = self.kernel_width, self.half_life

    def _make_room(self, plays: int) -> None:
        self._reserve(plays * MAX_STEPS)

    def _reserve(self, cases: int) -> None:
        self._values = _with_room(self._values, self.mind["case_count"], cases)
        self._nodes = _with_room(self._nodes, self._tree["node_count"], 2 * cases)
        self._leaves = _with_room(self._leaves, self._tree["leaf_count"], cases)


class Base(CaseBased):
    """Describes a state by the eight defenders' latest directions."""

    variant, _code = "base", q_lambda.BASE


class Opt(CaseBased):
    """Describes a state by how far the quarterback and each receiver are from their nearest defenders."""

    variant, _code = "opt", q_lambda.OPT


class Pr(CaseBased):
    """Describes a state by the cluster that the play recogniser puts the defence in."""

    variant, _code = "pr", q_lambda.PR


class Random(CaseBased):
    """Describes a state by a number that is drawn for each play, from 1 to the count of defences."""

    variant, _code = "random", q_lambda.RANDOM


def _with_room(records: Grown, used: int, more: int) -> Grown:
    """Return the array, or a larger copy if it has no room for `more` items. Unwritten room takes no memory."""
    if used + more <= len(records):
        return records
    grown = np.zeros(2 * used + more, records.dtype).view(type(records))
    grown[:used].view(np.uint8, np.ndarray)[:] = records[:used].view(np.uint8, np.ndarray)
    return grown
