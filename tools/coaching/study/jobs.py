"""What the study's workers do. Each job plays the matches that it needs, so workers share no files."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from touchline import grammar
from touchline.clients.coach.lesson import Lesson
from touchline.clients.coach.phrases import Section, Tip, as_text
from touchline.clients.coach.random_advice import random_section
from touchline.clients.coach.training_data import TeamData
from touchline.grammar.tree import Define
from touchline.tools.coaching import rehearsal
from touchline.tools.coaching.drawing import lesson_figure
from touchline.tools.coaching.learning import advice_file, lesson_facts
from touchline.tools.coaching.stand_in import fit_stand_in
from touchline.tools.coaching.study.retrying import Failures, RetriedMatchup
from touchline.tools.coaching.trials import Matchup
from touchline.tools.matches.fixture import Result
from touchline.tools.matches.lineup import lineup
from touchline.tools.study.figures import png
from touchline.tools.study.runner import job_seed


def learn(watched: Matchup, seeds: Sequence[int], retries: int, techniques: str) -> dict[str, Any]:
    """Learn from matches between the model and the opponent. Return each technique's advice and what was learned."""
    lesson, _, failures = _lesson(watched, seeds, retries)
    return {
        "advice": {letter: as_text([], lesson.sections(letter)) for letter in techniques},
        "heading": advice_file(lesson, []),
        "facts": lesson_facts(lesson) | {"gaps": lesson.gaps},
        "picture": base64.b64encode(png(lesson_figure(lesson))).decode(),
        "failures": failures,
    }


def rehearse(
    watched: Matchup, seeds: Sequence[int], retries: int, matchup: Matchup, is_real: bool, budget: int, seed: int
) -> dict[str, Any]:
    """Rehearse against the opponent itself if `is_real`, and otherwise against a stand-in from the watched matches."""
    lesson, opponent, failures = _lesson(watched, seeds, retries)
    assert lesson.opponent
    if not is_real:
        matchup = replace(matchup, opponent=lineup(fit_stand_in(opponent, lesson.opponent.formation)))
    found = rehearsal.rehearse(retried := RetriedMatchup.of(matchup, retries), lesson, budget, seed)
    account = rehearsal.verdict(found.facts)
    return {"advice": found.advice, "facts": found.facts, "account": account, "failures": failures + retried.failures}


def play(matchup: Matchup, seed: int, advice: str, is_random: bool, logs: Path | None) -> Result:
    """Play one of the study's games.

    The random coach draws new advice for each game, so that no single draw stands for all.
    """
    if is_random:
        defines = (message for message in grammar.read_advice(advice) if isinstance(message, Define))
        learned = Section("", [Tip(definition) for message in defines for definition in message.definitions])
        advice = as_text([], [random_section([learned], np.random.default_rng(job_seed(seed, "random")))])
    return matchup.play(seed, advice, logs, commands=True)


def _lesson(watched: Matchup, seeds: Sequence[int], retries: int) -> tuple[Lesson, TeamData, Failures]:
    archive, model, opponent = (retried := RetriedMatchup.of(watched, retries)).play_and_read_logs(seeds)
    return archive.lesson(model, opponent), archive.team_data(opponent), retried.failures
