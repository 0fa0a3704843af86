"""One match over sockets: the server in this process, and each team in processes of its own."""

import contextlib
import math
import random
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import IO

import trio

from touchline.protocol.addresses import LOOPBACK
from touchline.protocol.pitch import TEAM_SIZE
from touchline.server.shared.children import child, is_running
from touchline.server.shared.clock import DEFAULT_SYNCH_WAIT
from touchline.server.shared.config import Settings
from touchline.server.shared.seeds import derived_seed
from touchline.server.shared.server import Server
from touchline.server.shared.sockets import PortError
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.server import open_server
from touchline.tools.matches.attendance import Attendance
from touchline.tools.matches.fixture import Fixture, JoinError, MatchError, Result, cycle_name, result_of
from touchline.tools.matches.lineup import Lineup, class_name
from touchline.tools.matches.lobby import Lobby
from touchline.tools.matches.naming import command_team_name, numbered
from touchline.tools.matches.tracing import beside_logs
from touchline.tools.runtime.processes import TOUCHLINE
from touchline.tools.user_code.supervision import StallNotice

JOIN_SECONDS = 60.0


_SIDE_NAMES = ("Left", "Right")
_PORT_NAMES = ("port", "coach_port", "olcoach_port")
_SPARE_PORTS = range(30000, 32760)  # These are below the ports that systems hand out themselves.
_PORT_ATTEMPTS = 20
_POLL_SECONDS = 0.05
_LAST_WORDS_SECONDS = 2.0
_OUTPUT_TAIL = 1500


@dataclass
class _Entrant:
    """A process that is to connect some of the match's clients."""

    label: str
    process: trio.Process
    has_joined: Callable[[], bool]
    progress: Callable[[], str]
    output: IO[bytes] | None = None

    def failure(self, what: str) -> JoinError:
        printed = ""
        if self.output:
            self.output.seek(max(self.output.seek(0, 2) - _OUTPUT_TAIL, 0))
            printed = self.output.read().decode(errors="replace").strip()
        return JoinError(f"{self.label} {what}" + (f". It printed:\n{printed}" if printed else ""))


async def play(
    fixture: Fixture,
    seed: int,
    watch: Callable[[Host], None],
    join_seconds: float = JOIN_SECONDS,
    invite_viewer: Callable[[str, int], Awaitable[None]] | None = None,
) -> Result:
    """Play one match, and call `watch` now and then during play. Raises MatchError, PortError or ConfigError."""
    async with (
        contextlib.AsyncExitStack() as after_logs,
        _open_server(fixture, seed) as server,
        contextlib.AsyncExitStack() as children,
    ):
        host, attendance = server.host, Attendance(fixture, server.host)
        # Our own agents need no cycles in order to join, and how long they take must not change the match.
        host.held = not fixture.has_outside_team
        host.recorder.is_wanted = False
        if any(fixture.traced):
            after_logs.enter_context(beside_logs(host, is_shared=True))
        lobby = Lobby(fixture, host)
        host.before_each_cycle = [attendance.note_cycle] * fixture.has_outside_team + [lobby.note_cycle]
        entrants: list[_Entrant] = []

        async def supervise() -> None:
            if invite_viewer:
                await invite_viewer(LOOPBACK, host.settings.server["port"])
            await _bring_everyone(fixture, host, children, entrants, join_seconds)
            host.held, host.recorder.is_wanted, lobby.is_full = False, True, True
            notice = StallNotice()
            while not attendance.desertion():
                watch(host)
                awaited = ", ".join(sorted(map(str, host.barrier.awaited)))
                notice.update(awaited and f"{awaited} at cycle {cycle_name(host)} of the match with seed {seed}")
                await trio.sleep(_POLL_SECONDS)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(supervise)
            await server.play(DEFAULT_SYNCH_WAIT if fixture.has_outside_team else math.inf)
            nursery.cancel_scope.cancel()
        if desertion := attendance.desertion():
            await _await_last_words(entrants)
            repeat = fixture.how_to_repeat(seed, "--fast")
            raise MatchError(f"the match was abandoned {desertion}.\n{repeat}")
    return result_of(host, attendance.faults())


@contextlib.asynccontextmanager
async def _open_server(fixture: Fixture, seed: int) -> AsyncIterator[Server[Host]]:
    """Open the server on the usual ports, where a monitor looks for it.

    If those are taken and every team can be told so, use spare ones.
    """
    settings, movable = fixture.settings, can_move(fixture)
    async with contextlib.AsyncExitStack() as stack:
        for attempt in range(_PORT_ATTEMPTS, -1, -1):
            try:
                server = await stack.enter_async_context(open_server(settings, seed))
                break
            except PortError:
                if not (movable and attempt):
                    raise
                settings = Settings(settings.modules | {"server": settings.server | spare_ports()})
        yield server


def can_move(fixture: Fixture) -> bool:
    """Return whether the server may take other ports than the usual ones."""
    usual = Settings().server
    return all(fixture.settings.server[name] == usual[name] for name in _PORT_NAMES) and all(
        "{port}" in command for side in fixture.sides for command in side.commands
    )


def spare_ports() -> dict[str, int]:
    """Return values for the server's three port options that are most likely free."""
    first = random.choice(_SPARE_PORTS)
    return {name: first + offset for offset, name in enumerate(_PORT_NAMES)}


