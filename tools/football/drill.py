"""Runs plays with no sockets. A bundled quarterback plays in compiled code, and any other a step at a time."""

from collections.abc import Sequence

import numpy as np

from touchline.clients.quarterback import network_play, q_lambda
from touchline.clients.quarterback.best import Best
from touchline.clients.quarterback.case_based import CaseBased
from touchline.clients.quarterback.case_index import Leaf, Node
from touchline.clients.quarterback.defence_reading import OPENING_STEPS
from touchline.clients.quarterback.learner import Learner
from touchline.clients.quarterback.network_play import Experience, NetworkMind
from touchline.clients.quarterback.q_lambda import CaseMind
from touchline.clients.sdk import FootballBriefing, Quarterback
from touchline.clients.sdk.quarterback import as_decision
from touchline.protocol.football.log import RESULT, Result
from touchline.protocol.football.terms import IN_PLAY, NOOP, QB, Observation
from touchline.protocol.jit import kernel
from touchline.protocol.records import Array, Records, copy_record, new_records
from touchline.server.football import engine
from touchline.server.football.field import Field
from touchline.server.football.state import Book, Game
from touchline.tools.football.scripts import note_result

_STEP_METHODS = ("act", "watch", "finish")


def briefing_for(field: Field, seed: int) -> FootballBriefing:
    """Return what a server would tell a quarterback about this field's game."""
    return FootballBriefing(field.playbook.offences, len(field.playbook.defences), float(field.game["noise"]), seed)


def drill(quarterback: Quarterback, field: Field, plays: int | Sequence[int] | Array) -> Records[Result]:
    """Run plays with a quarterback that has been briefed, and return a result for each.

    `plays` is either their number or the defence for each of them.
    """
    defences = np.full(plays, engine.ANY_DEFENCE) if isinstance(plays, int) else np.array(plays, np.int64)
    results = new_records(RESULT, len(defences))
    if isinstance(quarterback, CaseBased | Best) and not _overrides_steps(quarterback):
        run, start = _run_network if isinstance(quarterback, Best) else _run_cases, 0
        while start < len(defences):
            part = slice(start, start := start + quarterback.prepare())
            run(
                quarterback.memory, field.games, field.playbook.books, field.observations, defences[part], results[part]
            )
            quarterback.review()
    else:
        for index, defence in enumerate(defences.tolist()):
            field.snap(defence)
            steps_of_play(quarterback, field)
            results[index] = tuple(field.game[name] for name in RESULT.names or ())
    return results


def _overrides_steps(quarterback: Learner) -> bool:
    return any(getattr(type(quarterback), name) is not getattr(Learner, name) for name in _STEP_METHODS)


def steps_of_play(quarterback: Quarterback, field: Field) -> list[Observation]:
    """Run the play that the field has lined up, a step at a time, and return what the quarterback saw."""
    action, seen = NOOP, []
    while True:
        seen.append(copy_record(field.observation))
        if field.game["carrier"] == QB:
            action = int(as_decision(quarterback.act(seen[-1])).action)
        else:
            quarterback.watch(seen[-1])
        if not field.step(action):
            quarterback.finish(field.result())
            return seen


# Numba cannot cache a kernel that is given another as an argument, so each kind of learner has a loop.
@kernel
def _run_cases(
    memory: tuple[Records[CaseMind], Array, Records[Node], Records[Leaf]],
    games: Records[Game],
    books: Records[Book],
    observations: Records[Observation],
    defences: Array,
    results: Records[Result],
) -> None:
    game = games[0]
    for play in range(len(defences)):
        engine.snap(game, books[0], defences[play])
        while _has_news(game, observations[0]):
            engine.step(game, q_lambda.respond(*memory, observations))
        q_lambda.conclude(*memory, game.outcome, game.reward)
        note_result(game, results[play])


@kernel
def _run_network(
    memory: tuple[Records[NetworkMind], Array, Array, Records[Experience]],
    games: Records[Game],
    books: Records[Book],
    observations: Records[Observation],
    defences: Array,
    results: Records[Result],
) -> None:
    game = games[0]
    for play in range(len(defences)):
        engine.snap(game, books[0], defences[play])
        while _has_news(game, observations[0]):
            engine.step(game, network_play.respond(*memory, observations))
        network_play.conclude(*memory, game.outcome, game.reward)
        note_result(game, results[play])


@kernel
def _has_news(game: Game, observation: Observation) -> bool:
    """Observe the play, and return whether it goes on. If a bundled quarterback has no more to see, finish it first."""
    while game.outcome == IN_PLAY and game.carrier != QB and game.step > OPENING_STEPS:
        engine.step(game, NOOP)
    if game.outcome == IN_PLAY:
        engine.observe(game, observation)
    return bool(game.outcome == IN_PLAY)
