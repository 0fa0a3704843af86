"""Football logs' statistics, from a row for each play."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from touchline.protocol.football.terms import NOBODY, OUTCOME_NAMES
from touchline.protocol.logs.football import FootballLog
from touchline.protocol.records import by_key


class Play(NamedTuple):
    """The facts about one logged play."""

    play: int
    offence: str
    defence: str
    recognised: str | None  # The quarterback took the defence for this one by the end of the play.
    outcome: str
    line: float
    yards: float
    reward: float
    steps: int
    # The pass came down here, with x from the line of scrimmage. Both are None if there was no pass.
    pass_x: float | None
    pass_y: float | None


def plays_of(log: FootballLog) -> list[Play]:
    """Return the facts about each of a log's plays."""
    offences, defences = log.header["offences"], log.header["defences"]
    frames = by_key(log.frames)
    thrown = np.where(frames["receiver"] != NOBODY, np.arange(len(frames)), -1)
    plays = []
    for snap, result, start, end in zip(by_key(log.snaps), log.results, log.starts, log.starts[1:], strict=False):
        known = frames["recognised"][start:end]
        known, throw, line = known[known != NOBODY], thrown[start:end].max(), float(snap["line"])
        aim = frames["aim"][throw].tolist()
        plays.append(
            Play(
                int(snap["play"]),
                offences[snap["offence"]],
                defences[snap["defence"]],
                defences[known[-1]] if len(known) else None,
                OUTCOME_NAMES[result["outcome"]],
                line,
                float(result["yards"]),
                float(result["reward"]),
                int(end - start),
                *((aim[0] - line, aim[1]) if throw >= 0 else (None, None)),
            )
        )
    return plays


def report(plays: Sequence[Play]) -> dict[str, Any]:
    """Return the statistics of some plays, in all and against each defence."""
    defences = sorted({play.defence for play in plays})
    return _summary(plays) | {
        "defences": {name: _summary([p for p in plays if p.defence == name]) for name in defences}
    }


def _summary(plays: Sequence[Play]) -> dict[str, Any]:
    return {
        "plays": len(plays),
        "yards": _mean([play.yards for play in plays]),
        "reward": _mean([play.reward for play in plays]),
        "recognition": _mean([play.recognised == play.defence for play in plays if play.recognised is not None]),
        "outcomes": {name: sum(play.outcome == name for play in plays) for name in OUTCOME_NAMES[1:]},
    }


def _mean(values: Sequence[float]) -> float | None:
    mean = float(np.mean(values)) if values else np.nan
    return round(mean, 4) if np.isfinite(mean) else None
