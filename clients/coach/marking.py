"""Formation-based marking: each of our defenders takes one of their forwards for the whole match."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment

from touchline.clients.coach.formation import DEFENDER, FORWARD, Formation
from touchline.clients.coach.phrases import IN_PLAY, THEY_HAVE_IT, Tip, all_of, do, rule
from touchline.grammar import tree as t

NEAR = 8  # A defender who went further than this many metres to its forward would leave a hole in the line.


def pair_off(first: Mapping[int, complex], second: Mapping[int, complex]) -> dict[int, int]:
    """Pair the shirts of two groups at the least total distance. The larger group has some left over."""
    distances = abs(np.subtract.outer(list(first.values()), list(second.values())))
    return {
        list(first)[row]: list(second)[column] for row, column in zip(*linear_sum_assignment(distances), strict=True)
    }


def assign_marks(ours: Formation, theirs: Formation) -> dict[int, int]:
    """Return the forward that each of our defenders should mark. Each formation is in its own team's coordinates."""
    return pair_off(ours.centres(DEFENDER), {shirt: -centre for shirt, centre in theirs.centres(FORWARD).items()})


def marking_tips(marks: Mapping[int, int]) -> list[Tip]:
    """Return a `mark` rule for each defender, which holds while its forward is near."""
    tips = []
    for defender, forward in marks.items():
        is_near = t.PlayersIn("opp", (forward,), 1, 1, t.Arc(t.Player("our", defender), 0, NEAR, 0, 360))
        marking = do([defender], t.ShirtAction("mark", (forward,)))
        tips.append(Tip(rule(f"Mark{defender}", all_of(IN_PLAY, THEY_HAVE_IT, is_near), marking)))
    return tips
