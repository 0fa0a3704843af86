"""Taking a player's commands during a cycle.

What concerns only the player's own senses holds at once. The rest is noted for the end of the cycle, so the order
in which players' commands arrive changes nothing. Arguments must be finite; any finite value is safe.
"""

from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, clamp, polar, quantise, wrap
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.percepts import NARROW, WIDE
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.server.soccer.areas import home
from touchline.server.soccer.hearing import ATTENTIVE_VERSION
from touchline.server.soccer.state import NO_ORDER, SAYS_PER_CYCLE, Match, Player
from touchline.server.soccer.vision import set_view

# These are the bits of what `submit` returns.
DONE = 1
FOR_THE_SESSION = 2  # There are commands that the session must answer or act on.
MOVING_TO_OPPONENT_FIELD = 4
TOO_MANY_MOVES = 8
SAY_DROPPED = 16
OUT_OF_RANGE = 32
SPOKE = 64

LARGEST_ARGUMENT = 1e6
MAX_FOCUS_DISTANCE = 40.0
_LEG_DASHES = (kinds.DASH_LEFT, kinds.DASH_RIGHT)  # These are in the order of `player.legs`.


@kernel
def submit(match: Match, index: int, commands: Commands) -> int:
    """Take a player's list of commands, and return the bits above for whatever its session must know."""
    player, outcome = match.players[index], 0
    for number in range(commands.count):
        command = commands.entries[number]
        kind = command.kind
        first = clamp(command.first, -LARGEST_ARGUMENT, LARGEST_ARGUMENT)
        second = clamp(command.second, -LARGEST_ARGUMENT, LARGEST_ARGUMENT)
        if first != command.first or second != command.second:
            outcome |= OUT_OF_RANGE
        if kind == kinds.DONE:
            outcome |= DONE
        elif kind in kinds.SESSION_KINDS:
            outcome |= FOR_THE_SESSION
        if not player.playing:
            continue
        if kind in kinds.BODY_KINDS:
            outcome |= _order_body(match, index, kind, first, second)
        elif kind == kinds.SAY:
            outcome |= _say(match, index, commands, int(first), int(second))
        elif kind == kinds.EAR:
            _set_ear(player, first != 0.0, int(second), int(clamp(command.third, 0.0, float(kinds.EAR_BOTH))))
        elif kind in (kinds.POINTTO, kinds.POINTTO_OFF):
            _point(match.params, player, kind == kinds.POINTTO, first, second)
        elif kind in (kinds.ATTENTIONTO, kinds.ATTENTIONTO_OFF):
            _attend(match, index, kind == kinds.ATTENTIONTO, int(first), int(second))
        else:
            _adjust_sight(match.params, player, kind, first, second)
    return outcome


@kernel
def _order_body(match: Match, index: int, kind: int, first: float, second: float) -> int:
    """Note a body command. A cycle's first one wins, but each leg may be given its dash separately."""
    params, player, outcome = match.params, match.players[index], 0
    one_leg = kind in _LEG_DASHES
    free = player.order == NO_ORDER or (one_leg and player.order == kinds.DASH)
    if not free or player.tackle_cycles > 0 or player.charged_cycles > 0:
        return 0
    if kind == kinds.DASH or one_leg:
        direction = quantise(clamp(second, params.min_dash_angle, params.max_dash_angle), params.dash_angle_step)
        for number in range(2):
            leg = player.legs[number]
            if not leg.dashing and kind in (kinds.DASH, _LEG_DASHES[number]):
                leg.dashing, leg.direction = 1, direction
                leg.power = clamp(first, params.min_dash_power, params.max_dash_power)
        kind = kinds.DASH
    elif kind == kinds.TURN:
        player.counts.turn += 1
    elif kind == kinds.MOVE:
        if modes.KIND[match.mode] == modes.FREE_KICK and match.referee.holder == index:
            player.moves_since_catch += 1
            if 0 <= params.goalie_max_moves < player.moves_since_catch:
                outcome, first, second = TOO_MANY_MOVES, -home(player.side) * player.x, -home(player.side) * player.y
        elif modes.KIND[match.mode] not in (modes.BEFORE_KICK_OFF, modes.GOAL):
            return 0
        elif match.mode == modes.BEFORE_KICK_OFF and params.forbid_kick_off_offside and first >= -player.radius:
            outcome = MOVING_TO_OPPONENT_FIELD
        first, second = -home(player.side) * first, -home(player.side) * second
        player.counts.move += 1
    player.order, player.order_first, player.order_second = kind, first, second
    return outcome


