"""Plays a comparison batch by batch until its answer is known, and writes its results."""

import itertools
import sys
import time
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.comparison import evidence, sequential, wording
from touchline.tools.comparison.evidence import PlayedRound
from touchline.tools.comparison.results import results_of
from touchline.tools.comparison.schedule import Plan, Round, Schedule
from touchline.tools.inprocess import driver
from touchline.tools.matches.match_options import deciding_options
from touchline.tools.runtime.terminal import printable
from touchline.tools.study import headless
from touchline.tools.study.match_jobs import USUAL_POLICY, MatchPolicy, MatchRunner
from touchline.tools.study.runner import open_study

_MATCHES_A_WORKER = 2  # A batch has about this many, so that few workers idle and few matches are played in vain.
_SECONDS_BETWEEN_LINES = 3


def run(
    plan: Plan,
    folder: Path,
    *,
    policy: MatchPolicy = USUAL_POLICY,
    with_report: bool = True,
    executor: Executor | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Compare two versions, and return what results.json holds. Raises StudyError, LineupError or ConfigError."""
    schedule = Schedule(plan, policy, is_measured=with_report)
    if any(map(headless.needs_fixed_ports, schedule.fixtures.values())):
        workers = 1
    settings = {"seed": plan.seed, **deciding_options(plan.options)}
    terms: dict[str, Any] = {"engine": ENGINE_VERSION, "products": ("report.html",)}
    with open_study(folder, "comparison", settings, executor=executor, workers=workers, **terms) as study:
        rounds, verdict = _play(schedule, MatchRunner(study, policy, stops_on_faults=True), study.capacity)
        results = study.write_results(results_of(schedule, rounds, verdict, folder, study.engine))
        if with_report:
            from touchline.tools.comparison import write_up  # Matplotlib is slow to import.

            study.write("report.html", write_up.page(results, rounds, schedule.sides))
    return results


def _play(schedule: Schedule, runner: MatchRunner, capacity: int) -> tuple[list[PlayedRound], sequential.Verdict]:
    """Return the rounds up to the one that ended the run, and the verdict.

    The test looks whenever every opponent has been met equally often, also inside a batch. So the answer does not
    depend on how many matches a machine plays at once.
    """
    rounds: list[PlayedRound] = []
    step, last_line = len(schedule.opponents), -float("inf")
    while batch := _next_batch(schedule, len(rounds), runner, capacity):
        records = runner.run_batch([match for each in batch for match in each.matches], "Batch", driver.warm_up)
        looks = range(len(rounds) + step, len(rounds) + len(batch) + 1, step)
        rounds += [PlayedRound(each, records) for each in batch]
        if ending := evidence.ending(rounds, looks, schedule.plan.margin):
            verdict, needed = ending
            return rounds[:needed], verdict
        if any(each.counts for each in rounds) and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            print(printable(wording.progress(schedule.versions, evidence.estimate(rounds))), file=sys.stderr)
    runner.check_every_side_played()
    return rounds, "undecided"


def _next_batch(schedule: Schedule, rounds_done: int, runner: MatchRunner, capacity: int) -> Sequence[Round]:
    """Return all the next rounds that are saved, so that they are looked at before any is played, or else new ones."""
    numbers = range(rounds_done // len(schedule.opponents), schedule.most_seeds)

    def is_saved(rounds: list[Round]) -> bool:
        return all(runner.has_saved(match) for each in rounds for match in each.matches)

    batch = [each for rounds in itertools.takewhile(is_saved, map(schedule.rounds, numbers)) for each in rounds]
    if batch:
        return batch
    for number in numbers:
        batch += schedule.rounds(number)
        if sum(len(each.matches) for each in batch) >= _MATCHES_A_WORKER * capacity:
            break
    return batch
