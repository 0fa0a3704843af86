"""Shares a batch's episodes among threads. Episodes do not touch each other, so the threads cannot change them."""

import functools
import itertools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from touchline.tools.envs.arguments import whole_number
from touchline.tools.envs.bound_kernels import call

MAX_THREADS = 1024
_PIECES_EACH = 4  # With several pieces each, a thread that is held up leaves its later ones to the others.


class Crew:
    def __init__(self, count: int, threads: int | str = 1) -> None:
        if threads == "all":
            from touchline.tools.runtime.processes import cores

            threads = cores()
        self.size = min(whole_number(threads, 'threads, unless it is "all",', 1, MAX_THREADS), count)
        pieces = min(count, self.size * _PIECES_EACH) if self.size > 1 else 1
        self._pieces = list(itertools.pairwise(count * piece // pieces for piece in range(pieces + 1)))

    def share(self, kernel: Callable[..., None], arguments: Sequence[Any], workspaces: Sequence[Sequence[Any]]) -> None:
        """Call a kernel for all the episodes. After `arguments`, it takes a thread's workspace and two bounds."""
        if self.size == 1:
            return call(kernel, *arguments, *workspaces[0], *self._pieces[0])
        waiting = iter(self._pieces)

        def work(workspace: Sequence[Any]) -> None:
            for bounds in waiting:
                call(kernel, *arguments, *workspace, *bounds)

        helpers = [_pool(os.getpid()).submit(work, workspace) for workspace in workspaces[1 : self.size]]
        try:
            work(workspaces[0])
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()


@functools.cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Return a process's threads, which start as they are needed. A forked process cannot use its parent's."""
    return ThreadPoolExecutor(MAX_THREADS, "touchline-episodes")
