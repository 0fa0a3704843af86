"""Whole commands, timed as a user's shell would time them. A large input is ten times a usual one."""

import itertools
import random
import shlex
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from touchline.clients.coach.techniques import DEFAULT_TECHNIQUES, PAPER_TECHNIQUES
from touchline.tools.bench.agents import Runner
from touchline.tools.bench.harness import Figure, Terms, time_command
from touchline.tools.matches.lineup import class_name
from touchline.tools.runtime.processes import TOUCHLINE

_GAMES = 10
_RULES = 100
_LARGE = 10
_SEED = "--seed=1000"
_LEARNING = "--imitate=Balanced", "--against=Wings"
_SKILLED = "touchline.tools.bench.skilled_player:Footballer"
_PLAYS_A_CYCLE = 0.5  # This makes --cycles scale the football benchmarks too.


def measure_matches(terms: Terms) -> Iterator[Figure]:
    """Time `touchline match`. A match's cost is the time that one more match adds to a series."""
    series = ["match", "--in-process", "--workers=1", _SEED, terms.half_time]
    advice = _write_advice(terms.folder / "rules.clang", _RULES)
    extras = {
        "each further match": [],
        f"with {_RULES} rules": [f"--advice={advice}"],
        f"with {_RULES} rules a side": [f"--advice={advice}", f"--right-advice={advice}"],
        "with logs": ["--out={scratch}"],
    }
    one, *longer = _medians(terms, series, *([*series, f"--games={_GAMES + 1}", *more] for more in extras.values()))
    yield Figure("match --in-process: one match", "s", one[0])
    for name, (_, cpu) in zip(extras, longer, strict=True):
        yield Figure(f"match --in-process: {name}", "CPU s", (cpu - one[1]) / _GAMES)
    yield from _wall_times(terms, {"match --fast": ["match", "--fast", _SEED, terms.half_time]})


def measure_sdk(terms: Terms) -> Iterator[Figure]:
    """Time matches between 22 players that are written in plain Python."""
    runner, match = class_name(Runner), ["match", _SEED, terms.half_time]
    outside = f"{shlex.join(TOUCHLINE)} team {runner} --wire=udp --port={{port}} --name={{name}}"
    commands = {
        "SDK players, in process": [*match, runner, runner, "--in-process"],
        "SDK players, on the native wire": [*match, runner, runner, "--fast"],
        "SDK players, on UDP": [*match, outside, outside, "--fast"],
        "SkilledPlayers, in process": [*match, _SKILLED, _SKILLED, "--in-process"],
        "SkilledPlayers, on the native wire": [*match, _SKILLED, _SKILLED, "--fast"],
    }
    yield from _wall_times(terms, commands)


def measure_tools(terms: Terms) -> Iterator[Figure]:
    commands: dict[str, Sequence[object]] = {"--help": ["--help"], "teams": ["teams"]}
    for rules in _RULES, _LARGE * _RULES:
        commands[f"clang check, {rules} rules"] = ["clang", "check", _write_advice(terms.folder / str(rules), rules)]
    for size in 1, _LARGE:
        (log,) = _record(terms, f"long {size}", f"server::half_time={size * terms.cycles // 20}")
        tools: dict[str, list[object]] = {
            "log info": ["log", "info", log],
            "log stats": ["log", "stats", log],
            "clang report": ["clang", "report", log, "--team=Balanced", f"--advice={terms.folder / str(_RULES)}"],
            "log export": ["log", "export", log, "--out={scratch}"],
            "log convert": ["log", "convert", log, "{scratch}/match.json"],
            "replay --export": ["replay", log, "--export={scratch}/match.html"],
        }
        commands |= {f"{name}, {size * terms.cycles} cycles": command for name, command in tools.items()}
    yield from _wall_times(terms, commands)


