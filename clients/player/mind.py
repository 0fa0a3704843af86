"""All that one player knows and intends: its world model, its plans and its orders.

Coordinates are the team's own, so it attacks towards +x. Angles are in radians, and an age counts cycles. Nothing here
is shared between players.
"""

from typing import Annotated

import numpy as np

from touchline.clients.advice.records import Orders, Situation
from touchline.clients.player.habits import Habits
from touchline.clients.player.style import ANCHORS, GOALIE, ROLES, Style
from touchline.protocol import commands
from touchline.protocol.chance import Stream
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Record, Records, UInt8, Vector, dtype_of

HORIZON = 50  # The ball is predicted this many cycles ahead.
CYCLES_AT_ONCE = 16  # A race to the ball is judged for this many cycles at once.
NEVER = 1000  # Nothing takes this many cycles.
LOST = 40  # A sighting of this age means nothing any more.
NO_ONE = -1
NOT_LEARNED = -2  # This differs from every player type, including the unknown one.
SECTORS = 24  # The circle that a player looks round is divided into this many sectors.
MESSAGE_LENGTH = 10
OURS, THEIRS = 0, 1
GOALIE_HOME_X = -HALF_LENGTH + 3.0

# An act's kind is that of a body command in protocol/commands.py, or one of these two. Standing sends no command.
# A stride is a dash in which one leg pushes at an angle, to steer.
STAND, STRIDE = range(len(commands.NAMES), len(commands.NAMES) + 2)

# These are the kinds of option with the ball. To carry is to run on with a dribble, without another kick.
HOLD, CARRY, DRIBBLE, PASS, CLEAR, SHOOT = range(6)
FORBIDDEN, NEUTRAL, ADVISED = -1, 0, 1
MAX_OPTIONS = 896
OUTLETS = 3


class SelfEstimate(Record):
    """What the player believes about its own body."""

    kicks: int  # These three are the server's counts of the commands that it has carried out.
    turns: int
    dashes: int
    frozen: int  # It cannot move for this many cycles, after a tackle or a foul.
    bumped: int  # This is 1 if it has just collided with something.
    x: float
    y: float
    vx: float
    vy: float
    variance: float  # This is the variance of its position.
    body: float  # This is the direction of its body.
    neck: float  # This is relative to the body.
    face: float  # This is the direction of its face, which is `body` plus `neck`.
    stamina: float
    capacity: float  # This is what is left of its stamina capacity.
    thrust: float  # This is the acceleration of a dash at full power.
    decay: float  # It keeps this share of its velocity from one cycle to the next.


class Covariance(Record):
    """A Kalman filter's uncertainty about the ball along one axis."""

    position: float  # This is the variance of the position.
    both: float  # This is the covariance of position and velocity.
    velocity: float  # This is the variance of the velocity.


class BallEstimate(Record):
    """What the player believes about the ball."""

    age: int
    touched_by: int  # This is OURS or THEIRS.
    x: float
    y: float
    vx: float
    vy: float
    along: Covariance  # The ball is seen less well along the line of sight than across it.
    across: Covariance


class Track(Record):
    """What the player believes about one player."""

    age: int
    body_age: int  # This is the age of the last sighting that showed the body's direction.
    frozen: int  # It cannot move for this many cycles, after a tackle.
    kind: int  # This is its player type, or NO_ONE if that is unknown.
    x: float
    y: float
    vx: float  # These two are the last step that it was seen to take.
    vy: float
    variance: float  # This is the variance of its position.
    body_x: float  # These two are the direction of its body, as a unit vector.
    body_y: float
    speed: float  # This is its top speed.
    lag: float  # A standing start costs it this many cycles.
    reach: float  # It can kick a ball that is this far away.


class InterceptTable(Record):
    """Who can reach the ball first, when and where."""

    my_cycles: int
    mate_cycles: int
    their_cycles: int
    mate: int  # This is the quickest team-mate other than this player, or NO_ONE.
    opponent: int  # This is the quickest opponent, or NO_ONE.
    possession: int  # This is OURS or THEIRS.
    x: float  # The ball is first reached at this point.
    y: float
    their_line: float  # This is the x of the opponents' offside line.


