"""Tells the user when an agent of theirs fails or keeps a game waiting, and where."""

import contextlib
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator

from touchline.clients.sdk import AgentError
from touchline.tools.user_code.modules import is_library_file

PATIENCE_SECONDS = 5.0
_GLANCE_SECONDS = 0.5


class AgentFailure(AgentError):
    """An agent raised an error or exited. The text holds its traceback, since not every error can leave a worker."""


class StallNotice:
    """Tells the user who is being waited for, once the same wait has lasted a while."""

    def __init__(self) -> None:
        self._awaited, self._since = "", 0.0

    def update(self, awaited: str) -> None:
        """Note who is awaited and in which cycle, in words that change when the game moves on.

        Empty text means nobody.
        """
        if awaited != self._awaited:
            self._awaited, self._since = awaited, time.monotonic()
        elif awaited and time.monotonic() - self._since > PATIENCE_SECONDS:
            print(f"Still waiting for {awaited}. Ctrl-C stops the run.", file=sys.stderr, flush=True)
            self._since = float("inf")


@contextlib.contextmanager
def supervised(acting: Callable[[], str], advice: str = "") -> Iterator[None]:
    """Run users' agents in this thread. Raises AgentFailure, whose text ends with `advice`.

    `acting` says whose turn it is and when, and is empty while it is nobody's.
    """
    finished = threading.Event()

    def watch() -> None:
        notice = StallNotice()
        while not finished.wait(_GLANCE_SECONDS):
            notice.update(acting())

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except (Exception, SystemExit) as error:
        if not (agent := acting()) or isinstance(error, AgentFailure):
            raise
        deed = "called sys.exit()" if isinstance(error, SystemExit) else "failed"
        raise AgentFailure(f"{agent} {deed}:\n{users_traceback(error)}\n{advice}".strip()) from error
    finally:
        finished.set()
        watcher.join()


def users_traceback(error: BaseException) -> str:
    """Return an error as Python would print it, without the frames that lead up to the user's own code."""
    frames = error.__traceback__
    while frames and is_library_file(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    if frames is None and not isinstance(error, AgentError):  # The agent is installed like a library.
        frames = error.__traceback__
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
