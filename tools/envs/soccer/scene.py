"""A scene says how an episode begins and ends, and what it pays. Each episode has one, beside its own progress."""

from typing import Annotated

from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Record, Records, Vector, dtype_of
from touchline.tools.envs.soccer.episode_plan import EVENTS, OUTCOMES

LAYOUTS = ("none", "formation", "half_field", "keepaway")
NO_LAYOUT, FORMATION, HALF_FIELD, KEEPAWAY = range(len(LAYOUTS))


class Range(Record):
    """A number is drawn from `low` to `high` for each episode."""

    low: float
    high: float


class Spot(Record):
    """Where the ball or a player starts, in the left team's coordinates."""

    placed: int  # This is 1 if `x` and `y` are given. Otherwise the layout places it.
    from_ball: int  # This is 1 if they are measured from the ball.
    absent: int  # This is 1 for a player who sits the episode out.
    x: Range
    y: Range
    vx: Range
    vy: Range
    body: Range  # This is in degrees, or NaN for a player who faces the ball.
    stamina: Range  # This is NaN for a fresh player.


class Rewards(Record):
    """What the left team is paid. The right team gets the negative."""

    goal: float
    conceded: float
    cycle: float  # This is paid for each step that does not terminate the episode.
    progress: float  # This is paid for each metre that the ball comes nearer the right team's goal.
    events: Annotated[Vector[float], len(EVENTS)]
    outcomes: Annotated[Vector[float], len(OUTCOMES)]


class Scene(Record):
    """The part of a scenario that `reset` can change."""

    layout: int  # This indexes LAYOUTS.
    mode: int
    informed: int  # This is 1 if the players know the scene from the start.
    max_cycles: int  # An episode is truncated after this many steps, or never if this is 0.
    ends: int  # This has a bit for each of the OUTCOMES that terminates an episode.
    area_x: Range
    area_y: Range
    rewards: Rewards
    ball: Spot
    players: Annotated[Records[Spot], PLAYERS]


class Episode(Record):
    """What an environment remembers of an episode, beyond its match and its players' minds."""

    seed: int
    steps: int
    in_play: int  # This is 1 once the ball has been in play.
    possession: int  # This side was the last to touch the ball alone, or it is NOBODY.
    tackling: int  # This has a bit for each player who was down from a tackle in the last cycle.
    strikers: int  # This has a bit for each player who sent the ball on its present course.
    kicked: int  # This is 1 if that was by a kick.
    on_target: int  # This is 1 if that course is a shot's.
    struck_x: float  # The course began at this point.
    struck_y: float
    events: Annotated[Vector[int], len(EVENTS)]  # Each is 1 for the left team, -1 for the right and 0 for neither.
    scene: Scene


SCENE, EPISODE = dtype_of(Scene), dtype_of(Episode)
