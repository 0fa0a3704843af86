#!/usr/bin/env python3
"""Check that every log in a folder reads to the values in the table of its README.md.

With --peer PATH/rcgresultprinter, also time the reader beside librcsc's on the largest text log, and at ten times it.
"""

import argparse
import gzip
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from touchline.protocol.logs.reader import Log, read_log
from touchline.tools.logs.info import describe

ROUNDS = 15
PEAK_MEMORY = (
    "import re, sys; from touchline.protocol.logs.reader import read_log; log = read_log(sys.argv[1]);"
    "print(int(re.search(r'VmHWM:(.*)kB', open('/proc/self/status').read())[1]) // 1024)"
)


def expectations(folder: Path) -> Iterator[tuple[Path, dict[str, object]]]:
    for line in (folder / "README.md").read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if len(cells) == 6 and ".rcg" in cells[0]:
            files, kind, left, right, score, frames = cells
            goals, path = [int(number) for number in re.findall(r"\d+", score)], folder / files.split(",")[0]
            match = {"left": left, "right": right, "score": goals[:2], "complete": True}
            yield path, match | {"format": kind, "frames": int(frames), "penalties": goals[2:] or None}
            if ".rcl" in files:
                yield path.with_name(path.name.replace(".rcg", ".rcl")), match | {"format": "commands"}


def check(folder: Path) -> list[str]:
    expected = dict(expectations(folder))
    faults = [f"{path} is not in the README" for path in folder.rglob("*.rc[gl]*") if path not in expected]
    for path, values in expected.items():
        facts = describe(read_log(path))
        faults += [
            f"{path}: {key} is {facts[key]}, not {value}" for key, value in values.items() if facts[key] != value
        ]
    print(f"{len(expected)} logs read, {len(faults)} faults")
    return faults if expected else ["the README lists no logs"]


def race(folder: Path, peer: Path) -> None:
    texts = (gzip.decompress(path.read_bytes()) for path in folder.rglob("*.rcg.gz"))
    text = max((text for text in texts if text.startswith(b"ULG6")), key=len)
    start = text.index(b"(playmode")
    with tempfile.TemporaryDirectory() as scratch:
        empty, full, long = (Path(scratch, f"{name}.rcg") for name in ("empty", "full", "long"))
        for path, times in (empty, 0), (full, 1), (long, 10):
            path.write_bytes(text[:start] + text[start:] * times)

        def ours(path: Path) -> Callable[[], Log]:
            return lambda: read_log(path)

        def theirs(path: Path) -> Callable[[], object]:
            return lambda: subprocess.run([peer, path], capture_output=True, check=True)

        jobs = [ours(full), ours(long), theirs(full), theirs(empty)]
        rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
        once, tenfold, peer_total, peer_start = map(min, zip(*rounds, strict=True))
        base, small, large = (
            int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path])) for path in (empty, full, long)
        )
    peer_time = peer_total - peer_start
    print(f"{len(text) / 1e6:.0f} MB: {once:.3f} s, librcsc {peer_time:.3f} s: {peer_time / once:.1f} times as fast")
    print(f"Ten times the length: {tenfold / once:.1f} times the time, {small - base} MB and {large - base} MB")


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).resolve().parents[2] / "shared" / "logs")
    parser.add_argument("--peer", type=Path)
    arguments = parser.parse_args()
    if found := check(arguments.folder):
        sys.exit("\n".join(found))
    if arguments.peer:
        race(arguments.folder, arguments.peer)
