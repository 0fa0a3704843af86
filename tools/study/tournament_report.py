"""A tournament's results in words, for the terminal and the report."""

from collections.abc import Mapping
from typing import Any

from touchline.tools.matches.lineup import Lineup
from touchline.tools.runtime.terminal import printable
from touchline.tools.study import match_report, report
from touchline.tools.study.match_jobs import failure_lines
from touchline.tools.study.match_report import estimate_text
from touchline.tools.study.prose import counted, in_words

_FEW_MATCHES = 10


def finding(results: Mapping[str, Any]) -> str:
    """Say who came first, and over whom its lead is clear."""
    leader, *others = results["table"]
    if not leader["played"]:
        return "No match could be counted, so the tournament shows nothing."
    level = [row["team"] for row in others if all(row[key] == leader[key] for key in ("points", "goal_difference"))]
    text = f"{in_words([leader['team'], *level])} came first of {len(others) + 1} teams, with {leader['points']:.2f}"
    text += f" points a match and a goal difference of {leader['goal_difference']:+.2f} a match."
    beat, lost_to, unclear = list[str](), list[str](), list[str]()
    for pair in (pair for pair in results["pairs"] if leader["team"] in (pair["team"], pair["opponent"])):
        rival, sign = (pair["opponent"], 1) if pair["team"] == leader["team"] else (pair["team"], -1)
        low, high = sorted(sign * bound for bound in pair["goal_difference_interval"] or (0, 0))
        (beat if low > 0 else lost_to if high < 0 else unclear).append(rival)
    clauses = {"clearly outscored": beat, "was clearly outscored by": lost_to, "cannot be told apart from": unclear}
    said = [f"{verb} {in_words(rivals)}" for verb, rivals in clauses.items() if rivals]
    return f"{text} In their own matches, {leader['team']} {', and '.join(said)}."


def warnings(results: Mapping[str, Any]) -> list[str]:
    """Return the reasons why the table may mislead."""
    found = match_report.length_warnings(results["settings"]["half_time"])
    if (fewest := min(pair["played"] for pair in results["pairs"])) < _FEW_MATCHES:
        matches = counted(fewest, "match", "matches")
        found.append(f"A pair has as few as {matches}, which is too few to trust the order or the intervals.")
    if failed := sum(bool(match["failures"] or match["faults"]) for match in results["matches"]):
        left_out = sum(bool(match["faults"]) for match in results["matches"])
        found.append(
            f"{counted(failed, 'match', 'matches')} failed at least once, with {left_out} left out. The figures are"
            " from matches that ran through, which flatters a team that fails when it is losing."
        )
    return found


def summary(results: Mapping[str, Any]) -> str:
    """Return what the command prints."""
    width = max(len(row["team"]) for row in results["table"])
    lines = [f"{'':{width}}  played  won  drawn  lost      goals  {'points a match':22}  goal difference a match"]
    for row in results["table"]:
        counts = f"{row['played']:6} {row['won']:4} {row['drawn']:6} {row['lost']:5}"
        left_out = f"  ({row['not_counted']} not counted)" if row["not_counted"] else ""
        lines.append(f"{row['team']:{width}}  {counts}  {_goals(row):>9}  {_points(row):22}  {_margin(row)}{left_out}")
    lines += ["", "Goal difference a match, for the first of each pair:"]
    lines += [f"{row['team']:{width}} v {row['opponent']:{width}}  {_margin(row)}" for row in results["pairs"]]
    lines += ["", "Brackets hold 95% intervals."]
    if failures := failure_lines(results["matches"]):
        lines += ["", "These matches failed:", *failures]
    return "\n".join(map(printable, [*lines, "", *warnings(results), finding(results)]))


def page(results: Mapping[str, Any], teams: Mapping[str, Lineup]) -> str:
    counts = ("played", "won", "drawn", "lost")
    columns = (*map(str.capitalize, counts), "Goals")
    margin = "Goal difference a match"
    blocks = [
        report.finding(finding(results)),
        *map(report.warning, warnings(results)),
        report.heading("The table"),
        report.paragraph(
            "Every team played every other, taking the left side in turn. A win is 3 points and a draw 1. Goal"
            " difference is a team's goals less its opponents'. The figures for a match are means over all opponents,"
            " and the brackets hold their 95% intervals."
        ),
        report.table(
            ("Team", *columns, "Points a match", margin),
            ((row["team"], *map(row.get, counts), _goals(row), _points(row), _margin(row)) for row in results["table"]),
        ),
        report.heading("Each pair"),
        report.paragraph(
            "The figures are those of the first team of the pair. It clearly outscored the other if the whole interval"
            " is above zero. Among equal teams, one pair in twenty looks clear by chance."
        ),
        report.table(
            ("Pair", *columns, margin),
            (
                (f"{row['team']} v {row['opponent']}", *map(row.get, counts), _goals(row), _margin(row))
                for row in results["pairs"]
            ),
        ),
        *match_report.failure_blocks(results["matches"]),
        *match_report.settings_blocks(
            teams, results["settings"], ("Matches for each pair", results["settings"]["games"])
        ),
    ]
    return report.page(f"A tournament of {len(results['table'])} teams", blocks)


def _goals(row: Mapping[str, Any]) -> str:
    return f"{row['goals_for']}-{row['goals_against']}"


def _points(row: Mapping[str, Any]) -> str:
    return estimate_text(row["points"], row["points_interval"])


def _margin(row: Mapping[str, Any]) -> str:
    return estimate_text(row["goal_difference"], row["goal_difference_interval"], "+")
