"""A log's frames and messages, in the forms that the players' rule base takes."""

from touchline import grammar
from touchline.clients.advice import Situation, clang_mode
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.logs.arrays import LogFrame
from touchline.protocol.pitch import LEFT, NOBODY, PLAYERS, TEAM_SIZE


def parse_heard(text: str) -> grammar.Message | None:
    """Parse advice as it was said or, for rcssserver's game logs, as it was relayed. Return None if it is neither."""
    try:
        return grammar.parse(text, max_freeform=grammar.MAX_LENGTH)
    except grammar.ClangError:
        try:
            return grammar.parse_relayed(text)
        except grammar.ClangError:
            return None


@kernel
def describe(frame: LogFrame, side: int, toucher: int, situation: Situation) -> None:
    """Fill a situation with a frame's true state, for one side. The player `toucher` is the ball's owner."""
    forward, after_catch = 1.0 if side == LEFT else -1.0, False
    situation.time, situation.our_goals, situation.opp_goals = frame.time, frame.score[side], frame.score[1 - side]
    situation.ball_x, situation.ball_y = forward * frame.ball.x, forward * frame.ball.y
    situation.owner = (
        0 if toucher == NOBODY else (toucher % TEAM_SIZE + 1) * (1 if toucher // TEAM_SIZE == side else -1)
    )
    for place in range(PLAYERS):
        player = frame.players[(place + side * TEAM_SIZE) % PLAYERS]
        situation.x[place], situation.y[place] = forward * player.x, forward * player.y
        situation.known[place] = player.playing
    if toucher != NOBODY and modes.KIND[frame.mode] == modes.FREE_KICK:
        keeper = frame.players[toucher]
        after_catch = keeper.goalie != 0 and keeper.side == modes.SIDE[frame.mode]
    situation.mode = clang_mode(frame.mode, side, after_catch)
