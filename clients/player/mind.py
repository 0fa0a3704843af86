"""All that one player knows and intends. Coordinates are the team's own: it attacks +x. Angles are in radians.

An age counts cycles. Nothing here is shared between players.
"""

import numpy as np

from touchline.clients.advice.records import ORDERS, SITUATION
from touchline.clients.player.style import ANCHORS, GOALIE, HABITS, ROLES, Style
from touchline.protocol.chance import STREAM
from touchline.protocol.parameters import PARAMETERS
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Record, layout

HORIZON = 50  # cycles of prediction
NEVER = 1000  # more cycles than anything takes
LOST = 40  # the age at which a sighting means nothing
NO_ONE = -1
NOT_LEARNED = -2  # differs from every player type, the unknown one too
SECTORS = 24  # of the circle that a player looks round
MESSAGE_LENGTH = 10
OURS, THEIRS = 0, 1

# `thrust` is a full dash's acceleration. `kicks`, `turns` and `dashes` are the server's counts.
SELF = layout(
    ints="kicks turns dashes frozen bumped",
    floats="x y vx vy variance body neck face stamina capacity thrust decay",
)

# A Kalman filter's covariance of position and velocity along one axis.
SPREAD = layout(floats="position both velocity")
# `touched_by` is OURS or THEIRS. `along` the line of sight the ball is seen less well than `across` it.
BALL = layout(ints="age touched_by", floats="x y vx vy", along=SPREAD, across=SPREAD)

# Team-mates by shirt, then opponents by the best guess of theirs. The velocity is the last step that was seen.
# `lag` is how many cycles a standing start costs, `reach` how far away the player can kick the ball.
TRACK = layout(
    ints="age body_age frozen kind",
    floats="x y vx vy variance body_x body_y speed lag reach",
)

# Who gets to the ball first, and when. `mate` is the quickest team-mate other than this player.
RACE = layout(
    ints="my_cycles mate_cycles their_cycles mate opponent possession",
    floats="x y their_line",  # where the ball is first reached; their offside line
)

# What the body does this cycle, and the rotation and the ball's acceleration that it expects.
# A stride is a dash with one leg pushing in `direction`. A move has its x in `power` and its y in `direction`.
STAND, TURN, DASH, STRIDE, KICK, TACKLE, CATCH, MOVE = range(8)
ACT = layout(ints="kind", floats="power direction rotation ball_ax ball_ay")

# Something to do with the ball: to send it along (ux, uy) with the last of `kicks`, to be at (x, y) after `cycles`.
# `favour` is the coach's opinion of it.
HOLD, CARRY, DRIBBLE, PASS, CLEAR, SHOOT = range(6)
FORBIDDEN, NEUTRAL, ADVISED = -1, 0, 1
OPTION = layout(ints="kind receiver cycles kicks favour", floats="x y ux uy speed liking odds")
MAX_OPTIONS = 896

# An opponent as the search for a kick sees it.
THREAT = layout(ints="goalie", floats="x y speed reach delay doubt body_x body_y")

# A team-mate who is well placed for the pass after next.
OUTLET = layout(ints="index", floats="worth")
OUTLETS = 3

POINT = layout(floats="x y")
PLACE = layout(ints="role", anchors=(POINT, len(ANCHORS)))
CALLED_PASS = layout(ints="receiver tick", floats="x y")
GAZE = layout(ints="waited", seen_at=(np.int64, SECTORS), appeal=(np.float64, SECTORS))

_WHO = (
    "side",
    "end",  # the side whose coordinates the player uses; only a shoot-out changes it
    "index",  # shirt - 1
    "role",
    "greeted",  # it has asked the server for its way of seeing
)
_MATCH = (
    "tick",  # counts the cycles since kick-off, those in which the clock stands still too
    "time",
    "mode",
    "mode_age",
    "caught",  # this free kick follows a goalie's catch
    "their_goalie",
    "shootout_end",  # the side whose goal is shot at
    "penalties",  # that the team has been awarded in the shoot-out
)
_DOING = (
    "held_for",  # cycles at the ball
    "barred",  # it took the restart, and may not play the ball again
    "pressing",
    "taking",  # this penalty
    "attending",  # the team-mate that it listens to
    "watching",  # the opponent that it marks
    "plan_tick",
    "opening_tick",
    "catch_tick",  # from which it may catch again
    "threat_count",
    "option_count",
)
_MEASURES = (
    "ball_distance",
    "kickable",  # the player's own reach
    "strength",  # the most acceleration that it can give the ball now
    "station_x station_y",  # where it should be
    "opening_x opening_y",  # the offset from its place at which it is free for a pass
    "line_x",  # the coach's offside line
    "effort",  # the share of full power for getting to its station
    "urgency",  # 1 when it may dash itself into exhaustion
)
MIND = layout(
    ints=" ".join(_WHO + _MATCH + _DOING),
    floats=" ".join(_MEASURES),
    stream=STREAM,
    me=SELF,
    ball=BALL,
    race=RACE,
    act=ACT,
    plan=OPTION,
    called=CALLED_PASS,
    gaze=GAZE,
    habits=layout(floats=" ".join(HABITS)),
    players=(TRACK, PLAYERS),
    roll=(np.float64, HORIZON + 1),  # how far a ball of unit speed rolls in each number of cycles
    places=(PLACE, TEAM_SIZE),
    spots=(POINT, TEAM_SIZE),  # where the formation puts each team-mate now
    threats=(THREAT, TEAM_SIZE),
    outlets=(OUTLET, OUTLETS),
    message=(np.uint8, 16),
    params=PARAMETERS,
    situation=SITUATION,
    orders=ORDERS,
    options=(OPTION, MAX_OPTIONS),
)


def prepare(mind: Record, style: Style, params: Record, side: int, shirt: int, seed: int) -> None:
    """Fill a zeroed mind. Shirt 1 keeps goal."""
    mind.params = params
    mind.side, mind.end, mind.index = side, side, shirt - 1
    mind.stream.state = np.random.SeedSequence([seed % 2**64, side, shirt]).generate_state(1, np.uint64)[0]
    for name, value in style.habits.items():
        mind.habits[name] = value
    places = mind.places
    places["role"][0] = GOALIE
    places["anchors"]["x"][0] = -HALF_LENGTH + 3.0
    for number, place in style.places.items():
        places["role"][number - 1] = ROLES.index(place.role)
        places["anchors"][number - 1] = [getattr(place, anchor) for anchor in ANCHORS]
    mind.role = places["role"][shirt - 1]
    mind.roll[1:] = np.cumsum(params.ball_decay ** np.arange(HORIZON))
    _know_nothing(mind)


def _know_nothing(mind: Record) -> None:
    players = mind.players
    players["age"] = players["body_age"] = mind.ball.age = LOST
    players["variance"] = mind.me.variance = HALF_LENGTH**2
    players["kind"] = NOT_LEARNED
    mind.called.receiver = mind.attending = mind.watching = NO_ONE
    homes = mind.places["anchors"][:, ANCHORS.index("home")]
    for axis in "xy":
        players[axis] = np.concatenate([homes[axis], -homes[axis]])
    mind.their_goalie = TEAM_SIZE
    mind.race.my_cycles = mind.race.mate_cycles = mind.race.their_cycles = NEVER
    mind.plan_tick = mind.called.tick = mind.opening_tick = -NEVER
