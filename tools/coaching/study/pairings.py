"""The teams, opponents and models of the coaching study."""

from typing import NamedTuple

from touchline.tools.matches.naming import split_name

EXAMPLE_TEAM = "touchline.examples.team:Team"
OWN_SET = "own"


class Pairing(NamedTuple):
    """Three sides, each as `lineup` takes it. The team's coach has seen the model play the opponent."""

    team: str
    opponent: str
    model: str

    def __str__(self) -> str:
        return "{} v {} after {}".format(*self.labels)

    @property
    def labels(self) -> tuple[str, ...]:
        """What the report calls the three sides. One that was given as NAME=SIDE goes by its name."""
        return tuple(split_name(side)[0] or side for side in self)

    @property
    def set_name(self) -> str:
        return next((name for name, pairings in SETS.items() if self in pairings), OWN_SET)


# A strong team is nearly its model's equal. A novice has something to learn, as the paper's teams had.
SETS = {
    "strong": (
        Pairing("wings", "pressing", "balanced"),
        Pairing("counter", "possession", "balanced"),
        Pairing("possession", "wings", "pressing"),
        Pairing("pressing", "counter", "balanced"),
    ),
    "novice": (
        Pairing("naive", "counter", "balanced"),
        Pairing("naive", "pressing", "possession"),
        Pairing(EXAMPLE_TEAM, "wings", "balanced"),
        Pairing(EXAMPLE_TEAM, "possession", "balanced"),
    ),
}
PAIRINGS = tuple(pairing for pairings in SETS.values() for pairing in pairings)
