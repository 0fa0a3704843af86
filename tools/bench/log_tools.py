"""The commands that read advice, logs and traces, and what tracing adds to a match."""

from collections.abc import Iterator

from touchline.tools.bench.command_line import RULES, SEED, Commands, record, wall_times, write_advice
from touchline.tools.bench.harness import LARGE, Figure, Terms

_TRACED = {"1 player": "--trace=l9", "11 players": "--trace=l"}


def measure_tools(terms: Terms) -> Iterator[Figure]:
    commands: Commands = {"--help": ["--help"], "teams": ["teams"]}
    for rules in RULES, LARGE * RULES:
        commands[f"clang check, {rules} rules"] = ["clang", "check", write_advice(terms.folder / str(rules), rules)]
    for size in 1, LARGE:
        (log,) = record(terms, f"long {size}", terms.half_time_for(size))
        tools: Commands = {
            "log info": ["log", "info", log],
            "log stats": ["log", "stats", log],
            "clang report": ["clang", "report", log, "--team=Balanced", f"--advice={terms.folder / str(RULES)}"],
            "log export": ["log", "export", log, "--out={scratch}"],
            "log convert": ["log", "convert", log, "{scratch}/match.json"],
            "replay --export": ["replay", log, "--export={scratch}/match.html"],
        }
        commands |= {f"{name}, {size * terms.cycles} cycles": command for name, command in tools.items()}
    yield from wall_times(terms, commands)


def measure_traces(terms: Terms) -> Iterator[Figure]:
    """Time traced matches and the readers of their traces. The team has advice, so that its traces hold orders."""
    advice = f"--advice={write_advice(terms.folder / 'traced.clang', RULES)}"
    match = ["match", SEED, terms.half_time, advice, "--out={scratch}"]
    commands: Commands = {}
    for players, trace in _TRACED.items():
        (log,) = record(terms, f"traced {players}", terms.half_time, advice, trace, "server::text_logging=true")
        commands |= {
            f"match --in-process, tracing {players}": [*match, trace, "--in-process"],
            f"log info, a trace of {players}": ["log", "info", log.with_suffix(".trace")],
            f"log export, a trace of {players}": ["log", "export", log.with_suffix(".trace"), "--out={scratch}"],
            f"replay --export, with advice and a trace of {players}": ["replay", log, "--export={scratch}/match.html"],
        }
        if terms.large:
            commands[f"match --fast, tracing {players}"] = [*match, trace, "--fast"]
    yield from wall_times(terms, commands)
