"""The matches that the coach learns from or rehearses in, which are played again and then left out if they fail."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from touchline.tools.coaching.trials import Matchup
from touchline.tools.matches.fixture import MatchError, Result
from touchline.tools.runtime.terminal import printable
from touchline.tools.study.match_jobs import MOST_FAILURES_AT_FIRST, MOST_FAILURES_LATER, headline, try_to_play

LEFT_OUT = "left out of the coach's preparation"

Failures: TypeAlias = list[tuple[str, str, str]]  # Each has the match, the cause, and what became of the match.


@dataclass(frozen=True)
class RetriedMatchup(Matchup):
    """A matchup that notes its failures. They are lost unless it plays in one process, as a job does."""

    retries: int = 0
    failures: Failures = field(default_factory=list)
    _has_result: list[bool] = field(default_factory=list)  # This has an entry for each match so far.

    @classmethod
    def of(cls, matchup: Matchup, retries: int) -> "RetriedMatchup":
        return cls(matchup.team, matchup.opponent, matchup.options, retries)

    def sound_result(self, seed: int, advice: str = "", logs: Path | None = None) -> Result | None:
        """Return None if every attempt fails. Raise MatchError if a side cannot play at all."""
        name, causes = f"{self.team.label} v {self.opponent.label}, seed {seed}", list[str]()
        for number in range(1, self.retries + 2):
            result, error = try_to_play(lambda folder: self.play(seed, advice, folder), logs and logs / str(number))
            if result and not result.faults:
                break
            causes.append("; ".join(result.faults) if result else str(error))
            print(printable(f"{name}, attempt {number}, failed: {headline(causes[-1])}"), file=sys.stderr, flush=True)
            result = None
        self.failures.extend((name, headline(cause), "played again" if result else LEFT_OUT) for cause in causes)
        self._has_result.append(result is not None)
        most = MOST_FAILURES_LATER if any(self._has_result) else MOST_FAILURES_AT_FIRST
        if self._has_result[-most:] == [False] * most:
            raise MatchError(f"{most} matches in a row could not be played. The last, {name}, failed: {causes[-1]}")
        return result
