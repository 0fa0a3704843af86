"""What every command does on the terminal: errors, seeds and requests to stop."""

import contextlib
import errno
import secrets
import signal
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

Result = TypeVar("Result")

MAX_SEED = 2**63 - 1
_DRAWN_SEEDS = 10**9


class Failure(Exception):
    """Ends a command with this message and exit status 1."""


@contextlib.contextmanager
def failing_on(*kinds: type[Exception]) -> Iterator[None]:
    """These errors explain themselves, even from inside trio's groups."""
    try:
        yield
    except* kinds as group:
        raise Failure(str(first_error(group))) from None


def first_error(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


@contextlib.contextmanager
def failing_on_a_full_disk() -> Iterator[None]:
    """It can strike any write, down to a library's temporary files."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise Failure(f"cannot write {error.filename or 'a file'}: {error.strerror}") from None


def choose_seed(seed: int | None, count: int = 1) -> int:
    """The first of `count` seeds."""
    if seed is None:
        return secrets.randbelow(_DRAWN_SEEDS)
    if not 0 <= seed <= MAX_SEED - count + 1:
        raise Failure(f"--seed must be from 0 to {MAX_SEED - count + 1}")
    return seed


def run_until_stopped(task: Callable[[], Awaitable[Result]]) -> Result | None:
    """Run under trio. A request to stop cancels the task, so that it cleans up, and gives None."""
    import trio

    async def run() -> Result | None:
        names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
        numbers = [getattr(signal, name) for name in names]
        # nohup has set SIGHUP to be ignored, and that must stand.
        heeded = [number for number in numbers if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN]
        result = None
        with trio.open_signal_receiver(*heeded) as signals:
            async with trio.open_nursery() as nursery:

                async def stop_on_request() -> None:
                    await anext(aiter(signals))
                    nursery.cancel_scope.cancel()

                nursery.start_soon(stop_on_request)
                result = await task()
                nursery.cancel_scope.cancel()
        return result

    return trio.run(run)
