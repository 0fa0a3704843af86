"""`touchline serve`."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from touchline.protocol.addresses import LOOPBACK
from touchline.tools.cli.shared.arguments import refuse_options
from touchline.tools.cli.shared.console import (
    Failure,
    check_logs,
    choose_seed,
    failing_on,
    run_until_stopped,
)
from touchline.tools.cli.shared.football_options import SEPARATE_PLAYS, USUAL, Conditions, WholeGame
from touchline.tools.cli.shared.live_view import watching
from touchline.tools.runtime.diagnostics import set_up_log

if TYPE_CHECKING:
    from touchline.server.football.serving.game_host import FullGame
    from touchline.server.football.serving.host import Series
    from touchline.server.shared.config import Settings
    from touchline.server.shared.server import AnyHost, Server


def serve(
    *options: Annotated[str, Parameter(allow_leading_hyphen=True)],
    game: Literal["soccer", "football"] = "soccer",
    seed: int | None = None,
    host: str = LOOPBACK,
    native_port: int | None = None,
    synch_wait: float = 1.25,
    watch: bool = False,
    log_level: Literal["debug", "info", "warning", "error"] = "info",
    json: bool = False,
    plays: Annotated[int | None, Parameter(group="Football")] = None,
    conditions: Conditions = USUAL,
    whole: WholeGame = SEPARATE_PLAYS,
) -> None:
    """Run the soccer server, for any RoboCup 2D team, or the football server.

    Parameters
    ----------
    options
        rcssserver's options: server::name=value, player::name=value and include=FILE. server::help lists them.
    game
        Which game to serve.
    seed
        Fixes all chance in the match. If none is given, one is drawn, shown and written to the game log.
    host
        The address to listen on. 0.0.0.0 opens the server to the network.
    native_port
        The TCP port of the msgpack wire. The default is the number of server::port.
    synch_wait
        Seconds to wait for a slow client in synch mode, or inf to wait without limit.
    watch
        Show the match live in the browser.
    log_level
        The least severe events to show.
    json
        Write the diagnostic log as JSON lines.
    plays
        Stop after this many plays. The default is to go on.
    """
    from touchline.server.shared.config import ConfigError, describe_options, read_options

    if any(option.lower().lstrip("-").endswith(("::help", "help")) and "=" not in option for option in options):
        print(describe_options())
        return
    if not synch_wait > 0:
        raise Failure("--synch-wait must be a positive number of seconds, or inf")
    if native_port is not None and not 0 < native_port < 65536:
        raise Failure("--native-port must be from 1 to 65535")
    with failing_on(ConfigError):
        settings = read_options(options)
    chosen_seed = choose_seed(seed)
    set_up_log(log_level, json)
    run = _Run(chosen_seed, host, native_port or settings.server["port"], synch_wait, watch)
    if game == "football":
        _serve_football(run, settings, whole.game(conditions, plays) if whole.full else conditions.series(plays))
    else:
        refuse_options(game, plays=plays, **vars(conditions), **vars(whole))
        _serve_soccer(run, settings)


@dataclass(frozen=True)
class _Run:
    """The options that both games' servers take, and the loop that runs either."""

    seed: int
    address: str
    native_port: int
    synch_wait: float
    watch: bool

    def serve(
        self, opening: AbstractAsyncContextManager["Server[AnyHost]"], report: Callable[["AnyHost"], dict[str, Any]]
    ) -> None:
        """Serve until the game ends or the user stops it. Then log the result that `report` gives."""
        import structlog

        from touchline.server.shared.config import ConfigError
        from touchline.server.shared.sockets import PortError

        hosts = []

        async def play() -> None:
            async with opening as server:
                hosts.append(server.host)
                server.side_tasks.append(lambda: invite_viewer(self.address, server.native_port))
                await server.play(self.synch_wait)

        with failing_on(ConfigError, PortError), watching(self.watch) as invite_viewer:
            run_until_stopped(play)
        for host in hosts:
            structlog.get_logger().info("finished", **report(host), logs=[str(path) for path in host.log_paths])
            check_logs(host)


def _serve_football(run: _Run, settings: "Settings", plan: "Series | FullGame") -> None:
    from touchline.server.football.serving.game_host import FullGame, GameHost
    from touchline.server.football.serving.host import FootballHost
    from touchline.server.football.serving.server import open_server

    def make_host() -> GameHost | FootballHost:
        return (
            GameHost(plan, settings, run.seed) if isinstance(plan, FullGame) else FootballHost(plan, settings, run.seed)
        )

    run.serve(open_server(make_host, run.address, run.native_port), lambda host: {"result": str(host)})


def _serve_soccer(run: _Run, settings: "Settings") -> None:
    from touchline.server.soccer.serving.host import Host
    from touchline.server.soccer.serving.server import open_server
    from touchline.tools.matches.compiling import compile_for_the_clock

    def report(host: Host) -> dict[str, Any]:
        if host.console:
            host.console.close()
        # Batch testers take any line with the word "vs" for the teams' names, so this result has none.
        return {"teams": host.teams, "score": host.score}

    compile_for_the_clock()  # This comes before signals are caught, so that Ctrl-C can end it.
    run.serve(open_server(settings, run.seed, run.address, run.native_port, prints=True), report)
