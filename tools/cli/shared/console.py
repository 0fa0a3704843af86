"""What every command does on the terminal: errors, seeds and requests to stop."""

import contextlib
import errno
import io
import os
import secrets
import shlex
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, TypeVar, cast

from touchline.tools.runtime.errors import first_error
from touchline.tools.runtime.terminal import printable

if TYPE_CHECKING:
    from touchline.server.shared.host import BaseHost

Result = TypeVar("Result")

MAX_SEED = 2**63 - 1
_DRAWN_SEEDS = 10**9
_CLOSED_PIPE_STATUS = 141

_results: int | None = None  # Standard output has this descriptor once agents' prints are diverted.


class Failure(Exception):
    """Ends a command with this message and exit status 1."""


@contextlib.contextmanager
def failing_on(*kinds: type[Exception]) -> Iterator[None]:
    """Turn errors of these kinds into a Failure with the same message, even from inside trio's exception groups."""
    try:
        yield
    except* kinds as group:
        raise Failure(str(first_error(group))) from None


@contextlib.contextmanager
def failing_on_a_full_disk() -> Iterator[None]:
    """Turn a full disk into a Failure. It can strike any write, even that of a library's temporary file."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise Failure(f"cannot write {error.filename or 'a file'}: {error.strerror}") from None


@contextlib.contextmanager
def ending_quietly_on_a_closed_pipe() -> Iterator[None]:
    """End without a message when a reader such as `head` stops reading, as other programs do."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except* BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again as it exits.
        raise SystemExit(_CLOSED_PIPE_STATUS) from None


def keep_stdout_for_results() -> None:
    """From now on, only `print_result` reaches standard output. Whatever users' agents print goes to standard error."""
    global _results
    if _results is None:
        sys.stdout.flush()
        _results = os.dup(sys.stdout.fileno())
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # This also catches compiled code and child processes.
        # Each line is written at once and whole, so that the prints of several workers do not mix.
        cast(io.TextIOWrapper, sys.stdout).reconfigure(line_buffering=True, write_through=False)


def warn(words: str) -> None:
    print(f"touchline: {printable(words)}", file=sys.stderr)


def print_result(text: str) -> None:
    with open(
        _results or sys.stdout.fileno(), "w", encoding=sys.stdout.encoding, errors="replace", closefd=False
    ) as file:
        print(text, file=file)


@contextlib.contextmanager
def offering_to_repeat(seed: int | None = None) -> Iterator[None]:
    """If a user's agent fails, end its error with this command, and with the `seed` if one was drawn."""
    from touchline.tools.user_code.supervision import AgentFailure

    try:
        yield
    except* AgentFailure as group:
        words = ["touchline", *sys.argv[1:], *([] if seed is None else [f"--seed={seed}"])]
        raise Failure(f"{first_error(group)}\nTo repeat it:\n  {shlex.join(words)}") from None


def check_logs(host: "BaseHost") -> None:
    if host.logs_failed:
        raise Failure("the logs are incomplete, because they could not be written")


def choose_seed(seed: int | None, count: int = 1) -> int:
    """Check the first of `count` seeds in a row and return it, or draw one if none was given."""
    if seed is None:
        return secrets.randbelow(_DRAWN_SEEDS)
    if not 0 <= seed <= MAX_SEED - count + 1:
        raise Failure(f"--seed must be from 0 to {MAX_SEED - count + 1}")
    return seed


def run_until_stopped(task: Callable[[], Awaitable[Result]]) -> Result | None:
    """Run a task under trio. A signal to stop cancels the task, so that it cleans up, and the result is then None."""
    import trio

    async def run() -> Result | None:
        names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
        numbers = [getattr(signal, name) for name in names]
        # If nohup has set SIGHUP to be ignored, it must stay ignored.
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
