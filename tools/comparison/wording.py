"""A comparison in words, for the terminal and the report."""

from collections.abc import Mapping, Sequence
from typing import Any

from touchline.tools.comparison.sequential import LEAST_DIFFERENCES
from touchline.tools.runtime.terminal import printable
from touchline.tools.study.match_jobs import failure_lines
from touchline.tools.study.match_report import estimate_text, length_warnings
from touchline.tools.study.prose import counted, in_words


def progress(versions: Sequence[str], estimate: Mapping[str, Any]) -> str:
    return f"{estimate['games']:4} matches each: {versions[0]} minus {versions[1]} is {difference_text(estimate)}"


def difference_text(estimate: Mapping[str, Any]) -> str:
    return estimate_text(estimate["difference"], estimate["ci95"], "+")


def finding(results: Mapping[str, Any]) -> str:
    """Return the answer in a sentence."""
    first, second, margin = results["first"]["name"], results["second"]["name"], results["settings"]["margin"]
    mean, bounds, verdict = results["difference"], results["ci95"], results["verdict"]
    opponents = in_words([row["opponent"] for row in results["opponents"]])
    games = counted(results["games"], "match", "matches")
    basis = f"in {games} each against {opponents}" if opponents else f"in {games} against each other"
    if bounds is None:
        least = 2 * LEAST_DIFFERENCES
        return f"Nothing can be told of {first} and {second} {basis}, because the test needs at least {least}."
    if verdict == "second" or (verdict != "first" and mean < 0):
        first, second, mean, bounds = second, first, -mean, [-bounds[1], -bounds[0]]
    lead = f"by {mean:.2f} goals a match (95% interval {bounds[0]:.2f} to {bounds[1]:.2f})"
    if verdict == "equal":
        return f"{first} and {second} are equal to within {margin:g} goals a match: {basis}, {first} led {lead}."
    if verdict == "undecided":
        return f"It is not known whether {first} or {second} is better: {basis}, {first} led {lead}."
    return f"{first} is better than {second} {lead}, {basis}."


def warnings(results: Mapping[str, Any]) -> list[str]:
    """Return the reasons why the finding may mislead, or why there is none."""
    found = length_warnings(results["settings"]["half_time"])
    is_undecided, doubt = results["verdict"] == "undecided", results["doubt"]
    if is_undecided and doubt and doubt["verdict_without_failures"] != "undecided":
        remedy = "The other matches alone would give an answer, but the failures could account for it. Mend them first."
        return [*found, f"{_failures(results)} {remedy}"]
    if is_undecided:
        found.append(
            f"The run reached --max-games {results['settings']['max_games']}, which is too few for an answer. This does"
            " not show that the two are equal. With a larger --max-games, the same --out goes on from here."
        )
    if doubt:
        assurance = " The finding holds even if each failed match had gone as badly for it as any match did."
        found.append(_failures(results) + assurance * (not is_undecided))
    return found


def _failures(results: Mapping[str, Any]) -> str:
    first, second = results["first"], results["second"]
    text = counted(first["failures"], "match", "matches")
    if results["opponents"]:
        text += f" of {first['name']} and {second['failures']} of {second['name']}"
    text += " failed at least once"
    if results["not_counted"]:
        text += f", so {results['not_counted']} of each version's are left out"
    return f"{text}. The figures are from matches that ran through, which flatters a team that fails when it is losing."


def summary(results: Mapping[str, Any]) -> str:
    """Return what the command prints, which ends with the finding."""
    lines = []
    if failures := failure_lines(results["matches"]):
        lines += ["These matches failed:", *failures, ""]
    if len(rows := results["opponents"]) > 1:
        width = max(len(row["opponent"]) for row in rows)
        lines.append(f"{results['first']['name']} minus {results['second']['name']}, in goals a match:")
        lines += [*(f"  against {row['opponent']:{width}}  {difference_text(row)}" for row in rows), ""]
    return "\n".join(map(printable, [*lines, *results["warnings"], results["finding"]]))
