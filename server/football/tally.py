"""The totals of a series of plays."""

import hashlib
import struct
from typing import Any

from touchline.protocol.football.terms import FUMBLE, INTERCEPTION, OUTCOME_NAMES, TOUCHDOWN


class Tally:
    def __init__(self) -> None:
        self.plays, self.yards, self.reward = 0, 0.0, 0.0
        self.outcomes = [0] * len(OUTCOME_NAMES)
        self._digest = hashlib.sha256()

    def add(self, outcome: int, yards: float, reward: float) -> None:
        self.plays += 1
        self.yards += yards
        self.reward += reward
        self.outcomes[outcome] += 1
        self._digest.update(struct.pack("<Bd", outcome, yards))

    def figures(self) -> dict[str, Any]:
        plays = max(self.plays, 1)
        return {
            "plays": self.plays,
            "mean_reward": self.reward / plays,
            "mean_yards": self.yards / plays,
            "touchdowns": self.outcomes[TOUCHDOWN],
            "turnovers": self.outcomes[INTERCEPTION] + self.outcomes[FUMBLE],
            "outcomes": dict(zip(OUTCOME_NAMES[1:], self.outcomes[1:], strict=True)),
            "digest": self._digest.hexdigest()[:16],
        }

    def __str__(self) -> str:
        figures, counts = self.figures(), ("plays", "touchdowns", "turnovers")
        plays, touchdowns, turnovers = (
            f"{figures[name]} {name[:-1] if figures[name] == 1 else name}" for name in counts
        )
        gain = "{mean_yards:.2f} yards and a reward of {mean_reward:.1f} a play".format_map(figures)
        return f"{plays}: {gain}, {touchdowns}, {turnovers}"
