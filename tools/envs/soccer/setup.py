"""Turns an environment's arguments into who plays, and under which parameters."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from touchline import grammar
from touchline.clients.player.style import Style
from touchline.protocol.pitch import HALF_LENGTH, LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.protocol.records import Records, new_records
from touchline.server.shared.config import Settings, read_options
from touchline.tools.envs.arguments import one_of, whole_number
from touchline.tools.envs.soccer import episode_plan, scene
from touchline.tools.envs.soccer.episode_plan import SIDES, Plan
from touchline.tools.envs.soccer.scenario_file import Scenario
from touchline.tools.matches.lineup import LineupError, lineup, read_advice_file


def player_name(index: int) -> str:
    return f"{SIDES[index // TEAM_SIZE]}_{index % TEAM_SIZE + 1}"


def new_plan(observation: str, actions: str, seated: Sequence[int]) -> Records[Plan]:
    """Return a plan for these players, who are in order. Nobody in it learns yet."""
    plans = new_records(episode_plan.PLAN, 1)
    plan = plans[0]
    plan.observation = one_of(observation, "observation", episode_plan.OBSERVATIONS)
    one_of(actions, "actions", episode_plan.ACTIONS)
    plan.skills, plan.shows_clock, plan.shows_lead = actions == "skills", 1, 1
    plan.seat_count, plan.left_count = len(seated), sum(index < TEAM_SIZE for index in seated)
    plan.seats["index"][: len(seated)] = seated
    plan.seats["agent"] = plan.seats["guest"] = NOBODY
    return plans


def needs_mind(plan: Plan) -> bool:
    """Return whether a learner's observations or actions come from a world model."""
    return bool(plan.skills or plan.observation == episode_plan.MODEL)


def settings_for(scenario: Scenario, options: Sequence[str]) -> Settings:
    """Return a scenario's settings with the user's options. The player types are fixed, so `reset` draws none."""
    is_keepaway = bool(scenario.scenes[0].layout == scene.KEEPAWAY)
    own = ["server::half_time=-1", "server::nr_extra_halfs=0", "server::penalty_shoot_outs=false"]
    own += [f"server::keepaway={str(is_keepaway).lower()}", "player::random_seed=0"]
    settings = read_options([*own, *scenario.options, *([options] if isinstance(options, str) else options)])
    if settings.server["keepaway"] != is_keepaway:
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


def listed(scenario: Scenario) -> list[int]:
    """Return the indices of all the players whom a scenario names."""
    return [side * TEAM_SIZE + shirt - 1 for side, shirts in enumerate(scenario.shirts) for shirt in shirts]


def learning(squads: Sequence[Sequence[int]], learners: Any) -> list[int]:
    """Return the learners' indices, given a number for each side or their names. The default is the left team."""
    learners = (len(squads[LEFT]), 0) if learners is None else [learners] if isinstance(learners, str) else learners
    if isinstance(learners, Sequence) and all(isinstance(name, str) for name in learners):
        chosen = [_index_of(name, "the learner", squads) for name in learners]
    else:
        chosen = []
        for side, squad, count in zip(SIDES, squads, _pair(learners, "learners"), strict=True):
            chosen += squad[: whole_number(count, f"the number of learners on the {side}", 0, len(squad))]
    if not chosen:
        raise ValueError("an environment needs at least one learner")
    return list(dict.fromkeys(chosen))


def others_by_index(others: Any, squads: Sequence[Sequence[int]], learners: Sequence[int]) -> dict[int, Any]:
    """Return what `others` gives each player. A side's name stands for all its players who do not learn."""
    if not isinstance(others, Mapping):
        raise ValueError(f'others must be a dictionary, such as {{"right": "module:Class"}}, not {others!r:.80}')
    chosen: dict[int, Any] = {}
    for side, squad in zip(SIDES, squads, strict=True):
        if side in others:
            if not (free := [index for index in squad if index not in learners]):
                raise ValueError(f"others names the {side} team, but it has no player who does not learn")
            chosen |= dict.fromkeys(free, others[side])
    for name in (name for name in others if name not in SIDES):
        if (index := _index_of(name, "in others,", squads)) in learners:
            raise ValueError(f"{name} is a learner, so it cannot be among the others")
        chosen[index] = others[name]
    return dict(sorted(chosen.items()))


def styles_of(styles: Any) -> list[Style]:
    sources = _pair(styles, "styles") if isinstance(styles, tuple | list) else (styles, styles)
    sides = [lineup(source) for source in sources]
    for source, side in zip(sources, sides, strict=True):
        if side.players or not side.style:
            hint = "; a class of your own goes in `others`" * bool(side.players)
            raise LineupError(f"a side here is a bundled style or a team file, not {source!r}{hint}")
    return [side.style for side in sides if side.style]


def advice_of(advice: Any) -> list[list[grammar.Message]]:
    """Return each side's messages. One file alone is the left team's."""
    files = _pair(advice, "advice") if isinstance(advice, tuple | list) else (advice, None)
    return [read_advice_file(Path(file).expanduser()) if file else [] for file in files]


def ball_range(ball_x: Any) -> tuple[float, float]:
    low, high = map(float, _pair(ball_x, "ball_x", "lowest, highest"))
    if not 0 < low <= high < HALF_LENGTH:
        raise ValueError(f"ball_x must be a range within the half, between 0 and {HALF_LENGTH}, not {ball_x!r}")
    return low, high


def _index_of(name: Any, what: str, squads: Sequence[Sequence[int]]) -> int:
    present = {player_name(index): index for index in sorted([*squads[LEFT], *squads[RIGHT]])}
    if name not in present:
        raise ValueError(f"{what} {name!r} is not one of the players: {', '.join(present)}")
    return present[name]


def _pair(value: Any, name: str, meaning: str = "left, right") -> tuple[Any, Any]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a pair, ({meaning}), not {value!r}") from None
    return first, second
