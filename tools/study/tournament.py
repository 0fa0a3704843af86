"""A round robin of styles, team files, classes and outside teams, on the study runner."""

import dataclasses
import itertools
import statistics
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from touchline.server.config import read_options
from touchline.tools.inprocess import driver
from touchline.tools.matches.fixture import Fixture, arrange
from touchline.tools.matches.lineup import Lineup, LineupError, fingerprint
from touchline.tools.runtime.cluster import release_digest
from touchline.tools.study import headless
from touchline.tools.study.runner import Job, job_seed, open_study
from touchline.tools.study.statistics import interval, share_interval

_WIN, _DRAW = 3, 1  # points


def run(
    teams: Sequence[Lineup],
    folder: Path,
    *,
    games: int = 10,
    seed: int = 1,
    options: Sequence[str] = (),
    executor: Executor | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Each pair plays `games` matches, taking the left side in turn. Returns what results.json holds.

    Teams and games may be added to a folder, since a match's seed depends only on its pair and its number.
    """
    entrants = _by_label(teams)
    pairs = list(itertools.combinations(sorted(entrants), 2))
    draw = [(pair[::-1] if game % 2 else pair, game) for game in range(games) for pair in pairs]
    fixtures = {sides: arrange([entrants[side] for side in sides], options, None, fast=True) for sides, _ in draw}
    digests = {label: fingerprint(team) for label, team in entrants.items()}
    jobs = [
        Job(
            f"{sides[0]} v {sides[1]} {game + 1}",
            play,
            (fixtures[sides], job_seed(seed, *sides, game)),
            {f"the team {side}": digests[side] for side in sides},
        )
        for sides, game in draw
    ]
    settings = {"seed": seed, "release": release_digest(), "options": list(options), **read_options(options).values}
    if any(team.command for team in teams):
        workers = workers or 1  # such a match keeps over twenty processes busy
    with open_study(folder, "tournament", settings, executor=executor, workers=workers) as study:
        if not executor:
            driver.warm_up()
        results = study.run(jobs, "Matches").values()
        matches = [
            result | {"left": left, "right": right} for ((left, right), _), result in zip(draw, results, strict=True)
        ]
        rows = [_record(matches, label) for label in entrants]
        return study.write_results(
            {
                "settings": {"seed": seed, "games": games, "options": list(options)},
                "table": sorted(rows, key=lambda row: (-row["points"], -row["goal_difference"], row["team"])),
                "pairs": [_record(matches, team, opponent) for team, opponent in pairs],
                "matches": matches,
            }
        )


def play(fixture: Fixture, seed: int) -> dict[str, Any]:
    """A job."""
    return dataclasses.asdict(headless.play(fixture, seed))


def table(results: Mapping[str, Any]) -> str:
    width = max(len(row["team"]) for row in results["table"])
    lines = [f"{'':{width}}  played  won  drawn  lost      goals  {'points a match':20}  goal difference a match"]
    for row in results["table"]:
        counts = f"{row['played']:6} {row['won']:4} {row['drawn']:6} {row['lost']:5}"
        goals = f"{row['goals_for']}-{row['goals_against']}"
        points, difference = _estimate(row, "points", ""), _estimate(row, "goal_difference", "+")
        lines.append(f"{row['team']:{width}}  {counts}  {goals:>9}  {points:20}  {difference}")
    lines.append("\nGoal difference a match, for the first of each pair:")
    for row in results["pairs"]:
        lines.append(f"{row['team']:{width}} v {row['opponent']:{width}}  {_estimate(row, 'goal_difference', '+')}")
    return "\n".join([*lines, "\nBrackets hold 95% intervals."])


def _estimate(row: Mapping[str, Any], name: str, sign: str) -> str:
    bounds = row[f"{name}_interval"]
    return f"{row[name]:{sign}.2f}" + (f" [{bounds[0]:{sign}.2f}, {bounds[1]:{sign}.2f}]" if bounds else "")


def _record(matches: Sequence[Mapping[str, Any]], team: str, opponent: str | None = None) -> dict[str, Any]:
    """A shoot-out decides who won, but its goals do not count."""
    goals, margins = [], []
    for match in matches:
        sides = match["left"], match["right"]
        if team in sides and opponent in (None, *sides):
            way = 1 if team == sides[0] else -1
            goals.append(match["score"][::way])
            ours, theirs = (match["penalties"] or match["score"])[::way]
            margins.append(ours - theirs)
    (scored, conceded), results = np.array(goals).T, np.sign(margins)
    points = np.select([results > 0, results == 0], [_WIN, _DRAW])
    return {
        "team": team,
        **({"opponent": opponent} if opponent else {}),
        "played": len(goals),
        **{name: int(np.sum(results == sign)) for name, sign in (("won", 1), ("drawn", 0), ("lost", -1))},
        "goals_for": int(scored.sum()),
        "goals_against": int(conceded.sum()),
        "points": float(points.mean()),
        "points_interval": [_WIN * bound for bound in share_interval(points / _WIN)],
        "goal_difference": float(np.mean(scored - conceded)),
        "goal_difference_interval": interval(scored - conceded),
    }


def _by_label(teams: Sequence[Lineup]) -> dict[str, Lineup]:
    """A team goes by what was typed for it, since names may repeat and an outside team's is not known."""
    entrants = {team.source: team for team in teams}
    if len(entrants) < len(teams):
        twice = statistics.mode(team.source for team in teams)
        raise LineupError(f"{twice} is in the tournament twice")
    if len(entrants) < 2:
        raise LineupError("a tournament needs at least two teams")
    return entrants
