"""The jobs of one pairing."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from touchline.clients.coach.techniques import TECHNIQUES
from touchline.tools.coaching.study import jobs
from touchline.tools.coaching.study.conditions import ADAPTIVE_REAL, LIVE, RANDOM, REHEARSED, Condition
from touchline.tools.coaching.study.pairings import Pairing
from touchline.tools.coaching.study.plan import Plan
from touchline.tools.coaching.study.retrying import Failures
from touchline.tools.coaching.trials import Matchup
from touchline.tools.matches.lineup import lineup
from touchline.tools.study.fingerprints import first_settings, side_files, side_settings
from touchline.tools.study.match_jobs import Match
from touchline.tools.study.runner import Job, StudyError, job_seed
from touchline.tools.study.saved import digest_of

MODEL_TEAM = "model team"  # The model's games have this in place of a condition's name.


class Arm:
    """A pairing's logs, rehearsals and games have separate seeds. All its conditions play on the same seeds.

    `prepared` is the results of the jobs from `rehearsals` and `learning`, by their names.
    """

    def __init__(self, plan: Plan, pairing: Pairing) -> None:
        self.plan, self.pairing = plan, pairing
        team, opponent, model = map(lineup, pairing)
        self.matchup = Matchup(team, opponent, tuple(plan.options))
        self.matchups = {each.name: replace(self.matchup, team=each.applied_to(team)) for each in plan.conditions}
        self.seeds = [job_seed(plan.seed, pairing, "game", number) for number in range(plan.games)]
        self._model = replace(self.matchup, team=model)
        log_seeds = [job_seed(plan.seed, pairing, "log", number) for number in range(plan.logs)]
        self._watched = self._model, log_seeds, plan.policy.retries
        self._settings, self._files = side_settings(team, opponent, model), side_files(team, opponent, model)
        self._first_settings = first_settings(f"the sides of {pairing}", team, opponent, model)

    @property
    def needs_fixed_ports(self) -> bool:
        return any(matchup.needs_fixed_ports for matchup in (self._model, *self.matchups.values()))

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

    def games(self, prepared: Mapping[str, Any]) -> dict[str, list[Match]]:
        """Return each condition's games by its name, and the model's if there is any coaching to compare with them."""
        games = {
            condition.name: self._games(condition, self.advice(condition, prepared))
            for condition in self.plan.conditions
        }
        if self.plan.with_model and len(games) > 1:
            games[MODEL_TEAM] = self._games(Condition(MODEL_TEAM), "")
        return games

    def advice(self, condition: Condition, prepared: Mapping[str, Any]) -> str:
        if condition.name in REHEARSED:
            return str(self.result(condition.name, prepared)["advice"])
        if not condition.learned:
            return condition.advice
        lesson = self.result("lesson", prepared)
        if missing := set(condition.learned) - set(lesson["advice"]):
            raise StudyError(
                f"this folder's lessons are older than the technique {min(missing)}. Choose another folder"
            )
        return "".join([lesson["heading"], *(lesson["advice"][letter] for letter in condition.learned)])

    def result(self, what: str, prepared: Mapping[str, Any]) -> dict[str, Any]:
        """Return the result of the lesson or of a rehearsal. It is empty if there was none."""
        return dict(prepared.get(self._name(what), {}))

    def failures_in_preparation(self, prepared: Mapping[str, Any]) -> Failures:
        """Return the failed attempts in the lesson and the rehearsals."""
        return [row for what in ("lesson", *REHEARSED) for row in self.result(what, prepared).get("failures", ())]

    def _games(self, condition: Condition, advice: str) -> list[Match]:
        matchup, name = self.matchups.get(condition.name, self._model), condition.name
        settings, files = self._settings | side_settings(matchup.team), self._files | side_files(matchup.team)
        if condition.advice:
            settings[f"the advice {name}"] = digest_of(advice)
        if condition.coach not in ("", name):
            settings[f"the coach {name}"] = condition.coach
        if name == LIVE:
            settings["the live coach's choice of techniques"] = condition.live
        sides = f"{matchup.team.label} ({name})", matchup.opponent.label
        return [
            Match(
                self._name(f"{name} game {number}"),
                sides,
                seed,
                functools.partial(jobs.play, matchup, seed, advice, name == RANDOM),
                has_outside_team=bool(matchup.team.commands or matchup.opponent.commands),
                own_sides=sides[:1],
                settings=settings,
                files=files,
                first_settings=self._first_settings | first_settings("coach", matchup.team),
            )
            for number, seed in enumerate(self.seeds, 1)
        ]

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
