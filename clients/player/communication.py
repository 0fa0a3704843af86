"""Communication: what team-mates tell each other, as 60 bits in ten characters.

The player at the ball reports the ball, and either its pass or its own place. Others nearby report themselves and
two opponents. A message is heard a cycle after it is said.
"""

import numpy as np

from touchline.clients.player.ball_tracking import place_ball
from touchline.clients.player.mind import LOST, MESSAGE_LENGTH, NO_ONE, OURS, PASS, Mind
from touchline.clients.player.player_tracking import likeliest_track, sight_track
from touchline.protocol.commanding import add, add_say
from touchline.protocol.commands import ATTENTIONTO, ATTENTIONTO_OFF, KICK, SAY_CHARACTERS, Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import TEAM_MATE, Heard
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, PLAYERS, TEAM_SIZE

CHARACTER_BITS = 6
_ALPHABET = np.frombuffer(SAY_CHARACTERS[:62] + b"+*", np.uint8).copy()
_DIGITS = np.full(256, -1)
_DIGITS[_ALPHABET] = np.arange(len(_ALPHABET))

KIND_BITS, FINE_BITS, SPEED_BITS, PLACE_BITS, WHO_BITS = 2, 10, 8, 7, 4
ABOUT_PLAYERS, ABOUT_BALL, ABOUT_KICK, ABOUT_PASS = range(4)
MAX_X, MAX_Y, MAX_SPEED = HALF_LENGTH + 1.0, HALF_WIDTH + 1.0, 3.0
REPORTS = 3  # A message about players reports this many.
NOBODY_REPORTED = 15
HEARD_VARIANCE = 0.3  # This is the variance of a team-mate's report of its own position.
BALL_VARIANCES = (0.12**2, 0.07**2)  # These are the variances of the ball's position and velocity, as heard.
CONTESTED_VARIANCE = 0.5  # Both have this variance instead if an opponent may have kicked too.
EARSHOT_OF_BALL = 30.0  # Only players this near the ball report themselves.
SPEAKING_TURNS = 3  # A player speaks once in this many cycles, since each hears only one message in a cycle.
HEARSAY_AGE = 2  # A report of an opponent counts as a sighting of this age.
SURE_OF_BALL = 0.1  # A player who has just seen the ball with less variance than this ignores reports of it.


def is_protocol_message(text: str) -> bool:
    """Return whether a team-mate who hears these words would take them for one of this module's messages."""
    return len(text) == MESSAGE_LENGTH and bool((_DIGITS[list(text.encode())] >= 0).all())


@kernel
def _put(bits: int, value: float, limit: float, width: int) -> int:
    """Append a value from -limit to limit to the bits, as a field of this width."""
    steps = (1 << width) - 2  # The number of steps is even, so that zero is exact.
    return bits << width | min(steps, max(0, int((value + limit) / (2.0 * limit) * steps + 0.5)))


@kernel
def _take(bits: int, limit: float, width: int) -> tuple[int, float]:
    """Take such a field off the bits, and return the remaining bits and its value."""
    return bits >> width, (bits & ((1 << width) - 1)) * 2.0 * limit / ((1 << width) - 2) - limit


@kernel
def _put_player(bits: int, who: int, x: float, y: float) -> int:
    return _put(_put(bits, y, MAX_Y, PLACE_BITS), x, MAX_X, PLACE_BITS) << WHO_BITS | who


@kernel
def _take_player(bits: int) -> tuple[int, int, float, float]:
    rest, x = _take(bits >> WHO_BITS, MAX_X, PLACE_BITS)
    rest, y = _take(rest, MAX_Y, PLACE_BITS)
    return rest, bits & ((1 << WHO_BITS) - 1), x, y


@kernel
def speak(mind: Mind, commands: Commands) -> None:
    """Listen to the team-mate who is nearest to playing the ball, and say what the others most need to know."""
    intercept = mind.intercept
    at_ball = intercept.my_cycles <= intercept.mate_cycles
    attending = NO_ONE if at_ball else intercept.mate
    if attending != mind.attending:
        add(commands, ATTENTIONTO_OFF if attending == NO_ONE else ATTENTIONTO, float(mind.side), attending + 1.0)
        mind.attending = attending
    if mind.params.say_msg_size < MESSAGE_LENGTH:
        return
    if mind.act.kind == KICK or (at_ball and mind.ball.age == 0):
        bits = _describe_ball(mind)
    elif intercept.possession == OURS and mind.ball_distance < EARSHOT_OF_BALL and mind.ball.age < LOST:
        if (mind.time + mind.index) % SPEAKING_TURNS:
            return
        bits = _describe_players(mind)
    else:
        return
    for i in range(MESSAGE_LENGTH):
        mind.message[i] = _ALPHABET[bits >> (CHARACTER_BITS * i) & (len(_ALPHABET) - 1)]
    add_say(commands, mind.message, 0, MESSAGE_LENGTH)


