"""Runs the quarterback study, from its plan to the files that it writes."""

import hashlib
import inspect
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from touchline.clients.quarterback import saving
from touchline.server.football.playbook import Playbook
from touchline.server.football.state import ENGINE_VERSION
from touchline.tools.football import scripts
from touchline.tools.football.drill import drill
from touchline.tools.football.quarterbacks import prepare_training, quarterback_class
from touchline.tools.football.study import analysis, jobs, write_up
from touchline.tools.study import report
from touchline.tools.study.runner import Job, job_seed, open_study
from touchline.tools.user_code.source_files import module_files

NOISE_LEVELS = (0.0, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0)

_PRODUCTS = ("results.csv", "curves.png", "report.html")
_NOISE_REPLICATIONS = 3  # Each level of noise other than the study's own gets this many replications.
_MEASURES = ("reward", "yards", "touchdown_rate", "turnover_rate")


@dataclass(frozen=True)
class Plan:
    playbook: Playbook
    variants: tuple[str, ...] = tuple(saving.VARIANTS)
    plays: int = 100_000
    replications: int = 10
    noise: float = 0.0
    seed: int = 1


def run(plan: Plan, folder: Path, *, executor: Executor | None = None, workers: int | None = None) -> dict[str, Any]:
    """Run the study, and return what results.json holds.

    Raises StudyError, or LoadError for a variant. More variants or replications may be added to a folder, since no job
    depends on what others there are.
    """
    settings = {
        "seed": plan.seed,
        "plays": plan.plays,
        "noise": plan.noise,
        "playbook_digest": plan.playbook.digest,
    }
    learning, recognition = _learning_jobs(plan), _recognition_jobs(plan)
    calibration = Job("calibration", jobs.calibrate, (plan.playbook, job_seed(plan.seed, "calibration")))
    options: dict[str, Any] = {"executor": executor, "workers": workers, "products": _PRODUCTS, "upgrade": _upgraded}
    with open_study(folder, "quarterback", settings, engine=ENGINE_VERSION, **options) as study:
        all_jobs = [*(job for group in (*learning.values(), *recognition.values()) for job in group), calibration]
        done = study.run(all_jobs, prepare=lambda: _warm_up(plan))
        runs = {
            variant: {name: np.array([done[job.name][name] for job in group]) for name in _MEASURES}
            for variant, group in learning.items()
        }
        by_noise = {noise: _mean_of([done[job.name] for job in group]) for noise, group in recognition.items()}
        ends, curves = jobs.period_ends(plan.plays), {variant: run["reward"] for variant, run in runs.items()}
        results = study.write_results(
            {
                "settings": settings
                | {"engine": study.engine, "learners": saving.VERSION}
                | {"playbook": plan.playbook.name, "replications": plan.replications},
                "recognition_accuracy": by_noise[plan.noise]["accuracy"],
                "clusters": by_noise[plan.noise]["clusters"],
                "variants": {
                    variant: analysis.describe(curves[variant], curves.get("pr"), ends)
                    | {name: float(run[name].mean()) for name in _MEASURES[1:]}
                    for variant, run in runs.items()
                },
                "recognition_by_noise": [{"noise": noise} | figures for noise, figures in by_noise.items()],
                **done[calibration.name],
            }
        )
        rows = (
            (variant, replication + 1, plays, *(run[name][replication, period] for name in _MEASURES))
            for variant, run in runs.items()
            for replication in range(plan.replications)
            for period, plays in enumerate(ends)
        )
        study.write("results.csv", report.csv_text(("variant", "replication", "plays", *_MEASURES), rows))
        study.write("curves.png", picture := write_up.plot_curves(curves, ends))
        study.write("report.html", write_up.page(results, picture))
    return results


def _learning_jobs(plan: Plan) -> dict[str, list[Job]]:
    terms = plan.playbook, plan.noise, plan.plays
    code = {variant: _code_of(variant) for variant in plan.variants}
    return {
        variant: [
            Job(f"{variant} {n + 1}", jobs.learn, (variant, *terms, job_seed(plan.seed, n)), **code[variant])
            for n in range(plan.replications)
        ]
        for variant in plan.variants
    }


def _recognition_jobs(plan: Plan) -> dict[float, list[Job]]:
    return {
        noise: [
            Job(f"recognition {noise!r} {n + 1}", jobs.recognise, (plan.playbook, noise, job_seed(plan.seed, n)))
            for n in range(plan.replications if noise == plan.noise else min(plan.replications, _NOISE_REPLICATIONS))
        ]
        for noise in sorted({*NOISE_LEVELS, plan.noise})
    }


def _code_of(variant: str) -> dict[str, Any]:
    """Return the keywords that tie a Job to a user's source files, so that an edit to them is noticed."""
    module = inspect.getmodule(quarterback_class(variant))
    if variant in saving.VARIANTS or not (module and (source := getattr(module, "__file__", None))):
        return {}
    first_settings = {f"the code of {variant}": hashlib.sha256(Path(source).read_bytes()).hexdigest()[:16]}
    return {"files": module_files(module.__name__), "first_settings": first_settings}


def _upgraded(settings: dict[str, Any]) -> dict[str, Any]:
    """Upgrade the settings of version 1. They held the version of saved quarterbacks, which decides no result."""
    return {key: value for key, value in settings.items() if key != "learners"}


def _warm_up(plan: Plan) -> None:
    """Compile once here, rather than once in each worker."""
    scripts.run_script(plan.playbook, scripts.RANDOM, 1, 0)
    for variant in {"pr", *plan.variants} & saving.VARIANTS.keys():
        quarterback = saving.VARIANTS[variant]()
        drill(quarterback, prepare_training(quarterback, plan.playbook, 0, 0.0), 1)


def _mean_of(results: list[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([result[name] for result in results])) for name in results[0]}