async def _bring_everyone(
    fixture: Fixture, host: Host, children: contextlib.AsyncExitStack, entrants: list[_Entrant], join_seconds: float
) -> None:
    for side, lineup in enumerate(fixture.sides):
        host.name_team(side, lineup.name)
    if fixture.trainer:
        seed = derived_seed(host.seed, "trainer")
        command = [*TOUCHLINE, "trainer", class_name(fixture.trainer), *_joining_options(host, seed)]
        process = await children.enter_async_context(child(command, sys.stderr.fileno()))
        entrants.append(_Entrant("the trainer", process, lambda: bool(host.trainer and host.trainer.watching), str))
    for side, lineup in enumerate(fixture.sides):
        # An outside team takes whichever side has its name or is free, so it joins while nobody else does.
        if lineup.commands:
            await _await_joining(entrants, join_seconds)
        entrants.append(await _start_team(host, side, lineup, fixture.traced[side], children))
        if lineup.commands:
            await _await_joining(entrants, join_seconds)
        if lineup.commands and lineup.is_coached:
            entrants.append(await _start_coach(host, side, lineup, children))
            await _await_joining(entrants, join_seconds)
    await _await_joining(entrants, join_seconds)


async def _start_team(
    host: Host, side: int, lineup: Lineup, traced: frozenset[int], children: contextlib.AsyncExitStack
) -> _Entrant:
    def players() -> list[object]:
        team = host.players[side * TEAM_SIZE : (side + 1) * TEAM_SIZE]
        return [player for player in team if player and (lineup.command or player.clang_versions != (0, 0))]

    label = f"the {_SIDE_NAMES[side].lower()} team ({lineup.label})"
    earlier = Counter(host.applicants)

    def impostors() -> int:
        """Count this team's players who have asked to join under the other team's name."""
        rival = host.teams[1 - side]
        return host.applicants[rival] - earlier[rival] if lineup.command and not players() else 0

    def has_joined() -> bool:
        coach = host.coaches[side]
        if impostors() > 1:  # A single one could be the other team's own twelfth player.
            raise JoinError(f"{label} cannot join{progress()}")
        return len(players()) == TEAM_SIZE and bool(lineup.commands or (coach and coach.has_watched))

    output = None
    if lineup.command:
        name = lineup.given_name or command_team_name(lineup.command)
        name = numbered(name) if name in host.teams else name
        output = children.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 (the stack closes it)
        process = await children.enter_async_context(child(_filled_in(lineup.command, host, name), output))
    else:
        # Users' agents may print, and standard output is kept for results.
        command = _team_command(host, side, lineup, traced)
        process = await children.enter_async_context(child(command, sys.stderr.fileno()))

    def progress() -> str:
        if impostors():
            return f": it is named {host.teams[1 - side]}, as the other team is; add -t {{name}} to its command"
        return f": {len(players())} of {TEAM_SIZE} players came"

    return _Entrant(label, process, has_joined, progress, output)


async def _start_coach(host: Host, side: int, lineup: Lineup, children: contextlib.AsyncExitStack) -> _Entrant:
    """Start a coach apart from its team. That is needed when either of them is an outside program."""
    own = [*TOUCHLINE, "coach", f"--name={host.teams[side]}", *_coaching_options(lineup, "--style")]
    own += _joining_options(host, derived_seed(host.seed, f"coach {side}"))
    output = children.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 (the stack closes it)
    process = await children.enter_async_context(
        child(_filled_in(lineup.coach_command, host, host.teams[side]) or own, output)
    )

    def has_joined() -> bool:
        return bool((coach := host.coaches[side]) and coach.has_watched)

    return _Entrant(f"the {_SIDE_NAMES[side].lower()} team's coach", process, has_joined, str, output)


def _filled_in(command: str, host: Host, team: str) -> str:
    values = {name: host.settings.server[name] for name in _PORT_NAMES} | {"host": LOOPBACK, "name": team}
    for name, value in values.items():
        command = command.replace(f"{{{name}}}", shlex.quote(str(value)))
    return command


def _team_command(host: Host, side: int, lineup: Lineup, traced: frozenset[int]) -> list[str]:
    command = [*TOUCHLINE, "team", f"--style={lineup.source}", f"--name={lineup.name}"]
    command += [f"--player={shirt}={class_name(player)}" for shirt, player in lineup.players.items()]
    if traced:  # The trace is the last of the match's logs.
        command += [f"--trace={','.join(map(str, sorted(traced)))}", f"--join-trace={host.log_paths[-1]}"]
    command += ["--no-coach"] if lineup.coach_command else _coaching_options(lineup, "--coach")
    return command + _joining_options(host, derived_seed(host.seed, f"team {side}"))


def _coaching_options(lineup: Lineup, class_option: str) -> list[str]:
    given = {
        class_option: lineup.coach and class_name(lineup.coach),
        "--advice": lineup.advice_file,
        "--techniques": lineup.techniques,
    }
    return [f"{option}={value}" for option, value in given.items() if value]


def _joining_options(host: Host, seed: int) -> list[str]:
    return [f"--port={host.settings.server['port']}", "--wire=native", f"--seed={seed}"]


async def _await_joining(entrants: list[_Entrant], seconds: float) -> None:
    deadline = trio.current_time() + seconds
    while late := [entrant for entrant in entrants if not entrant.has_joined()]:
        for entrant in late:
            if not is_running(entrant.process):
                raise entrant.failure(
                    f"ended with status {entrant.process.returncode} before it joined{entrant.progress()}"
                )
        if trio.current_time() > deadline:
            raise late[0].failure(f"did not join within {seconds:g} s{late[0].progress()}")
        await trio.sleep(_POLL_SECONDS)


async def _await_last_words(entrants: list[_Entrant]) -> None:
    """An agent that fails says bye before its traceback is printed, so give its process a moment to end."""
    with trio.move_on_after(_LAST_WORDS_SECONDS):
        while all(entrant.process.poll() is None for entrant in entrants if not entrant.output):  # noqa: ASYNC110
            await trio.sleep(_POLL_SECONDS)
