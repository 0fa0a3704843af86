"""Real servers and clients for tests."""

import contextlib
import itertools
import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

TOUCHLINE = [sys.executable, "-m", "touchline.tools"]
PATIENCE = 20  # seconds; only a failing test waits this long
# Parallel workers take turns along the ports, so that none finds free what another is about to use.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_turns = itertools.count(os.getpid() % 400 * 5)


def free_port():
    """The first of three neighbouring ports that are free for both UDP and TCP."""
    while True:
        port = 10000 + (next(_turns) % (2000 // _WORKERS) * _WORKERS + _WORKER) * 3
        with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
            for number, kind in itertools.product(range(port, port + 3), (socket.SOCK_DGRAM, socket.SOCK_STREAM)):
                stack.enter_context(socket.socket(type=kind)).bind(("127.0.0.1", number))
            return port


def port_options(port):
    return [f"server::port={port}", f"server::coach_port={port + 1}", f"server::olcoach_port={port + 2}"]


def touchline(*arguments, cwd=None, timeout=300):
    return subprocess.run([*TOUCHLINE, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, timeout=timeout)


def wait_until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return result


def processes_in(folder):
    """Those whose current folder this is."""
    return [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(folder)]


@dataclass
class RunningServer:
    port: int
    folder: Path
    process: subprocess.Popen

    def events(self):
        lines = (self.folder / "server.err").read_text().split("\n")[:-1]
        return [json.loads(line) for line in lines if line.startswith("{")]

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@contextlib.contextmanager
def serving(folder, *arguments):
    """`touchline serve` on free ports, with its logs in the folder. It must not crash."""
    port, errors = free_port(), Path(folder, "server.err")
    with errors.open("w") as output:
        command = [*TOUCHLINE, "serve", "--json", *port_options(port), *map(str, arguments)]
        server = RunningServer(port, Path(folder), subprocess.Popen(command, cwd=folder, stderr=output))
    try:
        # A first start may have to compile.
        wait_until(lambda: server.process.poll() is not None or '"ready"' in errors.read_text(), patience=300)
        assert '"ready"' in errors.read_text(), errors.read_text()
        yield server
    finally:
        if server.process.poll() is None:
            server.process.terminate()
        try:
            server.process.wait(PATIENCE)
        finally:
            server.process.kill()
    assert "Traceback" not in errors.read_text(), errors.read_text()


class TextClient:
    """A bare client of the UDP wire."""

    def __init__(self, port, first_message=None, source="127.0.0.1"):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind((source, 0))
        self.peer = ("127.0.0.1", port)
        if first_message:
            self.send(first_message)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, message):
        self.socket.sendto(message if isinstance(message, bytes) else message.encode() + b"\0", self.peer)

    def receive_bytes(self):
        assert select.select([self.socket], [], [], PATIENCE)[0], "the server is silent"
        data, self.peer = self.socket.recvfrom(65536)
        return data

    def until(self, *prefixes):
        """Every message up to and including the first that starts with one of these."""
        messages, deadline = [], time.monotonic() + PATIENCE
        while not (messages and messages[-1].startswith(prefixes)):
            assert time.monotonic() < deadline, f"nothing starts with {prefixes}"
            messages.append(self.receive_bytes().rstrip(b"\0").decode())
        return messages

    def next(self, *prefixes):
        return self.until(*prefixes)[-1]
