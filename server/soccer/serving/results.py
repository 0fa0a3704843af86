"""Writes a match's result in rcssserver's three forms: in a log's name, on standard output and in a CSV table."""

from pathlib import Path

import structlog

from touchline.protocol.names import NO_TEAM
from touchline.server.shared.spreadsheets import spreadsheet_text
from touchline.server.soccer.serving.hosted_match import HostedMatch

_COLUMNS = (
    "time, left team, right team, left coach, right coach, left score, right score, left pen taken, right pen taken,"
    " left pen score, right pen score, cointoss"
)
_TIME = "%Y-%m-%d %H:%M:%S"
_SIDES = ("Left", "Right")

log = structlog.get_logger()


def summary(host: HostedMatch) -> str:
    """Return a result such as "Left_2-vs-Right_1", with coaches' names and a shoot-out's goals if there are any."""
    teams = host.match.teams
    shootout = teams["penalties_taken"].all()
    sides = []
    for name, coach, team in zip(host.teams, host.coach_names, teams, strict=True):
        penalties = f"{team.penalty_goals}{'w' * team.won_toss}" if shootout else ""
        sides.append("_".join(filter(None, [name, coach, str(team.score), penalties])) if name else NO_TEAM)
    return "-vs-".join(sides)


def as_printed(host: HostedMatch) -> str:
    teams, (left, right) = host.match.teams, host.score
    names = [f"'{name}'" if name else NO_TEAM for name in host.teams]
    lines = [host.began.strftime(_TIME), " vs ".join(names)]
    lines += [f"{side} Coach: '{name}'" for side, name in zip(_SIDES, host.coach_names, strict=True) if name]
    lines.append(f"Score: {left} - {right}")
    if teams["penalties_taken"].any():
        lines.append("Penalties: " + " - ".join(f"{team.penalty_goals} ({team.penalties_taken})" for team in teams))
    lines += [f"Coin Toss Winner: {side} Team" for side, team in zip(_SIDES, teams, strict=True) if team.won_toss]
    return "\n\t".join(["Game Results:", *lines]) + "\n"


def append_to_table(host: HostedMatch) -> None:
    teams, path = host.match.teams, Path(host.settings.modules["CSVSaver"]["filename"]).expanduser()
    names = [_quoted(name) if name else "NULL" for name in (*host.teams, *host.coach_names)]
    penalties = [*teams["penalties_taken"], *teams["penalty_goals"]] if teams["penalties_taken"].any() else ["NULL"] * 4
    toss = "LEFT" if teams[0].won_toss else "RIGHT" if teams[1].won_toss else "NULL"
    try:
        with path.open("a", newline="") as file:
            if not file.tell():
                file.write(_COLUMNS + "\n")
            row = [host.began.strftime(_TIME), *names, *host.score, *penalties, toss]
            file.write(", ".join(map(str, row)) + "\n")
    except OSError as error:
        log.error("cannot save the result", path=str(path), cause=error.strerror)


def _quoted(name: str) -> str:
    """Quote a name for the table. Spreadsheets ignore quotes after a space, so each part after a comma is made safe."""
    return '"' + ",".join(map(spreadsheet_text, name.replace('"', '""').split(","))) + '"'
