"""`--watch`: the viewer in a process of its own, at low priority, so that it cannot slow the match.

The parent writes a line with the host and port of each server to join. The child answers with the page's address, and
then with an empty line once it has joined or failed to. It ends when its input does, however the parent ends.
"""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeAlias

import trio

from touchline.protocol.addresses import LOOPBACK
from touchline.tools.viewer.page_address import announce, is_attended

Join: TypeAlias = Callable[[str, int], Awaitable[None]]

_FAREWELL_SECONDS = 3  # Tabs have this long to get the end of the match.
_NICENESS = 10
# A server that listens on all interfaces is reached at these addresses.
_OWN_ADDRESSES = {"": LOOPBACK, "0.0.0.0": LOOPBACK, "::": "::1"}


@contextlib.contextmanager
def sidecar(linger: bool) -> Iterator[Join]:
    """Yield a function that has the viewer join a server. With `linger`, the page stays up for a user at a terminal."""
    command = [sys.executable, "-P", "-m", "touchline.tools.viewer.sidecar"]
    pipe = subprocess.PIPE
    # A group of its own keeps Ctrl-C from it. In a session of its own, Linux would not weigh it against the match.
    group = 0 if os.name == "posix" else None
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0, process_group=group)
    requests, answers = process.stdin, process.stdout
    assert requests and answers
    address = ""

    async def join(host: str, port: int) -> None:
        nonlocal address
        with contextlib.suppress(OSError):  # A viewer that has died has said why, and the match goes on.
            requests.write(f"{_OWN_ADDRESSES.get(host, host)} {port}\n".encode())
            if not address and (address := (await read_line()).decode().strip()):
                announce(address)
            await read_line()

    async def read_line() -> bytes:
        return bytes(await trio.to_thread.run_sync(answers.readline, abandon_on_cancel=True))

    try:
        yield join
        if linger and address and is_attended():
            print(f"The match is still at {address}. Press Ctrl-C to finish.", file=sys.stderr)
            with contextlib.suppress(KeyboardInterrupt):
                while process.poll() is None:
                    time.sleep(1)
    finally:
        requests.close()
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_FAREWELL_SECONDS + 1)
        finally:
            process.kill()
            process.wait()


async def _serve() -> None:
    from touchline.tools.viewer.feed import Feed
    from touchline.tools.viewer.watching import Watcher
    from touchline.tools.viewer.web import ViewerError, serving_page

    feed = Feed()
    watcher = Watcher(feed)
    async with serving_page(feed, referee=watcher.referee) as address:
        print(address, flush=True)
        async with trio.open_nursery() as nursery:
            while line := await trio.to_thread.run_sync(sys.stdin.readline, abandon_on_cancel=True):
                host, port = line.split()
                try:
                    await nursery.start(watcher.watch, host, int(port))
                except* ViewerError as errors:
                    print(f"touchline: {errors.exceptions[0]}", file=sys.stderr)
                print(flush=True)
                if hasattr(os, "setpriority"):  # The priority falls only now, since the match waits for the first join.
                    os.setpriority(os.PRIO_PROCESS, 0, max(_NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
            nursery.cancel_scope.deadline = deadline = trio.current_time() + (_FAREWELL_SECONDS if feed.readers else 0)
        feed.close()
        with trio.move_on_at(deadline):
            await feed.drain()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(BrokenPipeError):
        trio.run(_serve)
