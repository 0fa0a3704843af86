"""`touchline tournament`."""

import json as json_module
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from touchline.tools.cli.shared.arguments import MAX_GAMES, sides_and_options
from touchline.tools.cli.shared.console import Failure, choose_seed, failing_on, keep_stdout_for_results, print_result
from touchline.tools.cli.shared.match_care import USUAL_CARE, MatchCare, folder_or_scratch
from touchline.tools.cli.shared.workers import HERE, Machines
from touchline.tools.runtime.diagnostics import set_up_log


def tournament(
    *arguments: Annotated[str, Parameter(allow_leading_hyphen=True)],
    games: int = 10,
    seed: int = 1,
    out: Path | None = None,
    care: MatchCare = USUAL_CARE,
    machines: Machines = HERE,
    json: bool = False,
) -> None:
    """Play a round robin, and print its table with 95% intervals.

    Parameters
    ----------
    arguments
        The teams, each as a side of `touchline match`, then any server::name=value options. The default is the five
        strong styles. NAME=SIDE gives a team a name.
    games
        How many matches each pair plays. They take the left side in turn.
    seed
        Fixes the whole tournament.
    out
        A folder for report.html, results.json and the logs. Run the command again to resume, or to add teams or games.
    json
        Print results.json, and nothing else.
    """
    sides, options = sides_and_options(arguments, "tournament")
    if not 1 <= games <= MAX_GAMES:
        raise Failure(f"--games must be from 1 to {MAX_GAMES}")

    from touchline.clients.player.style import strong_style_names
    from touchline.clients.sdk import AgentError
    from touchline.server.shared.config import ConfigError
    from touchline.server.shared.sockets import PortError
    from touchline.tools.matches.fixture import MatchError
    from touchline.tools.matches.lineup import LineupError, lineup
    from touchline.tools.study import tournament as round_robin
    from touchline.tools.study.runner import StudyError
    from touchline.tools.study.tournament_report import summary

    set_up_log("warning")
    keep_stdout_for_results()
    with failing_on(ConfigError, LineupError, MatchError, PortError, AgentError, StudyError):
        teams = [lineup(side) for side in sides or strong_style_names()]
        with folder_or_scratch(out) as folder, machines.executor() as executor:
            results = round_robin.run(
                teams,
                folder,
                games=games,
                seed=choose_seed(seed),
                options=options,
                policy=care.policy(out),
                executor=executor,
                workers=machines.workers,
            )
    where = f"\nThe report is {out / 'report.html'}" if out else ""
    print_result(json_module.dumps(results) if json else summary(results) + where)
