"""What a comparison's results.json holds."""

import shlex
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from touchline.tools.comparison import evidence, wording
from touchline.tools.comparison.evidence import Game, PlayedRound
from touchline.tools.comparison.schedule import SIDE_NAMES, Schedule, typed
from touchline.tools.comparison.sequential import Verdict

WORST_LOSSES = 3  # This many are listed for each version.

_COUNTS = "shots shots_on_target passes interceptions tackles catches fouls offsides yellow_cards red_cards".split()


def results_of(
    schedule: Schedule, rounds: Sequence[PlayedRound], verdict: Verdict, folder: Path, engine: int | None
) -> dict[str, Any]:
    plan, server = schedule.plan, next(iter(schedule.fixtures.values())).settings.server
    results = {
        "verdict": verdict,
        **evidence.estimate(rounds),
        "settings": {
            "sides": {label: typed(side) for label, side in schedule.sides.items()},
            **{name: getattr(plan, name) for name in ("margin", "max_games", "seed")},
            "options": list(plan.options),
            "half_time": server["half_time"],
            "engine": engine,
        },
        **{
            name: _version(label, rounds, index, folder)
            for index, (name, label) in enumerate(zip(("first", "second"), schedule.versions, strict=True))
        },
        "opponents": [
            _against(opponent, [each for each in rounds if each.opponent == opponent])
            for opponent in (schedule.opponents if plan.opponents else ())
        ],
        "not_counted": 2 * sum(not each.counts for each in rounds),
        "doubt": evidence.doubt(rounds, plan.margin),
        "matches": [
            {name: value for name, value in record.items() if name != "statistics"}
            | {"left": match.sides[0], "right": match.sides[1], "counted": each.counts}
            for each in rounds
            for match, record in zip(each.matches, each.records, strict=True)
        ],
    }
    return results | {"finding": wording.finding(results), "warnings": wording.warnings(results)}


def _counted(rounds: Sequence[PlayedRound], version: int) -> list[Game]:
    return [game for each in rounds if each.counts for game in each.games[version]]


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.fmean(known) if known else None


def _against(opponent: str, rounds: Sequence[PlayedRound]) -> dict[str, Any]:
    first, second = (_mean([game.margin for game in _counted(rounds, version)]) for version in range(2))
    return {"opponent": opponent, "first": first, "second": second, **evidence.estimate(rounds)}


def _version(label: str, rounds: Sequence[PlayedRound], version: int, folder: Path) -> dict[str, Any]:
    games = _counted(rounds, version)
    won = sum(game.record["winner"] == SIDE_NAMES[game.leg.side] for game in games)
    drawn = sum(game.record["winner"] is None for game in games)
    losses = sorted((game for game in games if game.margin < 0), key=lambda game: game.margin)[:WORST_LOSSES]
    return {
        "name": label,
        "won": won,
        "drawn": drawn,
        "lost": len(games) - won - drawn,
        "goals_for": _mean([game.goals[0] for game in games]),
        "goals_against": _mean([game.goals[1] for game in games]),
        "failures": sum(bool(game.record["failures"]) for each in rounds for game in each.games[version]),
        "statistics": _statistics([game for game in games if "statistics" in game.record]),
        "worst_losses": [_loss(game, folder) for game in losses],
    }


def _statistics(games: Sequence[Game]) -> dict[str, Any] | None:
    """Return the means for a match, if the logs were read."""
    if not games:
        return None
    own = [game.record["statistics"][game.leg.side] for game in games]
    return {
        **{name: _mean([each[name] for each in own]) for name in ("possession", "pass_success", "distance", *_COUNTS)},
        "shots_against": _mean([game.record["statistics"][1 - game.leg.side]["shots"] for game in games]),
    }


def _loss(game: Game, folder: Path) -> dict[str, Any]:
    leg, seed = game.leg, game.record["seed"]
    replay = None
    if logs := game.record["logs"]:
        is_kept = (folder / logs[0]).exists()  # Otherwise the user's own options have put it elsewhere.
        replay = shlex.join(["touchline", "replay", str(folder / logs[0]) if is_kept else logs[0]])
    elif not leg.fixture.has_outside_team:
        replay = leg.fixture.command(seed, "--fast", "--watch")
    opponent = leg.match.sides[1 - leg.side]
    return {"opponent": opponent, "side": SIDE_NAMES[leg.side], "score": game.goals, "seed": seed, "replay": replay}
