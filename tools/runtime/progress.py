"""A progress bar on standard error."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

_SECONDS_BETWEEN_LINES = 10


@contextlib.contextmanager
def progress_bar(label: str, total: int, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Yield a function that adds to what is done. Where a bar cannot be redrawn, a line is printed now and then."""
    console = Console(stderr=True, markup=False, highlight=False)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = not console.is_terminal or done >= total
    # No thread refreshes it, since workers are forked while it is up.
    bar = Progress(*columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False, disable=hidden)
    task = bar.add_task(label, total=total, completed=done)
    last_line = time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, last_line
        done += amount
        bar.update(task, completed=done, refresh=True)
        if hidden and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            console.print(f"{label}: {done} of {total}")

    with contextlib.nullcontext() if hidden else bar:
        yield advance
