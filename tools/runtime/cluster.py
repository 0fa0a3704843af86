"""A dask.distributed cluster as an Executor, for the code that otherwise uses the local pool.

Workers need the same release of Touchline and nothing else: users' own modules travel with each job.
"""

import concurrent.futures
import contextlib
import functools
import hashlib
import logging
import pickle
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from touchline.tools.runtime.diagnostics import ensure_log
from touchline.tools.user_code.modules import PACKAGES

Value = TypeVar("Value")
Sources = tuple[tuple[str, bytes], ...]  # Each pair is a file's relative path and its text.

_CONNECT_SECONDS = 10
_installing = threading.Lock()
# On a worker, this holds the latest version of the user's modules.
_installed: dict[Sources, tempfile.TemporaryDirectory[str]] = {}


class ClusterError(Exception):
    """A cluster that cannot be reached, or cannot run the jobs."""


@contextlib.contextmanager
def cluster(address: str | None) -> Iterator[concurrent.futures.Executor | None]:
    """Yield an executor for the scheduler at this address or in this file, or else None. Raises ClusterError."""
    if address is None:
        yield None
        return
    try:
        import distributed
    except ModuleNotFoundError:
        raise ClusterError("a scheduler needs the extra `cluster`: pip install 'touchline[cluster]'") from None

    with _connect(address) as client:
        if not client.nthreads():
            print(f"Waiting for workers to join {address}", file=sys.stderr, flush=True)
        try:
            yield _Executor(client)
        except distributed.KilledWorker as error:
            raise ClusterError(f"one job has killed {error.allowed_failures + 1} workers; see their logs") from None
        except (concurrent.futures.CancelledError, distributed.client.ClosedClientError):
            raise ClusterError(f"the scheduler at {address} has gone") from None


def cluster_size(executor: concurrent.futures.Executor | None) -> int:
    """Return how many jobs a cluster can run at once just now, or 0 if this is no cluster."""
    return sum(executor.client.nthreads().values()) if isinstance(executor, _Executor) else 0


@functools.cache
def release_digest() -> str:
    """Return a hash of Touchline's own code and data."""
    digest = hashlib.sha256()
    for path in sorted(path for package in PACKAGES for path in package.rglob("*")):
        if path.suffix in (".py", ".toml", ".lark"):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def _connect(address: str) -> Any:
    import distributed

    for logger in "distributed", "distributed.client":  # Their failures are raised as ClusterErrors instead.
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    is_file = address.endswith(".json") or Path(address).is_file()
    if is_file and not Path(address).is_file():  # Dask would wait for a missing file without limit.
        raise ClusterError(f"there is no scheduler file {address}")
    if not is_file and not re.fullmatch(r".+:\d+", address):
        raise ClusterError(f"a scheduler is tcp://HOST:PORT or its .json file, not {address!r}")
    place: dict[str, Any] = {"scheduler_file" if is_file else "address": address}
    try:
        return distributed.Client(**place, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, KeyError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None


class _Executor(concurrent.futures.Executor):
    def __init__(self, client: Any) -> None:
        self.client, self._executor = client, client.get_executor(pure=False)
        self._sources: Sources | None = None

    def submit(self, function: Callable[..., Value], /, *arguments: Any, **keywords: Any) -> Any:
        """Pickle a job and submit it, so that the scheduler need not import it and Dask does not look inside."""
        import cloudpickle

        if self._sources is None:
            self._sources = _users_modules()
        job = cloudpickle.dumps(functools.partial(function, *arguments, **keywords))
        return self._executor.submit(_run, release_digest(), pickle.dumps(self._sources), job)


def _users_modules() -> Sources:
    """Return the sources of the modules that were imported from the current folder."""
    found = []
    for name, module in list(sys.modules.items()):
        file, stem = vars(module).get("__file__") if module else None, name.replace(".", "/")
        for path in f"{stem}.py", f"{stem}/__init__.py":
            if file and name.partition(".")[0] != "touchline" and Path(file).absolute() == Path(path).absolute():
                found.append((path, Path(file).read_bytes()))
    return tuple(sorted(found))


def _run(release: str, sources: bytes, job: bytes) -> Any:
    """Run a job on a worker, after checking the release and installing the user's modules."""
    if release != release_digest():
        raise ClusterError("a worker has another release of Touchline, whose results would differ; install the same")
    ensure_log()
    _install(pickle.loads(sources))
    try:
        task = pickle.loads(job)
    except ImportError as error:
        raise ClusterError(f"a worker cannot import what the job needs: {error}") from None
    return task()


def _install(sources: Sources) -> None:
    """Make the user's modules importable on a worker, in place of any that an earlier run brought."""
    from distributed import get_worker

    with _installing:
        if not sources or sources in _installed:
            return
        for earlier in _installed.values():
            sys.path.remove(earlier.name)
            earlier.cleanup()
        _installed.clear()
        # Workers are often killed, and Dask clears their own folders.
        _installed[sources] = folder = tempfile.TemporaryDirectory(dir=get_worker().local_directory)
        for path, text in sources:
            Path(folder.name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder.name, path).write_bytes(text)
            sys.modules.pop(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."), None)
        sys.path.insert(0, folder.name)
