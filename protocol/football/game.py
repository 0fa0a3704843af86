"""A whole game as a list of downs, and the drives that they make up. Side 0 is the left team, and 1 the right."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from touchline.protocol.football.terms import FIELD_LENGTH, NOBODY, OUTCOME_NAMES

DOWNS, YARDS_TO_GAIN = 4, 10
GOAL_LINE = int(FIELD_LENGTH)
KICK_OUTCOMES = ("punt", "field_goal", "missed_field_goal")
ENDINGS = ("touchdown", *KICK_OUTCOMES, "downs", "interception", "fumble", "safety", "end_of_half")
MOST_MISSED_CALLS = 5
MAX_DRIVE = DOWNS * GOAL_LINE // YARDS_TO_GAIN  # No drive has more downs than this.

_TO_THE_POSTS = 17  # A kick is taken 7 yards behind the line, and the posts are 10 beyond the goal line.


class Situation(NamedTuple):
    """How a game stands before a down."""

    number: int  # This counts the game's downs from 0, kicks included.
    drive: int  # This counts the game's drives from 0.
    half: int  # This is 1 or 2.
    clock: int  # This many seconds are left in the half.
    side: int  # This side has the ball.
    down: int  # This is from 1 to 4.
    distance: int  # The offence needs this many yards for a first down, or for a touchdown if that is nearer.
    line: int  # The ball is this many yards from the offence's own goal line.
    score: tuple[int, int]  # These are the left and the right team's points.

    @property
    def lead(self) -> int:
        """The points by which the offence is ahead. This is negative if it is behind."""
        return self.score[self.side] - self.score[1 - self.side]

    @property
    def field_goal_length(self) -> int:
        """The length in yards of a field goal from here."""
        return GOAL_LINE - self.line + _TO_THE_POSTS


class Down(NamedTuple):
    """A play or a kick, and what came of it."""

    situation: Situation
    play: int  # This is the number of the play in the log, or NOBODY for a kick.
    outcome: str  # This is one of OUTCOME_NAMES or KICK_OUTCOMES.
    yards: int  # A play gained this many. For a kick, this is its length.
    ending: str  # This is one of ENDINGS if the down ended its drive, and is otherwise empty.
    score: tuple[int, int]  # This is the score afterwards.
    is_last: bool  # This is True if the down ended the game.
    missed_calls: tuple[int, ...]  # The coaches of these sides gave no call in time, so their plays were drawn.


class Drive(NamedTuple):
    """One side's downs, from when it got the ball until it gave it up."""

    side: int
    half: int
    clock: int  # It began with this many seconds left in the half, on this yard line.
    line: int
    plays: int  # These two leave out a kick.
    yards: int
    ending: str  # This is one of ENDINGS, or is empty if the drive is still under way.
    score: tuple[int, int]  # This is the score afterwards.


def drives_of(downs: Iterable[Down]) -> list[Drive]:
    """Return the drives that these downs make up."""
    drives = []
    for _, group in itertools.groupby(downs, key=lambda down: down.situation.drive):
        first, *_ = drive = list(group)
        start, gains = first.situation, [down.yards for down in drive if down.play != NOBODY]
        place = start.side, start.half, start.clock, start.line
        drives.append(Drive(*place, len(gains), sum(gains), drive[-1].ending, drive[-1].score))
    return drives


def missed_calls(downs: Sequence[Down], teams: Sequence[str]) -> list[str]:
    """Return a fault for each coach that missed too many calls for the game to count as a result."""
    counts = {team: sum(side in down.missed_calls for down in downs) for side, team in enumerate(teams)}
    return [f"the coach of {team} missed {count} calls" for team, count in counts.items() if count > MOST_MISSED_CALLS]


def down_fields(down: Down) -> dict[str, Any]:
    """Return a down as a message holds it."""
    return down._asdict() | {"situation": down.situation._asdict()}


def read_situation(fields: Mapping[str, Any]) -> Situation:
    """Return the situation that a message's fields describe. Raises ValueError, TypeError or LookupError."""
    *numbers, (left, right) = (fields[name] for name in Situation._fields)
    situation = Situation._make([*numbers, (left, right)])
    if not (_are_whole(*numbers, left, right) and situation.side in (0, 1)):
        raise ValueError("a damaged situation")
    return situation


def read_down(fields: Mapping[str, Any]) -> Down:
    """Return the down that a message's fields describe. Raises ValueError, TypeError or LookupError."""
    left, right = fields["score"]
    nested = {"situation": read_situation(fields["situation"]), "score": (left, right)}
    down = Down._make(nested.get(name, fields[name]) for name in Down._fields)
    has_names = down.outcome in OUTCOME_NAMES + KICK_OUTCOMES and down.ending in ("", *ENDINGS)
    if not (has_names and _are_whole(down.play, down.yards, left, right) and set(down.missed_calls) <= {0, 1}):
        raise ValueError("a damaged down")
    return down._replace(is_last=down.is_last is True, missed_calls=tuple(down.missed_calls))


def _are_whole(*numbers: object) -> bool:
    return all(type(number) is int for number in numbers)
