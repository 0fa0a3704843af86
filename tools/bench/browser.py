"""A browser that shows a match while it is timed."""

import contextlib
import re
import subprocess
import time
from collections.abc import Iterator

import psutil

from touchline.tools.bench.harness import PATIENCE, BenchError, Running, Terms

_ADDRESS = re.compile(r"Viewer: (\S+:(\d+)/)\n")
_POLL_SECONDS = 0.05


@contextlib.contextmanager
def watched(match: Running, terms: Terms) -> Iterator[None]:
    """Open the page of a `match --watch` in the browser. Raise BenchError unless it is still open at the end."""
    if not terms.browser:
        yield
        return
    deadline = time.monotonic() + PATIENCE
    while not (found := _ADDRESS.search(match.output.read_text())):
        if time.monotonic() > deadline:
            raise BenchError("the match's viewer did not start")
        time.sleep(_POLL_SECONDS)
    browser = subprocess.Popen([*terms.browser, found[1]], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
        sockets = (each for process in match.family() for each in process.net_connections("tcp"))
        if not any(each.laddr[1] == int(found[2]) and each.status == psutil.CONN_ESTABLISHED for each in sockets):
            raise BenchError(f"{terms.browser[0]} was not showing the match")
    finally:
        browser.terminate()
        browser.wait()
