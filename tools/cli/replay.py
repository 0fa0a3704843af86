"""`touchline replay` and `touchline watch`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from touchline.protocol.addresses import LOOPBACK, USUAL_PORT
from touchline.tools.cli.shared.console import Failure, failing_on, run_until_stopped, warn
from touchline.tools.cli.shared.log_input import open_log, open_traces
from touchline.tools.logs.output import OutputError, check_free, writing
from touchline.tools.viewer.page_address import announce


def replay(
    log: Path,
    /,
    *,
    export: Path | None = None,
    force: bool = False,
    commands: Path | None = None,
    no_commands: bool = False,
    trace: list[Path] | None = None,
    no_trace: bool = False,
    first_play: int = 0,
    port: int = 0,
    no_browser: bool = False,
) -> None:
    """Watch a soccer or football log in the browser.

    Parameters
    ----------
    log
        A game log in any format.
    export
        Write one HTML file that plays the match offline, instead of serving it.
    force
        Replace that file if it exists.
    commands
        The match's command log. The default is the .rcl beside the game log, if there is one.
    no_commands
        Leave the command log out, which makes an export smaller and keeps the players' commands private.
    trace
        A trace of the match. Repeat it for more. The default is the .trace beside the game log, if there is one.
    no_trace
        Leave the trace out, which makes an export smaller and keeps the players' reasons private.
    first_play
        The number of the football play to start from, in a log that is too long to show at once.
    port
        The page's port, on this machine only. The default is any that is free.
    no_browser
        Only print the page's address.
    """
    from touchline.tools.logs.command_logs import command_log_paths
    from touchline.tools.logs.traces import trace_beside

    if trace and no_trace:
        raise Failure("--trace cannot go with --no-trace")
    with failing_on(OutputError):
        check_free(
            [export] if export else [],
            force,
            [log, commands, *command_log_paths(log), *(trace or ()), *trace_beside(log)],
        )
    packets = packets_of(log, commands, no_commands, first_play, trace or (), no_trace)
    if not export:
        show(packets, port, no_browser)
        return
    from touchline.tools.viewer.page_files import single_file

    with failing_on(OutputError), writing(export, force) as draft:
        size = draft.write_bytes(single_file(packets).encode())
    print(f"{export}: {size / 1e6:.1f} MB")


def watch(*, host: str = LOOPBACK, port: int = USUAL_PORT, page_port: int = 0, no_browser: bool = False) -> None:
    """Watch the match on a running Touchline server in the browser.

    Parameters
    ----------
    host
        The server's address.
    port
        The server's port for the native wire.
    page_port
        The page's port, on this machine only. The default is any that is free.
    no_browser
        Only print the page's address.
    """
    if not 0 < port < 65536:
        raise Failure("--port must be from 1 to 65535")
    import trio

    from touchline.tools.viewer.feed import Feed
    from touchline.tools.viewer.watching import Watcher
    from touchline.tools.viewer.web import ViewerError, serving_page

    async def run() -> None:
        feed = Feed()
        watcher = Watcher(feed)
        async with serving_page(feed, page_port, watcher.referee) as address, trio.open_nursery() as nursery:
            await nursery.start(watcher.watch, host, port)
            announce(address, may_open=not no_browser)
            await trio.sleep_forever()

    with failing_on(ViewerError):
        run_until_stopped(run)


def packets_of(
    path: Path,
    commands: Path | None = None,
    no_commands: bool = False,
    first_play: int = 0,
    traces: Sequence[Path] = (),
    no_trace: bool = False,
) -> Iterator[bytes]:
    from touchline.protocol.logs.reader import CommandLog, FootballLog, LogError, Trace
    from touchline.tools.logs.command_logs import early_end, find_commands
    from touchline.tools.viewer import football, soccer

    log = open_log(path)
    if isinstance(log, CommandLog):
        raise Failure(f"{path} is a command log, which has no positions; replay the game log (.rcg) beside it")
    if isinstance(log, Trace):
        raise Failure(f"{path} is a trace; replay its game log (.rcg), with --trace if the two have different names")
    if not len(log.frames):
        raise Failure(f"{path} has no frames to show")
    if isinstance(log, FootballLog):
        if traces:
            raise Failure(f"{path} is a football log, and only soccer players are traced")
        if first_play > log.snaps["play"].max():
            raise Failure(f"the last play in {path} is number {log.snaps['play'].max()}")
        return football.replay(log, first_play)
    traced = [] if no_trace else open_traces(log, traces)
    sent, lacks = None, []
    try:
        sent = None if no_commands else find_commands(log, commands)
    except LogError as error:
        if commands:
            raise Failure(str(error)) from None
        warn(f"{error}; the replay has no commands")
        lacks.append("The command log beside this one is unreadable or another match's, so no commands are shown.")
    if sent and (cycle := early_end(log, sent)) is not None:
        warn(f"{sent.path} ends at cycle {cycle}, before the match does")
        lacks.append(f"The command log ends at cycle {cycle}, so nothing that was sent later is shown.")
    return soccer.replay(log, sent, traced, lacks)


def show(packets: Iterator[bytes], port: int = 0, no_browser: bool = False) -> None:
    """Serve a page that plays these packets, until Ctrl-C."""
    import trio

    from touchline.tools.viewer.feed import Feed
    from touchline.tools.viewer.web import ViewerError, serving_page

    async def run() -> None:
        feed = Feed()
        async with serving_page(feed, port) as address:
            announce(address, may_open=not no_browser)
            await feed.publish_all(packets)
            feed.close()
            await trio.sleep_forever()

    with failing_on(ViewerError):
        run_until_stopped(run)
