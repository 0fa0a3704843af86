"""Makes a football coach from its name."""

from dataclasses import dataclass

from touchline.clients.football_coach.simple import FixedCaller, HabitCaller, RandomCaller
from touchline.clients.sdk import FootballCoach, LoadError, load_agent
from touchline.server.shared.seeds import derived_seed
from touchline.tools.user_code.isolation import seed_global_generators

COACHES: dict[str, type[FootballCoach]] = {"random": RandomCaller, "fixed": FixedCaller, "habits": HabitCaller}
DEFAULT_COACH = "random"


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

    def create(self, seed: int) -> FootballCoach:
        """Make the coach. Raises AgentError."""
        chosen = coach_class(self.name)
        seed_global_generators(calling_seed(seed))
        return chosen()
