"""Times whole commands, as a user's shell would time them, and makes their inputs."""

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

from touchline.tools.bench.harness import Figure, Terms, time_command

SEED = "--seed=1000"
RULES = 100  # This many rules are a usual amount of advice.

Commands: TypeAlias = dict[str, Sequence[object]]  # These are the arguments of `touchline`, by each figure's name.


def record(terms: Terms, folder: str, *options: object) -> list[Path]:
    """Play `balanced` against `wings`, and return the game logs."""
    match = ["match", "balanced", "wings", "--in-process", SEED, "server::text_logging=false", f"--out={folder}"]
    time_command([*match, *options], terms.folder)
    return sorted((terms.folder / folder).glob("*.rcg"))


def wall_times(terms: Terms, commands: Commands) -> Iterator[Figure]:
    for name, (wall, _) in zip(commands, medians(terms, *commands.values()), strict=True):
        yield Figure(name, "s", wall)


def medians(terms: Terms, *commands: Sequence[object]) -> list[list[float]]:
    """Return each command's wall and CPU seconds."""
    return terms.medians(*(partial(time_command, command, terms.folder) for command in commands))


def write_advice(path: Path, count: int) -> Path:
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
