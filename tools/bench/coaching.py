"""Learning from logs, the coach in a match, and the commands that play many matches to find something out."""

from collections.abc import Iterator

from touchline.clients.coach.techniques import DEFAULT_TECHNIQUES, PAPER_TECHNIQUES, SET_PLAYS
from touchline.tools.bench.command_line import SEED, Commands, record, wall_times
from touchline.tools.bench.harness import LARGE, Figure, Terms, time_command

_GAMES = 10
_LEARNING = "--imitate=Balanced", "--against=Wings"
_ADVICE = "--out={scratch}/advice"
_PAPER = f"--techniques={PAPER_TECHNIQUES}"
_LIVE_COACHES = {
    "planning set plays": [f"--techniques={SET_PLAYS}"],
    "teaching a novice": ["naive", "balanced", f"--techniques={DEFAULT_TECHNIQUES}"],
    "the paper's coach": [_PAPER],
}


def measure_coach(terms: Terms) -> Iterator[Figure]:
    scouted = record(terms, "scouted", terms.half_time, f"--games={LARGE}")
    time_command(["learn", *scouted, *_LEARNING, "--out=places.clang"], terms.folder)
    advised = record(terms, "advised", terms.half_time, f"--games={LARGE}", "--advice=places.clang")
    commands: Commands = {}
    for count, logs in (1, "1 log"), (LARGE, f"{LARGE} logs"):
        commands |= {
            f"learn, {logs}": ["learn", *scouted[:count], *_LEARNING, _ADVICE],
            f"learn as the paper does, {logs}": ["learn", *scouted[:count], *_LEARNING, _ADVICE, _PAPER],
            f"clang report on places, {logs}": ["clang", "report", *advised[:count]],
        }
    for size in terms.sizes:
        match = ["match", "--in-process", SEED, terms.half_time_for(size)]
        length = f", {size * terms.cycles} cycles" * (size > 1)
        for name, options in ({"with learned places": ["--advice=places.clang"]} | _LIVE_COACHES).items():
            commands[f"match --in-process, {name}{length}"] = [*match, *options]
    yield from wall_times(terms, commands)


def measure_studies(terms: Terms) -> Iterator[Figure]:
    logs = record(terms, "rehearsed", terms.half_time, f"--games={LARGE}")
    rehearse = ["rehearse", "counter", *logs, terms.half_time, *_LEARNING, _ADVICE]
    # Two versions that are the same are never told apart within this margin, so all the matches are played.
    compare = ["compare", "new=balanced", "old=balanced", terms.half_time, "--margin=0.01", "--out={scratch}"]
    study = ["study", "coaching", terms.half_time, "--out={scratch}", "--pairing", "counter", "wings", "balanced"]
    commands: Commands = {f"tournament, {_GAMES} matches": ["tournament", terms.half_time, "--games=1"]}
    for games in (size * _GAMES for size in terms.sizes):
        commands |= {
            f"rehearse, {2 * games} matches": [*rehearse, f"--budget={2 * games}"],
            f"compare, {games} matches": [*compare, f"--max-games={games}"],
            f"compare, {games} matches with logs": [*compare, f"--max-games={games}", "--keep-logs=all"],
        }
    commands[f"study coaching, {3 * _GAMES} games"] = [*study, f"--games={_GAMES}", f"--conditions={PAPER_TECHNIQUES}"]
    yield from wall_times(terms, commands)