@kernel
def _describe_ball(mind: Mind) -> int:
    """Return a message about the ball as it will be when the message is heard."""
    ball, me, plan = mind.ball, mind.me, mind.plan
    if mind.plan_tick == mind.tick and plan.kind == PASS:
        kind, bits = ABOUT_PASS, _put_player(0, plan.receiver, plan.x, plan.y)
    else:
        kind = ABOUT_KICK if mind.act.kind == KICK else ABOUT_BALL
        bits = _put_player(0, mind.index, me.x + me.vx, me.y + me.vy)
    vx, vy, decay = ball.vx + mind.act.ball_ax, ball.vy + mind.act.ball_ay, mind.params.ball_decay
    bits = _put(_put(bits, vy * decay, MAX_SPEED, SPEED_BITS), vx * decay, MAX_SPEED, SPEED_BITS)
    return _put(_put(bits, ball.y + vy, MAX_Y, FINE_BITS), ball.x + vx, MAX_X, FINE_BITS) << KIND_BITS | kind


@kernel
def _describe_players(mind: Mind) -> int:
    """Return a message about the speaker and the two nearest opponents that it can see."""
    me = mind.me
    bits, last = 0, -1.0
    for _ in range(REPORTS - 1):
        who, nearest = NOBODY_REPORTED, np.inf
        for index in range(TEAM_SIZE, PLAYERS):
            track = mind.players[index]
            squared = (track.x - me.x) ** 2 + (track.y - me.y) ** 2
            if track.age <= 1 and last < squared < nearest:
                who, nearest = index - TEAM_SIZE, squared
        track = mind.players[TEAM_SIZE + who % TEAM_SIZE]
        bits, last = _put_player(bits, who, track.x, track.y), nearest
    return _put_player(bits, mind.index, me.x + me.vx, me.y + me.vy) << KIND_BITS | ABOUT_PLAYERS


@kernel
def listen(mind: Mind, heard: Heard) -> None:
    """Update the world model from a team-mate's message."""
    if heard.speaker != TEAM_MATE or heard.length != MESSAGE_LENGTH or not 0 < heard.shirt <= TEAM_SIZE:
        return
    bits = 0
    for i in range(MESSAGE_LENGTH):
        bits |= _DIGITS[heard.text[i]] << (CHARACTER_BITS * i)
    if bits < 0:
        return
    kind, bits = bits & ((1 << KIND_BITS) - 1), bits >> KIND_BITS
    if kind != ABOUT_PLAYERS:
        bits = _hear_ball(mind, bits, kind != ABOUT_BALL)
    bits, who, x, y = _take_player(bits)
    if kind == ABOUT_PASS and who < TEAM_SIZE:
        mind.called.receiver, mind.called.tick, mind.called.x, mind.called.y = who, mind.tick, x, y
    elif who == heard.shirt - 1 and who != mind.index:
        sight_track(mind.players[who], x, y, HEARD_VARIANCE)
        mind.players[who].age = 1
    for _ in range(REPORTS - 1 if kind == ABOUT_PLAYERS else 0):
        bits, who, x, y = _take_player(bits)
        index = likeliest_track(mind, TEAM_SIZE, PLAYERS, x, y, 2.0 * HEARD_VARIANCE, 0)
        if who != NOBODY_REPORTED and index != NO_ONE and mind.players[index].age > HEARSAY_AGE:
            sight_track(mind.players[index], x, y, 2.0 * HEARD_VARIANCE)
            mind.players[index].age = HEARSAY_AGE


@kernel
def _hear_ball(mind: Mind, bits: int, kicked: bool) -> int:
    bits, x = _take(bits, MAX_X, FINE_BITS)
    bits, y = _take(bits, MAX_Y, FINE_BITS)
    bits, vx = _take(bits, MAX_SPEED, SPEED_BITS)
    bits, vy = _take(bits, MAX_SPEED, SPEED_BITS)
    ball = mind.ball
    if kicked:
        ball.touched_by, mind.called.receiver = OURS, NO_ONE
    if kicked or ball.age > 1 or ball.along.position > SURE_OF_BALL:
        contested = mind.intercept.their_cycles <= 0
        variance, drift = (CONTESTED_VARIANCE, CONTESTED_VARIANCE) if contested else BALL_VARIANCES
        place_ball(ball, x, y, vx, vy, variance, drift)
        ball.age = 1
    return bits
