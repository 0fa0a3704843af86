"""Kernels that run one rule over a stretch of frames, and count what the players made of its orders."""

from typing import Annotated

from touchline.clients.advice import Order, Orders, Situation, evaluate
from touchline.clients.advice import records as verbs
from touchline.clients.advice.instructions import FORBID, SINGLE_SLOTS, Program
from touchline.protocol.jit import kernel
from touchline.protocol.logs.arrays import LogFrame
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array, Record, Records, Vector, dtype_of
from touchline.tools.logs.adherence.conduct import Conduct
from touchline.tools.logs.adherence.true_state import describe
from touchline.tools.logs.adherence.verdicts import (
    DONE,
    NO_CHANCE,
    NOT_DONE,
    judge_intercept,
    judge_kick,
    judge_place,
    judge_tackle,
)

SLOTS = 2 * FORBID  # A slot is a verb, plus FORBID for `dont`.


class Count(Record):
    """What has been counted for one slot of one rule. The arrays are indexed by shirt - 1."""

    given: int
    overruled: int
    metres: float
    chances: Annotated[Vector[int], TEAM_SIZE]
    followed: Annotated[Vector[int], TEAM_SIZE]
    possession: int  # This is the latest possession that was judged, and the next field is its verdict so far.
    verdict: int


COUNT = dtype_of(Count)


@kernel
def describe_all(frames: Records[LogFrame], side: int, owners: Array, situations: Records[Situation]) -> None:
    for index in range(len(frames)):
        describe(frames[index], side, owners[index], situations[index])


@kernel
def count(
    rule: Program,
    all_rules: Program,
    situations: Records[Situation],
    conduct: Records[Conduct],
    first: int,
    scratch: Records[Orders],
    counts: Records[Count],
    applied: Array,
) -> None:
    """Add to a rule's counts, and set `applied` for each frame from `first` on in which it gives an order."""
    orders, standing = scratch[0], scratch[1]
    for index in range(first, first + len(applied)):
        now, then = situations[index], situations[min(index + 1, len(situations) - 1)]
        for shirt in range(1, TEAM_SIZE + 1):
            if rule[shirt - 1].low == rule[shirt - 1].high or not now.known[shirt - 1]:
                continue
            now.shirt = shirt
            evaluate(rule, now, orders)
            if not orders.slots:
                continue
            applied[index - first] = True
            if orders.slots & SINGLE_SLOTS:
                evaluate(all_rules, now, standing)
            for slot in range(SLOTS):
                if orders.slots >> slot & 1:
                    counts[slot].given = 1
                    if SINGLE_SLOTS >> slot & 1 and _is_overruled(slot, orders, standing):
                        counts[slot].overruled += 1
                    elif conduct[index].is_running:
                        _judge(slot, orders, now, then, conduct[index], counts[slot])


@kernel
def _is_overruled(verb: int, orders: Orders, standing: Orders) -> bool:
    """Return whether all the rules together give the player another place than this rule does."""
    if verb == verbs.HOME and standing.advised[verbs.POS].given:
        return True
    ours, theirs = orders.advised[verb], standing.advised[verb]
    differs = ours.figure_count != theirs.figure_count
    for index in range(ours.figure_count):
        one, other = ours.figures[index], theirs.figures[index]
        for pair in range(verbs.PAIRS):
            differs |= one.kind != other.kind or one.x[pair] != other.x[pair] or one.y[pair] != other.y[pair]
    return differs


@kernel
def _judge(slot: int, orders: Orders, now: Situation, then: Situation, conduct: Conduct, count: Count) -> None:
    verb, forbidden = slot % FORBID, slot >= FORBID
    order: Order = orders.forbidden[verb] if forbidden else orders.advised[verb]
    if verbs.WITH_BALL >> verb & 1:
        verdict = judge_kick(verb, order, forbidden, now, conduct)
        if verdict == NO_CHANCE:
            return
        if count.possession == conduct.possession:  # A possession counts once, so take back its earlier verdict.
            _add(count, now.shirt, count.verdict, forbidden, -1)
            verdict = max(verdict, count.verdict)
        count.possession, count.verdict = conduct.possession, verdict
    elif verb == verbs.INTERCEPT:
        verdict = judge_intercept(forbidden, now, then, conduct)
    elif verb == verbs.TACKLE:
        verdict = judge_tackle(order, now, conduct)
    else:
        verdict, metres = judge_place(verb, order, forbidden, now, conduct)
        count.metres += metres
    _add(count, now.shirt, verdict, forbidden, 1)


@kernel
def _add(count: Count, shirt: int, verdict: int, forbidden: bool, times: int) -> None:
    if verdict in (DONE, NOT_DONE):
        count.chances[shirt - 1] += times
        count.followed[shirt - 1] += times * ((verdict == DONE) != forbidden)
