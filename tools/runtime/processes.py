"""Worker processes that start from a warmed parent where the platform allows, and that do not outlive it."""

import contextlib
import multiprocessing
import multiprocessing.connection
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from touchline.tools.runtime.diagnostics import ensure_log

Value = TypeVar("Value")

TOUCHLINE = (sys.executable, "-P", "-m", "touchline.tools")  # -P keeps users' files from hiding our modules.
# A fork shares the parent's compiled code. Elsewhere it is unsafe or missing, and each child loads the cache itself.
CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_MOST_CLUSTER_WORKERS = 1000  # `map_in_order` keeps at most this many of a cluster's workers busy.

_scratch: str | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def scratch_folder() -> str | None:
    """Return the `dir` for a job's temporary files. A worker may be ended outright, so its pool removes them."""
    return _scratch


def become_child(scratch: str | None = None) -> None:
    """Make a child process end with its parent, and leave Ctrl-C to the parent. Call this first in the child."""
    global _scratch
    _scratch = scratch
    ensure_log()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        multiprocessing.connection.wait([parent.sentinel])
        if scratch:  # The parent was killed, and so could not remove it.
            shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def local_pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    """Yield a pool of worker processes. An error or Ctrl-C ends them at once, rather than after their jobs."""
    with tempfile.TemporaryDirectory(prefix="touchline-", dir=_scratch, ignore_cleanup_errors=True) as scratch:
        pool = ProcessPoolExecutor(workers, CONTEXT, become_child, (scratch,))
        try:
            yield pool
        except BaseException:
            for worker in pool._processes.values():  # The public way to do this needs Python 3.14.
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def map_in_order(
    function: Callable[..., Value],
    jobs: Sequence[tuple[Any, ...]],
    workers: int | None,
    executor: Executor | None = None,
) -> Iterator[Value]:
    """Run the jobs on workers, and yield their results in order.

    Only a few are under way at once, so stopping early is quick and memory does not grow with their number.
    """
    count = _MOST_CLUSTER_WORKERS if executor else min(workers or cores(), len(jobs))
    if count <= 1:
        yield from (function(*job) for job in jobs)
        return
    under_way: deque[Future[Value]] = deque()
    with contextlib.nullcontext(executor) if executor else local_pool(count) as pool:
        for job in jobs:
            under_way.append(pool.submit(function, *job))
            if len(under_way) > 2 * count:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
