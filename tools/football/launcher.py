"""Launches a series of plays. The quarterback runs in a process of its own, or in this one with no sockets."""

import contextlib
import math
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import trio

from touchline.clients.sdk import Quarterback, QuarterbackRole, Role
from touchline.protocol.addresses import LOOPBACK
from touchline.server.football.serving.host import FootballHost, Series
from touchline.server.football.serving.link import FootballLink
from touchline.server.football.serving.play_host import PlayHost
from touchline.server.football.serving.server import AnyPlayHost, open_server
from touchline.server.shared.children import child
from touchline.server.shared.config import Settings
from touchline.server.shared.seat import Seat
from touchline.server.shared.server import Server
from touchline.server.shared.sockets import PortError
from touchline.tools.football.quarterbacks import QuarterbackSetup, moment, playing_seed, supervised_quarterback
from touchline.tools.runtime.processes import TOUCHLINE
from touchline.tools.runtime.progress import progress_bar
from touchline.tools.user_code.supervision import AgentFailure, StallNotice

POLL_SECONDS = 0.05
PARTING_SECONDS = 5.0  # An agent has this long to take in the last result.


async def play(
    series: Series,
    settings: Settings,
    seed: int,
    setup: QuarterbackSetup,
    playbook: str | None,
    invite: Callable[[str, int], Awaitable[None]],
) -> FootballHost:
    """Play a series with the server in this process and the quarterback in its own.

    `playbook` is the name or the file of the series' playbook. `invite` is given the server's address before the
    quarterback starts. Raises AgentFailure, PortError or ConfigError.
    """
    async with opened(lambda: FootballHost(series, settings, seed), settings) as server, trio.open_nursery() as nursery:
        command = [*TOUCHLINE, "quarterback", f"--port={server.native_port}", f"--seed={seed}"]
        command += quarterback_options(setup, playbook, series.noise)
        server.host.needs_a_snap = True
        nursery.start_soon(server.play, math.inf)
        await invite(LOOPBACK, server.native_port)
        # Users' agents may print, and standard output is kept for results.
        async with child(command, sys.stderr.fileno()) as process:
            await _supervise(server.host, process)
    return server.host


def play_in_process(series: Series, settings: Settings, seed: int, quarterback: Quarterback) -> FootballHost:
    """Play a series in synch mode, with the same messages as over a socket. Raises ConfigError."""
    host = FootballHost(series, in_synch_mode(settings), seed)
    role = QuarterbackRole(quarterback, seed=playing_seed(seed))
    host.needs_a_snap, host.describes_plays = True, bool(host.log_files)
    watching = supervised_quarterback(type(quarterback), lambda: f"at {moment(host.field)}")
    with contextlib.closing(host), progress_bar("Plays", series.plays or 0) as advance, watching:
        seat = FootballSeat(host, role)
        seat.take_turn()
        while not role.finished:
            plays = host.tally.plays
            host.advance()
            seat.take_turn()
            if host.tally.plays > plays:
                host.flush_logs()
                advance(1)
    return host


def quarterback_options(setup: QuarterbackSetup, playbook: str | None, noise: float) -> list[str]:
    """Return the options of `touchline quarterback` that get this quarterback ready."""
    given = {"train": str(setup.training_plays), "variant": setup.name, "load": setup.load}
    given |= {"playbook": playbook, "noise": str(noise)} if setup.training_plays else {}
    return [f"--{name}={value}" for name, value in given.items() if value]


def in_synch_mode(settings: Settings) -> Settings:
    return Settings(settings.modules | {"server": settings.server | {"synch_mode": True}})


class FootballSeat(FootballLink, Seat):
    """Joins a role to a host in this process. The keywords are further fields of its "join" message."""

    def __init__(self, host: PlayHost, role: Role[Any, Any], **request: str) -> None:
        FootballLink.__init__(self, host)
        Seat.__init__(self, role.receive, {"role": role.name, **request})


@contextlib.asynccontextmanager
async def opened(make_host: Callable[[], AnyPlayHost], settings: Settings) -> AsyncIterator[Server[AnyPlayHost]]:
    """Open the server on the usual port, where a viewer looks for it, or on any other if that one is taken."""
    port = settings.server["port"]
    async with contextlib.AsyncExitStack() as stack:
        try:
            server = await stack.enter_async_context(open_server(make_host, LOOPBACK, port))
        except PortError:
            if port != Settings().server["port"]:
                raise
            server = await stack.enter_async_context(open_server(make_host, LOOPBACK, 0))
        yield server


async def _supervise(host: FootballHost, process: trio.Process) -> None:
    """Show progress until the series is over, and raise AgentFailure if the quarterback ends first.

    The bar appears only once the quarterback has joined, since it may show its own while it trains.
    """
    with contextlib.ExitStack() as stack:
        advance, shown, notice = None, 0, StallNotice()
        while not host.finished:
            if process.poll() is not None:
                raise AgentFailure(
                    f"the quarterback ended with status {process.returncode} after {host.tally.plays} plays"
                )
            if host.quarterback:
                advance = advance or stack.enter_context(progress_bar("Plays", host.series.plays or 0))
                advance(host.tally.plays - shown)
            shown = host.tally.plays
            notice.update(f"the quarterback at {moment(host.field)}" if host.barrier.awaited else "")
            await trio.sleep(POLL_SECONDS)
    with trio.move_on_after(PARTING_SECONDS):
        await process.wait()
