"""What `touchline match` shows: progress on standard error, and results on standard output."""

import dataclasses
import json
import statistics
from collections.abc import Sequence
from types import TracebackType
from typing import TYPE_CHECKING, Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from touchline.protocol import modes
from touchline.tools.cli.shared.console import print_result
from touchline.tools.matches.fixture import LogsIncomplete, Result
from touchline.tools.runtime.errors import first_error

if TYPE_CHECKING:
    from touchline.server.soccer.serving.host import Host

MOST_RESULTS_LISTED = 20


class Scoreboard:
    def __init__(self, games: int, *, as_json: bool) -> None:
        self._games, self._as_json = games, as_json
        self._results: list[Result] = []
        self._console = Console(stderr=True, markup=False, highlight=False)
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
        # No thread refreshes it, since workers are forked while it is up.
        self._bar = Progress(
            *columns,
            console=self._console,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("")
        self._in_series = False
        self._last_line = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if error and isinstance(cause := first_error(error), LogsIncomplete):
            self.report(cause.result)
        self._hide()
        if len(self._results) > 1 and not self._as_json and not isinstance(error, BrokenPipeError):
            print_result(summary(self._results))

    def begin_series(self) -> None:
        self._in_series = True
        self._draw(f"{len(self._results)} of {self._games} matches", len(self._results), self._games)

    def show(self, host: "Host") -> None:
        """Draw the live score line. Where a line cannot be redrawn, each new score gets a line of its own."""
        params, (left, right) = host.match.params, host.score
        line = f"{host.teams[0]} {left} - {right} {host.teams[1]}"
        if not self._last_line:
            self._console.print(f"Playing on port {host.settings.server['port']} with seed {host.seed}")
        if line != self._last_line and not self._console.is_terminal:
            self._console.print(f"{host.time:5} {line}")
        self._last_line = line
        self._draw(
            f"{line}  {host.time:5} {modes.NAMES[host.mode]:20}", host.time, params.half_cycles * params.nr_normal_halfs
        )

    def report(self, result: Result) -> None:
        self._hide()
        self._results.append(result)
        self._last_line = ""
        if self._as_json:
            print_result(json.dumps(dataclasses.asdict(result)))
        elif self._games <= MOST_RESULTS_LISTED:
            details = [*(f"not counted: {fault}" for fault in result.faults), *result.logs]
            print_result("\n  ".join([f"{result}  (seed {result.seed})", *details]))
        if self._in_series:
            self.begin_series()

    def _draw(self, text: str, done: int, total: int) -> None:
        self._bar.start()
        self._bar.update(self._task, description=text, completed=done, total=total, refresh=True)

    def _hide(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()


def summary(results: Sequence[Result]) -> str:
    counted = [result for result in results if not result.faults]
    left_out = [f"  seed {result.seed}: {'; '.join(result.faults)}" for result in results if result.faults]
    if left_out:
        left_out.insert(0, f"{len(left_out)} of {len(results)} matches are not counted, because a team failed:")
    if not counted:
        return "\n".join(left_out)
    first, scores = results[0], [result.score for result in counted]
    rows = [(first.left, [left for left, _ in scores]), (first.right, [right for _, right in scores])]
    rows.append(("difference", [left - right for left, right in scores]))
    won, drew, lost = (sum(result.winner == side for result in counted) for side in ("left", None, "right"))
    return "\n".join(
        [
            f"Mean goals in {len(counted)} matches (seeds {first.seed} to {results[-1].seed}), with 95% intervals:",
            *(f"  {name:15} {mean_and_interval(goals)}" for name, goals in rows),
            f"{first.left} won {won}, drew {drew} and lost {lost}.",
            *left_out,
        ]
    )


def mean_and_interval(values: Sequence[int]) -> str:
    from touchline.tools.study.statistics import TOO_LITTLE, interval

    bounds = interval(values)
    return f"{statistics.fmean(values):6.2f}  " + ("[{:.2f}, {:.2f}]".format(*bounds) if bounds else f"[{TOO_LITTLE}]")
