"""A football log, with what every log says about its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from touchline.protocol.football import log as football
from touchline.protocol.logs.source import LogError, Source


@dataclass(frozen=True, repr=False)
class FootballLog(football.FootballLog):
    path: Path
    compressed: bool
    problems: list[str]
    format: str = f"football {football.VERSION}"

    def __repr__(self) -> str:
        return f"<FootballLog {len(self.results)} plays, {len(self.frames)} frames>"


def read_football(source: Source) -> FootballLog:
    try:
        log = football.read_log(source.read_all())
    except football.FootballLogError as error:
        raise LogError(f"{source.path}: {error}") from None
    problems = source.problems or [f"it is cut off or damaged after {len(log.results)} plays"] * (not log.complete)
    fields: dict[str, Any] = vars(log) | {"complete": not problems}
    return FootballLog(**fields, path=source.path, compressed=source.compressed, problems=problems)
