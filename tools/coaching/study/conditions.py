"""The ways in which a study's teams are coached."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.coach.techniques import (
    DEFAULT_TECHNIQUES,
    PAPER_TECHNIQUES,
    TECHNIQUES,
    read_techniques,
    split_techniques,
)
from touchline.tools.matches.lineup import Lineup, LineupError, is_class_name, lineup
from touchline.tools.matches.naming import split_name

NONE, RANDOM, LIVE, ADAPTIVE, ADAPTIVE_REAL = "none", "random", "live", "adaptive", "adaptive-real"
# As in the paper, each rung of the ladder adds one technique to the one before it.
_LADDER = tuple(itertools.accumulate(PAPER_TECHNIQUES))
USUAL_CONDITIONS = tuple(dict.fromkeys((NONE, RANDOM, *_LADDER, DEFAULT_TECHNIQUES, LIVE, ADAPTIVE)))
REHEARSED = (ADAPTIVE, ADAPTIVE_REAL)

_REHEARSAL = (
    "Before the games, the coach tries advice out on this very team, and keeps what helps. It rehearses against"
)
_NAMED = {
    NONE: "The team plays with no advice. Every other condition is compared with this one.",
    RANDOM: "The coach sends random pairs of learned conditions and actions, drawn anew for each game.",
    LIVE: "The coach has seen no logs. It learns during each game, with its default techniques.",
    ADAPTIVE: f"{_REHEARSAL} a stand-in, which it fits to the opponent's logs.",
    ADAPTIVE_REAL: f"{_REHEARSAL} the opponent itself.",
}
_LETTERS = {
    "F": "the model's formation, as fixed rectangles (F)",
    "P": "the model's places, which follow the ball (P)",
    "S": "set plays, which it plans during the game (S)",
    "R": "rules to pass as the model does and to block the opponent's passes (R)",
    "M": "marking of the opponent's forwards (M)",
}


@dataclass(frozen=True)
class Condition:
    name: str
    learned: str = ""  # These techniques are learned from the logs.
    live: str = ""  # These techniques are applied during the match.
    coach: str = ""  # This is the class or the start command of a user's coach.
    advice_file: Path | None = None  # This is a user's own file of advice.
    whole: str = ""  # If this condition leaves rules out of another's advice, this is the other's name.
    left_out: str = ""  # This names the rules that it leaves out.
    advice: str = ""  # This is the text of the advice that remains.

    @property
    def needs_logs(self) -> bool:
        return bool(self.learned or self.name in REHEARSED)

    @property
    def description(self) -> str:
        if self.name in _NAMED:
            return _NAMED[self.name]
        if self.coach:
            return f"The team has a coach of your own, {self.coach}."
        if self.whole:
            return f"The coach sends the file {self.whole}, but with {self.left_out} left out."
        if self.advice_file:
            return "The coach sends this file of advice."
        return f"The coach teaches {'; '.join(_LETTERS[letter] for letter in self.name)}."

    def applied_to(self, team: Lineup) -> Lineup:
        return lineup(team, coach=self.coach, advice=self.advice_file, techniques=self.live)


def own_coach(text: str) -> Condition:
    """Return the condition for a user's coach, which may be given as NAME=COACH. Raises LineupError."""
    try:
        name, coach = split_name(text)
    except ValueError as error:
        raise LineupError(str(error)) from None
    if name.lower() in _NAMED or (name and set(name) <= set(TECHNIQUES)):
        raise LineupError(f"{name} is the name of a bundled condition, so give your coach another")
    return Condition(name or coach, coach=coach)


def read_condition(word: str) -> Condition:
    """Return the condition that a word on the command line names, or raise LineupError."""
    if (name := word.lower()) in _NAMED:
        return Condition(name, learned=PAPER_TECHNIQUES * (name == RANDOM), live=DEFAULT_TECHNIQUES * (name == LIVE))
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
