"""A comparison's report."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from touchline.tools.comparison import evidence, wording
from touchline.tools.comparison.evidence import PlayedRound
from touchline.tools.matches.lineup import Lineup
from touchline.tools.study import match_report, report
from touchline.tools.study.figures import COLOURS, new_plot, png
from touchline.tools.study.report import Html, shown

_MOST_POINTS = 60
_STATISTICS = {
    "possession": ("Possession", ".0%"),
    "shots": ("Shots", ".1f"),
    "shots_on_target": ("Shots on target", ".1f"),
    "shots_against": ("Opponent's shots", ".1f"),
    "passes": ("Passes", ".0f"),
    "pass_success": ("Passes that arrived", ".0%"),
    "interceptions": ("Interceptions", ".1f"),
    "tackles": ("Tackles", ".1f"),
    "catches": ("Goalie's catches", ".1f"),
    "fouls": ("Fouls", ".1f"),
    "offsides": ("Offsides", ".1f"),
    "yellow_cards": ("Yellow cards", ".2f"),
    "red_cards": ("Red cards", ".2f"),
    "distance": ("Metres run by the team", ",.0f"),
}


def page(results: Mapping[str, Any], rounds: Sequence[PlayedRound], sides: Mapping[str, Lineup]) -> str:
    versions = results["first"], results["second"]
    blocks = [
        report.finding(results["finding"]),
        *map(report.warning, results["warnings"]),
        *_method(results, rounds),
        *_by_opponent(results),
        *_side_by_side(versions),
        *_losses(versions),
        *match_report.failure_blocks(results["matches"]),
        *match_report.settings_blocks(
            sides,
            results["settings"],
            ("Counted as equal within", f"{results['settings']['margin']:g} goals a match"),
            ("Most matches for each version", results["settings"]["max_games"]),
        ),
    ]
    return report.page(f"{versions[0]['name']} compared with {versions[1]['name']}", blocks)


def _method(results: Mapping[str, Any], rounds: Sequence[PlayedRound]) -> Iterator[Html]:
    first, second = results["first"]["name"], results["second"]["name"]
    yield report.heading("How sure it is")
    yield report.paragraph(
        "Both versions met the same opponents on the same seeds, with the same player types, once on each side of the"
        f" pitch. The difference is the goal difference a match of {first}, less that of {second}."
        if results["opponents"]
        else "The two played each seed twice, changing sides. The difference is the goals a match that"
        f" {first} scored, less those that {second} scored."
    )
    yield report.paragraph(
        "The run stops as soon as the interval leaves out zero, or lies within the margin of zero. The interval allows"
        " for that: it holds the true difference in 95% of runs, whenever they stop. A run that stops early tends to"
        " overstate the difference, so go by the interval."
    )
    if results["ci95"]:
        caption = f"The difference and its 95% interval as the matches came in. Above zero, {first} is ahead."
        yield report.picture(_plot(results, rounds), caption)


def _plot(results: Mapping[str, Any], rounds: Sequence[PlayedRound]) -> bytes:
    step = len(results["opponents"]) or 1
    ends = step * np.unique(np.linspace(1, len(rounds) // step, _MOST_POINTS).round().astype(int))
    points = [point for end in ends if (point := evidence.estimate(rounds[:end]))["ci95"]]
    games, means, bounds = (np.array([point[name] for point in points]) for name in ("games", "difference", "ci95"))
    figure, axes = new_plot("Matches played by each version", "Difference in goals a match", (8.0, 3.8))
    margin, (low, high) = results["settings"]["margin"], results["ci95"]
    axes.axhspan(-margin, margin, color="0.88", label="Counted as equal" if margin else None)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.fill_between(games, *bounds.T, color=COLOURS[0], alpha=0.25, linewidth=0, label="95% interval")
    axes.plot(games, means, color=COLOURS[0], marker=".", label="Difference")
    axes.set_ylim(min(low, -margin) - (high - low) / 2, max(high, margin) + (high - low) / 2)
    axes.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return png(figure)


def _by_opponent(results: Mapping[str, Any]) -> Iterator[Html]:
    if not (rows := results["opponents"]):
        return
    yield report.heading("By opponent")
    yield report.paragraph(
        "Each version's column is its goals less its opponent's, on average in a match. The run stops for the mean over"
        " all opponents, so it is often too small to say much about one of them."
    )
    if len(rows) > 1:
        means = {name: _goal_difference(results[name]) for name in ("first", "second")}
        rows = [*rows, {**results, **means, "opponent": "All opponents"}]
    yield report.table(
        ("Opponent", "Matches each", results["first"]["name"], results["second"]["name"], "Difference [95% interval]"),
        (
            (row["opponent"], row["games"], *(shown(row[name], "+.2f") for name in ("first", "second")), difference)
            for row, difference in zip(rows, map(wording.difference_text, rows), strict=True)
        ),
    )


def _goal_difference(version: Mapping[str, Any]) -> float | None:
    return None if version["goals_for"] is None else version["goals_for"] - version["goals_against"]


def _side_by_side(versions: Sequence[Mapping[str, Any]]) -> Iterator[Html]:
    rows = [("Won, drawn, lost", *("{won}, {drawn}, {lost}".format(**each) for each in versions))]
    for title, name in ("Goals scored", "goals_for"), ("Goals conceded", "goals_against"):
        rows.append((title, *(shown(each[name], ".2f") for each in versions)))
    if all(measured := [each["statistics"] for each in versions]):
        rows += [(title, *(shown(each[key], form) for each in measured)) for key, (title, form) in _STATISTICS.items()]
    yield report.heading("Side by side")
    yield report.paragraph("These are means for a match. They are not tested, so a small gap may be chance.")
    yield report.table(("", *(each["name"] for each in versions)), rows)


def _losses(versions: Sequence[Mapping[str, Any]]) -> Iterator[Html]:
    yield report.heading("Worst losses")
    yield report.paragraph("Run these commands from where the comparison was run. Each shows its match in the browser.")
    for version in versions:
        if not version["worst_losses"]:
            yield report.paragraph(f"{version['name']} never scored fewer goals than its opponent.")
        for loss in version["worst_losses"]:
            text = "{name} lost {score[0]}-{score[1]} to {opponent}, playing on the {side}.".format(**version, **loss)
            yield report.paragraph(text if loss["replay"] else f"{text} Its log was not kept.")
            if loss["replay"]:
                yield report.command(loss["replay"])
