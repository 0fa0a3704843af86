"""What the defenders do in a step. They keep to their assignments while the quarterback may pass, and then chase."""

from touchline.protocol.football.terms import MAN, NOBODY, PLAYERS, QB, RB, RECEIVERS, RUSH, SIDE_SIZE, ZONE
from touchline.protocol.jit import kernel
from touchline.server.football.bodies import follow_route, gap, nearest, run_to
from touchline.server.football.state import Game, Player

# A defender breaks on the ball this many steps after the throw, less some for each point of skill.
_SLOWEST_REACTION, _REACTION_A_SKILL = 5.5, 0.35
_LONGEST_LEAD = 12.0  # A pursuer aims at most this many steps ahead of the runner.
_SCRAMBLE_DEPTH = 1.0  # Defenders leave their assignments for a runner who is less than this far behind the line.
_ZONE_CUSHION = 1.5  # A zone's defender stays this many yards downfield of a receiver.


@kernel
def move_defence(game: Game) -> None:
    """Move every defender who is not held by one stride."""
    ball = game.ball
    chasing = ball.x > game.line - _SCRAMBLE_DEPTH if game.receiver == NOBODY else game.carrier != NOBODY
    for index in range(SIDE_SIZE, PLAYERS):
        player = game.players[index]
        if player.held:
            continue
        if chasing:
            _pursue(game, player, game.players[game.carrier])
        elif (
            game.carrier == NOBODY
            and game.step - ball.thrown_at >= _SLOWEST_REACTION - _REACTION_A_SKILL * player.skill
        ):
            run_to(game, player, ball.aim_x, ball.aim_y)
        elif follow_route(game, player):
            pass
        elif player.task == RUSH:
            _pursue(game, player, game.players[QB if game.carrier == NOBODY else game.carrier])
        elif player.task == MAN:
            _cover(game, player, game.players[player.mark], player.margin)
        elif player.task == ZONE:
            _guard_zone(game, player)


@kernel
def _pursue(game: Game, player: Player, quarry: Player) -> None:
    """Run at a point ahead of the quarry. The farther away it is, the farther ahead that point is."""
    lead = min(max(gap(player, quarry.x, quarry.y) / player.pace - 1.0, 0.0), _LONGEST_LEAD)
    run_to(game, player, quarry.x + lead * quarry.dx, quarry.y + lead * quarry.dy)


@kernel
def _cover(game: Game, player: Player, receiver: Player, cushion: float) -> None:
    """Stay downfield of where the receiver was a step ago, on the defence's side of the line."""
    run_to(game, player, max(receiver.x - receiver.dx + cushion, game.line), receiver.y - receiver.dy)


@kernel
def _guard_zone(game: Game, player: Player) -> None:
    """Cover a receiver who is in the zone, or else go to its centre.

    The centre is the route's last waypoint, which is the player's start if there is no route.
    """
    last = max(player.waypoints - 1, 0)
    x, y = player.route[last, 0], player.route[last, 1]
    receiver = nearest(game, RB, RB + RECEIVERS, x, y)
    if gap(receiver, x, y) < player.margin:
        _cover(game, player, receiver, _ZONE_CUSHION)
    else:
        run_to(game, player, x, y)
