"""The study from its settings to its files."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from touchline.clients.coach.techniques import TECHNIQUES
from touchline.server.log_files import file_name_part
from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.coaching.study import jobs, write_up
from touchline.tools.coaching.study.conditions import ADAPTIVE_REAL, NONE, RANDOM, REHEARSED, Condition
from touchline.tools.coaching.trials import Tie
from touchline.tools.matches.lineup import fingerprint, lineup
from touchline.tools.study import report
from touchline.tools.study.runner import Job, Study, job_seed, open_study
from touchline.tools.study.statistics import interval, paired_p

# Only the bundled coach picks a bundled team's player types. Beside any other coach, everyone has the default type.
_ONE_TYPE = ("player::player_types=1", "player::allow_mult_default_type=true")
_COLUMNS = ("team", "opponent", "model", "condition", "game", "seed", "goals_for", "goals_against")


class Pairing(NamedTuple):
    """Sides, as `lineup` takes them. The coach has seen the model play the opponent."""

    team: str
    opponent: str
    model: str

    def __str__(self) -> str:
        return f"{self.team} v {self.opponent} after {self.model}"


PAIRINGS = (
    Pairing("wings", "pressing", "balanced"),
    Pairing("counter", "possession", "balanced"),
    Pairing("possession", "wings", "pressing"),
    Pairing("pressing", "counter", "balanced"),
)


@dataclass(frozen=True)
class Plan:
    conditions: Sequence[Condition]  # with NONE among them
    pairings: Sequence[Pairing] = PAIRINGS
    games: int = 30
    logs: int = 5
    budget: int = 300
    seed: int = 1
    options: Sequence[str] = ()


class _Arm:
    """One pairing's jobs. Logs, rehearsals and games each have seeds of their own; all conditions share the games'."""

    def __init__(self, plan: Plan, pairing: Pairing) -> None:
        self.plan, self.pairing = plan, pairing
        team, opponent, model = map(lineup, pairing)
        has_other_coach = bool(team.command) or any(condition.coach for condition in plan.conditions)
        self.tie = Tie(team, opponent, (*_ONE_TYPE * has_other_coach, *plan.options))
        self.ties = {each.name: replace(self.tie, team=each.applied_to(team)) for each in plan.conditions}
        self.seeds = [job_seed(plan.seed, pairing, "game", number) for number in range(plan.games)]
        self._watched = (
            replace(self.tie, team=model),
            [job_seed(plan.seed, pairing, "log", n) for n in range(plan.logs)],
        )
        self._settings = {
            f"the sides of {pairing}": fingerprint(team, opponent, model),
            "one player type": has_other_coach,
        }

    @property
    def needs_fixed_ports(self) -> bool:
        return any(tie.needs_fixed_ports for tie in (self._watched[0], *self.ties.values()))

    def rehearsals(self) -> list[Job]:
        budget, seed = self.plan.budget, job_seed(self.plan.seed, self.pairing, "rehearsal")
        return [
            self._job(
                name, jobs.rehearse, (*self._watched, self.tie, name == ADAPTIVE_REAL, budget, seed), budget=budget
            )
            for name in self.ties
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
        tie, advice, name = self.ties[condition.name], self.advice(condition, prepared), condition.name
        coach = fingerprint(tie.team)
        return [
            self._job(f"{name} game {number}", jobs.play, (tie, seed, advice, name == RANDOM), coach=coach)
            for number, seed in enumerate(self.seeds, 1)
        ]

    def results(self, scores: Mapping[str, Sequence[Sequence[int]]], prepared: Mapping[str, Any]) -> dict[str, Any]:
        differences = {name: np.subtract(*np.transpose(games)) for name, games in scores.items()}
        conditions = {
            name: {"games": len(values), "mean": float(values.mean()), "mean_ci95": interval(values)}
            | {
                "gain": float((gains := values - differences[NONE]).mean()),
                "ci95": interval(gains),
                "p": paired_p(gains),
            }
            | ({"rehearsal": prepared[self._name(name)]["facts"]} if name in REHEARSED else {})
            for name, values in differences.items()
        }
        return self.pairing._asdict() | {"conditions": conditions, "learned": self.lesson(prepared).get("facts")}

    def lesson(self, prepared: Mapping[str, Any]) -> dict[str, Any]:
        return dict(prepared.get(self._name("lesson"), {}))

    def _name(self, what: str) -> str:
        return f"{self.pairing}, {what}"

    def _job(self, what: str, function: Any, arguments: tuple[Any, ...], **settings: Any) -> Job:
        return Job(self._name(what), function, arguments, self._settings | settings)


def run(plan: Plan, folder: Path, *, executor: Executor | None = None, workers: int | None = None) -> dict[str, Any]:
    """Returns what results.json holds. Raises StudyError, or one of TRIAL_ERRORS.

    More games, conditions or pairings may be added to a folder.
    """
    arms = [_Arm(plan, pairing) for pairing in plan.pairings]
    workers = 1 if any(arm.needs_fixed_ports for arm in arms) else workers
    settings = {"seed": plan.seed, "logs": plan.logs, "options": list(plan.options), "engine": ENGINE_VERSION}
    with open_study(folder, "coaching", settings, executor=executor, workers=workers) as study:
        arms[0].tie.prepare()
        preparation = [job for arm in arms for job in arm.rehearsals()] + [
            job for arm in arms for job in arm.learning()
        ]
        prepared = study.run(preparation, "Rehearsals and lessons")
        games = [{each.name: arm.games(each, prepared) for each in plan.conditions} for arm in arms]
        played = study.run([job for groups in games for group in groups.values() for job in group], "Games")
        scores = [{name: [played[job.name] for job in group] for name, group in groups.items()} for groups in games]
        results = study.write_results(
            {
                "settings": settings | {"games": plan.games, "budget": plan.budget},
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
            rows += [(*arm.pairing, condition.name, game, seed, *score) for game, (seed, score) in games]
            if condition.name != RANDOM and (advice := arm.advice(condition, prepared)):
                study.write(Path("advice", f"{number}-{file_name_part(condition.name)}.clang"), advice)
    study.write("results.csv", report.csv_text(_COLUMNS, rows))
