"""Whole commands, timed as a user's shell would time them."""

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from touchline.tools.bench.harness import Figure, Terms, time_command

_GAMES = 10
_RULES = 100


def measure_matches(terms: Terms) -> Iterator[Figure]:
    """A match's cost is what one more adds to a series."""
    series = ["match", "--in-process", "--workers=1", "--seed=1000", terms.half_time]
    advice = _write_advice(terms.folder / "rules.clang", _RULES)
    longer = [*series, f"--games={_GAMES + 1}"]
    one, plain, advised = _medians(terms, series, longer, [*longer, f"--advice={advice}"])
    yield Figure("match --in-process: one match, from the shell", "s", one[0])
    yield Figure("match --in-process: each further match", "CPU s", (plain[1] - one[1]) / _GAMES)
    yield Figure(f"match --in-process, with {_RULES} rules", "CPU s", (advised[1] - one[1]) / _GAMES)
    yield from _wall_times(terms, {"match --fast": ["match", "--fast", "--seed=1000", terms.half_time]})


def measure_tools(terms: Terms) -> Iterator[Figure]:
    commands: dict[str, Sequence[object]] = {"--help": ["--help"]}
    for rules in _RULES, 10 * _RULES:
        commands[f"clang check, {rules} rules"] = ["clang", "check", _write_advice(terms.folder / str(rules), rules)]
    logs = terms.folder / "logs"
    time_command(["match", "--in-process", "--seed=1000", terms.half_time, f"--out={logs}"], terms.folder)
    log = next(logs.glob("*.rcg"))
    commands |= {f"log {tool}": ["log", tool, log] for tool in ("info", "stats")}
    yield from _wall_times(terms, commands)


def _wall_times(terms: Terms, commands: dict[str, Sequence[object]]) -> Iterator[Figure]:
    for name, (wall, _) in zip(commands, _medians(terms, *commands.values()), strict=True):
        yield Figure(name, "s", wall)


def _medians(terms: Terms, *commands: Sequence[object]) -> list[list[float]]:
    return terms.medians(*(partial(time_command, command, terms.folder) for command in commands))


def _write_advice(path: Path, count: int) -> Path:
    """Rules about passes, homes and marks, each for some part of the pitch."""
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
