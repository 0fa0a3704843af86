"""What an agent is told once, when it joins."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from touchline.protocol.parameter_records import Parameters
from touchline.protocol.parameters import Value, parameter_record
from touchline.protocol.pitch import NOBODY, SIDE_LETTERS


@dataclass(frozen=True, eq=False, repr=False)
class Briefing:
    team: str  # empty for a trainer
    side: int  # LEFT or RIGHT; NOBODY for a trainer
    shirt: int  # 0 for a coach or a trainer
    server: Mapping[str, Value]  # the server:: parameters
    player: Mapping[str, Value]  # the player:: parameters
    types: tuple[Mapping[str, float], ...]  # each player type's abilities
    params: Parameters  # This holds all the numbers above, as the record that kernels read.
    seed: int = 0  # for the agent's own randomness, from whoever runs it
    goalie: bool = False

    @classmethod
    def from_welcome(cls, welcome: Mapping[str, Any], *, seed: int = 0, goalie: bool = False) -> "Briefing":
        server, player, types = welcome["server"], welcome["player"], tuple(welcome["types"])
        params = parameter_record({**server, **player}, types)
        return cls(
            welcome["team"] or "", welcome["side"], welcome["shirt"], server, player, types, params, seed, goalie
        )

    @property
    def side_letter(self) -> str:
        """ "l" or "r", as in the names of modes and flags. Empty for a trainer."""
        return "" if self.side == NOBODY else SIDE_LETTERS[self.side]

    def __repr__(self) -> str:
        return f"Briefing(team={self.team!r}, side={self.side}, shirt={self.shirt}, seed={self.seed})"
