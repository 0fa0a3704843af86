"""What is found out about each rule. docs/clang.md defines the figures."""

from dataclasses import dataclass, field
from typing import Any

from touchline.protocol.records import Array


@dataclass(frozen=True)
class ActionReport:
    """How the players took one action of a rule."""

    action: str  # This is as in CLang, such as "do home" or "dont pass".
    unit: str  # A chance is one player's "cycle", "possession", "duel" or "ball".
    by_shirt: dict[int, tuple[int, int]]  # These are the chances that a player took, and all that it had.
    overruled: int  # In this many of the players' cycles, another rule's order stood in place of this one.
    metres: float | None  # This is the sum, over the chances, of how far the player was from its place.

    @property
    def followed(self) -> int:
        return sum(followed for followed, _ in self.by_shirt.values())

    @property
    def chances(self) -> int:
        return sum(chances for _, chances in self.by_shirt.values())

    @property
    def share(self) -> float | None:
        """How often the players did as the rule said, or None if there was no chance to judge by."""
        return self.followed / self.chances if self.chances else None

    @property
    def distance(self) -> float | None:
        """The players' mean distance from where the rule wanted them, if it names a place."""
        return self.metres / self.chances if self.chances and self.metres is not None else None

    def __add__(self, other: "ActionReport") -> "ActionReport":
        by_shirt = dict(self.by_shirt)
        for shirt, (followed, chances) in other.by_shirt.items():
            before = by_shirt.get(shirt, (0, 0))
            by_shirt[shirt] = before[0] + followed, before[1] + chances
        metres = None if self.metres is None or other.metres is None else self.metres + other.metres
        return ActionReport(self.action, self.unit, by_shirt, self.overruled + other.overruled, metres)

    def as_json(self) -> dict[str, Any]:
        names = "action", "unit", "chances", "followed", "share", "distance", "overruled"
        players = [{"shirt": shirt, "chances": n, "followed": k} for shirt, (k, n) in sorted(self.by_shirt.items())]
        return {name: getattr(self, name) for name in names} | {"players": players}


@dataclass(frozen=True)
class RuleReport:
    """One rule of one side in one match. A rule that was defined several times has one report."""

    side: int
    name: str  # Timed rules are named "timed rule 1" and so on, in the order in which the side heard them.
    frames: Array  # These index the frames in which it gave an order to at least one player.
    actions: list[ActionReport]  # This is empty if it never applied.
    remark: str  # This says why it never applied, and is otherwise empty.


@dataclass(frozen=True)
class Adherence:
    rules: list[RuleReport] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)  # Each is a side, and why it ignored some advice.
