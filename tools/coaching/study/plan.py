"""What a run of the coaching study is to play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.coaching.study.conditions import Condition
from touchline.tools.coaching.study.pairings import PAIRINGS, Pairing
from touchline.tools.matches.lineup import LineupError, lineup
from touchline.tools.study.match_jobs import USUAL_POLICY, MatchPolicy
from touchline.tools.study.saved import read_json


@dataclass(frozen=True)
class Plan:
    conditions: Sequence[Condition]  # NONE must be among them.
    pairings: Sequence[Pairing] = PAIRINGS
    games: int = 30
    logs: int = 5
    budget: int = 300
    seed: int = 1
    options: Sequence[str] = ()
    with_model: bool = True  # The model team plays the games too, to show how much there is to gain.
    policy: MatchPolicy = USUAL_POLICY

    def __post_init__(self) -> None:
        """Raise LineupError if a side is wrong, or if a name stands for two."""
        sides = {(side.label, side.source) for pairing in self.pairings for side in map(lineup, pairing)}
        for names in [label for label, _ in sides], [each.name for each in self.conditions]:
            if repeated := [name for name, count in Counter(names).items() if count > 1]:
                raise LineupError(f"the name {repeated[0]} is given to two different sides or coaches")

    def fitted_to(self, folder: Path, *, usual_conditions: bool, usual_pairings: bool) -> "Plan":
        """Return the plan without those of today's defaults that a finished folder of an earlier engine lacks.

        Such a folder takes no more games, and must still open with the command that made it.
        """
        results = read_json(folder / "results.json") or {}
        reported = results.get("pairings")
        if not reported or results.get("settings", {}).get("engine", 1) == ENGINE_VERSION:
            return self
        pairings = {tuple(map(each.get, Pairing._fields)) for each in reported}
        return replace(
            self,
            conditions=[
                each for each in self.conditions if each.name in reported[0]["conditions"] or not usual_conditions
            ],
            pairings=[each for each in self.pairings if each.labels in pairings or not usual_pairings] or self.pairings,
            with_model=self.with_model and bool(reported[0].get("model_team")),
        )
