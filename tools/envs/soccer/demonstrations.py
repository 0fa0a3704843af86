"""Writes what learners observe, do and earn while they follow the bundled player, as a Parquet file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from touchline.protocol.records import Array
from touchline.server.soccer.state import ENGINE_VERSION
from touchline.tools.envs.episode_requests import LEAVE, STEP
from touchline.tools.envs.soccer.matches import Matches

VERSION = 1
_MOST_AT_ONCE = 64
_BYTES_AT_ONCE = 64 << 20  # The episodes that are played at once have about this many bytes of observations at most.


def write_demonstrations(
    path: Path, seeds: range, arguments: dict[str, Any], advance: Callable[[int], None] = lambda _: None
) -> tuple[int, dict[str, int]]:
    """Play an episode for each seed, in an environment with these arguments.

    Return the number of rows, and how many episodes had each outcome.
    """
    batch = Matches(1, demonstrate=True, **arguments)
    at_once = min(_episodes_at_once(batch), len(seeds))
    about = {"version": VERSION, "engine": ENGINE_VERSION, "arguments": arguments, "scenario": batch.scenario.table}
    about |= {name: getattr(batch, name) for name in ("observation_names", "action_names", "event_names")}
    rows, outcomes, writer = 0, dict.fromkeys(batch.outcome_names, 0), None
    try:
        for first in range(0, len(seeds), at_once):
            some = seeds[first : first + at_once]
            batch = batch if batch.count == len(some) else Matches(len(some), demonstrate=True, **arguments)
            table = _played(batch, some).replace_schema_metadata({"touchline": json.dumps(about, default=str)})
            writer = writer or pq.ParquetWriter(path, table.schema, compression="zstd", use_dictionary=False)
            writer.write_table(table)
            rows += len(table)
            for outcome in batch.outcomes:
                outcomes[batch.outcome_names[outcome]] += 1
            advance(len(some))
    finally:
        if writer:
            writer.close()
    return rows, {name: count for name, count in outcomes.items() if count}


def _episodes_at_once(batch: Matches) -> int:
    server = batch.settings.server
    cycles = batch.scenario.scenes[0].max_cycles or 10 * server["half_time"] * server["nr_normal_halfs"]
    if cycles <= 0:
        raise ValueError("the scenario has no max_cycles and no halves, so an episode might never end")
    each = 4 * cycles * len(batch.agents) * len(batch.observation_names)
    return int(min(max(_BYTES_AT_ONCE // each, 1), _MOST_AT_ONCE))


def _played(batch: Matches, seeds: range) -> pa.Table:
    """Return a row for each step of each learner, in the order of episode, step and learner."""
    step, agents = batch.start(np.ones(batch.count, bool), seeds, None), len(batch.agents)
    steps: list[dict[str, Array]] = []
    while (playing := step.outcomes == 0).any():
        actions = step.infos["bundled_action"]
        after = batch.run(np.where(playing, STEP, LEAVE), batch.checked(actions, (batch.count, agents)))
        each_episode = {"seed": np.array(seeds), "step": np.full(batch.count, len(steps), np.int32)}
        columns = {name: values[:, None].repeat(agents, 1) for name, values in each_episode.items()}
        columns |= {"agent": np.tile(np.arange(agents), (batch.count, 1)), "observation": step.observations}
        columns |= {} if batch.continuous else {"mask": step.infos["action_mask"]}
        columns |= {"action": actions, "reward": after.rewards, "events": after.infos["events"]}
        endings = {"terminated": after.terminated, "truncated": after.truncated}
        columns |= {name: values[:, None].repeat(agents, 1) for name, values in endings.items()}
        steps.append({name: values[playing].reshape(-1, *values.shape[2:]) for name, values in columns.items()})
        step = after
    order = np.concatenate([each["seed"] for each in steps]).argsort(kind="stable")
    whole = {name: np.concatenate([each[name] for each in steps])[order] for name in steps[0]}
    arrays = {name: _arrow(values) for name, values in whole.items()}
    return pa.table(arrays | {"agent": pa.array(batch.agents).take(arrays["agent"])})


def _arrow(values: Array) -> pa.Array:
    return pa.array(values) if values.ndim == 1 else pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1])
