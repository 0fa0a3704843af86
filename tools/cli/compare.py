"""`touchline compare`."""

import json as json_module
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from touchline.tools.cli.shared.arguments import MAX_GAMES, by_shirt, sides_and_options
from touchline.tools.cli.shared.console import Failure, choose_seed, failing_on, keep_stdout_for_results, print_result
from touchline.tools.cli.shared.match_care import USUAL_CARE, MatchCare, folder_or_scratch
from touchline.tools.cli.shared.workers import HERE, Machines
from touchline.tools.runtime.diagnostics import set_up_log

MAX_MARGIN = 100

_VERSIONS = Parameter(group="Versions of one side")


def compare(
    *arguments: Annotated[str, Parameter(allow_leading_hyphen=True)],
    against: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    margin: float = 0.5,
    max_games: int = 1000,
    seed: int = 1,
    out: Path | None = None,
    json: bool = False,
    advice: Annotated[Path | None, _VERSIONS] = None,
    player: Annotated[list[str] | None, _VERSIONS] = None,
    coach: Annotated[str | None, _VERSIONS] = None,
    techniques: Annotated[str | None, _VERSIONS] = None,
    second_advice: Annotated[Path | None, _VERSIONS] = None,
    second_player: Annotated[list[str] | None, _VERSIONS] = None,
    second_coach: Annotated[str | None, _VERSIONS] = None,
    second_techniques: Annotated[str | None, _VERSIONS] = None,
    care: MatchCare = USUAL_CARE,
    machines: Machines = HERE,
) -> None:
    """Tell which of two versions of a team is better, playing only until the answer is known.

    Parameters
    ----------
    arguments
        FIRST and SECOND, each as a side of `touchline match`, then any server::name=value options. NAME=SIDE gives a
        side a name.
    against
        The opponents that both versions meet. Without any, the two play each other.
    margin
        Call the two equal once their difference is surely under this many goals a match.
    max_games
        Give up after this many matches for each version.
    seed
        Fixes the seeds of all the matches.
    out
        A folder for report.html, results.json and the logs. Run the command again to resume.
    json
        Print results.json, and nothing else.
    advice
        A file of CLang for the first version's coach to send.
    player
        SHIRT=module:Class puts a player of your own in the first version. Repeat it for more.
    coach
        A coach of your own for the first version: a module:Class, or a command that starts one.
    techniques
        What the first version's coach applies during the match: any of the letters PFSRM.
    second_advice
        As --advice, for the second version.
    second_player
        As --player, for the second version.
    second_coach
        As --coach, for the second version.
    second_techniques
        As --techniques, for the second version.
    """
    versions, options = sides_and_options(arguments, "compare")
    opponents, later_options = sides_and_options(against or (), "compare")
    if len(versions) != 2:
        raise Failure(
            f"compare takes two versions, not {len(versions)}. Put quotes around a start command, and the opponents"
            " last, after --against"
        )
    if against is not None and not opponents:
        raise Failure("--against needs at least one opponent")
    if not 0 <= margin <= MAX_MARGIN:
        raise Failure(f"--margin must be from 0 to {MAX_MARGIN} goals")
    if max_games > MAX_GAMES:
        raise Failure(f"--max-games must be at most {MAX_GAMES}")
    policy = care.policy(out)

    from touchline.clients.sdk import AgentError
    from touchline.server.shared.config import ConfigError
    from touchline.server.shared.sockets import PortError
    from touchline.tools.comparison import experiment, wording
    from touchline.tools.comparison.schedule import Plan
    from touchline.tools.matches.lineup import LineupError, lineup
    from touchline.tools.study.runner import StudyError

    set_up_log("warning")
    keep_stdout_for_results()
    with failing_on(ConfigError, LineupError, PortError, AgentError, StudyError):
        first = lineup(versions[0], players=by_shirt(player), coach=coach, advice=advice, techniques=techniques)
        second = lineup(
            versions[1],
            players=by_shirt(second_player),
            coach=second_coach,
            advice=second_advice,
            techniques=second_techniques,
        )
        rivals = [lineup(each) for each in opponents]
        plan = Plan(first, second, rivals, margin, max_games, choose_seed(seed), [*options, *later_options])
        with folder_or_scratch(out) as folder, machines.executor() as executor:
            results = experiment.run(
                plan, folder, policy=policy, with_report=out is not None, executor=executor, workers=machines.workers
            )
    where = f"The report is {out / 'report.html'}\n" if out else ""
    print_result(json_module.dumps(results) if json else where + wording.summary(results))
