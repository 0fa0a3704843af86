"""`touchline serve`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from touchline.protocol.addresses import LOOPBACK
from touchline.tools.cli import football
from touchline.tools.cli.replay import watching
from touchline.tools.cli.shared.console import (
    Failure,
    choose_seed,
    failing_on,
    run_until_stopped,
)
from touchline.tools.runtime.diagnostics import set_up_log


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
    conditions: football.Conditions = football.USUAL,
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
    if game == "football":
        port = native_port or settings.server["port"]
        return football.serve(conditions.series(plays), settings, chosen_seed, host, port, synch_wait, watch)
    football.refuse_options(game, plays=plays, **vars(conditions))

    import structlog
    import trio

    from touchline.server.shared.sockets import PortError
    from touchline.server.soccer.serving.console_output import Bulletin
    from touchline.server.soccer.serving.server import open_server
    from touchline.tools.matches.compiling import compile_for_the_clock

    log = structlog.get_logger()
    hosts = []

    async def run() -> None:
        async with open_server(settings, chosen_seed, host, native_port) as server, trio.open_nursery() as nursery:
            hosts.append(server.host)
            server.host.bulletin = Bulletin(server.host)
            nursery.start_soon(invite_viewer, host, native_port or settings.server["port"])
            await server.play(synch_wait)
            nursery.cancel_scope.cancel()

    compile_for_the_clock()  # before signals are caught, so that Ctrl-C can end it
    with failing_on(ConfigError, PortError), watching(watch) as invite_viewer:
        run_until_stopped(run)
    for match in hosts:
        if match.bulletin:
            match.bulletin.close()
        # Batch testers take any line with the word "vs" for the teams' names, so this one has none.
        log.info("finished", teams=match.teams, score=match.score, logs=[str(path) for path in match.recorder.paths])
        if match.recorder.failed:
            raise Failure("the logs are incomplete, because they could not be written")
