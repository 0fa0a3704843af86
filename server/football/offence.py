"""What the quarterback's team-mates do in a step."""

from touchline.protocol.football.terms import BLOCK, CARRY, NOBODY, PLAYERS, QB, RUN, SIDE_SIZE
from touchline.protocol.jit import kernel
from touchline.server.football.bodies import follow_route, gap, nearest, run_to
from touchline.server.football.state import Game, Player

_FAR = 10.0  # Any distance that is longer than a stride would do here.
_BLOCKING_RANGE = 4.0  # A blocker goes for a defender who comes this near.
_DODGING_RANGE = 5.0  # The carrier dodges a tackler who is this near.
_DODGE = 0.7  # A dodging runner goes this many yards sideways for each yard forward.


@kernel
def move_offence(game: Game) -> None:
    """Move each of the quarterback's team-mates by one stride."""
    for index in range(QB + 1, SIDE_SIZE):
        player = game.players[index]
        if index == game.carrier:
            if not (player.task == CARRY and follow_route(game, player)):
                _carry(game, player)
        elif index == game.receiver and game.carrier == NOBODY:
            run_to(game, player, game.ball.aim_x, game.ball.aim_y)
        elif player.held or follow_route(game, player):
            pass
        elif player.task == RUN:
            run_to(game, player, player.x + _FAR * player.heading_x, player.y + _FAR * player.heading_y)
        elif player.task == BLOCK and game.receiver == NOBODY:
            _protect(game, player)


@kernel
def _carry(game: Game, runner: Player) -> None:
    """Run downfield with the ball, and away from a tackler in front."""
    if runner.held:
        return
    threat, sideways = nearest(game, SIDE_SIZE, PLAYERS, runner.x + 2.0, runner.y), 0.0
    if threat.x > runner.x and gap(threat, runner.x, runner.y) < _DODGING_RANGE:
        sideways = _DODGE if runner.y > threat.y else -_DODGE
    run_to(game, runner, runner.x + _DODGING_RANGE, runner.y + _DODGING_RANGE * sideways)


@kernel
def _protect(game: Game, blocker: Player) -> None:
    """Meet the nearest free defender who has come up to the line."""
    chosen, least = NOBODY, _BLOCKING_RANGE
    for index in range(SIDE_SIZE, PLAYERS):
        rusher = game.players[index]
        distance = gap(rusher, blocker.x, blocker.y)
        if not rusher.held and rusher.x < game.line + 2.0 and distance < least:
            chosen, least = index, distance
    if chosen != NOBODY:
        run_to(game, blocker, min(game.players[chosen].x, game.line), game.players[chosen].y)
