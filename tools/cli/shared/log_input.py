"""Opening the logs that a command is given, and learning from them, with warnings about their faults."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.tools.cli.shared.console import Failure, failing_on, warn

if TYPE_CHECKING:
    from touchline.clients.coach.lesson import Lesson
    from touchline.protocol.logs.reader import Log, SoccerLog, Trace
    from touchline.tools.coaching.learning import Archive


def warn_if_incomplete(path: Path | str, problems: Sequence[str]) -> None:
    if problems:
        warn(f"{path} is incomplete: {'; '.join(problems)}")


def open_log(path: Path) -> "Log":
    from touchline.protocol.logs.reader import LogError, read_log

    with failing_on(LogError):
        log = read_log(path)
    warn_if_incomplete(path, log.problems)
    return log


def open_traces(log: "SoccerLog", given: Sequence[Path] = ()) -> list["Trace"]:
    """Read the given traces of a match, or else the one beside its log. A bad one there is left out with a warning."""
    from touchline.protocol.logs.reader import LogError
    from touchline.tools.logs.traces import read_trace_of, trace_beside

    try:
        traces = [read_trace_of(log, path) for path in given or trace_beside(log.path)]
    except LogError as error:
        if given:
            raise Failure(str(error)) from None
        warn(f"{error}; it is left out")
        return []
    for trace in traces:
        warn_if_incomplete(trace.path, trace.problems)
    return traces


def learn_from_logs(
    logs: Sequence[Path], imitate: str | None, against: str | None, seed: int, techniques: str
) -> tuple["Archive", "Lesson"]:
    from touchline.clients.coach.training_data import TooLittleData
    from touchline.protocol.logs.reader import LogError
    from touchline.tools.coaching.learning import Archive

    with failing_on(LogError, TooLittleData):
        archive = Archive(logs)
        for remark in archive.remarks:
            warn(remark)
        lesson = archive.lesson(imitate, against, seed, techniques)
    for gap in lesson.gaps[len(archive.remarks) :]:
        warn(gap)
    return archive, lesson
