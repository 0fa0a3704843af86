"""The adaptive coach: before the match, try advice out on the very team that is to get it, and keep what helps."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from touchline.clients.coach.lesson import Lesson
from touchline.clients.coach.phrases import as_text
from touchline.tools.coaching.candidates import Candidate, Menu
from touchline.tools.coaching.learning import advice_file
from touchline.tools.coaching.search import Search
from touchline.tools.coaching.trials import Matchup
from touchline.tools.runtime.processes import map_in_order
from touchline.tools.study.runner import job_seed
from touchline.tools.study.statistics import TOO_LITTLE, interval, paired_p

LEAST_BUDGET = 10  # A rehearsal needs at least this many matches.
WATCHED = 2  # This many matches of the budget go to learning the team's own formation.
FINAL_SHARE = 0.3  # This share of the budget goes to testing the finalist against no advice.
BATCH = 8  # This many matches are played between two updates of the search.
SIGNIFICANCE = 0.1  # This is the level of the final test, which is one-sided.


@dataclass(frozen=True)
class Rehearsal:
    advice: str  # This is the text of an advice file. It has no rules if nothing was shown to help.
    facts: dict[str, Any]


def rehearse(
    matchup: Matchup,
    lesson: Lesson,
    budget: int,
    seed: int,
    *,
    workers: int | None = 1,
    advance: Callable[[int], None] = lambda matches: None,
) -> Rehearsal:
    """Search for advice that helps, in at most `budget` matches. The number of workers does not change the result."""
    random = np.random.default_rng(seed)
    seeds = (job_seed(seed, "rehearsal", number) for number in itertools.count())
    archive, name, _ = matchup.play_and_read_logs(_take(seeds, WATCHED))
    advance(WATCHED)
    menu = Menu(lesson, archive.team_data(name), random)

    def play(candidates: Sequence[Candidate], their_seeds: Sequence[int]) -> Iterator[int]:
        texts = (as_text([], menu.advice(candidate)) for candidate in candidates)
        for difference in map_in_order(matchup.goal_difference, list(zip(their_seeds, texts, strict=True)), workers):
            advance(1)
            yield difference

    pairs = max(2, int(FINAL_SHARE * budget / 2))
    search, searched = Search(menu.options, random), budget - WATCHED - 2 * pairs
    for done in range(0, searched, BATCH):
        batch = search.propose(min(BATCH, searched - done))
        for candidate, difference in zip(batch, play(batch, _take(seeds, len(batch))), strict=True):
            search.note(candidate, difference)

    # The search flatters whatever it picks, so the finalist must prove itself on fresh seeds.
    finalist = search.finalist()
    facts: dict[str, Any] = {"finalist": dict(finalist), "options": search.findings()}
    facts |= {"matches": WATCHED + searched, "gain": None, "ci95": None, "p": None, "kept": False}
    if finalist:
        results = np.array(list(play([finalist] * pairs + [{}] * pairs, 2 * _take(seeds, pairs))))
        gains = results[:pairs] - results[pairs:]
        gain, p = float(gains.mean()), paired_p(gains)
        kept = gain > 0 and p is not None and p / 2 < SIGNIFICANCE
        facts |= {"matches": budget, "gain": gain, "ci95": interval(gains), "p": p, "kept": kept}
    return Rehearsal(advice_file(lesson, menu.advice(finalist if facts["kept"] else {}), verdict(facts)), facts)


def verdict(facts: dict[str, Any]) -> str:
    rehearsed = f"Rehearsed in {facts['matches']} matches."
    if not facts["finalist"]:
        return f"{rehearsed} No advice looked promising, so none is given."
    options = "; ".join(f"{choice}: {option}" for choice, option in sorted(facts["finalist"].items()))
    doubt = "95% interval {:+.2f} to {:+.2f}".format(*facts["ci95"]) if facts["ci95"] else TOO_LITTLE
    tested = f"On fresh seeds it gained {facts['gain']:+.2f} goals a match ({doubt})"
    outcome = "so it is kept" if facts["kept"] else "which does not show that it helps, so no advice is given"
    return f"{rehearsed} The best candidate was ({options}). {tested}, {outcome}."


def _take(seeds: Iterator[int], count: int) -> list[int]:
    return list(itertools.islice(seeds, count))
