"""The briefing holds what an agent is told once, when it joins."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from touchline.protocol.parameter_records import Parameters
from touchline.protocol.parameters import Value, parameter_record
from touchline.protocol.pitch import NOBODY, SIDE_LETTERS


@dataclass(frozen=True, eq=False, repr=False)
class Briefing:
    """Tells a soccer agent who it is, and under which parameters the match is played."""

    team: str  # This is the team's name, which is empty for a trainer.
    side: int  # This is `LEFT` or `RIGHT`, or -1 for a trainer.
    shirt: int  # This is the player's uniform number, or 0 for a coach or a trainer.
    server: Mapping[str, Value]  # These are the `server::` parameters, by name.
    player: Mapping[str, Value]  # These are the `player::` parameters, by name.
    types: tuple[Mapping[str, float], ...]  # These are the abilities of each player type.
    params: Parameters  # This holds all the numbers above, as the record that kernels read.
    seed: int = 0  # Draw the agent's own randomness from this, so that seeded matches repeat.
    goalie: bool = False

    @classmethod
    def from_welcome(cls, welcome: Mapping[str, Any], *, seed: int = 0, goalie: bool = False) -> "Briefing":
        """Make a briefing from the fields of the server's "welcome" message."""
        server, player, types = welcome["server"], welcome["player"], tuple(welcome["types"])
        params = parameter_record({**server, **player}, types)
        return cls(
            welcome["team"] or "", welcome["side"], welcome["shirt"], server, player, types, params, seed, goalie
        )

    @property
    def side_letter(self) -> str:
        """This is "l" or "r", as in the names of modes and flags. It is empty for a trainer."""
        return "" if self.side == NOBODY else SIDE_LETTERS[self.side]

    def __repr__(self) -> str:
        return f"Briefing(team={self.team!r}, side={self.side}, shirt={self.shirt}, seed={self.seed})"
