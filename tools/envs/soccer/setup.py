"""Turns an environment's arguments into who plays, and under which parameters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from touchline.clients.player.style import Style
from touchline.protocol.pitch import HALF_LENGTH, LEFT, RIGHT, TEAM_SIZE
from touchline.server.shared.config import Settings, read_options
from touchline.tools.envs.arguments import whole_number
from touchline.tools.matches.lineup import LineupError, lineup

SIDES = ("left", "right")
_FORWARDS_FIRST = (11, 9, 10, 7, 8, 6, 4, 5, 2, 3, 1)
_KEEPAWAY_SHIRTS = tuple(range(2, TEAM_SIZE + 1))
_DRILL = "half_time=-1 use_offside=false ball_stuck_area=0"


@dataclass(frozen=True)
class Scenario:
    players: tuple[int, int]
    shirts: tuple[tuple[int, ...], tuple[int, ...]]  # Each side is filled, and its learners are chosen, in this order.
    max_cycles: int  # This is 0 for no limit.
    options: str


SCENARIOS = {  # These are in the order of terms.MATCH, HALF_FIELD and KEEPAWAY.
    "match": Scenario(
        (TEAM_SIZE, TEAM_SIZE),
        (_FORWARDS_FIRST, _FORWARDS_FIRST),
        0,
        "auto_mode=true kick_off_wait=3 nr_extra_halfs=0 penalty_shoot_outs=false",
    ),
    "half_field": Scenario((2, 2), (_FORWARDS_FIRST[:-1], tuple(range(1, TEAM_SIZE + 1))), 500, _DRILL),
    "keepaway": Scenario((3, 2), (_KEEPAWAY_SHIRTS, _KEEPAWAY_SHIRTS), 1000, f"{_DRILL} keepaway=true"),
}


def player_name(index: int) -> str:
    return f"{SIDES[index // TEAM_SIZE]}_{index % TEAM_SIZE + 1}"


def settings_for(scenario: Scenario, options: Sequence[str]) -> Settings:
    """Return a scenario's settings with the user's options. The player types are fixed, so `reset` draws none."""
    own = [f"server::{option}" for option in scenario.options.split()]
    settings = read_options([*own, "player::random_seed=0", *([options] if isinstance(options, str) else options)])
    if settings.server["keepaway"] != (scenario is SCENARIOS["keepaway"]):
        raise ValueError('keepaway is chosen with scenario="keepaway", not with server::keepaway')
    return settings


def squads(scenario: Scenario, players: Any) -> list[list[int]]:
    """Return each side's players as the engine's indices, in the scenario's order."""
    counts = _pair(scenario.players if players is None else players, "players")
    filled = []
    for side, shirts in enumerate(scenario.shirts):
        count = whole_number(
            counts[side], f"the number of players on the {SIDES[side]}", int(side == LEFT), len(shirts)
        )
        filled.append([side * TEAM_SIZE + shirt - 1 for shirt in shirts[:count]])
    return filled


def learning(squads: Sequence[Sequence[int]], learners: Any) -> list[int]:
    """Return the learners' indices in order, given a number for each side or their names."""
    learners = (len(squads[LEFT]), 0) if learners is None else [learners] if isinstance(learners, str) else learners
    if isinstance(learners, Sequence) and all(isinstance(name, str) for name in learners):
        present = {player_name(index): index for index in sorted([*squads[LEFT], *squads[RIGHT]])}
        if absent := [name for name in learners if name not in present]:
            raise ValueError(f"the learner {absent[0]!r} is not one of the players: {', '.join(present)}")
        chosen = {present[name] for name in learners}
    else:
        chosen = set()
        for side, squad, count in zip(SIDES, squads, _pair(learners, "learners"), strict=True):
            chosen.update(squad[: whole_number(count, f"the number of learners on the {side}", 0, len(squad))])
    if not chosen:
        raise ValueError("an environment needs at least one learner")
    return sorted(chosen)


def styles_of(styles: Any) -> list[Style]:
    sources = _pair(styles, "styles") if isinstance(styles, tuple | list) else (styles, styles)
    found = [lineup(source).style for source in sources]
    if None in found:
        raise LineupError(f"a side here is a bundled style or a team file, not {sources[found.index(None)]!r}")
    return [style for style in found if style]


def ball_range(ball_x: Any) -> tuple[float, float]:
    low, high = map(float, _pair(ball_x, "ball_x", "lowest, highest"))
    if not 0 < low <= high < HALF_LENGTH:
        raise ValueError(f"ball_x must be a range within the half, between 0 and {HALF_LENGTH}, not {ball_x!r}")
    return low, high


def _pair(value: Any, name: str, meaning: str = "left, right") -> tuple[Any, Any]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a pair, ({meaning}), not {value!r}") from None
    return first, second
