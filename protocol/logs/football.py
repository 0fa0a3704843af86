"""A football log, with what every log says about its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from touchline.protocol.football import log as football
from touchline.protocol.football.game import missed_calls
from touchline.protocol.football.terms import NOBODY, QB
from touchline.protocol.logs.faults import SILENT_CYCLES, silence
from touchline.protocol.logs.source import LogError, Source
from touchline.protocol.records import by_key


@dataclass(frozen=True, repr=False)
class FootballLog(football.LoggedPlays):
    """A football log that has been read from a file."""

    path: Path
    compressed: bool
    problems: list[str]
    """Why the log is not complete."""
    faults: list[str]
    """Why the series does not count as a result. The list is empty for a sound series."""
    format: str = f"football {football.VERSION}"

    def __repr__(self) -> str:
        return f"<FootballLog {len(self.results)} plays, {len(self.frames)} frames>"


def read_football(source: Source) -> FootballLog:
    """Read a football log, and work out whether its series counts as a result."""
    try:
        log = football.read_log(source.read_all())
    except football.FootballLogError as error:
        raise LogError(f"{source.path}: {error}") from None
    played, planned = len(log.results), log.header.get("plays")
    damage = source.problems or [f"it is cut off or damaged after {played} plays"] * (not log.complete)
    if log.is_game:
        early_end = ["it ends before the game does"] * (not (log.downs and log.downs[-1].is_last))
    elif isinstance(planned, int):
        early_end = [f"it ends after {played} of {planned} plays"] * (played < planned)
    else:
        early_end = ["it ends before the series does"] * (not (log.complete and played))
    silences = _silences(log) + (missed_calls(log.downs, log.header["teams"]) if log.is_game else [])
    problems = [*(damage or early_end), *silences]
    fields: dict[str, Any] = vars(log) | {"complete": not problems}
    fields["format"] = f"football {football.GAME_VERSION if log.is_game else football.VERSION}"
    return FootballLog(
        **fields, path=source.path, compressed=source.compressed, problems=problems, faults=early_end + silences
    )


def _silences(log: football.LoggedPlays) -> list[str]:
    frames = by_key(log.frames)
    first = silence(frames["action"] != NOBODY, frames["carrier"] == QB)
    if first is None:
        return []
    return [f"the quarterback chose no action for {SILENT_CYCLES} steps, from play {frames['play'][first]} on"]
