"""A game of football on plain records. Make one with `new_games`, and run each play with `snap`, `observe` and `step`.

A play's chance depends only on the seed and the play's number, so quarterbacks that share a seed meet the same
defences on the same paths, whatever they did in earlier plays.
"""

import math

from touchline.protocol.chance import below, gaussian, seed_stream, uniform
from touchline.protocol.football import terms
from touchline.protocol.football.terms import (
    FIELD_LENGTH,
    FIELD_WIDTH,
    IN_PLAY,
    MAX_STEPS,
    MAX_WAYPOINTS,
    NOBODY,
    PLAYERS,
    QB,
    RB,
    SIDE_SIZE,
    Observation,
)
from touchline.protocol.jit import kernel
from touchline.protocol.records import Records, new_records
from touchline.server.football import contact, passing
from touchline.server.football.bodies import inside, move
from touchline.server.football.defence import move_defence
from touchline.server.football.offence import move_offence
from touchline.server.football.state import ANY, GAME, Assignment, Book, Game, Player

ANY_DEFENCE = ANY
MAX_NOISE = 10.0

_SLOWEST_PACE, _PACE_A_SPEED = 0.55, 0.05  # A player runs this many yards in a step, and more for each point of speed.
_HANDOFF_STEP = 3  # In a running play, the running back has the ball from this step on.
_FORM = 0.06  # A player's pace in a play is within this share of its usual one.
_ROUTE_ERROR = 0.8  # Each waypoint is moved at random by up to this many yards either way.
_STRIDES = ((1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0))  # These are the directions of terms.MOVES.


def new_games(seed: int, noise: float = 0.0) -> Records[Game]:
    """Return an array of one game, before its first snap.

    `noise` is the standard deviation of each observed coordinate, in yards.
    """
    if not 0 <= noise <= MAX_NOISE:
        raise ValueError(f"noise must be from 0 to {MAX_NOISE:g} yards, not {noise}")
    games = new_records(GAME, 1)
    games["seed"], games["noise"], games["play"] = seed, noise, -1
    return games


@kernel
def snap(game: Game, book: Book, defence: int) -> None:
    """Line up for the next play, against the defence with this index or ANY_DEFENCE."""
    snap_with_calls(game, book, ANY, defence, ANY)


@kernel
def snap_with_calls(game: Game, book: Book, offence: int, defence: int, line: int) -> None:
    """Line up for the next play, with the plays of these indices and on this yard line. Each may be ANY.

    All three are drawn in any case, so that choosing one changes nothing else about the play.
    """
    game.play += 1
    seed_stream(game.chance, game.seed, game.play * (MAX_STEPS + 2))
    drawn = below(game.chance, book.defence_count)
    game.defence = defence if 0 <= defence < book.defence_count else drawn
    drawn = below(game.chance, book.offence_count)
    game.offence = offence if 0 <= offence < book.offence_count else drawn
    drawn = book.first_line + below(game.chance, book.last_line - book.first_line + 1)
    game.line = line if 0 < line < FIELD_LENGTH else drawn
    for index in range(SIDE_SIZE):
        _line_up(game, game.players[index], book.offences[game.offence].players[index])
        _line_up(game, game.players[SIDE_SIZE + index], book.defences[game.defence].players[index])
    game.step, game.carrier, game.receiver, game.outcome = 0, QB, NOBODY, IN_PLAY
    game.yards = game.reward = game.ball.aim_x = game.ball.aim_y = 0.0
    _carry_ball(game)


@kernel
def step(game: Game, action: int) -> None:
    """Play one step: everyone moves, blocks and tackles are made, and the play may end.

    The quarterback's action counts only in a pass play while it has the ball, and a throw only from behind the line.
    """
    if game.outcome != IN_PLAY:
        return
    passer, is_run = game.players[QB], game.players[RB].task == terms.CARRY
    action = terms.NOOP if is_run else action
    if game.carrier == QB and action in terms.THROWS and passer.x <= game.line:
        passing.throw(game, RB + terms.THROWS.index(action))
    for index in range(PLAYERS):
        player = game.players[index]
        player.dx, player.dy, player.held = 0.0, 0.0, max(player.held - 1, 0)
    if game.carrier == QB and action in terms.MOVES:
        dx, dy = _STRIDES[terms.MOVES.index(action)]
        move(passer, passer.pace * dx, passer.pace * dy)
    move_offence(game)
    move_defence(game)
    contact.block(game)
    game.step += 1
    if is_run and game.step == _HANDOFF_STEP:
        game.carrier = RB
    if game.carrier == NOBODY:
        passing.fly(game.ball)
        if game.step == game.ball.lands_at:
            game.outcome = passing.come_down(game)
    if game.carrier != NOBODY:
        _carry_ball(game)
        game.outcome = _judge_run(game)
    elif game.step == MAX_STEPS and game.outcome == IN_PLAY:
        game.outcome = terms.INCOMPLETE
    if game.outcome != IN_PLAY:
        _score(game)


