"""What the rounds so far show: their differences and the verdict.

A team may fail only when it is losing, and then the matches that ran through flatter it. So a verdict must also hold
if every match that failed had gone as badly for that verdict as any match against the same opponent did.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from touchline.protocol.records import Array
from touchline.tools.comparison import sequential
from touchline.tools.comparison.schedule import Leg, Round
from touchline.tools.study.match_jobs import MatchRecord


class Game(NamedTuple):
    """A leg with its record."""

    leg: Leg
    record: MatchRecord

    @property
    def goals(self) -> list[int]:
        """The version's goals, and then its opponent's."""
        return [self.record["score"][side] for side in (self.leg.side, 1 - self.leg.side)]

    @property
    def margin(self) -> float:
        return np.nan if self.record["faults"] else self.goals[0] - self.goals[1]

    @property
    def is_suspect(self) -> bool:
        """Whether it has no score, or perhaps a flattering one. A failure before the kick-off cannot flatter."""
        return bool(self.record["faults"]) or any(failure["had_begun"] for failure in self.record["failures"])


class PlayedRound:
    """A round with its results. It counts only if all its matches do, so that the versions keep the same seeds."""

    def __init__(self, planned: Round, records: Mapping[str, MatchRecord]) -> None:
        self.opponent, self.matches = planned.opponent, planned.matches
        self.games = [[Game(leg, records[leg.match.name]) for leg in legs] for legs in planned.legs]
        self.records = [records[match.name] for match in self.matches]
        self.counts = not any(record["faults"] for record in self.records)
        self.is_suspect = any(game.is_suspect for games in self.games for game in games)
        self.difference = self._difference([[game.margin for game in games] for games in self.games])

    def difference_supposing(self, *margins: float) -> float:
        """Return the difference if the first and the second version's suspect games had ended with these margins."""
        supposed = zip(self.games, margins, strict=True)
        return self._difference(
            [[own if game.is_suspect else game.margin for game in games] for games, own in supposed]
        )

    def _difference(self, margins: Sequence[Sequence[float]]) -> float:
        first, second = map(statistics.fmean, margins)
        is_head_to_head = len(self.matches) == len(self.games[0])
        return first if is_head_to_head else first - second


def differences(rounds: Iterable[PlayedRound]) -> Array:
    return np.array([each.difference for each in rounds if each.counts])


def estimate(rounds: Sequence[PlayedRound]) -> dict[str, Any]:
    values = differences(rounds)
    mean = float(values.mean()) if len(values) else None
    return {"difference": mean, "ci95": sequential.interval(values), "games": 2 * len(values)}


def ending(rounds: Sequence[PlayedRound], looks: Iterable[int], margin: float) -> tuple[sequential.Verdict, int] | None:
    """Look after each of these numbers of rounds. Return the first verdict that ends the run, with its number.

    The verdict is "undecided" if failures are so frequent that more matches cannot outweigh them.
    """
    known = np.append(0, sequential.verdicts(differences(rounds), margin))
    counted = np.cumsum([0, *(each.counts for each in rounds)])
    for look in looks:
        if (verdict := sequential.VERDICTS[known[counted[look]]]) == "undecided":
            continue
        if not any(each.is_suspect for each in rounds[:look]):
            return verdict, look
        worst, best = _extremes(rounds[:look])
        if _supports(_span(worst, best), verdict, margin):
            return verdict, look
        if not _supports([worst.mean(), best.mean()], verdict, margin):
            return "undecided", look
    return None


def doubt(rounds: Sequence[PlayedRound], margin: float) -> dict[str, Any] | None:
    """Return the interval that allows for failures, and what the other matches alone say. Without failures, None."""
    if not any(each.is_suspect for each in rounds):
        return None
    known = np.append(0, sequential.verdicts(differences(rounds), margin))
    return {"ci95": _span(*_extremes(rounds)), "verdict_without_failures": sequential.VERDICTS[known[-1]]}


def _extremes(rounds: Sequence[PlayedRound]) -> tuple[Array, Array]:
    """Return the rounds' differences if the suspect games had gone worst for the first version, and if best."""
    seen = defaultdict[str, list[float]](list)
    for each in rounds:
        seen[each.opponent] += [game.margin for games in each.games for game in games if not game.record["faults"]]
    ranges = {opponent: (min(own, default=0), max(own, default=0)) for opponent, own in seen.items()}
    worst, best = ([each.difference_supposing(*ranges[each.opponent][::way]) for each in rounds] for way in (1, -1))
    return np.array(worst), np.array(best)


def _span(worst: Array, best: Array) -> list[float] | None:
    low, high = sequential.interval(worst), sequential.interval(best)
    return [low[0], high[1]] if low and high else None


def _supports(bounds: Sequence[float] | None, verdict: sequential.Verdict, margin: float) -> bool:
    low, high = bounds or (-np.inf, np.inf)
    return bool({"first": low > 0, "second": high < 0, "equal": -margin < low and high < margin}[verdict])
