"""The options of the football commands, and getting ready the quarterback that they name."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cyclopts import Parameter

from touchline.tools.cli.shared.console import Failure, failing_on

if TYPE_CHECKING:
    from touchline.clients.sdk import Quarterback
    from touchline.server.football.serving.game_host import FullGame
    from touchline.server.football.serving.host import Series
    from touchline.tools.football.coaches import CoachSetup
    from touchline.tools.football.quarterbacks import QuarterbackSetup

MAX_PLAYS = 1_000_000  # Training is limited to this many plays, because it is kept in memory.
MAX_NOISE_LEVELS = 20
MAX_HALF_MINUTES = 600
MAX_PRACTICE_PLAYS = 100_000
GAME_PLAYBOOK = "full"


@Parameter(name="*", group="Football")
@dataclass(frozen=True, kw_only=True)
class Conditions:
    playbook: str | None = None
    """paper, wide, full, or a TOML file. The default is paper, and full for whole games."""
    noise: float | None = None
    """The standard deviation of each coordinate that the quarterback observes, in yards. The default is 0."""

    def series(self, plays: int | None) -> "Series":
        from touchline.server.football.playbook import PlaybookError, load_playbook
        from touchline.server.football.serving.host import Series

        _check_noise(self.noise or 0)
        if plays is not None and plays < 1:
            raise Failure("--plays must be at least 1")
        with failing_on(PlaybookError):
            return Series(load_playbook(self.playbook or "paper"), self.noise or 0.0, plays)


@Parameter(name="*", group="Football")
@dataclass(frozen=True, kw_only=True)
class WholeGame:
    full: bool = False
    """Play a whole game between two teams, each with a quarterback and a coach, instead of separate plays."""
    half_minutes: int | None = None
    """The minutes on the clock in each half of a whole game. The default is 15."""

    def __post_init__(self) -> None:
        if self.half_minutes is not None and not self.full:
            raise Failure("--half-minutes goes with --game football --full")

    def game(self, conditions: Conditions, plays: int | None) -> "FullGame":
        from touchline.server.football.serving.game_host import HALF_MINUTES, FullGame

        if plays is not None:
            raise Failure("--plays does not go with --full; --half-minutes sets a game's length")
        minutes = HALF_MINUTES if self.half_minutes is None else self.half_minutes
        if not 0 < minutes <= MAX_HALF_MINUTES:
            raise Failure(f"--half-minutes must be from 1 to {MAX_HALF_MINUTES}")
        series = Conditions(playbook=conditions.playbook or GAME_PLAYBOOK, noise=conditions.noise).series(None)
        return FullGame(series.playbook, series.noise, 60 * minutes)


USUAL, SEPARATE_PLAYS = Conditions(), WholeGame()


def read_noise_levels(values: list[str] | None) -> list[float]:
    """Return the different levels that were given to --noise, in their order."""
    words = " ".join(values or ["0"]).replace(",", " ").split()
    try:
        levels = list(dict.fromkeys(float(word) + 0.0 for word in words))
    except ValueError:
        levels = []
    if not 0 < len(levels) <= MAX_NOISE_LEVELS:
        raise Failure(f"--noise takes 1 to {MAX_NOISE_LEVELS} numbers of yards, such as 0.2 or 0,0.1,0.2")
    for level in levels:
        _check_noise(level)
    return levels


def _check_noise(noise: float) -> None:
    from touchline.server.football.engine import MAX_NOISE

    if not 0 <= noise <= MAX_NOISE:
        raise Failure(f"--noise must be from 0 to {MAX_NOISE:g} yards")


def read_coach(name: str | None, practice: int | None) -> "CoachSetup":
    """Return the football coach that the options describe, or raise AgentError."""
    from touchline.tools.football.coaches import DEFAULT_COACH, PRACTICE_PLAYS, CoachSetup, coach_class

    setup = CoachSetup(name or DEFAULT_COACH, PRACTICE_PLAYS if practice is None else practice)
    if not 0 <= setup.practice_plays <= MAX_PRACTICE_PLAYS:
        raise Failure(f"--practice must be from 0 to {MAX_PRACTICE_PLAYS}")
    coach_class(setup.name)
    return setup


def create_quarterback(setup: "QuarterbackSetup", seed: int) -> "Quarterback":
    if not 0 <= setup.training_plays <= MAX_PLAYS:
        raise Failure(f"--train must be from 0 to {MAX_PLAYS}")
    return setup.create(seed)


def train_quarterback(setup: "QuarterbackSetup", agent: "Quarterback", series: "Series", seed: int) -> None:
    from touchline.tools.runtime.progress import progress_bar

    with progress_bar("Training", setup.training_plays) as advance:
        setup.train(agent, series.playbook, seed, series.noise, advance)
