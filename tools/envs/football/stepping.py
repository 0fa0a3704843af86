"""The compiled step of a batch of plays."""

from touchline.protocol.football import terms
from touchline.protocol.football.terms import IN_PLAY, MAX_STEPS, NOOP, PLAYERS, QB, Observation
from touchline.protocol.jit import kernel
from touchline.protocol.records import Array, Records
from touchline.server.football import engine
from touchline.server.football.state import Book, Game
from touchline.tools.envs.columns import named, put
from touchline.tools.envs.episode_requests import COMMON_OUTCOMES, GOING_ON, START, STEP
from touchline.tools.envs.gil import without_the_gil

OUTCOMES = (*COMMON_OUTCOMES, *terms.OUTCOME_NAMES[1:])
_SCALE = 1 / 20  # Yards are multiplied by this.
_OUTCOME_SHIFT = len(OUTCOMES) - len(terms.OUTCOME_NAMES)


def names(plays: tuple[str, ...]) -> list[str]:
    """Return the names of an observation's columns, which end with these names of plays."""
    return ["step", "line", *named(list(terms.PLAYER_NAMES), "x y dx dy"), *plays]


@without_the_gil
@kernel
def run(
    games: Records[Game],
    books: Records[Book],
    choices: Array,
    outcomes: Array,
    tasks: Array,
    actions: Array,
    rows: Array,
    rewards: Array,
    masks: Array,
    sights: Records[Observation],
    first: int,
    last: int,
) -> None:
    """Do the tasks of the episodes from `first` up to `last`, and write their observations, rewards and masks.

    Once the quarterback has thrown it has nothing to decide, so that step runs on to the whistle.
    """
    for episode in range(first, last):
        game = games[episode]
        if tasks[episode] == START:
            engine.snap_with_calls(game, books[0], choices[episode, 0], choices[episode, 1], choices[episode, 2])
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
            masks[episode, 0, action] = game.players[QB].x <= game.line or action not in terms.THROWS


@kernel
def describe(games: Records[Game], sights: Records[Observation], offences: int, states: Array) -> None:
    """Write each episode's state, which is its observation without noise, followed by a flag for each defence."""
    for episode in range(len(games)):
        game = games[episode]
        noise, game.noise = game.noise, 0.0
        end = _write_row(game, sights[0], states[episode])
        game.noise = noise
        states[episode, end + offences + game.defence] = 1.0


@kernel
def _write_row(game: Game, sight: Observation, row: Array) -> int:
    """Write an observation, with x measured from the line of scrimmage. Return where the plays' columns begin."""
    engine.observe(game, sight)
    at = put(row, 0, (sight.step / MAX_STEPS, sight.line / terms.FIELD_LENGTH))
    for index in range(PLAYERS):
        x, y = _SCALE * (sight.positions[index, 0] - sight.line), _SCALE * sight.positions[index, 1]
        at = put(row, at, (x, y, sight.movements[index, 0], sight.movements[index, 1]))
    for column in range(at, len(row)):
        row[column] = column - at == sight.offence
    return at
