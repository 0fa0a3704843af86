"""A match's result: in a log's name, and in rcssserver's table of results."""

import csv
import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from touchline.protocol.names import NO_TEAM

if TYPE_CHECKING:
    from touchline.server.sessions.host import Host

_COLUMNS = (
    "time, left team, right team, left coach, right coach, left score, right score, left pen taken, right pen taken,"
    " left pen score, right pen score, cointoss"
)

log = structlog.get_logger()


def summary(host: "Host") -> str:
    """Such as "Left_2-vs-Right_1", with coaches' names and a shoot-out's goals if there are any."""
    teams = host.match.teams
    shootout = teams["penalties_taken"].all()
    sides = []
    for name, coach, team in zip(host.teams, host.coach_names, teams, strict=True):
        penalties = f"{team.penalty_goals}{'w' * team.won_toss}" if shootout else ""
        sides.append("_".join(filter(None, [name, coach, str(team.score), penalties])) if name else NO_TEAM)
    return "-vs-".join(sides)


def append_to_table(host: "Host", began: datetime.datetime) -> None:
    teams, path = host.match.teams, Path(host.settings.modules["CSVSaver"]["filename"]).expanduser()
    names = [spreadsheet_text(name) or "NULL" for name in (*host.teams, *host.coach_names)]
    penalties = [*teams["penalties_taken"], *teams["penalty_goals"]] if teams["penalties_taken"].any() else ["NULL"] * 4
    toss = "LEFT" if teams[0].won_toss else "RIGHT" if teams[1].won_toss else "NULL"
    try:
        with path.open("a", newline="") as file:
            if not file.tell():
                file.write(_COLUMNS + "\n")
            row = [f"{began:%Y-%m-%d %H:%M:%S}", *names, *host.score, *penalties, toss]
            csv.writer(file, lineterminator="\n").writerow(row)
    except OSError as error:
        log.error("cannot save the result", path=str(path), cause=error.strerror)


def spreadsheet_text(name: str) -> str:
    """A spreadsheet would take some names for formulas."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
