"""How an episode begins: where everyone stands, the play mode, and what the players know."""

import math

from touchline.clients.player.ball_tracking import SPOT_VARIANCE, place_ball
from touchline.clients.player.geometry import usable_decay
from touchline.clients.player.mind import OURS, THEIRS, Mind
from touchline.clients.player.player_tracking import PERSISTENCE
from touchline.clients.player.restarts import line_up
from touchline.protocol import modes
from touchline.protocol.chance import seed_stream, uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, TINY, clamp, heading, polar, wrap
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, NOBODY, PLAYERS, RIGHT, TEAM_SIZE
from touchline.protocol.records import Records
from touchline.server.soccer import halves, roster, senses, vision
from touchline.server.soccer.areas import home
from touchline.server.soccer.calls import seed_streams
from touchline.server.soccer.movement import place
from touchline.server.soccer.state import Match, Mover, Player
from touchline.server.soccer.whistle import change_mode
from touchline.tools.envs.soccer.episode_plan import Plan
from touchline.tools.envs.soccer.scene import FORMATION, HALF_FIELD, KEEPAWAY, Episode, Range, Spot

_MIND_STREAMS = 1000  # The minds' streams have purposes from this one on, which is beyond the engine's.
_LAST_DEFENDER_X = HALF_LENGTH - 6.0
_FAR_AWAY = 1000.0
_MAX_X, _MAX_Y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN


@kernel
def begin(plan: Plan, episode: Episode, match: Match, minds: Records[Mind]) -> None:
    """Set the scene in a fresh match."""
    scene, ball = episode.scene, match.ball
    match.seed = episode.seed
    seed_streams(match)
    for number in range(plan.seat_count):
        seed_stream(minds[number].stream, match.seed, _MIND_STREAMS + number)
        if scene.players[plan.seats[number].index].absent:
            roster.leave(match, plan.seats[number].index)
    if scene.layout == KEEPAWAY:  # Its referee places everyone as play begins.
        change_mode(match, modes.PLAY_ON)
    _put(match, ball, scene.ball)
    for number in range(plan.seat_count):
        player, mind = match.players[plan.seats[number].index], minds[number]
        if not player.playing:
            continue
        if scene.layout == FORMATION:
            line_up(mind)
            place(player, -home(player.side) * mind.act.x, -home(player.side) * mind.act.y)
        elif scene.layout == HALF_FIELD:
            _place_in_half(match, player, number == plan.left_count - 1)
        _put(match, player, scene.players[plan.seats[number].index])
    if scene.layout == FORMATION and scene.mode == modes.KICK_OFF and not scene.ball.placed:
        halves.kick_off(match)
    elif scene.layout != KEEPAWAY:
        change_mode(match, scene.mode)
    ball.last_x, ball.last_y = ball.x, ball.y
    for index in range(PLAYERS):
        _pose(match, match.players[index], scene.players[index])
    episode.steps = episode.tackling = episode.strikers = 0
    episode.in_play, episode.possession = match.mode == modes.PLAY_ON, NOBODY
    for event in range(len(episode.events)):
        episode.events[event] = 0


@kernel
def sense(match: Match, percepts: Records[Percept]) -> None:
    """Fill the first percepts, without playing a cycle."""
    for index in range(PLAYERS):
        percept = percepts[index]
        if match.players[index].playing:
            percept.heard_count = 0
            senses.sense_body(match, index, percept)
            senses.sense_calls(match, percept)
            vision.look_if_due(match, index, percept)
    match.calls_sensed = match.call_count


@kernel
def inform(match: Match, mind: Mind) -> None:
    """Tell a mind the scene as it would have been a cycle ago, since its first percept moves everything a cycle on."""
    way, ball, me = -home(mind.side), match.ball, mind.me
    mind.mode = match.mode
    vx, vy = way * ball.vx / max(ball.decay, TINY), way * ball.vy / max(ball.decay, TINY)
    place_ball(mind.ball, way * ball.x - vx, way * ball.y - vy, vx, vy, SPOT_VARIANCE, 0.0)
    mind.ball.age, mind.ball.touched_by = 0, THEIRS if mind.index == 0 else OURS  # A goalie may catch the ball.
    for index in range(PLAYERS):
        player, track = match.players[(index + TEAM_SIZE * mind.side) % PLAYERS], mind.players[index]
        if not player.playing:  # So far away, its track cannot take over a distant sighting of somebody else.
            track.x, track.y, track.variance = 0.0, _FAR_AWAY, 0.0
            continue
        decay = usable_decay(match.params.types[player.type])
        vx, vy = way * player.vx / decay, way * player.vy / decay
        track.x, track.y, track.vx, track.vy = (
            way * player.x - vx,
            way * player.y - vy,
            vx / PERSISTENCE,
            vy / PERSISTENCE,
        )
        track.body_x, track.body_y = polar(way, player.body)
        track.age, track.body_age, track.variance = 0, 0, SPOT_VARIANCE
        if index == mind.index:
            me.x, me.y, me.variance, me.body = track.x, track.y, SPOT_VARIANCE, heading(track.body_x, track.body_y)


@kernel
def set_views(match: Match, width: int) -> None:
    """Give everyone a view of this width, and a sight at the next chance."""
    for player in match.players:
        vision.set_view(match.params, player, width, True)
        player.see_count = player.see_interval


@kernel
def _put(match: Match, mover: Mover, spot: Spot) -> None:
    if spot.placed:
        x = uniform(match.chance, spot.x.low, spot.x.high) + spot.from_ball * match.ball.x
        y = uniform(match.chance, spot.y.low, spot.y.high) + spot.from_ball * match.ball.y
        place(mover, clamp(x, -_MAX_X, _MAX_X), clamp(y, -_MAX_Y, _MAX_Y))
    mover.vx, mover.vy = _drawn(match, spot.vx), _drawn(match, spot.vy)


@kernel
def _pose(match: Match, player: Player, spot: Spot) -> None:
    if math.isnan(spot.body.low):
        player.body = heading(match.ball.x - player.x, match.ball.y - player.y)
    else:
        player.body = wrap(RADIANS * _drawn(match, spot.body))
    player.next_body = player.body
    if not math.isnan(spot.stamina.low):
        player.stamina = min(_drawn(match, spot.stamina), match.params.stamina_max)


@kernel
def _drawn(match: Match, span: Range) -> float:
    return uniform(match.chance, span.low, span.high) if span.low < span.high else span.low


@kernel
def _place_in_half(match: Match, player: Player, by_the_ball: bool) -> None:
    chance, ball = match.chance, match.ball
    if player.goalie and player.side == RIGHT:
        x, y = HALF_LENGTH - 2.0, 0.1 * ball.y
    elif player.side == RIGHT:
        x, y = uniform(chance, 0.5 * (ball.x + _LAST_DEFENDER_X), _LAST_DEFENDER_X), uniform(chance, -15.0, 15.0)
    elif by_the_ball:
        dx, dy = polar(uniform(chance, 1.5, 5.0), uniform(chance, 0.5 * math.pi, 1.5 * math.pi))
        x, y = ball.x + dx, ball.y + dy
    else:
        x, y = ball.x + uniform(chance, -8.0, 8.0), 0.8 * uniform(chance, -HALF_WIDTH, HALF_WIDTH)
    place(player, clamp(x, 0.0, HALF_LENGTH), y)
