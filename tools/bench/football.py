"""Football's commands: training, separate plays, whole games and their logs."""

import itertools
from collections.abc import Iterator

from touchline.tools.bench.command_line import SEED, Commands, wall_times
from touchline.tools.bench.harness import LARGE, Figure, Terms, time_command

_PLAYS_A_CYCLE = 0.5  # This makes --cycles scale the football benchmarks too.


def measure_football(terms: Terms) -> Iterator[Figure]:
    usual = int(_PLAYS_A_CYCLE * terms.cycles)
    commands: Commands = {}
    for variant, plays in itertools.product(("pr", "best"), (usual, LARGE * usual)):
        train = ["quarterback", variant, SEED, f"--train={plays}", "--save={scratch}/quarterback"]
        commands[f"quarterback {variant}, training on {plays} plays"] = train
    for driver in "--in-process", "--fast":
        match = ["match", "--game=football", "pr", SEED, "--train=0", f"--plays={usual}", "--out={scratch}"]
        commands[f"football match {driver}, {usual} plays"] = [*match, driver]
    game = ["match", "--game=football", "--full", "pr", "pr", SEED, "--train=0", f"--practice={usual}"]
    for driver in "--in-process", "--fast":
        commands[f"whole football game {driver}, after {usual} plays of practice"] = [*game, driver]
    series = [*game, "--in-process", f"--games={LARGE}"]
    commands[f"{LARGE} whole football games --in-process, with logs"] = [*series, "--out={scratch}"]
    time_command([*series, "--out=games"], terms.folder)
    logs = sorted((terms.folder / "games").glob("*.tfl"))
    commands |= {
        "log stats, the box score of 1 game": ["log", "stats", logs[0]],
        f"log stats, the box score of {LARGE} games": ["log", "stats", *logs],
        "replay --export, a whole football game": ["replay", logs[0], "--export={scratch}/game.html"],
    }
    study = ["study", "quarterback", "--out={scratch}", "--replications=2"]
    commands[f"study quarterback, 10 runs of {usual} plays"] = [*study, f"--plays={usual}"]
    yield from wall_times(terms, commands)
