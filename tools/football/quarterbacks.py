"""Makes a quarterback from its name or its file, and trains it in this process."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.quarterback import saving
from touchline.clients.quarterback.learner import REVIEW_PLAYS, Learner
from touchline.clients.sdk import LoadError, Quarterback, load_agent
from touchline.server.football.field import Field
from touchline.server.football.playbook import Playbook
from touchline.server.shared.seeds import derived_seed
from touchline.tools.football.drill import briefing_for, drill
from touchline.tools.user_code.isolation import seed_global_generators
from touchline.tools.user_code.modules import is_bundled
from touchline.tools.user_code.supervision import supervised

DEFAULT_VARIANT = "best"
TRAINING_SEED = 0  # Teams prepare for whole games on this seed, so that a game is the same alone and in a series.


def quarterback_class(name: str) -> type[Quarterback]:
    """Return the class that a bundled variant's name or a `module:Class` stands for, or raise LoadError."""
    if name.lower() in saving.VARIANTS:
        return saving.VARIANTS[name.lower()]
    if ":" not in name and not name.lower().endswith(".py"):
        raise LoadError(f"there is no quarterback {name!r}; name {', '.join(saving.VARIANTS)} or your own module:Class")
    return load_agent(name, Quarterback)


def playing_seed(seed: int) -> int:
    """Return the seed of the quarterback's own random choices. It does not reveal the match's seed."""
    return derived_seed(seed, "quarterback")


def training_field(playbook: Playbook, seed: int, noise: float) -> Field:
    """Return a field to train on, whose plays are not those of a server with this seed."""
    return Field(playbook, derived_seed(seed, "training"), noise)


def brief_for_training(quarterback: Quarterback, field: Field, seed: int) -> None:
    quarterback.brief(briefing_for(field, derived_seed(seed, "learner")))


def prepare_training(quarterback: Quarterback, playbook: Playbook, seed: int, noise: float) -> Field:
    """Brief a quarterback for training, and return the field that it is to train on."""
    brief_for_training(quarterback, field := training_field(playbook, seed, noise), seed)
    return field


def moment(field: Field) -> str:
    return f"play {max(int(field.game['play']), 0) + 1}, step {int(field.game['step'])}"


def supervised_quarterback(quarterback: type, when: Callable[[], str]) -> AbstractContextManager[None]:
    """Report a user's quarterback that fails or hangs. A bundled one may rightly be silent while it compiles."""
    name = f"the quarterback {quarterback.__module__}:{quarterback.__qualname__}"
    return nullcontext() if is_bundled(quarterback) else supervised(lambda: f"{name} {when()}")


@dataclass(frozen=True)
class QuarterbackSetup:
    """How to get a quarterback ready. One that was trained or loaded plays without learning, unless told to `learn`."""

    name: str | None = None
    load: Path | None = None
    training_plays: int = 0
    learn: bool = False

    @property
    def is_users(self) -> bool:
        """Whether it is named as a class, rather than as a bundled variant."""
        return ":" in (self.name or "")

    def joining_name(self, quarterback: Quarterback) -> str:
        """Return the name that the quarterback gives a server, which is empty unless it is a bundled variant."""
        return quarterback.variant if isinstance(quarterback, Learner) and not self.is_users else ""

    def create(self, seed: int) -> Quarterback:
        """Make the quarterback or load it from its file. Raises AgentError."""
        if not self.load:
            chosen = quarterback_class(self.name or DEFAULT_VARIANT)
            seed_global_generators(playing_seed(seed))
            with supervised_quarterback(chosen, lambda: "as it was made"):
                return chosen()
        quarterback: Learner = saving.load(self.load)
        if self.name and self.name.lower() != quarterback.variant:
            raise LoadError(f"{self.load} holds the quarterback {quarterback.variant}, not {self.name}")
        return quarterback

    def train(
        self, quarterback: Quarterback, playbook: Playbook, seed: int, noise: float, progress: Callable[[int], object]
    ) -> None:
        if self.training_plays:
            quarterback.learning = True
            field = training_field(playbook, seed, noise)
            with supervised_quarterback(type(quarterback), lambda: f"at {moment(field)} of training"):
                brief_for_training(quarterback, field, seed)
                for done in range(0, self.training_plays, REVIEW_PLAYS):
                    progress(len(drill(quarterback, field, min(REVIEW_PLAYS, self.training_plays - done))))
        quarterback.learning = self.learn or not (self.training_plays or self.load)
