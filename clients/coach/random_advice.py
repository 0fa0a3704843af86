"""The random coach, which mixes up the learned conditions and actions to measure how much advice can matter."""

from collections.abc import Sequence

import numpy as np

from touchline.clients.coach.phrases import Section, Tip, rule, tips_of
from touchline.grammar import tree as t

RANDOM_RULES = 35


def random_section(learned: Sequence[Section], random: np.random.Generator) -> Section:
    """Return rules that each pair a random learned condition with a random learned directive."""
    tips = tips_of(learned)
    bodies = [tip.definition.body for tip in tips if isinstance(tip.definition.body, t.SimpleRule)]
    directives = [directive for body in bodies for directive in body.directives]
    mixed = [
        rule(
            f"Random{number}",
            bodies[random.integers(len(bodies))].condition,
            directives[random.integers(len(directives))],
        )
        for number in range(1, RANDOM_RULES + 1 if bodies else 0)
    ]
    regions = [tip for tip in tips if not isinstance(tip.definition, t.DefineRule)]
    return Section("Random pairs of the learned conditions and actions.", [*regions, *map(Tip, mixed)])
