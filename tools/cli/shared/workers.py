"""The options that say where a command's matches or jobs run."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

from cyclopts import Parameter

from touchline.tools.cli.shared.console import Failure, failing_on


@Parameter(name="*", group="Workers")
@dataclass(frozen=True, kw_only=True)
class Cores:
    workers: int | None = None
    """How many matches or jobs to run at once. The default is one for each core."""

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise Failure("--workers must be at least 1")


@Parameter(name="*", group="Workers")
@dataclass(frozen=True, kw_only=True)
class Machines(Cores):
    scheduler: str | None = None
    """Run on this Dask cluster instead: tcp://HOST:PORT, or the scheduler's file."""

    @contextlib.contextmanager
    def executor(self) -> Iterator[Executor | None]:
        """Yield the cluster that `--scheduler` names, or None if there is none."""
        from touchline.tools.runtime.cluster import ClusterError, cluster

        if self.scheduler is not None and self.workers is not None:
            raise Failure("--workers does not go with --scheduler, which uses all the workers that it has")
        with failing_on(ClusterError), cluster(self.scheduler) as executor:
            yield executor


ALL_CORES, HERE = Cores(), Machines()
