"""A match as one record. Angles are in radians, and a player is named by its index or is NOBODY."""

from typing import Annotated

import numpy as np

from touchline.protocol.chance import Stream
from touchline.protocol.modes import Call
from touchline.protocol.parameter_records import MAX_PLAYER_TYPES, Parameters
from touchline.protocol.percepts import MAX_SAY, Counts
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Record, Records, UInt8, Vector, dtype_of

# This changes whenever a seed would play a different match.
ENGINE_VERSION = 3

NO_ORDER = -1
CARRIED_OUT = -2  # The player has had its body command for this cycle.
SAYS_PER_CYCLE = 3
CALLS_KEPT = 64


class Mover(Record):
    """What the ball and a player have in common, as things that move and collide."""

    x: float
    y: float
    vx: float
    vy: float
    ax: float  # These two are the acceleration that has been given to it in this cycle.
    ay: float
    radius: float
    decay: float  # It keeps this share of its velocity from one cycle to the next.
    noise: float  # Its velocity is disturbed by up to this share in each cycle.
    weight: float  # The heavier it is, the less the wind moves it.
    speed_max: float
    accel_max: float
    bump_x: float  # These two sum the shifts that would end its overlaps, and `bumps` counts them.
    bump_y: float
    bumps: int
    bumped: int  # This is 1 if it has collided and has yet to rebound.


class Ball(Mover):
    """The ball. It needs some field of its own, or Numba would take a Player for a kind of Ball, and warn."""

    last_x: float  # The referee last saw it at this point, at the end of the cycle before.
    last_y: float


class Leg(Record):
    """The dash that one leg has been given in this cycle."""

    dashing: int  # This is 1 if it has been given one.
    power: float
    direction: float  # This is in degrees from the body.


class Player(Mover):
    """One player's true state."""

    playing: int  # This is 1 while it is on the pitch.
    side: int
    shirt: int
    version: int  # This is its client's protocol version.
    joined: int  # This is 1 once a client has taken the shirt, even if it has since left.
    goalie: int
    type: int  # This is its heterogeneous player type.
    type_chosen: int  # This is 1 once a coach or the kick-off has settled its type.
    type_is_news: int  # This is 1 until a change of type has been announced.
    marks: int  # This holds the bits of protocol/frames.py for what it has just done.
    card: int  # This indexes percepts.CARDS.
    sent_off: int

    order: int  # This is the kind of this cycle's body command, NO_ORDER or CARRIED_OUT.
    neck_turned: int  # This is 1 once it has turned its neck in this cycle.
    kicked: int  # This is 1 if it has just swung at the ball.
    dash_memory: int  # It counts as running, for fouls, for this many more cycles.
    tackle_cycles: int  # It is down for this many more cycles after its tackle.
    charged_cycles: int  # It is down for this many more cycles after being fouled.
    catch_ban: int  # It may catch again after this many cycles.
    moves_since_catch: int

    view_width: int  # This indexes percepts.VIEW_WIDTHS.
    high_quality: int  # This is 1 if its view's quality is high.
    synch_see: int  # This is 1 if it sees in step with the clock.
    gaussian_see: int  # This is 1 if its sight has Gaussian noise rather than rounding.
    see_interval: int  # It sees whenever `see_count` has counted up to this.
    see_count: int
    attention: int  # It listens to this player first.
    arm_age: int  # This many cycles have passed since it pointed.
    hit_ball: int  # Each of these three is 1 from such a collision until the player has sensed it.
    hit_player: int
    hit_post: int
    offside: int  # This is 1 if it was offside when a team-mate last played the ball.
    took_penalty: int  # This is 1 if it has had its turn in this round of the shoot-out.

    body: float  # This is the direction that the body faces.
    neck: float  # This is relative to the body.
    next_body: float  # These two take effect at the end of the cycle.
    next_neck: float
    view_angle: float
    focus_distance: float
    focus_direction: float  # This is relative to the face.
    stamina: float
    effort: float
    recovery: float
    capacity: float  # This is what is left of its stamina capacity.
    kick_noise: float
    order_first: float  # These two are the arguments of its body command.
    order_second: float
    arm_x: float  # Its arm points at this point.
    arm_y: float
    offside_x: float  # The free kick is taken here if it is called offside.
    offside_y: float

    legs: Annotated[Records[Leg], 2]  # The left leg comes first.
    hearing: Annotated[Vector[int], 2]  # This is its hearing capacity for the speakers of each side.
    ear: Annotated[Vector[int], 2]  # This holds its EAR_ bits for the speakers of each side.
    counts: Counts
    senses: Stream  # Each player has a stream of its own, so that how often it looks changes nothing else.


