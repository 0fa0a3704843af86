"""Many matches between two sides, spread over the machine's cores."""

import dataclasses
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from pathlib import Path
from typing import Any

from touchline.clients.sdk import Trainer
from touchline.server.shared.config import Settings
from touchline.tools.inprocess import remote
from touchline.tools.matches.fixture import Fixture, MatchError, Result, arrange
from touchline.tools.matches.lineup import AgentClass, LineupError, agent_class, lineup
from touchline.tools.matches.tracing import Players
from touchline.tools.runtime.cluster import cluster
from touchline.tools.runtime.diagnostics import ensure_log
from touchline.tools.runtime.processes import map_in_order


def play(
    left: Any,
    right: Any,
    *,
    games: int = 1,
    seed: int | None = None,
    options: Sequence[str] = (),
    out: str | Path | None = None,
    trainer: AgentClass | None = None,
    trace: Players | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> list[Result]:
    """Play matches with seeds `seed`, `seed + 1` and so on. A side is whatever `lineup` takes or returns.

    `options` are the server's, such as "server::half_time=60". Logs are written only to `out`. By default there is
    a worker process for each core; with `workers=1` everything runs in this process, as a debugger needs.
    With a Dask `scheduler`, the matches are played on its workers instead. `trace` names the players to trace
    beside the logs, as in "l9", ["l9", "r1"] or "all".
    """
    ensure_log()
    trainer_class = agent_class(trainer, Trainer) if trainer else None
    folder = None if out is None else Path(out)
    fixture = arrange([lineup(left), lineup(right)], options, folder, fast=True, trainer=trainer_class, trace=trace)
    first = secrets.randbelow(2**30) if seed is None else seed
    with cluster(scheduler) as executor:
        return list(play_series(fixture, range(first, first + games), workers, executor))


def play_series(
    fixture: Fixture, seeds: Sequence[int], workers: int | None = None, executor: Executor | None = None
) -> Iterator[Result]:
    """Compile what is needed, and return an iterator that plays the matches and yields their results."""
    if fixture.has_outside_team:
        command = next(command for side in fixture.sides for command in side.commands)
        raise LineupError(f"an outside team needs sockets, so it cannot play in process: {command}")
    # Without sockets there is no other clock than synch mode's.
    modules = fixture.settings.modules | {"server": fixture.settings.server | {"synch_mode": True}}
    fixture = dataclasses.replace(fixture, settings=Settings(modules))
    jobs = [(fixture.in_series(seed) if len(seeds) > 1 else fixture, seed) for seed in seeds]
    if executor:
        return (
            remote.keep_logs(fixture, *each) for each in map_in_order(remote.play_remotely, jobs, workers, executor)
        )
    from touchline.tools.inprocess import driver

    if len(jobs) > 1 or not driver.is_compiled():  # A lone match loads only the kernels that it comes to need.
        driver.warm_up(players=workers != 1)
    return _noting_deaths(map_in_order(driver.play_one, jobs, workers), seeds)


def _noting_deaths(results: Iterator[Result], seeds: Sequence[int]) -> Iterator[Result]:
    finished = 0
    try:
        for finished, result in enumerate(results, 1):  # noqa: B007 (the count is needed after an error)
            yield result
    except BrokenExecutor:
        raise MatchError(
            f"a worker process died in the match with seed {seeds[finished]} or one of the next few;"
            " an agent may have crashed in compiled code, called os._exit() or run out of memory"
        ) from None
