"""`touchline match`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from touchline.tools.cli.shared import football_match
from touchline.tools.cli.shared.arguments import by_shirt, refuse_options, sides_and_options
from touchline.tools.cli.shared.console import (
    Failure,
    choose_seed,
    failing_on,
    keep_stdout_for_results,
    offering_to_repeat,
    run_until_stopped,
)
from touchline.tools.cli.shared.football_options import (
    GAME_PLAYBOOK,
    SEPARATE_PLAYS,
    USUAL,
    Conditions,
    WholeGame,
    read_coach,
)
from touchline.tools.cli.shared.live_view import watching
from touchline.tools.cli.shared.workers import HERE, Machines
from touchline.tools.runtime.diagnostics import set_up_log

if TYPE_CHECKING:
    from touchline.tools.cli.shared.scoreboard import Scoreboard
    from touchline.tools.matches.fixture import Fixture
    from touchline.tools.viewer.sidecar import Join


def match(
    *arguments: Annotated[str, Parameter(allow_leading_hyphen=True)],
    game: Literal["soccer", "football"] = "soccer",
    fast: bool = False,
    in_process: bool = False,
    games: int = 1,
    seed: int | None = None,
    out: Path | None = None,
    trace: list[str] | None = None,
    watch: bool = False,
    advice: Path | None = None,
    player: list[str] | None = None,
    coach: str | None = None,
    techniques: str | None = None,
    right_advice: Path | None = None,
    right_player: list[str] | None = None,
    right_coach: str | None = None,
    right_techniques: str | None = None,
    trainer: str | None = None,
    machines: Machines = HERE,
    join_wait: float = 60.0,
    json: bool = False,
    plays: Annotated[int | None, Parameter(group="Football")] = None,
    train: Annotated[int | None, Parameter(group="Football")] = None,
    load: Annotated[Path | None, Parameter(group="Football")] = None,
    right_load: Annotated[Path | None, Parameter(group="Football")] = None,
    practice: Annotated[int | None, Parameter(group="Football")] = None,
    conditions: Conditions = USUAL,
    whole: WholeGame = SEPARATE_PLAYS,
) -> None:
    """Play a match: launch the server and 22 players and their coaches, or a quarterback, and print the result.

    Parameters
    ----------
    arguments
        LEFT and RIGHT, then any server::name=value options. A side is a bundled style, a team file, a player class
        (module:Class) or a command that starts a team, in which {port} and {name} are filled in. In football a side
        is a quarterback: best, pr, opt, base, random or module:Class. There are two only with --full.
    game
        Which game to play.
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
    trace
        Record why these players did what they did, beside the logs: a player such as l9 or r1, a shirt of the left
        team, a side (l or r) or all. Separate several with commas.
    watch
        Show the match live in the browser.
    advice
        A file of CLang for the left team's coach to send.
    player
        SHIRT=module:Class puts a player of your own in the left team. Repeat it for more.
    coach
        A coach of your own for the left team: a module:Class, or a command that starts one. In football it is
        learning (the default), practised, random, fixed, habits or a module:Class.
    techniques
        What the left team's coach applies during the match: any of P (places), F (formation), S (set plays),
        R (passing rules) and M (marking).
    right_advice
        As --advice, for the right team.
    right_player
        As --player, for the right team.
    right_coach
        As --coach, for the right team.
    right_techniques
        As --techniques, for the right team.
    trainer
        A trainer of your own, as module:Class.
    join_wait
        Seconds that a team may take to join.
    json
        Print a line of JSON for each match, and nothing else.
    plays
        How many plays. The default is 20.
    train
        Plays to train for first. The default is 5000 for a bundled quarterback that is not loaded, and otherwise 0.
    load
        A saved quarterback.
    right_load
        As --load, for the right team of a whole game.
    practice
        Plays of practice that a learning coach watches before a whole game. The default is 6000.
    """
    sides, options = sides_and_options(arguments, "match")
    if len(sides) > 2:
        raise Failure(f"a match has two sides, not {len(sides)}; put quotes around a start command")
    if games < 1:
        raise Failure("--games must be at least 1")
    if watch and in_process:
        raise Failure("--watch needs sockets; use --fast instead of --in-process, or --out DIR and touchline replay")
    if machines.scheduler is not None and not in_process:
        raise Failure("--scheduler goes with --in-process")
    first_seed = choose_seed(seed, games)
    keep_stdout_for_results()

    from touchline.clients.sdk import AgentError
    from touchline.server.shared.config import ConfigError
    from touchline.tools.matches.match_options import match_settings

    if game == "football":
        refuse_options(game, trainer=trainer, trace=trace, scheduler=machines.scheduler)
        refuse_options(game, advice=advice, player=player, techniques=techniques)
        refuse_options(game, right_advice=right_advice, right_player=right_player, right_techniques=right_techniques)
        with failing_on(ConfigError):
            settings = match_settings(options, out, fast=fast, logs_by_default=not in_process)
        with failing_on(AgentError), offering_to_repeat(first_seed if seed is None else None):
            if whole.full:
                from touchline.tools.cli.shared import football_game

                coaches = [read_coach(name, practice) for name in (coach, right_coach)]
                return football_game.play(
                    whole.game(conditions, plays),
                    football_game.read_teams(sides, (load, right_load), coaches, train),
                    settings,
                    range(first_seed, first_seed + games),
                    conditions.playbook or GAME_PLAYBOOK,
                    in_process=in_process,
                    workers=machines.workers,
                    as_json=json,
                    watch=watch,
                )
            only_full = {"coach": coach, "right_coach": right_coach, "right_load": right_load, "practice": practice}
            refuse_options("football without --full", games=games > 1, workers=machines.workers, **only_full)
            series = conditions.series(football_match.DEFAULT_PLAYS if plays is None else plays)
            setup = football_match.read_setup(sides, load, train)
            return football_match.play(
                series, settings, first_seed, setup, conditions.playbook, in_process, json, watch
            )
    refuse_options(game, plays=plays, train=train, load=load, right_load=right_load, practice=practice)
    refuse_options(game, **vars(conditions), **vars(whole))

    from touchline.clients.player.style import strong_style_names
    from touchline.clients.sdk import Trainer
    from touchline.server.shared.sockets import PortError
    from touchline.tools.cli.shared.scoreboard import Scoreboard
    from touchline.tools.matches.fixture import MatchError, arrange
    from touchline.tools.matches.lineup import LineupError, agent_class, lineup

    set_up_log("warning")
    left, right = [*sides, *(name for name in strong_style_names() if name not in sides)][:2]
    with failing_on(ConfigError, LineupError, MatchError, PortError, AgentError):
        teams = [
            lineup(left, players=by_shirt(player), coach=coach, advice=advice, techniques=techniques),
            lineup(
                right,
                players=by_shirt(right_player),
                coach=right_coach,
                advice=right_advice,
                techniques=right_techniques,
            ),
        ]
        trainer_class = agent_class(trainer, Trainer) if trainer else None
        fixture = arrange(
            teams,
            options,
            out,
            fast=fast or in_process,
            trainer=trainer_class,
            logs_by_default=not in_process,
            trace=trace,
        )
        seeds = range(first_seed, first_seed + games)
        with watching(watch, linger=True) as invite_viewer, Scoreboard(games, as_json=json) as board:
            if in_process:
                _play_in_process(fixture, seeds, machines, board)
            else:
                _play_over_sockets(fixture, seeds, join_wait, board, invite_viewer)


def _play_in_process(fixture: "Fixture", seeds: range, machines: Machines, board: "Scoreboard") -> None:
    from touchline.tools.inprocess.series import play_series

    with machines.executor() as executor:
        results = play_series(fixture, seeds, machines.workers, executor)
        board.begin_series()
        for result in results:
            board.report(result)


def _play_over_sockets(fixture: "Fixture", seeds: range, join_wait: float, board: "Scoreboard", invite: "Join") -> None:
    from touchline.tools.matches import launcher
    from touchline.tools.matches.compiling import compile_for_the_clock

    async def play() -> bool:
        for seed in seeds:
            game = fixture.in_series(seed) if len(seeds) > 1 else fixture
            board.report(await launcher.play(game, seed, board.show, join_wait, invite))
        return True

    compile_for_the_clock(players=any(side.has_bundled_players for side in fixture.sides))
    if not run_until_stopped(play):
        raise KeyboardInterrupt
