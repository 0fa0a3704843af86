"""A playbook and a play as records. Copying a Game record forks the play, including its random streams."""

from typing import Annotated

from touchline.protocol.chance import Stream
from touchline.protocol.football.terms import MAX_WAYPOINTS, PLAYERS, SIDE_SIZE
from touchline.protocol.records import Matrix, Record, Records, dtype_of

ENGINE_VERSION = 1  # A seed gives the same plays for as long as this number stays the same.
MAX_PLAYS = 32  # A playbook has at most this many plays for each side.
ANY = -1  # This leaves a call or the yard line to be drawn at the snap.


class Assignment(Record):
    """One player's part in a play. Places are relative to the ball, as it lies before the snap."""

    task: int  # The player does this after its route. It indexes terms.TASK_NAMES.
    mark: int  # This is the player that it covers man to man, or NOBODY.
    waypoints: int  # This many rows of `route` are in use.
    x: float
    y: float
    power: float  # These three are ratings from 1 to 10.
    speed: float
    skill: float
    margin: float  # This is a zone's radius, or the cushion of man coverage.
    route: Annotated[Matrix[float], MAX_WAYPOINTS, 2]


class Play(Record):
    """One side's play, as the playbook has it."""

    players: Annotated[Records[Assignment], SIDE_SIZE]


class Book(Record):
    """A playbook. Its digest is a hash of these bytes, so the order of the fields must stay."""

    offence_count: int
    defence_count: int
    first_line: int  # Each play starts on a yard line that is drawn from `first_line` to `last_line`.
    last_line: int
    offences: Annotated[Records[Play], MAX_PLAYS]
    defences: Annotated[Records[Play], MAX_PLAYS]


class Player(Record):
    """A player during a play. The fields that it shares with Assignment mean the same, but places are absolute."""

    task: int
    mark: int
    waypoints: int
    leg: int  # This is the waypoint that it is running to.
    held: int  # The player does nothing for this many more steps.
    x: float
    y: float
    dx: float  # These two are its movement in the last step.
    dy: float
    heading_x: float  # These two are the unit direction of its route's last leg.
    heading_y: float
    pace: float  # It runs this many yards in a step.
    power: float
    skill: float
    margin: float
    route: Annotated[Matrix[float], MAX_WAYPOINTS, 2]


class Ball(Record):
    """The ball. Apart from its position, the fields describe the pass."""

    thrown_at: int  # These two are steps of the play.
    lands_at: int
    x: float
    y: float
    z: float  # This is its height.
    dx: float  # These three are its movement in a step.
    dy: float
    dz: float
    aim_x: float  # The pass comes down at this point.
    aim_y: float
    length: float  # The pass is this many yards long.


class Game(Record):
    """The whole state of a game, which is a series of separate plays."""

    seed: int
    play: int  # This counts the plays from 0.
    step: int
    offence: int  # These two index the playbook's plays.
    defence: int
    carrier: int  # This is the player who has the ball, or NOBODY while it flies.
    receiver: int  # This is the player who was thrown to, or NOBODY.
    outcome: int  # This indexes terms.OUTCOME_NAMES.
    noise: float  # This is the standard deviation of each observed coordinate, in yards.
    line: float  # This is the x of the line of scrimmage.
    yards: float  # The play gained these yards and this reward. Both are 0 until it ends.
    reward: float
    chance: Stream  # This stream decides the play.
    blur: Stream  # This stream adds noise to observations, so that observing never changes the play.
    ball: Ball
    players: Annotated[Records[Player], PLAYERS]


BOOK = dtype_of(Book)
GAME = dtype_of(Game)
