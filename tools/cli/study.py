"""`touchline study`."""

import json as json_module
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from touchline.tools.cli.shared.arguments import check_budget, is_server_option
from touchline.tools.cli.shared.console import (
    Failure,
    choose_seed,
    failing_on,
    keep_stdout_for_results,
    offering_to_repeat,
    print_result,
)
from touchline.tools.cli.shared.football_options import MAX_PLAYS, Conditions, read_noise_levels
from touchline.tools.cli.shared.match_care import USUAL_CARE, MatchCare
from touchline.tools.cli.shared.workers import HERE, Machines
from touchline.tools.runtime.diagnostics import set_up_log

MAX_REPLICATIONS, MAX_GAMES, MAX_LOGS = 1000, 10_000, 100

app = App(name="study", help="Run a paper's experiment, and write a report.")


def _listed(values: list[str] | None, option: str) -> list[str]:
    """Return the names that were given to an option, with commas or spaces between them."""
    words = " ".join(values or ()).replace(",", " ").split()
    if values is not None and not words:
        raise Failure(f"{option} needs at least one name")
    return words


@app.command
def coaching(
    *options: str,
    out: Path,
    games: int = 30,
    conditions: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    coach: list[str] | None = None,
    pairing: list[tuple[str, str, str]] | None = None,
    set: Literal["strong", "novice"] | None = None,
    ablate: str | None = None,
    leave_out: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    logs: int = 5,
    budget: int = 300,
    seed: int = 1,
    care: MatchCare = USUAL_CARE,
    machines: Machines = HERE,
    json: bool = False,
) -> None:
    """Compare ways of coaching a team with not coaching it. Run it again to resume.

    Parameters
    ----------
    options
        Any server::name=value options.
    out
        The folder for results.json, results.csv, gains.png, report.html, the advice and any logs.
    games
        How many games to play in each condition of each pairing.
    conditions
        Any of none, random, adaptive, adaptive-real, live, letters of techniques, a module:Class and a .clang file,
        with commas or spaces between. The default is none, random, F, FS, FSR, FSRM, P, live and adaptive.
    coach
        One more condition: a coach's start command or module:Class, after NAME= if you like. Repeat it for more.
    pairing
        TEAM OPPONENT MODEL, each a style, a team file, a module:Class or a start command, after NAME= if you like.
        Repeat it for more. The default is both sets of four bundled pairings.
    set
        Play only this set of the bundled pairings, beside any that --pairing gives.
    ablate
        An advice file, to play whole and then without each of its rules or groups in turn. It replaces the default
        conditions.
    leave_out
        The parts to leave out of that file in turn: rules, groups, patterns such as 'Home*', or several joined by +.
    logs
        How many matches of the model against the opponent the coach sees.
    budget
        How many matches to play in each rehearsal.
    seed
        Fixes the whole study.
    json
        Print results.json, and nothing else.
    """
    if not (0 < games <= MAX_GAMES and 0 < logs <= MAX_LOGS):
        raise Failure(f"--games must be from 1 to {MAX_GAMES}, and --logs from 1 to {MAX_LOGS}")
    check_budget(budget)
    words = _listed(conditions, "--conditions")
    parts = _listed(leave_out, "--leave-out")
    options = (*options, *filter(is_server_option, words + parts))
    words, parts = ([word for word in each if not is_server_option(word)] for each in (words, parts))
    if parts and not ablate:
        raise Failure("--leave-out needs --ablate, with the advice file to leave those rules out of")

    from touchline.tools.coaching.study import experiment, write_up
    from touchline.tools.coaching.study.ablation import ablation
    from touchline.tools.coaching.study.conditions import NONE, USUAL_CONDITIONS, own_coach, read_condition
    from touchline.tools.coaching.study.pairings import PAIRINGS, SETS, Pairing
    from touchline.tools.coaching.study.plan import Plan
    from touchline.tools.coaching.trials import TRIAL_ERRORS
    from touchline.tools.study.runner import StudyError

    set_up_log("warning")
    keep_stdout_for_results()
    with failing_on(StudyError, *TRIAL_ERRORS):
        is_usual = not (words or ablate)
        chosen = [read_condition(word) for word in (USUAL_CONDITIONS if is_usual else (NONE, *words))]
        chosen += map(own_coach, coach or ())
        chosen += ablation(ablate, parts) if ablate else []
        asked = [*(SETS[set] if set else ()), *(Pairing(*sides) for sides in pairing or ())]
        pairings = list(dict.fromkeys(asked or PAIRINGS))
        sizes = games, logs, budget
        plan = Plan(list(dict.fromkeys(chosen)), pairings, *sizes, choose_seed(seed), options, policy=care.policy(out))
        plan = plan.fitted_to(out, usual_conditions=is_usual, usual_pairings=not asked)
        with machines.executor() as executor:
            results = experiment.run(plan, out, executor=executor, workers=machines.workers)
    print_result(
        json_module.dumps(results) if json else f"{write_up.summary(results)}\nThe report is {out / 'report.html'}"
    )


@app.command
def quarterback(
    *,
    out: Path,
    plays: int = 100_000,
    replications: int = 10,
    variants: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    seed: int = 1,
    machines: Machines = HERE,
    json: bool = False,
    playbook: str | None = None,
    noise: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
) -> None:
    """Compare quarterbacks that learn, with and without recognising the defence. Run it again to resume.

    Parameters
    ----------
    out
        The folder for results.json, results.csv, curves.png and report.html.
    plays
        How many plays to train for in each replication.
    replications
        How many times each variant learns, from nothing.
    variants
        Any of base, opt, pr, random, best and module:Class, with commas or spaces between. The default is those five.
    seed
        Fixes the whole study.
    json
        Print results.json, and nothing else.
    playbook
        paper (the default), wide, full, or a TOML file.
    noise
        The standard deviation of each coordinate that the quarterback observes, in yards. The default is 0. Several
        levels, with commas or spaces between, give a study at each and a figure of reward against noise.
    """
    if not (0 < plays <= MAX_PLAYS and 0 < replications <= MAX_REPLICATIONS):
        raise Failure(f"--plays must be from 1 to {MAX_PLAYS}, and --replications from 1 to {MAX_REPLICATIONS}")
    words = _listed(variants, "--variants")
    names = tuple(dict.fromkeys(word if ":" in word else word.lower() for word in words))
    levels = read_noise_levels(noise)
    series = Conditions(playbook=playbook, noise=levels[0]).series(plays)

    from touchline.clients.sdk import AgentError
    from touchline.tools.football.study import experiment, noise_levels, write_up
    from touchline.tools.study.runner import StudyError

    plan = experiment.Plan(
        series.playbook, names or experiment.Plan.variants, plays, replications, series.noise, choose_seed(seed)
    )
    keep_stdout_for_results()
    with failing_on(StudyError, AgentError), offering_to_repeat(), machines.executor() as executor:
        if len(levels) > 1:
            results = noise_levels.run(plan, levels, out, executor=executor, workers=machines.workers)
        else:
            results = experiment.run(plan, out, executor=executor, workers=machines.workers)
    summary = noise_levels.summary(results) if len(levels) > 1 else write_up.summary(results)
    print_result(json_module.dumps(results) if json else f"{summary}\nThe report is {out / 'report.html'}")
