"""The compiled step of a batch of plays."""

from touchline.protocol.football import terms
from touchline.protocol.football.terms import IN_PLAY, MAX_STEPS, NOOP, PLAYERS, QB, THROW_RB, THROW_WR2
from touchline.protocol.jit import Array, Record, Records, kernel
from touchline.server.football import engine
from touchline.tools.envs.columns import named, put
from touchline.tools.envs.tasks import COMMON_OUTCOMES, GOING_ON, START, STEP

OUTCOMES = (*COMMON_OUTCOMES, *terms.OUTCOME_NAMES[1:])
_SCALE = 1 / 20  # for yards
_OUTCOME_SHIFT = len(OUTCOMES) - len(terms.OUTCOME_NAMES)


def names(plays: tuple[str, ...]) -> list[str]:
    return ["step", "line", *named(list(terms.PLAYER_NAMES), "x y dx dy"), *plays]


@kernel
def run(
    games: Records,
    books: Records,
    sights: Records,
    defence: int,
    outcomes: Array,
    tasks: Array,
    actions: Array,
    rows: Array,
    rewards: Array,
    masks: Array,
) -> None:
    """Once the quarterback has thrown it has nothing to decide, so that step runs to the whistle."""
    for episode in range(len(games)):
        game = games[episode]
        if tasks[episode] == START:
            engine.snap(game, books[0], defence)
        elif tasks[episode] == STEP:
            action = int(actions[episode, 0, 0])
            while game.outcome == IN_PLAY:
                engine.step(game, action)
                if game.carrier == QB:
                    break
                action = NOOP
            rewards[episode, 0] = game.reward
        outcomes[episode] = GOING_ON if game.outcome == IN_PLAY else game.outcome + _OUTCOME_SHIFT
        _write_row(game, sights[0], rows[episode, 0])
        for action in range(masks.shape[2]):
            masks[episode, 0, action] = game.players[QB].x <= game.line or not THROW_RB <= action <= THROW_WR2


@kernel
def describe(games: Records, sights: Records, offences: int, states: Array) -> None:
    """An observation without its noise, and then the defence."""
    for episode in range(len(games)):
        game = games[episode]
        noise, game.noise = game.noise, 0.0
        end = _write_row(game, sights[0], states[episode])
        game.noise = noise
        states[episode, end + offences + game.defence] = 1.0


@kernel
def _write_row(game: Record, sight: Record, row: Array) -> int:
    """Places are measured from the line of scrimmage. Returns where the columns of the plays begin."""
    engine.observe(game, sight)
    at = put(row, 0, (sight.step / MAX_STEPS, sight.line / terms.FIELD_LENGTH))
    for index in range(PLAYERS):
        x, y = _SCALE * (sight.positions[index, 0] - sight.line), _SCALE * sight.positions[index, 1]
        at = put(row, at, (x, y, sight.movements[index, 0], sight.movements[index, 1]))
    for column in range(at, len(row)):
        row[column] = column - at == sight.offence
    return at
