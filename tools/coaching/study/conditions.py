"""The ways in which a study's teams are coached."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.coach.techniques import TECHNIQUES, read_techniques, split_techniques
from touchline.tools.matches.lineup import Lineup, LineupError, is_class_name, lineup

NONE, RANDOM, LIVE, ADAPTIVE, ADAPTIVE_REAL = "none", "random", "live", "adaptive", "adaptive-real"
# As in the paper, each of the lettered conditions adds one technique to the one before it.
USUAL_CONDITIONS = (NONE, RANDOM, *itertools.accumulate(TECHNIQUES), ADAPTIVE)
REHEARSED = (ADAPTIVE, ADAPTIVE_REAL)

_NAMED = (NONE, RANDOM, LIVE, *REHEARSED)


@dataclass(frozen=True)
class Condition:
    name: str
    learned: str = ""  # These techniques are learned from the logs.
    live: str = ""  # These techniques are applied during the match.
    coach: str = ""  # This is the class or the start command of a user's coach.
    advice_file: Path | None = None  # This is a user's own file of advice.

    @property
    def needs_logs(self) -> bool:
        return bool(self.learned or self.name in REHEARSED)

    def applied_to(self, team: Lineup) -> Lineup:
        return lineup(team, coach=self.coach, advice=self.advice_file, techniques=self.live)


def read_condition(word: str) -> Condition:
    """Return the condition that a word on the command line names, or raise LineupError."""
    if (name := word.lower()) in _NAMED:
        return Condition(name, learned=TECHNIQUES * (name == RANDOM), live=TECHNIQUES * (name == LIVE))
    if is_class_name(word):
        return Condition(word, coach=word)
    if name.endswith(".clang"):
        return Condition(word, advice_file=Path(word))
    try:
        techniques = read_techniques(word)
    except ValueError:
        raise LineupError(
            f"a condition is one of {', '.join(_NAMED)}, some of the letters {TECHNIQUES}, a module:Class or a .clang"
            f" file, not {word!r}"
        ) from None
    return Condition(techniques, *split_techniques(techniques))