class Act(Record):
    """What the body does in this cycle, and what the player expects to come of it."""

    kind: int  # This is a body command's kind, STAND or STRIDE.
    power: float
    direction: float  # This is relative to the body. For a turn it is the moment.
    x: float  # A move goes to this point.
    y: float
    rotation: float  # The body is expected to turn by this much.
    ball_ax: float  # The ball is expected to accelerate by this much.
    ball_ay: float


class Option(Record):
    """Something that the player could do with the ball."""

    kind: int  # This is HOLD, CARRY, DRIBBLE, PASS, CLEAR or SHOOT.
    receiver: int  # This is the team-mate that a pass is for, or NO_ONE.
    cycles: int  # The ball reaches (x, y) this many cycles after the last kick.
    kicks: int  # It takes this many kicks. The first of two only sets the ball up.
    favour: int  # The coach finds it FORBIDDEN, NEUTRAL or ADVISED.
    x: float
    y: float
    ux: float  # The last kick sends the ball along this unit vector, at `speed`.
    uy: float
    speed: float
    liking: float  # Its worth is multiplied by this, so 1 is neutral.
    odds: float  # This is its chance of success, once it has been weighed.
    worth: float  # This is what it is expected to gain. Only `weigh_all` fills it.


class Threat(Record):
    """An opponent, as the search for a kick sees it."""

    goalie: int
    x: float
    y: float
    speed: float
    reach: float
    delay: float  # It loses this many cycles before it is running at full speed.
    doubt: float  # It may do better or worse than predicted by this many metres.
    body_x: float  # These two are the direction of its body, or both 0 if that is unknown.
    body_y: float


class Outlet(Record):
    """A team-mate who is well placed for the pass after next."""

    index: int
    worth: float  # The ball would be worth this much at its feet.


class Point(Record):
    """A point on the pitch."""

    x: float
    y: float


class Place(Record):
    """One shirt's place in the formation."""

    role: int  # This indexes style.ROLES.
    anchors: Annotated[Records[Point], len(ANCHORS)]  # It stands here for each of style.ANCHORS.


class CalledPass(Record):
    """The last pass that a team-mate announced."""

    receiver: int
    tick: int  # The call was heard at this tick.
    x: float  # The receiver should meet the ball at this point.
    y: float


class Gaze(Record):
    """Where the player has looked lately."""

    waited: int  # This many cycles have passed since its last sight.
    seen_at: Annotated[Vector[int], SECTORS]  # Each sector was last seen at this tick.
    appeal: Annotated[Vector[float], SECTORS]  # This is scratch space for how much each sector is worth a look.


