"""`touchline bench`."""

import dataclasses
import json as json_module
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from touchline.tools.cli.shared.console import Failure, failing_on

if TYPE_CHECKING:
    from touchline.tools.bench.harness import Figure

_Usual = Literal["server", "matches", "sdk", "tools", "traces", "coach", "football"]
Part = Literal[_Usual, "studies", "environments", "vectors", "policies", "real-time"]
_FEWEST_CYCLES, _FULL_MATCH = 40, 6000


def bench(
    *parts: Part,
    rcssserver: str | None = None,
    browser: str = "",
    rounds: int = 3,
    cycles: int = _FULL_MATCH,
    large: bool = False,
    json: bool = False,
) -> None:
    """Time every feature on this machine.

    Parameters
    ----------
    parts
        What to time. The default is all but studies and real-time, which take long, and environments, vectors and
        policies, which need the extra `rl`.
    rcssserver
        The rcssserver program, to time beside this server. While it runs, it listens on every network interface.
    browser
        A command that shows the web address put after it. In real-time, it then watches the match.
    rounds
        How often to repeat each measurement. Medians are shown.
    cycles
        The length of a timed match.
    large
        Also time the slow commands at ten times the usual size. The quick ones always are.
    json
        Print a line of JSON for each figure, and nothing else.
    """
    if rounds < 1 or not _FEWEST_CYCLES <= cycles <= _FULL_MATCH:
        raise Failure(f"--rounds is at least 1, and --cycles from {_FEWEST_CYCLES} to {_FULL_MATCH}")
    peer = shutil.which(rcssserver) if rcssserver else None
    if rcssserver and not peer:
        raise Failure(f"--rcssserver: {rcssserver} is not a program")
    with failing_on(ValueError):
        browsing = shlex.split(browser)
    if browsing and not shutil.which(browsing[0]):
        raise Failure(f"--browser: {browsing[0]} is not a program")

    from touchline.tools.inprocess import driver

    driver.warm_up()

    from touchline.tools.bench import coaching, environments, football, log_tools, matches, real_time, server
    from touchline.tools.bench.harness import BenchError, Terms

    measures = {
        "server": server.measure,
        "matches": matches.measure_matches,
        "sdk": matches.measure_sdk,
        "tools": log_tools.measure_tools,
        "traces": log_tools.measure_traces,
        "coach": coaching.measure_coach,
        "football": football.measure_football,
    }
    on_request = {
        "studies": coaching.measure_studies,
        "environments": environments.measure,
        "vectors": environments.measure_scaling,
        "policies": environments.measure_policies,
        "real-time": real_time.measure,
    }
    chosen = [(measures | on_request)[part] for part in parts] or measures.values()
    with tempfile.TemporaryDirectory() as folder, failing_on(BenchError, OSError):
        terms = Terms(Path(folder), Path(peer).absolute() if peer else None, browsing, rounds, cycles, large)
        for figure in (figure for measure in chosen for figure in measure(terms)):
            print(json_module.dumps(dataclasses.asdict(figure)) if json else _line(figure), flush=True)


def _line(figure: "Figure") -> str:
    beside = f"{figure.value / figure.peer:5.2f} x rcssserver's {figure.peer:.4g}" if figure.peer else ""
    return (
        f"{figure.name:64}{figure.value:{'9.4g' if figure.value < 1e4 else '9,.0f'}} {figure.unit:10}{beside}".rstrip()
    )
