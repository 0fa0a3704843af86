"""A round robin of styles, team files, classes and outside teams, on the study runner."""

import functools
import itertools
import statistics
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.inprocess import driver
from touchline.tools.matches.fixture import arrange, winner_by_goals
from touchline.tools.matches.lineup import Lineup, LineupError
from touchline.tools.matches.match_options import deciding_options
from touchline.tools.study import headless, tournament_report
from touchline.tools.study.fingerprints import first_settings, side_files, side_settings, upgraded_options
from touchline.tools.study.match_jobs import USUAL_POLICY, Match, MatchPolicy, MatchRunner
from touchline.tools.study.runner import job_seed, open_study
from touchline.tools.study.statistics import interval, share_interval

_WIN, _DRAW, _LOSS = 3, 1, 0  # A team gets this many points for each outcome.


def run(
    teams: Sequence[Lineup],
    folder: Path,
    *,
    games: int = 10,
    seed: int = 1,
    options: Sequence[str] = (),
    policy: MatchPolicy = USUAL_POLICY,
    executor: Executor | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Play a round robin, and return what results.json holds.

    Each pair plays `games` matches, taking the left side in turn. Teams and games may be added to a folder, since a
    match's seed depends only on its pair and its number.
    """
    entrants = _by_label(teams)
    pairs = list(itertools.combinations(sorted(entrants), 2))
    draw = [(pair[::-1] if game % 2 else pair, game) for game in range(games) for pair in pairs]
    fixtures = {sides: arrange([entrants[side] for side in sides], options, None, fast=True) for sides, _ in draw}
    files = {label: side_files(team) for label, team in entrants.items()}
    dependencies: dict[tuple[str, ...], dict[str, Any]] = {
        (left, right): {
            "settings": side_settings(entrants[left], entrants[right]),
            "files": files[left] | files[right],
            "first_settings": first_settings(f"the team {left}", entrants[left])
            | first_settings(f"the team {right}", entrants[right]),
        }
        for left, right in fixtures
    }
    own = teams[0].label
    schedule = [
        Match(
            f"{sides[0]} v {sides[1]} {game + 1}",
            sides,
            match_seed := job_seed(seed, *sides, game),
            functools.partial(headless.play, fixtures[sides], match_seed),
            has_outside_team=fixtures[sides].has_outside_team,
            own_sides=[own],
            **dependencies[sides],
        )
        for sides, game in draw
    ]
    if any(map(headless.needs_fixed_ports, fixtures.values())):
        workers = 1
    settings = {"seed": seed, **deciding_options(options)}
    terms: dict[str, Any] = {"engine": ENGINE_VERSION, "products": ("report.html",), "upgrade": upgraded_options}
    with open_study(folder, "tournament", settings, executor=executor, workers=workers, **terms) as study:
        records = MatchRunner(study, policy).run(schedule, "Matches", driver.warm_up).values()
        matches = [
            _with_outcome(result) | {"left": left, "right": right}
            for ((left, right), _), result in zip(draw, records, strict=True)
        ]
        rows = [_record(matches, label) for label in entrants]
        played = {
            "seed": seed,
            "games": games,
            "options": list(options),
            "sides": {label: team.source for label, team in entrants.items()},
            "half_time": next(iter(fixtures.values())).settings.server["half_time"],
            "engine": study.engine,
        }
        results = study.write_results(
            {
                "settings": played,
                "table": sorted(rows, key=_rank),
                "pairs": [_record(matches, team, opponent) for team, opponent in pairs],
                "matches": matches,
            }
        )
        study.write("report.html", tournament_report.page(results, entrants))
    return results


def _with_outcome(result: dict[str, Any]) -> dict[str, Any]:
    """Add the keys that release 0.1.0 did not save."""
    winner = result["score"] and winner_by_goals(result["score"], result["penalties"])
    return {"winner": winner, "faults": [], "failures": []} | result


def _rank(row: Mapping[str, Any]) -> tuple[object, ...]:
    return not row["played"], -(row["points"] or 0), -(row["goal_difference"] or 0), row["team"]


def _record(matches: Sequence[Mapping[str, Any]], team: str, opponent: str | None = None) -> dict[str, Any]:
    """Return a team's record in these matches. A shoot-out or a toss decides who won, but adds no goals."""
    own = [match for match in matches if {team, opponent or team} <= {match["left"], match["right"]}]
    goals, points = [], []
    for match in (match for match in own if not match["faults"]):
        side = "left" if team == match["left"] else "right"
        goals.append(match["score"][:: 1 if side == "left" else -1])
        points.append(_WIN if match["winner"] == side else _LOSS if match["winner"] else _DRAW)
    margins = [scored - conceded for scored, conceded in goals]
    return {
        "team": team,
        **({"opponent": opponent} if opponent else {}),
        "played": len(goals),
        **{name: points.count(worth) for name, worth in (("won", _WIN), ("drawn", _DRAW), ("lost", _LOSS))},
        "not_counted": len(own) - len(goals),
        "goals_for": sum(scored for scored, _ in goals),
        "goals_against": sum(conceded for _, conceded in goals),
        "points": statistics.fmean(points) if goals else None,
        "points_interval": [_WIN * bound for bound in share_interval(np.divide(points, _WIN))] if goals else None,
        "goal_difference": statistics.fmean(margins) if goals else None,
        "goal_difference_interval": interval(margins),
    }


def _by_label(teams: Sequence[Lineup]) -> dict[str, Lineup]:
    """Return the teams by their labels, since teams' own names may repeat and an outside team's is not known."""
    entrants = {team.label: team for team in teams}
    if len(entrants) < len(teams):
        twice = statistics.mode(team.label for team in teams)
        raise LineupError(f"{twice} is in the tournament twice")
    if len(entrants) < 2:
        raise LineupError("a tournament needs at least two teams")
    return entrants