class Mind(Record):
    """All that one player knows and intends."""

    side: int
    end: int  # The player uses this side's coordinates. Only a shoot-out makes it differ from `side`.
    index: int  # This is its shirt - 1.
    role: int  # This indexes style.ROLES. Advice may change it.
    greeted: int  # This is 1 once it has asked the server for its way of seeing.
    ignores_talk: int  # This is 1 if its team has a language of its own.
    task: int  # The bundled player last chose this one of the tasks in tasks.py.

    tick: int  # This counts the cycles since kick-off, including those in which the clock stands still.
    time: int
    mode: int
    mode_age: int
    caught: int  # This is 1 if the free kick follows a goalie's catch.
    their_goalie: int  # This indexes `players`.
    shootout_end: int  # Both teams shoot at this side's goal in the shoot-out.
    penalties: int  # The team has been awarded this many kicks in the shoot-out.

    held_for: int  # It has been at the ball for this many cycles.
    barred: int  # This is 1 if it took the restart, and so may not play the ball again.
    pressing: int  # This is 1 while it closes down the opponent with the ball.
    taking: int  # This is 1 if it takes this penalty.
    attending: int  # It listens to this team-mate, or to NO_ONE.
    watching: int  # It marks this opponent, or NO_ONE.
    plan_tick: int  # `plan` was chosen at this tick.
    opening_tick: int  # The opening was chosen at this tick.
    catch_tick: int  # It may catch again from this tick.
    placed: int  # This has a bit for each index in `advised_spots` that the coach has filled.
    threat_count: int
    option_count: int

    ball_distance: float
    kickable: float  # It can kick a ball that is this far away.
    strength: float  # This is the most acceleration that it can give the ball now.
    target_x: float  # It wants to be at this point while it does not have the ball.
    target_y: float
    opening_x: float  # At this offset from its place in the formation, it is free for a pass.
    opening_y: float
    line_x: float  # This is the offside line that the coach has advised.
    effort: float  # It runs to its target with this share of full power.
    urgency: float  # This is 1 when it may dash itself into exhaustion.

    stream: Stream
    me: SelfEstimate
    ball: BallEstimate
    intercept: InterceptTable
    act: Act
    plan: Option  # This is the option that it played last.
    called: CalledPass
    gaze: Gaze
    habits: Habits
    players: Annotated[Records[Track], PLAYERS]  # Team-mates are at shirt - 1, then opponents by their guessed shirts.
    # A ball of unit speed rolls this far in each number of cycles. It is taken to stop at the horizon.
    roll: Annotated[Vector[float], HORIZON + CYCLES_AT_ONCE]
    places: Annotated[Records[Place], TEAM_SIZE]
    spots: Annotated[Records[Point], TEAM_SIZE]  # The formation puts each team-mate here now.
    advised_spots: Annotated[Records[Point], TEAM_SIZE]
    threats: Annotated[Records[Threat], TEAM_SIZE]
    outlets: Annotated[Records[Outlet], OUTLETS]
    message: Annotated[Vector[UInt8], 16]  # This is scratch space for what it says.
    params: Parameters
    situation: Situation
    orders: Orders
    options: Annotated[Records[Option], MAX_OPTIONS]  # This comes last so that environments' snapshots can omit it.


MIND = dtype_of(Mind)


def prepare(mind: Mind, style: Style, params: Parameters, side: int, shirt: int, seed: int) -> None:
    """Fill a zeroed mind. Shirt 1 keeps goal."""
    mind.params = params
    mind.side, mind.end, mind.index = side, side, shirt - 1
    mind.stream.state = np.random.SeedSequence([seed % 2**64, side, shirt]).generate_state(1, np.uint64)[0]
    habits, places = mind.habits, mind.places
    for name, value in style.habits.items():
        habits[name] = value
    places["role"][0] = GOALIE
    places["anchors"]["x"][0] = GOALIE_HOME_X
    for number, place in style.places.items():
        places["role"][number - 1] = ROLES.index(place.role)
        places["anchors"][number - 1] = [getattr(place, anchor) for anchor in ANCHORS]
    mind.role = places["role"][shirt - 1]
    mind.roll[1:] = np.cumsum(params.ball_decay ** np.arange(HORIZON)).take(range(len(mind.roll) - 1), mode="clip")
    _know_nothing(mind)


def _know_nothing(mind: Mind) -> None:
    players = mind.players
    players["age"] = players["body_age"] = mind.ball.age = LOST
    players["variance"] = mind.me.variance = HALF_LENGTH**2
    players["kind"] = NOT_LEARNED
    mind.called.receiver = mind.attending = mind.watching = NO_ONE
    homes = mind.places["anchors"][:, ANCHORS.index("home")]
    for axis in "xy":
        players[axis] = np.concatenate([homes[axis], -homes[axis]])
    mind.their_goalie, mind.act.kind = TEAM_SIZE, STAND
    mind.intercept.my_cycles = mind.intercept.mate_cycles = mind.intercept.their_cycles = NEVER
    mind.plan_tick = mind.called.tick = mind.opening_tick = -NEVER
