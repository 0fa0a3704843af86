"""Works out what advice asks of each player in each frame, by running the players' rule base on the true state."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from touchline import grammar
from touchline.clients.advice import ORDERS, SITUATION, RuleBase, evaluate
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.records import MAX_FIGURES, PAIRS, POS, VERBS, Orders, Situation
from touchline.grammar import tree
from touchline.protocol.jit import kernel
from touchline.protocol.logs.arrays import LogFrame
from touchline.protocol.logs.soccer import Advice
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import Array, Records, new_record, new_records
from touchline.tools.logs.adherence.true_state import describe, parse_heard
from touchline.tools.viewer.packets import BATCH, finite, notice, packet

MAX_MESSAGES, MAX_ROWS = 5000, 2_000_000

# These are the columns of a row of orders. A forbidden verb has len(VERBS) added. A player's rows hold until a later
# frame has rows for it, and the first of those has the verb NOTHING. A figure is in the team's own coordinates.
_FRAME, _PLAYER, _VERB, _SHIRTS, _KIND, _PAIRS = range(6)
_WIDTH, _SCALE, _FARTHEST = _PAIRS + 2 * PAIRS, 1000, 1e5
_NOTHING = -1
_VERB_COUNT = len(VERBS)
_MOST_ROWS_A_FRAME = TEAM_SIZE * (1 + 2 * _VERB_COUNT * MAX_FIGURES)
_ROOM = 1 << 16


class Follower:
    """Takes a match's frames in order, with the advice that was heard among them."""

    def __init__(self) -> None:
        self._rules, self._regions = (RuleBase(), RuleBase()), (RuleBase(), RuleBase())
        self._is_advised = [False, False]
        self._situations, self._orders = new_records(SITUATION, 1), new_records(ORDERS, 1)
        self._digests, self._rows = np.zeros(PLAYERS, np.int64), np.zeros((_ROOM, _WIDTH), np.int64)
        self._messages = self._rows_sent = 0

    def follow(
        self, frames: Records[LogFrame], touchers: Array, advice: Sequence[Advice], first: int = 0
    ) -> Iterator[bytes]:
        """Yield the packets of orders for these frames. `first` is the index of the first of them in the match."""
        start = 0
        for heard in itertools.chain(advice, [None]):
            end = len(frames) if heard is None else heard.frame - first
            for side in itertools.compress(range(2), self._is_advised):
                yield from self._evaluate(side, frames[start:end], touchers[start:end], first + start)
            start = end
            if heard:
                yield from self._hear(heard)

    def _hear(self, advice: Advice) -> Iterator[bytes]:
        self._messages += 1
        if self._messages == MAX_MESSAGES + 1:
            yield notice(f"Only the first {MAX_MESSAGES:,} messages of advice are drawn.")
        if self._messages > MAX_MESSAGES or (message := parse_heard(advice.text)) is None:
            return
        self._rules[advice.side].hear(message, advice.time)
        self._is_advised[advice.side] = True
        definitions = message.definitions if isinstance(message, tree.Define) else ()
        if named := tuple(each for each in definitions if isinstance(each, tree.DefineRegion)):
            self._regions[advice.side].hear(tree.Define(named), 0)
            regions = {each.name.text: _fixed_figures(self._regions[advice.side], each.name.text) for each in named}
            yield packet("regions", frame=advice.frame, side=advice.side, regions=list(regions.items()))

    def _evaluate(self, side: int, frames: Records[LogFrame], touchers: Array, first: int) -> Iterator[bytes]:
        program, done = self._rules[side].program(), 0
        while done < len(frames) and self._rows_sent <= MAX_ROWS:
            batch = slice(done, done + BATCH)
            state = self._situations, self._orders, self._digests, self._rows
            used, count = _gather(program, side, frames[batch], touchers[batch], first + done, *state)
            done, self._rows_sent = done + used, self._rows_sent + count
            if count:
                yield packet("orders", self._rows[:count], verbs=VERBS, width=_WIDTH, scale=_SCALE)
            if self._rows_sent > MAX_ROWS:
                yield notice("There is too much advice to draw: its shapes stop changing part of the way through.")


def _fixed_figures(regions: RuleBase, name: str) -> list[Any]:
    """Return a named region's figures, leaving out those that move with the ball or a player.

    Each has the form of the last columns of a row of orders.
    """
    regions.hear(grammar.parse(f'(advice (clear) (1 (true) (do our {{1}} (pos "{name}"))))'), 0)
    situation, orders, found = new_record(SITUATION), new_record(ORDERS), []
    situation.shirt = 1
    for ball in 0.0, 1.0:
        situation.ball_x = situation.ball_y = ball
        evaluate(regions.program(), situation, orders)
        figures = orders.advised[POS].figures[: orders.advised[POS].figure_count].tolist()
        found.append([finite([kind, *np.stack([x, y], axis=1).ravel().tolist()]) for kind, x, y in figures])
    return [figure for figure in found[0] if figure in found[1]]


@kernel
def _gather(
    program: Program,
    side: int,
    frames: Records[LogFrame],
    touchers: Array,
    first: int,
    situations: Records[Situation],
    all_orders: Records[Orders],
    digests: Array,
    rows: Array,
) -> tuple[int, int]:
    """Write the orders that differ from the frame before.

    Return how many frames there was room for, and how many rows they took.
    """
    situation, orders, count = situations[0], all_orders[0], 0
    for index in range(len(frames)):
        if count + _MOST_ROWS_A_FRAME > len(rows):
            return index, count
        describe(frames[index], side, touchers[index], situation)
        for shirt in range(1, TEAM_SIZE + 1):
            player = side * TEAM_SIZE + shirt - 1
            situation.shirt = shirt if situation.known[shirt - 1] else 0
            evaluate(program, situation, orders)
            end = _write_orders(orders, rows, count)
            digest = 0
            for row in range(count, end):
                rows[row, _FRAME], rows[row, _PLAYER] = first + index, player
                for column in range(_VERB, _WIDTH):
                    digest = digest * 1_000_003 + rows[row, column]
            if digest != digests[player]:
                digests[player], count = digest, end
    return len(frames), count


@kernel
def _write_orders(orders: Orders, rows: Array, count: int) -> int:
    count = _start_row(rows, count, _NOTHING, 0)
    for verb in range(2 * _VERB_COUNT if orders.slots else 0):
        order = orders.advised[verb] if verb < _VERB_COUNT else orders.forbidden[verb - _VERB_COUNT]
        if order.given and not order.figure_count:
            count = _start_row(rows, count, verb, order.shirts)
        for index in range(order.figure_count):
            figure = order.figures[index]
            _start_row(rows, count, verb, order.shirts)
            rows[count, _KIND] = figure.kind
            for pair in range(PAIRS):
                rows[count, _PAIRS + 2 * pair] = min(max(figure.x[pair], -_FARTHEST), _FARTHEST) * _SCALE
                rows[count, _PAIRS + 2 * pair + 1] = min(max(figure.y[pair], -_FARTHEST), _FARTHEST) * _SCALE
            count += 1
    return count


@kernel
def _start_row(rows: Array, row: int, verb: int, shirts: int) -> int:
    rows[row, _VERB], rows[row, _SHIRTS], rows[row, _KIND] = verb, shirts, _NOTHING
    for column in range(_PAIRS, _WIDTH):
        rows[row, column] = 0
    return row + 1
