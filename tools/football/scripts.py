"""Quarterbacks that follow a script and look at nothing. They calibrate the game and find each defence's answer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from touchline.protocol.chance import STREAM, Stream, below, seed_stream
from touchline.protocol.football import terms
from touchline.protocol.football.log import RESULT, Result
from touchline.protocol.football.terms import ACTION_NAMES, ACTIONS, FORWARD, IN_PLAY, NOOP
from touchline.protocol.jit import kernel
from touchline.protocol.records import Array, Records, new_records
from touchline.server.football import engine
from touchline.server.football.playbook import Playbook
from touchline.server.football.state import Book, Game

AT_RANDOM = -1

_LONGEST_OPENING = 16
_SCREENING_SHARE, _FINALISTS = 20, 12
_TRIAL_PURPOSE = 2**62  # This is far from the purposes of the plays' own streams.


class Script(NamedTuple):
    """A script repeats its opening action for some steps, and then its ending action."""

    opening: int
    steps: int
    ending: int

    def __str__(self) -> str:
        opening = f"{ACTION_NAMES[self.opening]} for {self.steps} steps, then " if self.steps else ""
        return opening + ACTION_NAMES[self.ending]


RANDOM = Script(NOOP, 0, AT_RANDOM)


def all_scripts() -> Iterator[Script]:
    """Yield every script that ends in a throw or a run forward."""
    for ending in FORWARD, terms.THROW_RB, terms.THROW_WR1, terms.THROW_WR2:
        yield Script(NOOP, 0, ending)
        for opening in {FORWARD, terms.BACK, terms.LEFT, terms.RIGHT, NOOP} - {ending}:
            yield from (Script(opening, steps, ending) for steps in range(1, _LONGEST_OPENING + 1))


def run_script(
    playbook: Playbook, script: Script, plays: int, seed: int, defence: int = engine.ANY_DEFENCE
) -> Records[Result]:
    """Run this many plays with a script, and return a result for each."""
    results = new_records(RESULT, plays)
    _run(engine.new_games(seed), playbook.books, defence, np.array(script), new_records(STREAM, 1), results)
    return results


def best_script(playbook: Playbook, plays: int, seed: int, defence: int = engine.ANY_DEFENCE) -> Script:
    """Return the script with the highest mean reward. All get a few plays, and the most promising get `plays`."""

    def mean(script: Script, count: int) -> float:
        return float(run_script(playbook, script, count, seed, defence).reward.mean())

    ranked = sorted(all_scripts(), key=lambda script: -mean(script, max(plays // _SCREENING_SHARE, 1)))
    return max(ranked[:_FINALISTS], key=lambda script: mean(script, plays))


@kernel
def note_result(game: Game, result: Result) -> None:
    """Copy how the game's play ended into a result."""
    result.play, result.outcome, result.yards, result.reward = game.play, game.outcome, game.yards, game.reward


@kernel
def _run(
    games: Records[Game],
    books: Records[Book],
    defence: int,
    script: Array,
    streams: Records[Stream],
    results: Records[Result],
) -> None:
    game, stream = games[0], streams[0]
    seed_stream(stream, game.seed, _TRIAL_PURPOSE)
    for play in range(len(results)):
        engine.snap(game, books[0], defence)
        while game.outcome == IN_PLAY:
            action = script[0] if game.step < script[1] else script[2]
            engine.step(game, below(stream, ACTIONS) if action == AT_RANDOM else action)
        note_result(game, results[play])
