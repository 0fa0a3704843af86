"""`touchline learn` and `touchline rehearse`."""

import json as json_module
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from touchline.tools.cli.shared.arguments import check_budget, is_server_option
from touchline.tools.cli.shared.console import (
    Failure,
    choose_seed,
    failing_on,
    keep_stdout_for_results,
    print_result,
)
from touchline.tools.cli.shared.log_input import learn_from_logs
from touchline.tools.cli.shared.plot_output import check_picture, save_picture
from touchline.tools.cli.shared.workers import ALL_CORES, Cores
from touchline.tools.logs.output import OutputError, check_free, included_files, writing
from touchline.tools.runtime.diagnostics import set_up_log


def learn(
    log: Path,
    /,
    *more: Path,
    out: Annotated[Path, Parameter(alias="-o")],
    imitate: str | None = None,
    against: str | None = None,
    techniques: str | None = None,
    random: bool = False,
    plot: Path | None = None,
    seed: int = 0,
    force: bool = False,
    json: bool = False,
) -> None:
    """Learn CLang advice from game logs: where to stand and, if asked, marking, passing rules and set plays.

    Parameters
    ----------
    log
        A game log, or a folder of them.
    more
        Further logs and folders.
    out
        The advice file to write.
    imitate
        The team whose places and passes to copy. Without it, P copies the opponent's places.
    against
        The opponent. M, R and S are learned about it: the advice marks its forwards, blocks its passes and
        plans set plays against its defence.
    techniques
        Any of P (places that follow the ball), F (formation), S (set plays), R (passing rules) and M (marking). The
        default is P. FSRM is the paper's coach, and the default with --random.
    random
        Write the random coach's advice instead: 35 random pairs of the learned conditions and actions.
    plot
        Draw the places, the homes and the pass regions in this .png, .svg or .pdf file.
    seed
        Fixes the random choices of the learning.
    force
        Replace files that exist.
    json
        Print what was learned as JSON.
    """
    check_picture(plot, force, [log, *more])
    with failing_on(OutputError):
        check_free([out], force, [log, *more])
    if plot and plot.resolve() == out.resolve():
        raise Failure("--plot and --out name the same file")

    import numpy as np

    from touchline.clients.coach.phrases import rules_in
    from touchline.clients.coach.random_advice import random_section
    from touchline.tools.coaching.learning import advice_file, lesson_facts
    from touchline.tools.logs.copies import as_facts

    techniques = _checked_techniques(techniques, random)
    archive, lesson = learn_from_logs([log, *more], imitate, against, choose_seed(seed), techniques)
    sections = lesson.sections(techniques)
    if not (rules := rules_in(sections).names):
        raise Failure(f"{techniques} gave no rule: F needs --imitate, M and S need --against, and R needs passes")
    if random:
        sections = [random_section(sections, np.random.default_rng(seed))]
        rules = rules_in(sections).names
    _write_advice(out, advice_file(lesson, sections), force)
    facts = lesson_facts(lesson) | {"file": str(out), "rules": len(rules), "copies": as_facts(archive.copies)}
    print(json_module.dumps(facts) if json else "\n".join(_account(facts)))
    if plot:
        from touchline.tools.coaching.drawing import lesson_figure

        save_picture(lesson_figure(lesson), plot, force)


def rehearse(
    team: str,
    log: Path,
    /,
    *more: str,
    out: Annotated[Path, Parameter(alias="-o")],
    against: str,
    imitate: str | None = None,
    opponent: str | None = None,
    budget: int = 400,
    seed: int = 0,
    cores: Cores = ALL_CORES,
    force: bool = False,
    json: bool = False,
) -> None:
    """Try advice out on the team that is to get it, and write down only what is expected to help.

    Parameters
    ----------
    team
        The team to coach: a style, a team file, a module:Class or a start command.
    log
        A game log of the opponent, or a folder of them.
    more
        Further logs and folders, and any server::name=value options.
    out
        The advice file to write.
    against
        The opponent's name in the logs.
    imitate
        A team in the logs whose places and passes are worth trying.
    opponent
        Rehearse against this side, instead of a stand-in that is fitted to the logs.
    budget
        How many matches to play.
    seed
        Fixes the whole rehearsal.
    force
        Replace the advice file if it exists.
    json
        Print the findings on every option as JSON.
    """
    with failing_on(OutputError):
        check_free([out], force, [team, opponent, log, *more, *included_files(more)])

    from touchline.clients.coach.techniques import TECHNIQUES
    from touchline.tools.coaching import rehearsal
    from touchline.tools.coaching.stand_in import fit_stand_in
    from touchline.tools.coaching.trials import TRIAL_ERRORS, Matchup
    from touchline.tools.matches.lineup import lineup
    from touchline.tools.runtime.progress import progress_bar

    check_budget(budget)
    set_up_log("warning")
    keep_stdout_for_results()
    options = [word for word in more if is_server_option(word)]
    with failing_on(*TRIAL_ERRORS):
        side, logs = lineup(team), [log, *(Path(word) for word in more if word not in options)]
        archive, lesson = learn_from_logs(logs, imitate, against, choose_seed(seed), TECHNIQUES)
        assert lesson.opponent
        matchup = Matchup(
            side, lineup(opponent or fit_stand_in(archive.team_data(against), lesson.opponent.formation)), options
        )
        matchup.prepare()
        with progress_bar("Matches", budget) as advance:
            workers = 1 if matchup.needs_fixed_ports else cores.workers
            found = rehearsal.rehearse(matchup, lesson, budget, seed, workers=workers, advance=advance)
    _write_advice(out, found.advice, force)
    print_result(json_module.dumps(found.facts) if json else f"{rehearsal.verdict(found.facts)}\nWrote {out}")


def _checked_techniques(letters: str | None, is_random: bool) -> str:
    from touchline.clients.coach.techniques import DEFAULT_TECHNIQUES, PAPER_TECHNIQUES, read_techniques

    if letters is None:
        return PAPER_TECHNIQUES if is_random else DEFAULT_TECHNIQUES
    with failing_on(ValueError):
        return read_techniques(letters)


def _write_advice(path: Path, text: str, force: bool) -> None:
    with failing_on(OutputError), writing(path, force) as draft:
        draft.write_text(text, encoding="utf-8")


def _account(facts: dict[str, Any]) -> list[str]:
    from touchline.clients.coach.formation import LINES
    from touchline.tools.runtime.terminal import printable

    lines = []
    for aim, team in ("Imitating", facts["imitate"]), ("Against", facts["against"]):
        if not team:
            continue
        shirts = ([str(shirt) for shirt, role in team["roles"].items() if role == line] for line in LINES)
        passing = f"  {team['passes']:,} completed passes"
        if team["held_out"]:
            passing += f" into {team['regions']} regions. Accuracy on {team['held_out']:,} held out:"
            passing += f" {team['accuracy']:.0%}; majority-class baseline: {team['baseline']:.0%}"
        lines += [
            f"{aim} {printable(team['team'])}, from {team['logs']} log{'s' * (team['logs'] != 1)}",
            "  " + "; ".join(f"{line}s {' '.join(each)}" for line, each in zip(LINES, shirts, strict=True)),
            passing,
        ]
    return [*lines, f"Wrote {facts['rules']} rules to {facts['file']}"]