class Team(Record):
    """One team's score, and what the rules remember about it."""

    named: int  # This is 1 once one of its players has joined.
    score: int
    penalty_goals: int
    penalties_taken: int
    won_toss: int  # This is 1 if it won a drawn shoot-out by lot.
    substitutions: int
    illegal_cycles: int  # Its defence has been illegal for this many cycles in a row.
    touched: int  # This is 1 if one of its players has touched the ball in this cycle.
    types_used: Annotated[Vector[int], MAX_PLAYER_TYPES]  # It has fielded each player type this many times.


class Utterance(Record):
    """The words of one `say`."""

    time: int
    length: int  # This many bytes of `text` are in use.
    text: Annotated[Vector[UInt8], MAX_SAY]


class Voice(Record):
    """What one player says."""

    pending: int  # This many utterances wait for the end of the cycle.
    relayed: int  # This many of those have already reached the coaches.
    count: int  # This many were spoken at the end of the last cycle.
    audience: int  # This has a bit for each player who was in range of those.
    utterances: Annotated[Records[Utterance], SAYS_PER_CYCLE]


class Referee(Record):
    """What the referee remembers from one cycle to the next."""

    restart_side: int  # This side takes the restart or the next kick-off.
    pause: int  # Play has been stopped for this many cycles after a goal or an offence.
    drop_timer: int  # The ball is dropped if the restart is not taken in this many cycles.
    halves_played: int
    stuck_cycles: int  # The ball has stayed near (stuck_x, stuck_y) for this many cycles.
    holder: int  # This is the goalie who holds the ball.
    touches: int  # This has a bit for each player who has collided with the ball and is yet to be judged.

    taker: int  # This player took the last restart, and nobody else has touched the ball since.
    taker_dashes: int  # This was its count of dashes then. It may touch the ball again until it dashes.
    goal_kicks: int  # This counts the attempts at the present goal kick.

    marked_time: int  # Players were last marked as offside at this `time` and `stopped`.
    marked_stopped: int

    last_toucher: int  # This player last touched the ball, at `touch_time`.
    touch_time: int
    indirect: int  # This is 1 until a second player touches the ball after an indirect free kick.
    indirect_kicker: int

    passer: int  # This player last kicked the ball, at `pass_time`. The rule on back passes uses these three.
    earlier_passer: int
    pass_time: int

    attacking_side: int  # This side last kicked the ball, at `attack_time`. The rule on illegal defence uses these.
    attack_time: int

    shootout_goal: int  # Both teams shoot at this side's goal. It is NOBODY until the shoot-out starts.
    penalty_timer: int  # This stage of the penalty ends after this many more cycles.
    penalty_taker: int
    shootout_over: int

    stuck_x: float
    stuck_y: float
    touch_strength: float  # The last toucher accelerated the ball by this much.


class Keepaway(Record):
    """The state of keepaway's episodes."""

    episode: int  # This counts the episodes from 1.
    began: int  # The episode began at this time.
    taken_cycles: int  # The takers have been at the ball for this many cycles.
    last_ending: int  # The episode before this one ended as keepaway.OUT or keepaway.TAKEN.
    last_cycles: int  # It lasted for this many cycles.


class Match(Record):
    """The whole state of a match, including its random streams, so that a copy plays on in the same way."""

    seed: int
    time: int
    stopped: int  # This counts the cycles since the clock stopped.
    cycles: int  # This counts the cycles since the first kick-off, whether or not the clock ran.
    mode: int  # This indexes modes.NAMES.
    refereed: int  # This is 0 if a trainer has taken the referee's place.
    started: int  # This is 1 from the first kick-off on.
    finished: int  # This is 1 once auto mode's wait after full time is over.
    news: int  # This changes whenever there is something to announce.
    call_count: int  # The referee has made this many calls.
    calls_sensed: int  # This many of them have been put in percepts.
    kick_off_wait: int  # These three count down the cycles of auto mode's waits.
    connect_wait: int
    game_over_wait: int
    wind_x: float
    wind_y: float
    wind_noise: float
    digest: np.uint64  # This is a hash of every position in every cycle so far.
    chance: Stream  # Physics and the referee draw from this stream.
    ball: Ball
    players: Annotated[Records[Player], PLAYERS]
    teams: Annotated[Records[Team], 2]
    referee: Referee
    keepaway: Keepaway
    turn_order: Annotated[Vector[int], PLAYERS]  # This is scratch space for taking players in a random order.
    calls: Annotated[Records[Call], CALLS_KEPT]  # This is a ring, with call number n at n % CALLS_KEPT.
    params: Parameters
    voices: Annotated[Records[Voice], PLAYERS]


MATCH = dtype_of(Match)
