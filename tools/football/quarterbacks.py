"""A quarterback by name or from a file, and its training in process."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.quarterback import saving
from touchline.clients.quarterback.learner import REVIEW_PLAYS, Learner
from touchline.clients.sdk import LoadError, Quarterback, load_agent
from touchline.server.football.field import Field
from touchline.server.football.playbook import Playbook
from touchline.server.soccer.setup import derived_seed
from touchline.tools.football.drill import briefing_for, drill

DEFAULT_VARIANT = "best"


def quarterback_class(name: str) -> type[Quarterback]:
    """A bundled variant or `module:Class`. Raises LoadError."""
    if name.lower() in saving.VARIANTS:
        return saving.VARIANTS[name.lower()]
    if ":" not in name:
        raise LoadError(f"there is no quarterback {name!r}; name {', '.join(saving.VARIANTS)} or your own module:Class")
    return load_agent(name, Quarterback)


def playing_seed(seed: int) -> int:
    """For the quarterback's own chance in a match with this seed, which it must not be able to work out."""
    return derived_seed(seed, "quarterback")


def take_the_field(quarterback: Quarterback, playbook: Playbook, seed: int, noise: float) -> Field:
    """A field to train on, whose plays are not those of a server with this seed."""
    field = Field(playbook, derived_seed(seed, "training"), noise)
    quarterback.brief(briefing_for(field, derived_seed(seed, "learner")))
    return field


@dataclass(frozen=True)
class Recruit:
    """How to get a quarterback ready. One that was trained or loaded plays without learning, unless told to `learn`."""

    name: str | None = None
    load: Path | None = None
    train: int = 0
    learn: bool = False

    def hire(self) -> Quarterback:
        """Raises AgentError."""
        if not self.load:
            return quarterback_class(self.name or DEFAULT_VARIANT)()
        quarterback: Learner = saving.load(self.load)
        if self.name and self.name.lower() != quarterback.variant:
            raise LoadError(f"{self.load} holds the quarterback {quarterback.variant}, not {self.name}")
        return quarterback

    def coach(
        self, quarterback: Quarterback, playbook: Playbook, seed: int, noise: float, progress: Callable[[int], object]
    ) -> None:
        if self.train:
            quarterback.learning = True
            field = take_the_field(quarterback, playbook, seed, noise)
            for done in range(0, self.train, REVIEW_PLAYS):
                progress(len(drill(quarterback, field, min(REVIEW_PLAYS, self.train - done))))
        quarterback.learning = self.learn or not (self.train or self.load)
