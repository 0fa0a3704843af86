"""Child processes that never outlive the block that started them, and neither do the processes that they start."""

import contextlib
import os
import signal
import subprocess
from collections.abc import AsyncIterator, Sequence
from typing import IO

import psutil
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
            while process.poll() is None or _has_living_members(process.pid):  # noqa: ASYNC110 (no event says so)
                await trio.sleep(0.01)
        _signal_group(process, signal.SIGKILL)
    elif process.poll() is None:
        await trio.run_process(["taskkill", "/F", "/T", "/PID", str(process.pid)], check=False, capture_stdout=True)
    await process.wait()


def _has_living_members(group: int) -> bool:
    """Return whether any of a group's processes has yet to end. In a container, dead orphans may linger in it."""
    for pid in psutil.pids():
        with contextlib.suppress(OSError, psutil.Error):
            if os.getpgid(pid) == group and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                return True
    return False


def _signal_group(process: trio.Process, number: int) -> bool:
    try:
        os.killpg(process.pid, number)
    except (OSError, AttributeError):
        return False
    return True
