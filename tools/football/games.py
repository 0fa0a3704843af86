"""Plays a whole game, with each quarterback and coach in a process of its own, or all in this one with no sockets."""

import contextlib
import math
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import trio

from touchline.clients.sdk import FootballCoachRole, QuarterbackRole, Role
from touchline.protocol.addresses import LOOPBACK
from touchline.protocol.football.game import Drive, drives_of, missed_calls
from touchline.server.football.serving.game_host import FullGame, GameHost
from touchline.server.shared.children import child
from touchline.server.shared.config import Settings
from touchline.tools.football import launcher
from touchline.tools.football.coaches import calling_seed, coach_class
from touchline.tools.football.quarterbacks import playing_seed, quarterback_class
from touchline.tools.football.teams import Team, team_seed
from touchline.tools.runtime.processes import TOUCHLINE
from touchline.tools.user_code.isolation import Isolation
from touchline.tools.user_code.modules import is_bundled
from touchline.tools.user_code.supervision import AgentFailure, StallNotice, supervised


@dataclass(frozen=True)
class GameResult:
    seed: int
    left: str
    right: str
    score: tuple[int, int]
    drives: list[Drive]
    digest: str
    engine: int
    playbook: str
    noise: float
    missed_calls: tuple[int, ...]  # The left and the right coach gave no call in time on this many downs.
    faults: list[str]  # These say why the game does not count as a result.
    logs: list[str]
    logs_failed: bool

    def __str__(self) -> str:
        return f"{self.left} {self.score[0]} - {self.score[1]} {self.right}"


async def play(
    game: FullGame,
    teams: Sequence[Team],
    settings: Settings,
    seed: int,
    playbook: str,
    invite: Callable[[str, int], Awaitable[None]],
    show: Callable[[GameHost], None],
) -> GameResult:
    """Play a game with the server in this process, and each agent in its own.

    `playbook` is the name or the file of the game's playbook. `invite` is given the server's address before the agents
    start, and `show` the host now and then. Raises AgentFailure, PortError or ConfigError.
    """
    async with (
        launcher.opened(lambda: GameHost(game, settings, seed), settings) as server,
        trio.open_nursery() as nursery,
        contextlib.AsyncExitStack() as stack,
    ):
        server.host.needs_a_snap = True
        nursery.start_soon(server.play, math.inf)
        await invite(LOOPBACK, server.native_port)
        processes = {}
        for side, team in enumerate(teams):
            joining = f"--port={server.native_port}", f"--team={team.name}", f"--seed={team_seed(seed, side)}"
            for role, words in _commands(team, playbook, game.noise).items():
                # Users' agents may print, and standard output is kept for results.
                process = await stack.enter_async_context(child([*TOUCHLINE, *words, *joining], sys.stderr.fileno()))
                processes[f"the {role} of {team.name}"] = process
        await _supervise(server.host, processes, show)
    return _result(server.host)


def play_in_process(game: FullGame, teams: Sequence[Team], settings: Settings, seed: int) -> GameResult:
    """Play a game in synch mode, with the same messages as over sockets. Raises AgentError or ConfigError."""
    classes: list[type] = [coach_class(team.coach.name) for team in teams]
    classes += [quarterback_class(team.quarterback.name or "") for team in teams if team.quarterback.is_users]
    users, acting = [each for each in classes if not is_bundled(each)], ""
    host = GameHost(game, launcher.in_synch_mode(settings), seed)
    host.needs_a_snap, host.describes_plays = True, bool(host.log_files)
    watching = supervised(lambda: acting and f"{acting} {_moment(host)}") if users else contextlib.nullcontext()
    with contextlib.closing(host), contextlib.closing(Isolation(users)) as isolation, watching:
        seats = []
        for side, team in enumerate(teams):
            for kind, seed_of, make_role in ("quarterback", playing_seed, _passer), ("coach", calling_seed, _coach):
                acting, own_seed = f"the {kind} of {team.name}", team_seed(seed, side)
                state = isolation.new_seat(seed_of(own_seed))
                role, name = make_role(team, game, own_seed)
                seats.append((launcher.FootballSeat(host, role, team=team.name, name=name), state, acting))
        while True:
            for seat, state, name in seats:
                if seat.has_messages:
                    isolation.enter(state)
                    acting = name
                    seat.take_turn()
            acting = ""
            if host.finished:
                break
            host.advance()
            host.flush_logs()
    return _result(host)


def _passer(team: Team, game: FullGame, seed: int) -> tuple[Role[Any, Any], str]:
    quarterback = team.quarterback.create(seed)
    team.quarterback.train(quarterback, game.playbook, seed, game.noise, int)
    return QuarterbackRole(quarterback, seed=playing_seed(seed)), team.quarterback.joining_name(quarterback)


def _coach(team: Team, game: FullGame, seed: int) -> tuple[Role[Any, Any], str]:
    coach = team.coach.create(seed, team.quarterback, game.playbook, game.noise)
    return FootballCoachRole(coach, seed=calling_seed(seed)), ""


def _commands(team: Team, playbook: str, noise: float) -> dict[str, list[str]]:
    passer = team.quarterback
    coach = {"variant": team.coach.name, "practice": team.coach.practice_plays}
    if team.coach.practises:
        coach |= {"playbook": playbook, "noise": noise, "train": passer.training_plays}
        coach |= {name: value for name, value in (("quarterback", passer.name), ("load", passer.load)) if value}
    return {
        "quarterback": ["quarterback", *launcher.quarterback_options(passer, playbook, noise)],
        "coach": ["football-coach", *(f"--{name}={value}" for name, value in coach.items())],
    }


async def _supervise(host: GameHost, processes: dict[str, trio.Process], show: Callable[[GameHost], None]) -> None:
    """Show the game until it is over, and raise AgentFailure if an agent ends first."""
    notice = StallNotice()
    while not host.finished:
        for name, process in processes.items():
            if process.poll() is not None:
                raise AgentFailure(f"{name} ended with status {process.returncode} {_moment(host)}")
        show(host)
        awaited = " and ".join(sorted(map(str, host.barrier.awaited)))
        notice.update(awaited and f"{awaited} {_moment(host)}")
        await trio.sleep(launcher.POLL_SECONDS)
    with trio.move_on_after(launcher.PARTING_SECONDS):
        for process in processes.values():
            await process.wait()


def _moment(host: GameHost) -> str:
    return f"after {len(host.referee.downs)} downs of the game with seed {host.seed}"


def _result(host: GameHost) -> GameResult:
    downs, (left, right) = host.referee.downs, host.teams
    return GameResult(
        host.seed,
        left,
        right,
        downs[-1].score,
        drives_of(downs),
        host.digest,
        **{key: host.header[key] for key in ("engine", "playbook", "noise")},
        missed_calls=tuple(sum(side in down.missed_calls for down in downs) for side in (0, 1)),
        faults=missed_calls(downs, host.teams),
        logs=[str(path) for path in host.log_paths],
        logs_failed=host.logs_failed,
    )