def measure_coach(terms: Terms) -> Iterator[Figure]:
    logs = _record(terms, "scouted", terms.half_time, f"--games={_LARGE}")
    learn, match = ["learn", *_LEARNING, "--out={scratch}/advice"], ["match", "--in-process", _SEED, terms.half_time]
    rehearse = ["rehearse", "counter", *logs, terms.half_time, *_LEARNING, "--out={scratch}/advice"]
    study = ["study", "coaching", terms.half_time, "--out={scratch}", "--pairing", "counter", "wings", "balanced"]
    commands: dict[str, Sequence[object]] = {
        "learn, 1 log": [*learn, logs[0]],
        f"learn, {_LARGE} logs": [*learn, *logs],
        "match --in-process, planning set plays": [*match, "--techniques=S"],
        "match --in-process, teaching a novice": [*match, "naive", "balanced", f"--techniques={DEFAULT_TECHNIQUES}"],
        "match --in-process, the paper's coach": [*match, f"--techniques={PAPER_TECHNIQUES}"],
        f"rehearse, {2 * _GAMES} matches": [*rehearse, f"--budget={2 * _GAMES}"],
        f"study coaching, {3 * _GAMES} games": [*study, f"--games={_GAMES}", f"--conditions={PAPER_TECHNIQUES}"],
        f"tournament, {_GAMES} matches": ["tournament", terms.half_time, "--games=1"],
    }
    yield from _wall_times(terms, commands)


def measure_football(terms: Terms) -> Iterator[Figure]:
    usual = int(_PLAYS_A_CYCLE * terms.cycles)
    commands: dict[str, Sequence[object]] = {}
    for variant, plays in itertools.product(("pr", "best"), (usual, _LARGE * usual)):
        train = ["quarterback", variant, _SEED, f"--train={plays}", "--save={scratch}/quarterback"]
        commands[f"quarterback {variant}, training on {plays} plays"] = train
    for driver in "--in-process", "--fast":
        match = ["match", "--game=football", "pr", _SEED, "--train=0", f"--plays={usual}", "--out={scratch}"]
        commands[f"football match {driver}, {usual} plays"] = [*match, driver]
    game = ["match", "--game=football", "--full", "pr", "pr", _SEED, "--train=0", f"--practice={usual}", "--in-process"]
    commands[f"whole football game --in-process, after {usual} plays of practice"] = game
    study = ["study", "quarterback", "--out={scratch}", "--replications=2"]
    commands[f"study quarterback, 10 runs of {usual} plays"] = [*study, f"--plays={usual}"]
    yield from _wall_times(terms, commands)


def _record(terms: Terms, folder: str, *options: str) -> list[Path]:
    match = ["match", "balanced", "wings", "--in-process", _SEED, "server::text_logging=false", f"--out={folder}"]
    time_command([*match, *options], terms.folder)
    return sorted((terms.folder / folder).glob("*.rcg"))


def _wall_times(terms: Terms, commands: Mapping[str, Sequence[object]]) -> Iterator[Figure]:
    for name, (wall, _) in zip(commands, _medians(terms, *commands.values()), strict=True):
        yield Figure(name, "s", wall)


def _medians(terms: Terms, *commands: Sequence[object]) -> list[list[float]]:
    return terms.medians(*(partial(time_command, command, terms.folder) for command in commands))


def _write_advice(path: Path, count: int) -> Path:
    """Write an advice file with this many rules about passes, homes and marks, each for some part of the pitch."""
    chance = random.Random(count)

    def box() -> str:
        x, y = chance.randint(-52, 22), chance.randint(-34, 14)
        return f"(rec (pt {x} {y}) (pt {x + 30} {y + 20}))"

    lines = []
    for number, kind in zip(range(count), itertools.cycle(("pass", "home", "mark"))):
        shirt = chance.randint(2, 11)
        owner = "our" if kind == "pass" else "opp"
        action = f"(mark {{{chance.randint(2, 11)}}})" if kind == "mark" else f"({kind} {box()})"
        rule = f"((and (playm play_on) (bpos {box()}) (bowner {owner} {{0}})) (do our {{{shirt}}} {action}))"
        lines.append(f"(define (definerule r{number} direc {rule}))")
    path.write_text("\n".join([*lines, "(rule (on all))"]), encoding="utf-8")
    return path
