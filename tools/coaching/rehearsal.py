"""The adaptive coach: before the match, try advice out on the very team that is to get it, and keep what helps."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from touchline.clients.coach.lesson import Lesson
from touchline.clients.coach.phrases import as_text
from touchline.tools.coaching.candidates import Candidate, Menu
from touchline.tools.coaching.learning import advice_file
from touchline.tools.coaching.search import Search
from touchline.tools.coaching.shapes import shape_facts
from touchline.tools.coaching.trials import Matchup
from touchline.tools.runtime.processes import map_in_order
from touchline.tools.study.runner import job_seed
from touchline.tools.study.statistics import paired_p

LEAST_BUDGET = 10  # A rehearsal needs at least this many matches.
WATCHED = 3  # This many matches of the budget go to learning the team's own places.
SCREENING_SHARE = 0.2  # This share of the budget tries all teams' places in turn. The rest keeps to the best.
FINAL_SHARE = 0.2  # This share plays the finalist and no advice on the same seeds.
BATCH = 10  # This many matches are played between two updates of the search.
WORTHWHILE = 0.2  # Advice is kept if it is expected to gain more than this many goals a match.
CREDIBLE = 1.96  # A 95% interval reaches this many standard deviations each way.


@dataclass(frozen=True)
class Rehearsal:
    advice: str  # This is the text of an advice file. It has no rules if nothing is expected to help.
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
    with threadpool_limits(1):  # The search's matrices are small, and idle threads would spin on the matches' cores.
        return _rehearse(matchup, lesson, budget, seed, workers, advance)


def _rehearse(
    matchup: Matchup, lesson: Lesson, budget: int, seed: int, workers: int | None, advance: Callable[[int], None]
) -> Rehearsal:
    random = np.random.default_rng(seed)
    seeds = (job_seed(seed, "rehearsal", number) for number in itertools.count())
    archive, name, _ = matchup.play_and_read_logs(_take(seeds, WATCHED))
    advance(WATCHED)
    menu = Menu(lesson, archive.team_data(name), random)
    search = Search(menu.options, list(menu.places), random)

    def play(candidates: Sequence[Candidate], their_seeds: Sequence[int], is_finalist: bool = False) -> list[float]:
        trials = [(each, as_text([], menu.advice(tried))) for each, tried in zip(their_seeds, candidates, strict=True)]
        results = []
        for candidate, difference in zip(
            candidates, map_in_order(matchup.goal_difference, trials, workers), strict=True
        ):
            if not np.isnan(difference):
                search.note(candidate, difference, is_finalist=is_finalist)
            results.append(difference)
            advance(1)
        return results

    pairs = max(2, int(FINAL_SHARE * budget / 2))
    searched, places = budget - WATCHED - 2 * pairs, list(menu.places)
    for done in range(0, searched, BATCH):
        if done > SCREENING_SHARE * budget:
            places = [search.finalist(list(menu.places)).places]
        size = min(BATCH, searched - done)
        # One match in a batch has no places, to show whether any are better than the team's own sense.
        play(search.propose([*(places * size)[: size - 1], ""]), _take(seeds, size))

    finalist = search.finalist(["", *menu.places])
    is_reshaped = bool(finalist.places)
    facts: dict[str, Any] = {
        "finalist": {**finalist.options, **({"places": finalist.places} if is_reshaped else {})},
        "shape": shape_facts(finalist.shape) if is_reshaped else [],
        "matches": WATCHED + searched,
    }
    facts |= {"gain": None, "ci95": None, "p": None, "kept": False}
    if facts["finalist"]:
        # A sum of effects may misjudge the finalist, so its own matches have a say.
        fresh = _take(seeds, pairs)
        gains = np.subtract(play([finalist] * pairs, fresh, is_finalist=True), play([Candidate()] * pairs, fresh))
        gain, doubt = search.expected_gain(finalist)
        facts |= {"matches": budget, "gain": gain, "ci95": [gain - CREDIBLE * doubt, gain + CREDIBLE * doubt]}
        facts |= {"p": paired_p(gains[~np.isnan(gains)]), "kept": gain > WORTHWHILE}
    facts["options"] = search.findings()
    return Rehearsal(advice_file(lesson, menu.advice(finalist) if facts["kept"] else [], verdict(facts)), facts)


def verdict(facts: dict[str, Any]) -> str:
    rehearsed = f"Rehearsed in {facts['matches']} matches."
    if not facts["finalist"]:
        return f"{rehearsed} No advice looked promising, so none is given."
    options = "; ".join(f"{choice}: {option}" for choice, option in sorted(facts["finalist"].items()))
    doubt = " (95% interval {:+.2f} to {:+.2f})".format(*facts["ci95"])
    tested = f"It is expected to gain {facts['gain']:+.2f} goals a match{doubt}"
    outcome = "so it is kept" if facts["kept"] else "which is too little, so no advice is given"
    return f"{rehearsed} The best candidate was ({options}). {tested}, {outcome}."


def _take(seeds: Iterator[int], count: int) -> list[int]:
    return list(itertools.islice(seeds, count))
