"""Child processes that never outlive the block that started them, and neither do the processes that they start."""

import contextlib
import os
import signal
import subprocess
from collections.abc import AsyncIterator, Sequence
from typing import IO

import trio

_GRACE_SECONDS = 1
# Its input ends only when this process does. So it stops the group even if we are killed outright.
_GUARDIAN = f"read never; kill -s TERM -- -$0 && sleep {_GRACE_SECONDS} && kill -s KILL -- -$0"


@contextlib.asynccontextmanager
async def child(command: str | Sequence[str], output: IO[bytes] | int | None = None) -> AsyncIterator[trio.Process]:
    """Run a command while the block lasts.

    A string is run by the shell. Start scripts put their players in the background, so each child gets a process group
    that can be stopped as a whole.
    """
    process = await trio.lowlevel.open_process(
        command,
        shell=isinstance(command, str),
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )
    guardian = None
    try:
        if hasattr(os, "killpg"):
            watch = ["/bin/sh", "-c", _GUARDIAN, str(process.pid)]
            guardian = await trio.lowlevel.open_process(
                watch,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        yield process
    finally:
        with trio.CancelScope(shield=True):
            await _stop(process)
            if guardian and guardian.stdin:
                guardian.kill()
                await guardian.wait()
                await guardian.stdin.aclose()


def is_running(process: trio.Process) -> bool:
    """Return whether the process, or any that it left in the background, is still there."""
    return process.poll() is None or _signal_group(process, 0)


async def _stop(process: trio.Process) -> None:
    if hasattr(os, "killpg"):
        _signal_group(process, signal.SIGTERM)
        with trio.move_on_after(_GRACE_SECONDS):
            while is_running(process):  # noqa: ASYNC110 (nothing announces the end of a group)
                await trio.sleep(0.01)
        _signal_group(process, signal.SIGKILL)
    elif process.poll() is None:
        await trio.run_process(["taskkill", "/F", "/T", "/PID", str(process.pid)], check=False, capture_stdout=True)
    await process.wait()


def _signal_group(process: trio.Process, number: int) -> bool:
    try:
        os.killpg(process.pid, number)
    except (OSError, AttributeError):
        return False
    return True
