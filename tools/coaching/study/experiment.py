"""Runs the coaching study, from its plan to the files that it writes."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from touchline.clients.coach.techniques import TECHNIQUES
from touchline.server.shared.log_files import file_name_part
from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.coaching.study import jobs, write_up
from touchline.tools.coaching.study.conditions import ADAPTIVE_REAL, NONE, RANDOM, REHEARSED, Condition
from touchline.tools.coaching.study.pairings import PAIRINGS, Pairing
from touchline.tools.coaching.trials import Matchup
from touchline.tools.inprocess import driver
from touchline.tools.matches.lineup import lineup
from touchline.tools.matches.match_options import deciding_options
from touchline.tools.study import report
from touchline.tools.study.fingerprints import first_settings, side_files, side_settings, upgraded_options
from touchline.tools.study.runner import Job, Study, job_seed, open_study
from touchline.tools.study.statistics import interval, paired_p

_PRODUCTS = ("results.csv", "gains.png", "report.html", "advice")
_COLUMNS = ("team", "opponent", "model", "condition", "game", "seed", "goals_for", "goals_against", "faults")


class Game(NamedTuple):
    goals_for: int
    goals_against: int
    faults: str = ""

    @property
    def margin(self) -> float:
        return math.nan if self.faults else self.goals_for - self.goals_against


@dataclass(frozen=True)
class Plan:
    conditions: Sequence[Condition]  # NONE must be among them.
    pairings: Sequence[Pairing] = PAIRINGS
    games: int = 30
    logs: int = 5
    budget: int = 300
    seed: int = 1
    options: Sequence[str] = ()


class _Arm:
    """The jobs of one pairing.

    Its logs, rehearsals and games have separate seeds. All its conditions play their games on the same seeds.
    """

    def __init__(self, plan: Plan, pairing: Pairing) -> None:
        self.plan, self.pairing = plan, pairing
        team, opponent, model = map(lineup, pairing)
        self.matchup = Matchup(team, opponent, tuple(plan.options))
        self.matchups = {each.name: replace(self.matchup, team=each.applied_to(team)) for each in plan.conditions}
        self.seeds = [job_seed(plan.seed, pairing, "game", number) for number in range(plan.games)]
        self._watched = (
            replace(self.matchup, team=model),
            [job_seed(plan.seed, pairing, "log", n) for n in range(plan.logs)],
        )
        self._settings, self._files = side_settings(team, opponent, model), side_files(team, opponent, model)
        self._first_settings = first_settings(f"the sides of {pairing}", team, opponent, model)

    @property
    def needs_fixed_ports(self) -> bool:
        return any(matchup.needs_fixed_ports for matchup in (self._watched[0], *self.matchups.values()))

    def rehearsals(self) -> list[Job]:
        budget, seed = self.plan.budget, job_seed(self.plan.seed, self.pairing, "rehearsal")
        return [
            self._job(
                name, jobs.rehearse, (*self._watched, self.matchup, name == ADAPTIVE_REAL, budget, seed), budget=budget
            )
            for name in self.matchups
            if name in REHEARSED
        ]

    def learning(self) -> list[Job]:
        is_needed = any(condition.needs_logs for condition in self.plan.conditions)
        return [self._job("lesson", jobs.learn, (*self._watched, TECHNIQUES))] * is_needed

    def advice(self, condition: Condition, prepared: Mapping[str, Any]) -> str:
        if condition.name in REHEARSED:
            return str(prepared[self._name(condition.name)]["advice"])
        if not condition.learned:
            return ""
        lesson = prepared[self._name("lesson")]
        return "".join([lesson["heading"], *(lesson["advice"][letter] for letter in condition.learned)])

    def games(self, condition: Condition, prepared: Mapping[str, Any]) -> list[Job]:
        matchup, advice, name = self.matchups[condition.name], self.advice(condition, prepared), condition.name
        settings, files = self._settings | side_settings(matchup.team), self._files | side_files(matchup.team)
        first = self._first_settings | first_settings("coach", matchup.team)
        return [
            Job(
                self._name(f"{name} game {number}"),
                jobs.play,
                (matchup, seed, advice, name == RANDOM),
                settings,
                files,
                first,
            )
            for number, seed in enumerate(self.seeds, 1)
        ]

    def results(self, games: Mapping[str, Sequence[Game]], prepared: Mapping[str, Any]) -> dict[str, Any]:
        """Compare each condition with no coaching.

        A game in which a team failed is left out, with its seed's comparison.
        """
        margins = {name: np.array([game.margin for game in group]) for name, group in games.items()}
        conditions = {}
        for name, all_values in margins.items():
            values, gains = (each[np.isfinite(each)] for each in (all_values, all_values - margins[NONE]))
            conditions[name] = {
                "games": len(values),
                "not_counted": len(all_values) - len(values),
                "mean": float(values.mean()) if len(values) else None,
                "mean_ci95": interval(values),
                "gain": float(gains.mean()) if len(gains) else None,
                "ci95": [0.0, 0.0] if name == NONE else interval(gains),  # The baseline gains exactly nothing.
                "p": 1.0 if name == NONE else paired_p(gains),
            } | ({"rehearsal": prepared[self._name(name)]["facts"]} if name in REHEARSED else {})
        found = {"set": self.pairing.set_name, "conditions": conditions, "learned": self.lesson(prepared).get("facts")}
        return self.pairing._asdict() | found

    def lesson(self, prepared: Mapping[str, Any]) -> dict[str, Any]:
        return dict(prepared.get(self._name("lesson"), {}))

    def _name(self, what: str) -> str:
        return f"{self.pairing}, {what}"

    def _job(self, what: str, function: Any, arguments: tuple[Any, ...], **settings: Any) -> Job:
        return Job(
            self._name(what),
            function,
            arguments,
            self._settings | settings,
            self._files,
            self._first_settings | settings,
        )


def run(plan: Plan, folder: Path, *, executor: Executor | None = None, workers: int | None = None) -> dict[str, Any]:
    """Run the study, and return what results.json holds.

    Raises StudyError, or one of TRIAL_ERRORS. More games, conditions or pairings may be added to a folder.
    """
    arms = [_Arm(plan, pairing) for pairing in plan.pairings]
    workers = 1 if any(arm.needs_fixed_ports for arm in arms) else workers
    settings = {"seed": plan.seed, "logs": plan.logs}
    terms: dict[str, Any] = {"engine": ENGINE_VERSION, "products": _PRODUCTS, "upgrade": upgraded_options}
    rules = deciding_options(plan.options)
    arms[0].matchup.check()
    with open_study(folder, "coaching", settings | rules, executor=executor, workers=workers, **terms) as study:
        preparation = [job for arm in arms for job in arm.rehearsals()] + [
            job for arm in arms for job in arm.learning()
        ]
        prepared = study.run(preparation, "Rehearsals and lessons", driver.warm_up)
        games = [{each.name: arm.games(each, prepared) for each in plan.conditions} for arm in arms]
        played = study.run(
            [job for groups in games for group in groups.values() for job in group], "Games", driver.warm_up
        )
        scores = [
            {name: [Game(*played[job.name]) for job in group] for name, group in groups.items()} for groups in games
        ]
        results = study.write_results(
            {
                "settings": settings
                | {"options": list(plan.options), "engine": study.engine, "games": plan.games, "budget": plan.budget},
                "pairings": [arm.results(each, prepared) for arm, each in zip(arms, scores, strict=True)],
            }
        )
        _write_raw(study, arms, scores, prepared)
        study.write("gains.png", picture := write_up.plot_gains(results))
        study.write(
            "report.html", write_up.page(results, picture, [arm.lesson(prepared).get("picture") for arm in arms])
        )
    return results


def _write_raw(study: Study, arms: Sequence[_Arm], scores: Sequence[Any], prepared: Mapping[str, Any]) -> None:
    rows = []
    for number, (arm, by_condition) in enumerate(zip(arms, scores, strict=True), 1):
        for condition in arm.plan.conditions:
            games = enumerate(zip(arm.seeds, by_condition[condition.name], strict=True), 1)
            rows += [(*arm.pairing, condition.name, count, seed, *game) for count, (seed, game) in games]
            if condition.name != RANDOM and (advice := arm.advice(condition, prepared)):
                study.write(Path("advice", f"{number}-{file_name_part(condition.name)}.clang"), advice)
    study.write("results.csv", report.csv_text(_COLUMNS, rows))
