"""Carrying out the body commands that players have given in this cycle."""

from touchline.protocol import commands, frames
from touchline.protocol.chance import below
from touchline.protocol.jit import kernel
from touchline.protocol.pitch import PLAYERS
from touchline.server.soccer import ball_play, collisions, running
from touchline.server.soccer.state import CARRIED_OUT, NO_ORDER, Match, Player


@kernel
def carry_out(match: Match, cycle_ends: bool) -> None:
    """Moves, dashes and turns go first, and then kicks, tackles and catches in a random order.

    Orders are also carried out within a cycle, before a trainer changes the scene that they were given for. Dashes
    then go on waiting, because rcssserver applies those at the end of the cycle and all others on arrival.
    """
    queue, waiting, moved = match.turn_order, 0, False
    for index in range(PLAYERS):
        player = match.players[index]
        if player.order == CARRIED_OUT or (not cycle_ends and player.order in (NO_ORDER, commands.DASH)):
            continue
        player.marks &= _lasting_marks(player)
        player.kicked = 0
        if player.order in (commands.KICK, commands.TACKLE, commands.CATCH):
            queue[waiting] = index
            waiting += 1
            continue
        if player.order == commands.MOVE:
            player.x, player.y = player.order_first, player.order_second
            moved |= index != match.referee.holder
        elif player.order == commands.DASH:
            running.dash(match, player)
        elif player.order == commands.TURN:
            running.turn(match, player, player.order_first)
        player.order = CARRIED_OUT
    if moved:
        collisions.resolve(match)
    while waiting:
        pick = below(match.chance, waiting)
        _play_ball(match, queue[pick])
        match.players[queue[pick]].order = CARRIED_OUT
        waiting -= 1
        queue[pick] = queue[waiting]


@kernel
def _lasting_marks(player: Player) -> int:
    """Return the marks that outlast a cycle.

    They are those of a player who is down, and of a collision that a trainer has caused since the last frame.
    """
    marks = (frames.TACKLE | frames.TACKLE_FAULT) * (player.tackle_cycles > 0)
    marks |= frames.CHARGED * (player.charged_cycles > 0)
    marks |= (frames.BALL_TO_PLAYER | frames.BALL_COLLISION) * player.hit_ball
    return int(marks | frames.PLAYER_COLLISION * player.hit_player)


@kernel
def _play_ball(match: Match, index: int) -> None:
    player = match.players[index]
    if player.charged_cycles > 0:  # It was fouled earlier in this cycle.
        return
    if player.order == commands.KICK:
        ball_play.kick(match, index, player.order_first, player.order_second)
    elif player.order == commands.TACKLE:
        ball_play.tackle(match, index, player.order_first, player.order_second != 0.0)
    elif player.order == commands.CATCH:
        ball_play.catch(match, index, player.order_first)
