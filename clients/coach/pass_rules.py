"""A team's passing habits as advice: to pass as it does, or to block its passes."""

from collections.abc import Callable

from touchline.clients.coach.formation import LINES, Formation
from touchline.clients.coach.pass_features import conditions
from touchline.clients.coach.pass_model import Habit, PassModel
from touchline.clients.coach.phrases import EVERYONE, IN_PLAY, Box, Tip, all_of, do, rule
from touchline.grammar import tree as t

MOST_RULES = 16
LEAST_SHARE = 0.5  # A habit that is wrong more often than right makes no rule.


def sure_habits(model: PassModel, most: int = MOST_RULES) -> list[Habit]:
    """Return the surest of the habits that are good enough to make rules."""
    return [habit for habit in model.habits if habit.share >= LEAST_SHARE][:most]


def offensive_tips(model: PassModel, ours: Formation, most: int = MOST_RULES) -> list[Tip]:
    """Return rules that pass to each habit's region, and send there the player whose home is nearest."""

    def directives(habit: Habit, end: t.RegionName) -> list[t.Directive]:
        receiver = ours.nearest(model.ends[habit.end].centre)
        return [do(ours.centres(*LINES), t.BallTo(end, "p")), do([receiver], t.RegionAction("pos", end))]

    return _tips(model, "our", most, directives)


def defensive_tips(model: PassModel, ours: Formation, most: int = MOST_RULES) -> list[Tip]:
    """Return rules by which the player whose home is nearest to each habit's lane blocks it."""

    def directives(habit: Habit, end: t.RegionName) -> list[t.Directive]:
        middle = -(habit.origin + model.ends[habit.end].centre) / 2
        return [do([ours.nearest(middle)], t.RegionAction("markl", end))]

    return _tips(model, "opp", most, directives)


def _tips(
    model: PassModel, passers: t.Team, most: int, directives: Callable[[Habit, t.RegionName], list[t.Directive]]
) -> list[Tip]:
    prefix, stem, forwards = ("", "Pass", 1) if passers == "our" else ("Opp", "Block", -1)
    starts = [t.RegionName(f"{prefix}From{index + 1}") for index in range(len(model.starts))]
    ends = [t.RegionName(f"{prefix}To{index + 1}") for index in range(len(model.ends))]
    rules = []
    for number, habit in enumerate(sure_habits(model, most), 1):
        # Otherwise the ball would be passed round inside the region for ever.
        elsewhere = t.Not(t.BallIn(ends[habit.end]))
        asked = all_of(IN_PLAY, t.BallOwner(passers, EVERYONE), elsewhere, *conditions(habit.ranges, starts, passers))
        comment = f"{habit.share:.0%} of {habit.passes} such passes went to {ends[habit.end].text}."
        rules.append(Tip(rule(f"{stem}{number}", asked, *directives(habit, ends[habit.end])), comment))
    used = {node for tip in rules for node in t.walk(tip.definition) if isinstance(node, t.RegionName)}
    regions = zip([*starts, *ends], [*model.starts, *model.ends], strict=True)
    named = [t.DefineRegion(name, Box(forwards * box.centre, box.size).region) for name, box in regions if name in used]
    return [*map(Tip, named), *rules]
