"""What every benchmark uses: its terms, its figures, and the processes that it times."""

import contextlib
import os
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from touchline.protocol.addresses import LOOPBACK
from touchline.tools.matches.launcher import spare_ports
from touchline.tools.runtime.processes import TOUCHLINE

LARGE = 10  # A large input is this many times a usual one.
PATIENCE = 30.0  # A timed process may take this many seconds to answer.
_POLL_SECONDS = 0.005


class BenchError(RuntimeError):
    """Something that was to be timed did not work."""


@dataclass(frozen=True)
class Figure:
    name: str
    unit: str
    value: float
    peer: float | None = None  # This is rcssserver's figure in the same run.


@dataclass(frozen=True)
class Terms:
    folder: Path  # The timed commands write their files here.
    rcssserver: Path | None
    browser: Sequence[str]  # This command shows the address that is put after it. It may be empty.
    rounds: int
    cycles: int  # A timed match lasts this many cycles.
    large: bool  # Whether even slow commands are also timed on large inputs.

    def medians(self, *measures: Callable[[], Sequence[float]]) -> list[list[float]]:
        """Return each measure's median figures. The measures take turns, so that a busy spell falls on all alike."""
        rounds = [[measure() for measure in measures] for _ in range(self.rounds)]
        return [[statistics.median(values) for values in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]

    @property
    def sizes(self) -> tuple[int, ...]:
        """The multiples of the usual input on which a slow command is timed."""
        return (1, LARGE) if self.large else (1,)

    @property
    def half_time(self) -> str:
        return self.half_time_for(1)

    def half_time_for(self, size: int) -> str:
        """Return the option that makes a match this many times as long as usual."""
        return f"server::half_time={size * self.cycles // 20}"


@dataclass(frozen=True)
class Running:
    process: psutil.Popen
    port: int  # The trainer's port and the coaches' port are the next two.
    began: float
    ready_seconds: float
    output: Path

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.family())

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


@contextlib.contextmanager
def running(command: Sequence[str], folder: Path) -> Iterator[Running]:
    """Start a command that takes rcssserver's options on spare ports, and yield once it answers."""
    ports = spare_ports()
    options = [f"server::{name}={number}" for name, number in ports.items()]
    # Otherwise rcssserver would read and write the user's own configuration files.
    environment = os.environ | {"RCSS_CONF_DIR": str(folder)}
    with (path := folder / "output.txt").open("w+") as output:
        began = time.perf_counter()
        process = psutil.Popen([*command, *options], cwd=folder, env=environment, stdout=output, stderr=output)
        try:
            while not _answers(ports["port"]):
                if process.poll() is not None or time.perf_counter() - began > PATIENCE:
                    output.seek(0)
                    raise BenchError(f"{command[0]} did not start. It printed: {output.read()[-500:]}")
            yield Running(process, ports["port"], began, time.perf_counter() - began, path)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
            process.wait()


def time_command(arguments: Sequence[object], folder: Path) -> tuple[float, float]:
    """Return the wall and CPU seconds of a `touchline` command. In its arguments, {scratch} is an empty folder."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        command = [*TOUCHLINE, *(str(argument).replace("{scratch}", scratch) for argument in arguments)]
        cpu, began = sum(os.times()[2:4]), time.perf_counter()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise BenchError(f"touchline {arguments[0]} failed: {done.stderr[-500:]}")
        return time.perf_counter() - began, sum(os.times()[2:4]) - cpu


def _answers(port: int) -> bool:
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.settimeout(_POLL_SECONDS * 4)
        try:
            sock.sendto(b"(hello)\0", (LOOPBACK, port))
            return bool(sock.recv(100))
        except OSError:
            time.sleep(_POLL_SECONDS)
            return False
