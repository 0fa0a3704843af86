"""What `touchline match` does with `--game football --full`."""

import dataclasses
import json
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from pathlib import Path

from touchline.protocol.football.game import ENDINGS
from touchline.server.football.serving.game_host import FullGame, GameHost
from touchline.server.shared.config import ConfigError, Settings
from touchline.server.shared.sockets import PortError
from touchline.tools.cli.shared.console import Failure, failing_on, print_result, run_until_stopped
from touchline.tools.cli.shared.football_match import read_setup
from touchline.tools.cli.shared.football_options import create_quarterback
from touchline.tools.cli.shared.live_view import watching
from touchline.tools.cli.shared.scoreboard import MOST_RESULTS_LISTED, mean_and_interval
from touchline.tools.football import games
from touchline.tools.football.coaches import CoachSetup
from touchline.tools.football.games import GameResult
from touchline.tools.football.quarterbacks import DEFAULT_VARIANT
from touchline.tools.football.teams import Team, practised, trained
from touchline.tools.matches.naming import as_name, numbered
from touchline.tools.runtime.diagnostics import set_up_log
from touchline.tools.runtime.processes import map_in_order


def read_teams(
    quarterbacks: Sequence[str], loads: Sequence[Path | None], coaches: Sequence[CoachSetup], train: int | None
) -> list[Team]:
    """Return the two teams that the options describe, or raise AgentError.

    A team is named after its coach, and after its quarterback too unless that is the usual one.
    """
    teams: list[Team] = []
    for side, (load, coach) in enumerate(zip(loads, coaches, strict=True)):
        setup = read_setup(list(quarterbacks[side : side + 1]), load, train)
        passer = setup.joining_name(create_quarterback(setup, 0)) or setup.name or ""
        parts = [coach.name, passer][: 1 + (passer != DEFAULT_VARIANT)]
        name = as_name("-".join(part.rpartition(":")[2] if ":" in part else part.lower() for part in parts))
        teams.append(Team(numbered(name) if teams and name == teams[0].name else name, setup, coach))
    return teams


def play(
    game: FullGame,
    teams: Sequence[Team],
    settings: Settings,
    seeds: range,
    book: str,
    *,
    in_process: bool,
    workers: int | None,
    as_json: bool,
    watch: bool,
) -> None:
    """Play a game for each seed and print the results. `book` is the name or the file of the game's playbook."""
    set_up_log("warning")
    game, results = dataclasses.replace(game, teams=tuple(team.name for team in teams)), []

    def report(result: GameResult) -> None:
        results.append(result)
        if as_json:
            print_result(json.dumps(_fields(result)))
        elif len(seeds) <= MOST_RESULTS_LISTED:
            details = [*(f"not counted: {fault}" for fault in result.faults), *result.logs]
            print_result("\n  ".join([f"{result}  (seed {result.seed})", *details]))
        if result.logs_failed:
            raise Failure("the logs are incomplete, because they could not be written")

    async def play_over_sockets() -> bool:
        for seed in seeds:
            report(await games.play(game, ready, settings, seed, book, invite_viewer, _ScoreLines().show))
        return True

    with (
        failing_on(ConfigError, PortError),
        trained(teams, game) as ready,
        watching(watch, linger=True) as invite_viewer,
    ):
        if in_process:
            try:
                ready = practised(ready, game)
                jobs = [(game, ready, settings, seed) for seed in seeds]
                for result in map_in_order(games.play_in_process, jobs, workers):
                    report(result)
            except BrokenExecutor:
                seed = seeds[len(results)]
                raise Failure(f"a worker process died in the game with seed {seed} or one of the next few") from None
        elif not run_until_stopped(play_over_sockets):
            raise KeyboardInterrupt
        if len(results) > 1 and not as_json:
            print_result(summary(results))


def summary(results: Sequence[GameResult]) -> str:
    counted, first = [result for result in results if not result.faults], results[0]
    lines = [f"Not counted: seed {each.seed}, since {'; '.join(each.faults)}" for each in results if each.faults]
    if counted:
        leads = [result.score[0] - result.score[1] for result in counted]
        rows = [(name, [each.score[side] for each in counted]) for side, name in enumerate((first.left, first.right))]
        endings = [drive.ending for result in counted for drive in result.drives]
        won, drew = sum(lead > 0 for lead in leads), leads.count(0)
        lines += [
            f"Mean points in {len(counted)} games (seeds {first.seed} to {results[-1].seed}), with 95% intervals:",
            *(f"  {name:15} {mean_and_interval(points)}" for name, points in [*rows, ("difference", leads)]),
            f"{first.left} won {won}, drew {drew} and lost {len(leads) - won - drew}.",
            f"The {len(endings):,} drives ended in:",
            *(f"  {ending.replace('_', ' '):18}{endings.count(ending):6,}" for ending in ENDINGS),
        ]
    return "\n".join(lines)


class _ScoreLines:
    """Prints each new score of a game over sockets."""

    def __init__(self) -> None:
        self._shown = ""

    def show(self, host: GameHost) -> None:
        if str(host) != self._shown:
            self._shown, now = str(host), host.referee.situation
            print(f"Half {now.half}, {now.clock // 60:2}:{now.clock % 60:02} left: {host}", file=sys.stderr, flush=True)


def _fields(result: GameResult) -> dict[str, object]:
    fields = vars(result) | {"drives": [drive._asdict() for drive in result.drives]}
    return {key: value for key, value in fields.items() if key != "logs_failed"}