@kernel
def observe(game: Game, observation: Observation) -> None:
    """Fill in what the quarterback sees. Observing twice in a step gives the same, and never changes the play."""
    observation.play, observation.step, observation.offence = game.play, game.step, game.offence
    observation.carrier, observation.line = game.carrier, game.line
    observation.ball[0], observation.ball[1], observation.ball[2] = game.ball.x, game.ball.y, game.ball.z
    positions, movements = observation.positions, observation.movements
    for index in range(PLAYERS):
        player = game.players[index]
        positions[index, 0], positions[index, 1] = player.x, player.y
        movements[index, 0], movements[index, 1] = player.dx, player.dy
    if game.noise:
        seed_stream(game.blur, game.seed, game.play * (MAX_STEPS + 2) + 1 + game.step)
        for index in range(QB + 1, PLAYERS):
            for axis in range(2):
                positions[index, axis] += gaussian(game.blur, 0.0, game.noise)
                movements[index, axis] += gaussian(game.blur, 0.0, game.noise)


@kernel
def _line_up(game: Game, player: Player, given: Assignment) -> None:
    player.task, player.mark, player.margin = given.task, given.mark, given.margin
    player.power, player.skill = given.power, given.skill
    player.pace = (_SLOWEST_PACE + _PACE_A_SPEED * given.speed) * uniform(game.chance, 1 - _FORM, 1 + _FORM)
    player.x, player.y = inside(game.line + given.x, given.y)
    player.waypoints, player.leg, player.held, player.dx, player.dy = given.waypoints, 0, 0, 0.0, 0.0
    player.heading_x, player.heading_y = 1.0, 0.0
    x, y, from_x, from_y = player.x, player.y, given.x, given.y
    for leg in range(MAX_WAYPOINTS):
        if leg < given.waypoints:
            to_x, to_y = given.route[leg, 0], given.route[leg, 1]
            length = math.hypot(to_x - from_x, to_y - from_y)
            if length > 0.0:
                player.heading_x, player.heading_y = (to_x - from_x) / length, (to_y - from_y) / length
            x = game.line + to_x + uniform(game.chance, -_ROUTE_ERROR, _ROUTE_ERROR)
            x, y = inside(x, to_y + uniform(game.chance, -_ROUTE_ERROR, _ROUTE_ERROR))
            from_x, from_y = to_x, to_y
        player.route[leg, 0], player.route[leg, 1] = x, y


@kernel
def _carry_ball(game: Game) -> None:
    carrier = game.players[game.carrier]
    game.ball.x, game.ball.y, game.ball.z = carrier.x, carrier.y, passing.HAND_HEIGHT


@kernel
def _judge_run(game: Game) -> int:
    ball = game.ball
    if ball.x >= FIELD_LENGTH:
        return terms.TOUCHDOWN
    tackle = contact.tackle(game)
    if tackle == contact.STRIPPED:
        return terms.FUMBLE
    out_of_bounds = abs(ball.y) > FIELD_WIDTH / 2 or ball.x < -terms.END_ZONE
    if tackle == contact.NO_TACKLE and not out_of_bounds and game.step < MAX_STEPS:
        return IN_PLAY
    if game.receiver != NOBODY:
        return terms.COMPLETE
    return terms.SACK if game.carrier == QB and ball.x < game.line else terms.SCRAMBLE


@kernel
def _score(game: Game) -> None:
    if game.outcome == terms.INTERCEPTION or game.outcome == terms.FUMBLE:
        game.reward = terms.TURNOVER_REWARD
    elif game.outcome != terms.INCOMPLETE:
        game.yards = min(max(game.ball.x, 0.0), FIELD_LENGTH) - game.line
        game.reward = terms.TOUCHDOWN_REWARD if game.outcome == terms.TOUCHDOWN else terms.REWARD_A_YARD * game.yards
