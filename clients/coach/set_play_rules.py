"""A planned restart as CLang. Its rules lapse by themselves, since the channel is slow once play has resumed."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from touchline.clients.coach.opponent_models import Beliefs
from touchline.clients.coach.phrases import EVERYONE, IN_PLAY, Tip, all_of, disc, do, rule
from touchline.clients.coach.set_plays import Plan, likely_taker, plan_restart
from touchline.clients.coach.training_data import REACTION_CYCLES, Restart
from touchline.grammar import tree as t
from touchline.protocol import modes

SPOT = 1.5  # A receiver waits within this many metres of its waypoint.
TARGET = 3.0  # A pass or a dribble is aimed within this distance of it.
NEAR = 7.0  # The plan is on course while the ball is within this distance of it.
LEAST_SAFETY = 0.3  # The players' own ideas are likely to be better than a plan that is less safe than this.

_OUR_RESTARTS: dict[int, t.Condition] = {
    modes.KICK_OFF: t.PlayMode("ko_our"),
    modes.KICK_IN: t.PlayMode("ki_our"),
    modes.CORNER_KICK: t.PlayMode("ck_our"),
    modes.GOAL_KICK: t.PlayMode("gk_our"),
    modes.FREE_KICK: t.Or((t.PlayMode("fk_our"), t.PlayMode("gc_our"))),
    modes.INDIRECT_FREE_KICK: t.PlayMode("fk_our"),
}
_FIXED_SPOTS = {modes.KICK_OFF: "Kickoff", modes.CORNER_KICK: "Corner", modes.GOAL_KICK: "Goalkik"}


def plan_tips(kind: int, plan: Plan, expiry: int) -> list[Tip]:
    """Return the rules that carry out a plan until the time `expiry`.

    Each receiver takes its place from the start, and keeps it while the ball is with those before it.
    """
    in_time = t.Comparison("time", "<", expiry)
    tips = [Tip(rule("Set0", all_of(in_time, _OUR_RESTARTS[kind]), *_opening(plan)))]
    holder, at = plan.taker, None
    for number, step in enumerate(plan.steps):
        orders = _waiting(plan, number)
        on_course: list[t.Condition] = [in_time, IN_PLAY, t.BallOwner("our", (holder,))]
        if at is not None:
            is_dribble = step.shirt == holder
            orders.append(do([holder], t.RegionAction("dribble" if is_dribble else "pass", disc(step.to, TARGET))))
            on_course.append(t.BallIn(disc(at, NEAR)))
        tips.append(Tip(rule(f"Set{number + 1}", all_of(*on_course), *orders)))
        holder, at = step
    return tips


def standing_tips(restarts: Sequence[Restart], random: np.random.Generator) -> tuple[list[Tip], Beliefs]:
    """Return openings for the restarts whose spot never changes, planned against where the opponents usually stand.

    They suit a file, which cannot know the time of a restart. So they end with the first kick.
    """
    beliefs, seen = Beliefs(), defaultdict(list)
    for restart in restarts:
        beliefs.update(restart.before, restart.after, REACTION_CYCLES)
        if restart.kind in _FIXED_SPOTS:
            seen[restart.kind, int(np.sign(round(restart.before.ball.imag)))].append(restart.before)
    tips = []
    for (kind, wing), scenes in sorted(seen.items()):
        theirs = np.nan_to_num([scene.theirs for scene in scenes])
        typical = scenes[abs(theirs - theirs.mean(axis=0)).sum(axis=1).argmin()]
        plan = plan_restart(kind, typical, likely_taker(kind, typical), beliefs.weights, random)
        if plan and plan.safety >= LEAST_SAFETY:
            here = all_of(_OUR_RESTARTS[kind], t.BallIn(disc(typical.ball, NEAR)))
            comment = f"Planned from {len(scenes)} seen, with a {plan.safety:.0%} chance of keeping the ball."
            tips.append(Tip(rule(_FIXED_SPOTS[kind] + "LCR"[wing + 1], here, *_opening(plan)), comment))
    return tips, beliefs


def _opening(plan: Plan) -> list[t.Command]:
    """Return the plan's first orders. Whoever takes the kick makes the first pass."""
    return [do(EVERYONE, t.RegionAction("pass", disc(plan.steps[0].to, TARGET))), *_waiting(plan, 0)]


def _waiting(plan: Plan, first: int) -> list[t.Command]:
    holders = [plan.taker, *(step.shirt for step in plan.steps)]
    receivers = [
        step for step, holder in zip(plan.steps[first:], holders[first:], strict=False) if step.shirt != holder
    ]
    return [do([step.shirt], t.RegionAction("pos", disc(step.to, SPOT))) for step in receivers]
