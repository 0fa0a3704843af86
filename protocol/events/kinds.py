"""An event, and the moments of a match that events are made from. Positions are in the left team's coordinates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from touchline.protocol.pitch import NOBODY

PASS, SHOT, INTERCEPTION, TACKLE, CATCH, GOAL = "pass", "shot", "interception", "tackle", "catch", "goal"
RESTART, OFFENCE, CARD, PENALTY = "restart", "offence", "card", "penalty"
KICK = "kick"  # This is a way to touch the ball, as TACKLE and CATCH also are.

# These are outcomes. The outcome of a restart or an offence is a play mode's name, and that of a card its colour.
COMPLETE, INTERCEPTED, OUT, OFFSIDE = "complete", "intercepted", "out", "offside"
SCORED, SAVED, BLOCKED, MISSED, OWN_GOAL = "scored", "saved", "blocked", "missed", "own_goal"


class Event(NamedTuple):
    """Something that happened in a match.

    `frame` indexes the frames or sights. For a pass or a shot, it is the last one before the kick.
    """

    kind: str
    outcome: str
    frame: int
    time: int
    side: int
    shirt: int  # This is 0 if the event is the whole team's.
    x: float
    y: float
    # The next five say when and where a pass or a shot ended, and who had the ball then.
    end_frame: int = -1
    end_x: float = math.nan
    end_y: float = math.nan
    other_side: int = NOBODY
    other_shirt: int = 0
    mode: str = ""  # This is the play mode in which a pass or a shot was made.


class Scene(NamedTuple):
    """One cycle. Players are indexed by side * 11 + shirt - 1, and the places of those who are not playing are NaN."""

    frame: int
    time: int
    mode: int
    score: Sequence[int]
    ball: Sequence[float]  # This holds x, y, vx and vy.
    x: Sequence[float]
    y: Sequence[float]
    cards: Sequence[int]
    goalies: Sequence[int]


class Touch(NamedTuple):
    player: int
    how: str
