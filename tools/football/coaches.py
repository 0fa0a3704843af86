"""Makes a football coach from its name, and gets it ready for a game."""

import copy
from dataclasses import dataclass

from touchline.clients.football_coach.learning import LearningCoach, PractisedCoach
from touchline.clients.football_coach.simple import FixedCaller, HabitCaller, RandomCaller
from touchline.clients.sdk import FootballCoach, LoadError, load_agent
from touchline.server.football.playbook import Playbook
from touchline.server.shared.seeds import derived_seed
from touchline.tools.football.practice import practise
from touchline.tools.football.quarterbacks import QuarterbackSetup
from touchline.tools.user_code.isolation import seed_global_generators

COACHES: dict[str, type[FootballCoach]] = {
    "learning": LearningCoach,
    "practised": PractisedCoach,
    "random": RandomCaller,
    "fixed": FixedCaller,
    "habits": HabitCaller,
}
DEFAULT_COACH = "learning"
PRACTICE_PLAYS = 6000


def coach_class(name: str) -> type[FootballCoach]:
    """Return the class that a bundled coach's name or a `module:Class` stands for, or raise LoadError."""
    if name.lower() in COACHES:
        return COACHES[name.lower()]
    if ":" not in name and not name.lower().endswith(".py"):
        raise LoadError(f"there is no football coach {name!r}; name {', '.join(COACHES)} or your own module:Class")
    return load_agent(name, FootballCoach)


def calling_seed(seed: int) -> int:
    """Return the seed of a coach's own random choices. It does not reveal the game's seed."""
    return derived_seed(seed, "coach")


@dataclass(frozen=True)
class CoachSetup:
    """How to get a coach ready."""

    name: str = DEFAULT_COACH
    practice_plays: int = PRACTICE_PLAYS  # Only a LearningCoach practises.
    ready: FootballCoach | None = None  # If there is one, each game gets a copy of this coach.

    @property
    def practises(self) -> bool:
        return bool(self.practice_plays) and issubclass(coach_class(self.name), LearningCoach)

    def create(self, seed: int, quarterback: QuarterbackSetup, playbook: Playbook, noise: float) -> FootballCoach:
        """Make the coach, and let it watch its team practise with this quarterback. Raises AgentError."""
        if self.ready:
            return copy.deepcopy(self.ready)
        chosen = coach_class(self.name)
        seed_global_generators(calling_seed(seed))
        coach = chosen()
        if self.practice_plays and isinstance(coach, LearningCoach):
            practise(coach, quarterback, playbook, noise, self.practice_plays)
            seed_global_generators(calling_seed(seed))
        return coach
