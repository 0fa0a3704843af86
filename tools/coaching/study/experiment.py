"""Runs the coaching study, from its plan to the files that it writes."""

import itertools
import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from touchline.server.shared.log_files import file_name_part
from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.coaching.study import write_up
from touchline.tools.coaching.study.arm import MODEL_TEAM, Arm
from touchline.tools.coaching.study.conditions import RANDOM, REHEARSED
from touchline.tools.coaching.study.estimates import Margins, estimates
from touchline.tools.coaching.study.gains_plot import plot_gains
from touchline.tools.coaching.study.plan import Plan
from touchline.tools.inprocess import driver
from touchline.tools.matches.match_options import deciding_options
from touchline.tools.study import report
from touchline.tools.study.fingerprints import upgraded_options
from touchline.tools.study.match_jobs import MatchRecord, MatchRunner, failure_rows
from touchline.tools.study.runner import Study, open_study

_PRODUCTS = ("results.csv", "gains.png", "report.html", "advice", "logs")
_COLUMNS = ("team", "opponent", "model", "condition", "game", "seed", "goals_for", "goals_against", "faults", "log")


class Game(NamedTuple):
    goals_for: int | None  # A game that never reached its end has no goals.
    goals_against: int | None
    faults: str = ""
    log: str = ""

    @classmethod
    def from_record(cls, record: MatchRecord | list[Any]) -> "Game":
        if isinstance(record, list):  # Release 0.1.0 saved only the score and any faults.
            return cls(*record)
        goals_for, goals_against = record["score"] or (None, None)
        return cls(goals_for, goals_against, "; ".join(record["faults"]), next(iter(record["logs"]), ""))

    @property
    def margin(self) -> float:
        if self.faults or self.goals_for is None or self.goals_against is None:
            return math.nan
        return self.goals_for - self.goals_against


class _Played(NamedTuple):
    arm: Arm
    games: Mapping[str, Sequence[Game]]  # These are by condition, in the order of the seeds.
    failures: list[tuple[str, str, str]]

    @property
    def margins(self) -> Margins:
        margins = {name: np.array([game.margin for game in group], float) for name, group in self.games.items()}
        return Margins(margins, margins.pop(MODEL_TEAM, None))


def run(plan: Plan, folder: Path, *, executor: Executor | None = None, workers: int | None = None) -> dict[str, Any]:
    """Run the study, and return what results.json holds.

    Raises StudyError, or one of TRIAL_ERRORS. More games, conditions or pairings may be added to a folder.
    """
    arms = [Arm(plan, pairing) for pairing in plan.pairings]
    workers = 1 if any(arm.needs_fixed_ports for arm in arms) else workers
    settings = {"seed": plan.seed, "logs": plan.logs}
    terms: dict[str, Any] = {"engine": ENGINE_VERSION, "products": _PRODUCTS, "upgrade": upgraded_options}
    rules = deciding_options(plan.options)
    cycles = arms[0].matchup.cycles
    with open_study(folder, "coaching", settings | rules, executor=executor, workers=workers, **terms) as study:
        preparation = [job for arm in arms for job in arm.rehearsals()] + [
            job for arm in arms for job in arm.learning()
        ]
        prepared = study.run(preparation, "Rehearsals and lessons", driver.warm_up)
        played = _play(MatchRunner(study, plan.policy), arms, prepared)
        sizes = {"games": plan.games, "budget": plan.budget, "cycles": cycles}
        results = study.write_results(
            {
                "settings": settings | {"options": list(plan.options), "engine": study.engine} | sizes,
                "conditions": {each.name: each.description for each in plan.conditions},
                "sets": _set_results(played, plan),
                "pairings": [_pairing_results(each, prepared) for each in played],
            }
        )
        _write_raw(study, played, prepared)
        study.write("gains.png", picture := plot_gains(results))
        lessons = [arm.result("lesson", prepared).get("picture") for arm in arms]
        study.write("report.html", write_up.page(results, picture, lessons))
    return results


def _play(runner: MatchRunner, arms: Sequence[Arm], prepared: Mapping[str, Any]) -> list[_Played]:
    schedules = [arm.games(prepared) for arm in arms]
    matches = [[match for group in schedule.values() for match in group] for schedule in schedules]
    records = runner.run([match for of_arm in matches for match in of_arm], "Games", driver.warm_up)
    return [
        _Played(
            arm,
            {name: [Game.from_record(records[match.name]) for match in group] for name, group in schedule.items()},
            failure_rows(
                records[match.name] | dict(zip(("left", "right"), match.sides, strict=True))
                for match in of_arm
                if isinstance(records[match.name], dict)
            ),
        )
        for arm, schedule, of_arm in zip(arms, schedules, matches, strict=True)
    ]


def _set_results(played: Sequence[_Played], plan: Plan) -> dict[str, Any]:
    sets: dict[str, list[Margins]] = {}
    for each in played:
        sets.setdefault(each.arm.pairing.set_name, []).append(each.margins)
    return {name: {"pairings": len(margins)} | estimates(margins, plan.conditions) for name, margins in sets.items()}


def _pairing_results(played: _Played, prepared: Mapping[str, Any]) -> dict[str, Any]:
    arm = played.arm
    found = estimates([played.margins], arm.plan.conditions)
    for name in set(found["conditions"]) & set(REHEARSED):
        rehearsal = arm.result(name, prepared)
        found["conditions"][name] |= {"rehearsal": rehearsal["facts"], "account": rehearsal.get("account")}
    learned = arm.result("lesson", prepared).get("facts")
    sides = dict(zip(arm.pairing._fields, arm.pairing.labels, strict=True)) | {"sides": list(arm.pairing)}
    rows = arm.failures_in_preparation(prepared) + played.failures
    failures = [{"match": match, "cause": cause, "fate": fate} for match, cause, fate in rows]
    return sides | {"set": arm.pairing.set_name} | found | {"learned": learned, "failures": failures}


def _write_raw(study: Study, played: Sequence[_Played], prepared: Mapping[str, Any]) -> None:
    rows = []
    for number, (arm, by_condition, _) in enumerate(played, 1):
        for name, group in by_condition.items():
            games = enumerate(zip(arm.seeds, group, strict=True), 1)
            rows += [(*arm.pairing.labels, name, count, seed, *game) for count, (seed, game) in games]
        parts = itertools.count(1)  # Two patterns of rules may look alike in a file's name.
        for condition in arm.plan.conditions:
            if condition.name != RANDOM and (advice := arm.advice(condition, prepared)):
                name = f"without-{next(parts)}-{condition.left_out:.60}" if condition.left_out else condition.name
                study.write(Path("advice", f"{number}-{file_name_part(name)}.clang"), advice)
    study.write("results.csv", report.csv_text(_COLUMNS, rows))
