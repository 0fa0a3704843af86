"""Soccer matches from the shell, between bundled teams and between teams in Python."""

import shlex
from collections.abc import Iterator

from touchline.tools.bench.agents import Runner
from touchline.tools.bench.command_line import RULES, SEED, Commands, medians, wall_times, write_advice
from touchline.tools.bench.harness import Figure, Terms
from touchline.tools.matches.lineup import class_name
from touchline.tools.runtime.processes import TOUCHLINE

_GAMES = 10
_SKILLED = "touchline.tools.bench.skilled_player:Footballer"
_EXAMPLE = "touchline.examples.team:Team"


def measure_matches(terms: Terms) -> Iterator[Figure]:
    """Time `touchline match`. A match's cost is the time that one more match adds to a series."""
    series = ["match", "--in-process", "--workers=1", SEED, terms.half_time]
    advice = write_advice(terms.folder / "rules.clang", RULES)
    extras = {
        "each further match": [],
        f"with {RULES} rules": [f"--advice={advice}"],
        f"with {RULES} rules a side": [f"--advice={advice}", f"--right-advice={advice}"],
        "with logs": ["--out={scratch}"],
    }
    one, *longer = medians(terms, series, *([*series, f"--games={_GAMES + 1}", *more] for more in extras.values()))
    yield Figure("match --in-process: one match", "s", one[0])
    for name, (_, cpu) in zip(extras, longer, strict=True):
        yield Figure(f"match --in-process: {name}", "CPU s", (cpu - one[1]) / _GAMES)
    yield from wall_times(terms, {"match --fast": ["match", "--fast", SEED, terms.half_time]})


def measure_sdk(terms: Terms) -> Iterator[Figure]:
    """Time matches between 22 players that are written in plain Python."""
    runner, match = class_name(Runner), ["match", SEED, terms.half_time]
    outside = f"{shlex.join(TOUCHLINE)} team {runner} --wire=udp --port={{port}} --name={{name}}"
    commands: Commands = {
        "SDK players, in process": [*match, runner, runner, "--in-process"],
        "SDK players, on the native wire": [*match, runner, runner, "--fast"],
        "SDK players, on UDP": [*match, outside, outside, "--fast"],
        "SkilledPlayers, in process": [*match, _SKILLED, _SKILLED, "--in-process"],
        "SkilledPlayers, on the native wire": [*match, _SKILLED, _SKILLED, "--fast"],
    }
    for size in terms.sizes:
        example = ["match", _EXAMPLE, "pressing", "--in-process", SEED, terms.half_time_for(size)]
        commands[f"the example team, in process, {size * terms.cycles} cycles"] = example
    yield from wall_times(terms, commands)
