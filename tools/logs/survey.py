"""The statistics of many logs, read on all cores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from touchline.protocol.logs.reader import CommandLog, FootballLog, LogError, is_game_log, read_log
from touchline.protocol.names import NO_TEAM
from touchline.tools.logs import football_stats
from touchline.tools.logs.football_stats import Play
from touchline.tools.logs.info import describe
from touchline.tools.logs.stats import Totals, match_totals
from touchline.tools.runtime.processes import map_in_order

_SUFFIXES = (".rcg", ".rcg.gz", ".tfl", ".tfl.gz")


@dataclass
class Survey:
    logs: list[dict[str, Any]] = field(default_factory=list)
    teams: dict[str, Totals] = field(default_factory=dict)
    plays: list[Play] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    def add(self, other: "Survey") -> None:
        self.logs += other.logs
        self.plays += other.plays
        self.unreadable += other.unreadable
        for name, totals in other.teams.items():
            self.teams[name] = self.teams[name] + totals if name in self.teams else totals

    def report(self) -> dict[str, Any]:
        report = {"logs": self.logs, "teams": {name: totals.report() for name, totals in self.teams.items()}}
        return report | {"football": football_stats.report(self.plays) if self.plays else None}


def game_logs(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the game logs anywhere in it, and for files that are named as if they were."""
    found = []
    for path in paths:
        files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else None
        logs = [file for file in files or () if file.name.endswith(_SUFFIXES) or is_game_log(file)]
        if files is not None and not logs:
            raise LogError(f"there is no game log in {path}")
        found += logs or [path]
    return list({path.resolve(): path for path in found}.values())


def survey(paths: Sequence[Path]) -> Survey:
    first, *rest = game_logs(paths)
    whole = _survey_one(first)  # here, so that the workers start with the reader loaded
    for part in map_in_order(_survey_one, [(path,) for path in rest], None):
        whole.add(part)
    return whole


def _survey_one(path: Path) -> Survey:
    try:
        log = read_log(path)
    except LogError as error:
        return Survey(unreadable=[str(error)])
    if isinstance(log, CommandLog):
        return Survey(unreadable=[f"{path} is a command log, which has no positions; give the game log (.rcg)"])
    if isinstance(log, FootballLog):
        return Survey([describe(log)], plays=football_stats.plays_of(log))
    whole = Survey([describe(log)])
    for name, totals in zip(log.teams, match_totals(log), strict=True):
        if name != NO_TEAM:
            whole.add(Survey(teams={name: totals}))
    return whole
