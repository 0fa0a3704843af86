"""The statistics of many logs, read on all cores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from touchline.protocol.logs.reader import CommandLog, FootballLog, LogError, SoccerLog, Trace, is_game_log, read_log
from touchline.protocol.names import MAX_TEAM_NAME, NO_TEAM
from touchline.tools.logs import box_score, football_stats
from touchline.tools.logs.copies import Copy, Fingerprint, as_facts, find_copies, fingerprint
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
    football_teams: dict[str, Counter[str]] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    named_by_side: list[tuple[str, str]] = field(default_factory=list)
    """These are the teams of each match in which release 0.1.0 gave the right team a name of its own."""

    def add(self, other: "Survey") -> None:
        self.logs += other.logs
        self.plays += other.plays
        self.unreadable += other.unreadable
        self.named_by_side += other.named_by_side
        for name, counts in other.football_teams.items():
            self.football_teams.setdefault(name, Counter()).update(counts)
        for name, totals in other.teams.items():
            self.teams[name] = self.teams[name] + totals if name in self.teams else totals

    def report(self) -> dict[str, Any]:
        report = {"logs": self.logs, "teams": {name: totals.report() for name, totals in self.teams.items()}}
        football = football_stats.report(self.plays) if self.plays else None
        report["box_score"] = box_score.report(self.football_teams)
        return report | {"football": football, "copies": as_facts(self.copies)}


def game_logs(paths: Sequence[Path]) -> list[Path]:
    """Return the logs that these paths name.

    A folder stands for the files in it that are, or are named as, game logs.
    """
    found = []
    for path in paths:
        files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else None
        logs = [file for file in files or () if file.name.endswith(_SUFFIXES) or is_game_log(file)]
        if files is not None and not logs:
            raise LogError(f"there is no game log in {path}")
        found += logs or [path]
    return found


def survey(paths: Sequence[Path], include_faulty: bool = False) -> Survey:
    """Gather the statistics of many logs.

    Each match counts once. The play of a faulty one counts only on request, and its result never does.
    """
    first, *rest = [(path, include_faulty) for path in game_logs(paths)]
    parts = [_survey_one(*first)]  # This runs here, so that the workers start with the reader loaded.
    parts += map_in_order(_survey_one, rest, None)
    readable = [(part, mark) for part, mark in parts if mark]
    copies = find_copies([mark for _, mark in readable])
    whole = Survey(unreadable=[error for part, _ in parts for error in part.unreadable], copies=list(copies.values()))
    for index, (part, _) in enumerate(readable):
        if index not in copies:
            whole.add(part)
    return whole


def _survey_one(path: Path, include_faulty: bool) -> tuple[Survey, Fingerprint | None]:
    try:
        log = read_log(path)
    except LogError as error:
        return Survey(unreadable=[str(error)]), None
    if isinstance(log, CommandLog):
        return Survey(unreadable=[f"{path} is a command log, which has no positions; give the game log (.rcg)"]), None
    if isinstance(log, Trace):
        return Survey(unreadable=[f"{path} is a trace, which has only beliefs; give the game log (.rcg)"]), None
    counts = include_faulty or not log.faults
    part = Survey([describe(log) | {"counted": counts}])
    if isinstance(log, FootballLog):
        part.plays = football_stats.plays_of(log) if counts else []
        part.football_teams = box_score.box_score(log) if counts and log.is_game else {}
    else:
        for name, totals in zip(log.teams, match_totals(log, counts), strict=True):
            if name != NO_TEAM:
                part.add(Survey(teams={name: totals}))
        part.named_by_side = [log.teams] * _is_named_by_side(log)
    return part, fingerprint(log)


def _is_named_by_side(log: SoccerLog) -> bool:
    left, right = log.teams
    is_renamed = right == left[: MAX_TEAM_NAME - 1] + "2"
    return is_renamed and any(note.text.startswith("(touchline 0.1.0 ") for note in log.notes)
