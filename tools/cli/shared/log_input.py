"""Opening the logs that a command is given, and learning from them, with warnings about their faults."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.tools.cli.shared.console import failing_on, warn

if TYPE_CHECKING:
    from touchline.clients.coach.lesson import Lesson
    from touchline.protocol.logs.reader import Log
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
