"""The teams of a whole game, and what they do once before a series of games."""

import contextlib
import dataclasses
import functools
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.quarterback import saving
from touchline.clients.quarterback.learner import Learner
from touchline.server.football.serving.game_host import FullGame
from touchline.server.shared.seeds import derived_seed
from touchline.tools.football.coaches import CoachSetup
from touchline.tools.football.quarterbacks import TRAINING_SEED, QuarterbackSetup
from touchline.tools.runtime.progress import progress_bar


@dataclass(frozen=True)
class Team:
    name: str
    quarterback: QuarterbackSetup
    coach: CoachSetup


def team_seed(seed: int, side: int) -> int:
    """Return the seed that a team's agents derive theirs from."""
    return derived_seed(seed, f"team {side}")


@contextlib.contextmanager
def trained(teams: Sequence[Team], game: FullGame) -> Iterator[list[Team]]:
    """Train each bundled quarterback once, and yield teams that load them from files. Raises AgentError."""
    with tempfile.TemporaryDirectory(prefix="touchline-") as folder:
        ready = {}
        for index, setup in enumerate(dict.fromkeys(team.quarterback for team in teams)):
            ready[setup] = _trained(setup, game, Path(folder, f"{index}.tqb"))
        yield [dataclasses.replace(team, quarterback=ready[team.quarterback]) for team in teams]


def practised(teams: Sequence[Team], game: FullGame) -> list[Team]:
    """Let each bundled coach practise once, and return teams whose games in process copy it. Raises AgentError."""

    @functools.cache
    def ready(coach: CoachSetup, quarterback: QuarterbackSetup) -> CoachSetup:
        if ":" in coach.name:
            return coach
        return dataclasses.replace(coach, ready=coach.create(TRAINING_SEED, quarterback, game.playbook, game.noise))

    return [dataclasses.replace(team, coach=ready(team.coach, team.quarterback)) for team in teams]


def _trained(setup: QuarterbackSetup, game: FullGame, path: Path) -> QuarterbackSetup:
    if setup.is_users or not setup.training_plays:
        return setup
    quarterback = setup.create(TRAINING_SEED)
    assert isinstance(quarterback, Learner)
    with progress_bar("Training", setup.training_plays) as advance:
        setup.train(quarterback, game.playbook, TRAINING_SEED, game.noise, advance)
    saving.save(quarterback, path)
    return QuarterbackSetup(setup.name, path)
