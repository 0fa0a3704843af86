"""`touchline match`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from touchline.tools.cli.clients import by_shirt
from touchline.tools.cli.console import Failure, choose_seed, failing_on, run_until_stopped
from touchline.tools.diagnostics import set_up_log

if TYPE_CHECKING:
    from touchline.tools.cli.scoreboard import Scoreboard
    from touchline.tools.fixture import Fixture

_OPTION = re.compile(r"-{0,2}(\w+::\w+|include\s*=)", re.IGNORECASE)


def match(
    *arguments: Annotated[str, Parameter(allow_leading_hyphen=True)],
    fast: bool = False,
    in_process: bool = False,
    games: int = 1,
    seed: int | None = None,
    out: Path | None = None,
    advice: Path | None = None,
    player: list[str] | None = None,
    coach: str | None = None,
    right_advice: Path | None = None,
    right_player: list[str] | None = None,
    right_coach: str | None = None,
    trainer: str | None = None,
    workers: int | None = None,
    join_wait: float = 60.0,
    json: bool = False,
) -> None:
    """Play a soccer match: launch the server, 22 players and the coaches, and print the score.

    Parameters
    ----------
    arguments
        LEFT and RIGHT, then any server::name=value options. A side is a bundled style, a team file, a player class
        (module:Class) or a command that starts a team, in which {port} and {name} are filled in.
    fast
        Play in synch mode, as fast as the players answer, instead of at 10 Hz.
    in_process
        Play with no sockets, on all cores. This is the fastest way.
    games
        How many matches to play, each with the next seed.
    seed
        Fixes the first match. If none is given, one is drawn and shown.
    out
        The folder for logs. The default is the current one; in process, it is to write none.
    advice
        A file of CLang for the left team's coach to send.
    player
        SHIRT=module:Class puts a player of your own in the left team. Repeat it for more.
    coach
        A coach of your own for the left team, as module:Class.
    right_advice
        As --advice, for the right team.
    right_player
        As --player, for the right team.
    right_coach
        As --coach, for the right team.
    trainer
        A trainer of your own, as module:Class.
    workers
        How many matches to play at once in process. The default is one for each core.
    join_wait
        Seconds that a team may take to join.
    json
        Print a line of JSON for each match, and nothing else.
    """
    options = [argument for argument in arguments if _OPTION.match(argument)]
    sides = [argument for argument in arguments if not _OPTION.match(argument)]
    if unknown := [side for side in sides if side.startswith("-")]:
        raise Failure(f"unknown option {unknown[0]}; see touchline match --help")
    if len(sides) > 2:
        raise Failure(f"a match has two sides, not {len(sides)}; put quotes around a start command")
    if games < 1 or (workers is not None and workers < 1):
        raise Failure("--games and --workers must be at least 1")
    first_seed = choose_seed(seed, games)

    from touchline.clients.player.style import style_names
    from touchline.clients.sdk import AgentError, Trainer
    from touchline.server.config import ConfigError
    from touchline.server.wires.sockets import PortError
    from touchline.tools.cli.scoreboard import Scoreboard
    from touchline.tools.fixture import MatchError, arrange
    from touchline.tools.lineup import LineupError, agent_class, lineup

    set_up_log("warning")
    left, right = [*sides, *[name for name in style_names() * 2 if name not in sides or len(style_names()) < 3]][:2]
    with failing_on(ConfigError, LineupError, MatchError, PortError, AgentError):
        teams = [
            lineup(left, players=by_shirt(player), coach=coach, advice=advice),
            lineup(right, players=by_shirt(right_player), coach=right_coach, advice=right_advice),
        ]
        folder = out if out or in_process else Path()
        trainer_class = agent_class(trainer, Trainer) if trainer else None
        fixture = arrange(teams, options, folder, fast=fast or in_process, trainer=trainer_class)
        seeds = range(first_seed, first_seed + games)
        with Scoreboard(games, as_json=json) as board:
            if in_process:
                _play_in_process(fixture, seeds, workers, board)
            else:
                _play_over_sockets(fixture, seeds, join_wait, board)


def _play_in_process(fixture: "Fixture", seeds: range, workers: int | None, board: "Scoreboard") -> None:
    from touchline.tools.compiling import compile_first
    from touchline.tools.inprocess.series import play_series

    compile_first(players=True, driver=True)
    board.begin_series()
    for result in play_series(fixture, seeds, workers):
        board.report(result)


def _play_over_sockets(fixture: "Fixture", seeds: range, join_wait: float, board: "Scoreboard") -> None:
    from touchline.tools import launcher
    from touchline.tools.compiling import compile_first

    async def play() -> bool:
        for seed in seeds:
            board.report(await launcher.play(fixture, seed, board.show, join_wait))
        return True

    compile_first(players=any(side.style for side in fixture.sides))
    if not run_until_stopped(play):
        raise KeyboardInterrupt
