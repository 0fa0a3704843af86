"""`touchline demonstrate`."""

import json as json_module
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from touchline.tools.cli.shared.arguments import is_server_option
from touchline.tools.cli.shared.console import Failure, choose_seed, failing_on
from touchline.tools.logs.output import OutputError, check_free, included_files, writing

_MOST_EPISODES = 10**9


def demonstrate(
    scenario: str,
    /,
    *options: str,
    out: Annotated[Path, Parameter(alias="-o")],
    episodes: int = 100,
    observation: Literal["model", "state", "percept"] = "model",
    actions: Literal["skills", "commands", "legs"] = "skills",
    players: tuple[int, int] | None = None,
    learners: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    styles: tuple[str, str] = ("balanced", "balanced"),
    advice: Path | None = None,
    autopilot: bool = False,
    seed: int = 0,
    force: bool = False,
    json: bool = False,
) -> None:
    """Write the bundled player's observations, masks, actions and rewards in a scenario to a Parquet file.

    Parameters
    ----------
    scenario
        A bundled scenario, such as 3v1, or a scenario file.
    options
        Any server::name=value options.
    out
        The file to write.
    episodes
        How many episodes to play.
    observation
        What the learners observe.
    actions
        The kind of action to record.
    players
        The numbers of players on the left and on the right. The default is the scenario's.
    learners
        The players to record, such as left_9 left_11. The default is the scenario's learners.
    styles
        The bundled styles or team files of the left and the right.
    advice
        A file of CLang for the left team.
    autopilot
        Let the bundled player play in its own way, which the recorded actions only come near. By default the recorded
        actions are played.
    seed
        The seed of the first episode. Each further episode has the next seed.
    force
        Replace the file if it exists.
    json
        Print the summary as JSON.
    """
    if not 1 <= episodes <= _MOST_EPISODES:
        raise Failure(f"--episodes must be from 1 to {_MOST_EPISODES:,}")
    seeds = range(choose_seed(seed, episodes), seed + episodes)
    options += tuple(filter(is_server_option, learners or ()))  # That flag takes all the words that follow it.
    learners = learners and [name for name in learners if name not in options]
    with failing_on(OutputError):
        check_free([out], force, [scenario, advice, *styles, *included_files(options)])
    with failing_on(ModuleNotFoundError):
        from touchline.tools.envs.soccer.demonstrations import write_demonstrations
    from touchline.tools.runtime.progress import progress_bar

    arguments: dict[str, Any] = {"scenario": scenario, "observation": observation, "actions": actions}
    arguments |= {"players": players, "learners": learners, "styles": styles, "advice": advice}
    arguments |= {"options": options, "autopilot": autopilot}
    with failing_on(ValueError), writing(out, force) as draft, progress_bar("episodes", episodes) as advance:
        rows, outcomes = write_demonstrations(draft, seeds, arguments, advance)
    if json:
        print(json_module.dumps({"rows": rows, "episodes": episodes, "outcomes": outcomes}))
    else:
        print(f"Wrote {rows:,} rows to {out}. Outcomes: " + ", ".join(f"{n:,} {name}" for name, n in outcomes.items()))
