"""Statistics as tables on the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from touchline.tools.logs import box_score
from touchline.tools.logs.info import headline
from touchline.tools.logs.stats import RESTARTS
from touchline.tools.runtime.terminal import printable

_TEAMS_A_TABLE = 4
_LOGS_LISTED = 12
_FORMATS = {"possession": ".1%", "pass_success": ".1%", "recognition": ".1%", "yards": ".2f", "reward": ".1f"}
_TITLES = {"distance": "Distance run (m)", "stamina": "Mean stamina", "pass_success": "Pass success"}
_TITLES |= {"faulty": "Faulty matches"}
_TITLES |= {name: name.replace("_", " ").replace("kick ", "kick-").capitalize() + "s" for name in RESTARTS}
_RECORD = ("matches", "wins", "draws", "losses", "faulty", "goals_against")
_TEAM_ROWS = (
    *("goals", "possession", "passes", "passes_completed", "pass_success", "shots", "shots_on_target"),
    *("interceptions", "tackles", "catches", "fouls", "offsides", "yellow_cards", "red_cards"),
    *(*RESTARTS, "distance", "stamina"),
)
_PLAYER_COLUMNS = {"passes": "Passes", "passes_completed": "Compl.", "shots": "Shots", "goals": "Goals"}
_PLAYER_COLUMNS |= {"interceptions": "Interc.", "tackles": "Tackles", "distance": "Metres", "stamina": "Stamina"}


def print_report(report: dict[str, Any], with_players: bool) -> None:
    console, logs = Console(highlight=False), report["logs"]
    sound, faulty = ([facts for facts in logs if bool(facts["faults"]) == wanted] for wanted in (False, True))
    for facts in sound[:_LOGS_LISTED]:
        print(printable(headline(facts)))
    if len(sound) > _LOGS_LISTED:
        print(f"and {len(sound) - _LOGS_LISTED} more")
    for facts in faulty:
        mark = "faulty" if facts["counted"] else "faulty, left out"
        print(printable(f"{headline(facts)}  ({mark}: {'; '.join(facts['faults'])})"))
    if copies := len(report["copies"]):
        print(f"Left out {copies} {'copy' if copies == 1 else 'copies'} of these logs")
    record = [row for row in _RECORD if faulty or row != "faulty"] * (len(logs) > 1)
    names, rows = list(report["teams"]) * any(facts["counted"] for facts in logs), [*record, *_TEAM_ROWS]
    for first in range(0, len(names), _TEAMS_A_TABLE):
        group = names[first : first + _TEAMS_A_TABLE]
        teams = [report["teams"][name] | report["teams"][name]["restarts"] for name in group]
        console.print(_side_by_side(group, teams, rows))
    for name in names if with_players else ():
        players = report["teams"][name]["players"]
        cells = ([str(player["shirt"]), *(_cell(key, player[key]) for key in _PLAYER_COLUMNS)] for player in players)
        console.print(_table([name, *_PLAYER_COLUMNS.values()], cells))
    box_scores = list(report["box_score"].items())
    for first in range(0, len(box_scores), _TEAMS_A_TABLE):
        named, totals = zip(*box_scores[first : first + _TEAMS_A_TABLE], strict=True)
        console.print(_side_by_side(named, totals, box_score.ROWS))
    if football := report["football"]:
        groups = [*football["defences"].items(), ("All", football)]
        columns = ["plays", "yards", "reward", "recognition"]
        cells = ([name, *(_cell(key, group[key]) for key in columns)] for name, group in groups)
        console.print(_table(["Defence", "Plays", "Yards a play", "Reward", "Recognised"], cells))
        outcomes = football["outcomes"].items()
        cells = ([_title(name), f"{count:,}", f"{count / football['plays']:.1%}"] for name, count in outcomes)
        console.print(_table(["Outcome", "Plays", "Share"], cells))


def _side_by_side(names: Sequence[str], columns: Sequence[dict[str, Any]], rows: Sequence[str]) -> Table:
    return _table(["", *names], ([_title(row), *(_cell(row, column[row]) for column in columns)] for row in rows))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 0, 0, 1))
    for place, heading in enumerate(headings):
        table.add_column(Text(printable(heading)), justify="right" if place else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


def _title(key: str) -> str:
    return _TITLES.get(key, key.replace("_", " ").capitalize())


def _cell(key: str, value: float | None) -> str:
    return "-" if value is None else format(value, _FORMATS.get(key, ",.0f"))