@kernel
def _say(match: Match, index: int, commands: Commands, start: int, length: int) -> int:
    player, voice = match.players[index], match.voices[index]
    fits = 0 < length <= match.params.say_msg_size and 0 <= start <= commands.text_length - length
    if not fits or voice.pending >= SAYS_PER_CYCLE:
        return SAY_DROPPED
    utterance = voice.utterances[voice.pending]
    utterance.time, utterance.length = match.time, length
    for i in range(length):
        utterance.text[i] = commands.text[start + i]
    voice.pending += 1
    player.counts.say += 1
    return SPOKE


@kernel
def _set_ear(player: Player, on: bool, side: int, bits: int) -> None:
    for speakers in range(2):
        if side in (NOBODY, speakers):
            player.ear[speakers] = player.ear[speakers] | bits if on else player.ear[speakers] & ~bits


@kernel
def _point(params: Parameters, player: Player, on: bool, distance: float, direction: float) -> None:
    if player.arm_age >= params.point_to_ban:
        dx, dy = polar(distance, player.body + player.neck + direction * RADIANS)
        player.arm_x, player.arm_y = player.x + dx, player.y + dy
        player.arm_age = 0 if on else params.point_to_duration
        player.counts.pointto += 1


@kernel
def _attend(match: Match, index: int, on: bool, side: int, shirt: int) -> None:
    target = NOBODY
    if on:
        target = side * TEAM_SIZE + shirt - 1
        exists = LEFT <= side <= RIGHT and 1 <= shirt <= TEAM_SIZE and match.players[target].joined
        if not exists or target == index:
            return
    player = match.players[index]
    player.attention = target if player.version >= ATTENTIVE_VERSION else NOBODY
    player.counts.attentionto += 1


@kernel
def _adjust_sight(params: Parameters, player: Player, kind: int, first: float, second: float) -> None:
    if kind == kinds.TURN_NECK and not player.neck_turned:
        neck = player.neck + clamp(first, params.minneckmoment, params.maxneckmoment) * RADIANS
        player.next_neck = clamp(neck, params.minneckang * RADIANS, params.maxneckang * RADIANS)
        player.neck_turned = 1
        player.counts.turn_neck += 1
    elif kind == kinds.CHANGE_FOCUS:
        player.focus_distance = clamp(player.focus_distance + first, 0.0, MAX_FOCUS_DISTANCE)
        _aim_focus(player, wrap(player.focus_direction + second * RADIANS))
        player.counts.change_focus += 1
    elif (
        kind == kinds.CHANGE_VIEW and NARROW <= first <= WIDE and not (player.synch_see and second == kinds.LOW_QUALITY)
    ):
        set_view(params, player, int(first), second != kinds.LOW_QUALITY)
        if second == kinds.ANY_QUALITY:
            _aim_focus(player, player.focus_direction)
        player.counts.change_view += 1
    elif kind == kinds.SYNCH_SEE:
        player.synch_see = 1
        set_view(params, player, player.view_width, True)
    elif kind == kinds.GAUSSIAN_SEE:
        player.gaussian_see = 1


@kernel
def _aim_focus(player: Player, direction: float) -> None:
    player.focus_direction = clamp(direction, -player.view_angle / 2, player.view_angle / 2)
