"""`touchline study`."""

import json as json_module
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from touchline.tools.cli.console import Failure, choose_seed, failing_on
from touchline.tools.cli.football import MAX_PLAYS, USUAL, Conditions

MAX_REPLICATIONS = 1000

app = App(name="study", help="Run a paper's experiment, and write a report.")


@app.command
def quarterback(
    *,
    out: Path,
    plays: int = 100_000,
    replications: int = 10,
    variants: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    seed: int = 1,
    workers: int | None = None,
    json: bool = False,
    conditions: Conditions = USUAL,
) -> None:
    """Compare quarterbacks that learn, with and without recognising the defence. Run it again to resume.

    Parameters
    ----------
    out
        The folder for results.json, results.csv, curves.png and report.html.
    plays
        Training plays in each replication.
    replications
        How many times each variant learns, from nothing.
    variants
        Any of base, opt, pr, random, best and module:Class, with commas or spaces between. The default is those five.
    seed
        Fixes the whole study.
    workers
        How many jobs to run at once. The default is one for each core.
    json
        Print results.json, and nothing else.
    """
    if not (0 < plays <= MAX_PLAYS and 0 < replications <= MAX_REPLICATIONS):
        raise Failure(f"--plays must be from 1 to {MAX_PLAYS}, and --replications from 1 to {MAX_REPLICATIONS}")
    if workers is not None and workers < 1:
        raise Failure("--workers must be at least 1")
    words = " ".join(variants or ()).replace(",", " ").split()
    if variants is not None and not words:
        raise Failure("--variants needs at least one name")
    names = tuple(dict.fromkeys(word if ":" in word else word.lower() for word in words))
    series = conditions.series(plays)

    from touchline.clients.sdk import AgentError
    from touchline.tools.study.quarterback import experiment, write_up
    from touchline.tools.study.runner import StudyError

    plan = experiment.Plan(
        series.playbook, names or experiment.Plan.variants, plays, replications, series.noise, choose_seed(seed)
    )
    with failing_on(StudyError, AgentError):
        results = experiment.run(plan, out, workers=workers)
    print(json_module.dumps(results) if json else f"{write_up.summary(results)}\nThe report is {out / 'report.html'}")
