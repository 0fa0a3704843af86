"""Kernels that run compiled advice for one player. instructions.py describes the program."""

from touchline.clients.advice import instructions as ins
from touchline.clients.advice.geometry import bounds, figure_contains
from touchline.clients.advice.records import (
    EVERYONE,
    HTYPE,
    MAX_FIGURES,
    PAIRS,
    UNKNOWN_TYPE,
    Figure,
    Order,
    Orders,
    Scratch,
    Situation,
)
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.processor import lowest_bit


@kernel
def evaluate(program: ins.Program, situation: Situation, orders: Orders) -> None:
    """Fill `orders` with what the coach asks of the player `situation.shirt` now."""
    _fill(program, situation, orders, situation.shirt - 1 if 1 <= situation.shirt <= TEAM_SIZE else -1)


@kernel
def predict(program: ins.Program, situation: Situation, player: int, orders: Orders) -> None:
    """Fill `orders` with what the coach's models expect of a player, indexed as in `situation.x`."""
    _fill(program, situation, orders, ins.MODELS + player if 0 <= player < PLAYERS else -1)


@kernel
def _fill(program: ins.Program, situation: Situation, orders: Orders, subject: int) -> None:
    _forget(orders)
    if subject < 0:
        return
    orders.scratch.registers[ins.ALL_SHIRTS] = EVERYONE
    ignored = situation.ignored | situation.ignored << ins.FORBID
    typed = 0
    for index in range(program[subject].low, program[subject].high):
        entry = program[index]
        if entry.slots & ~(ignored | orders.slots & ins.SINGLE_SLOTS):
            typed = _run(program, entry.low, situation, orders, subject, ignored, typed)


@kernel
def _forget(orders: Orders) -> None:
    for player in range(PLAYERS):
        orders.player_types[player] = UNKNOWN_TYPE
    slot = 0
    while orders.slots:
        if orders.slots & 1:
            order = _order(orders, slot)
            order.given = order.shirts = order.moves = order.moving = order.figure_count = 0
        orders.slots >>= 1
        slot += 1


@kernel
def _run(
    program: ins.Program, at: int, situation: Situation, orders: Orders, subject: int, ignored: int, typed: int
) -> int:
    """Run one clause. `typed` has a bit for each player whose type is settled, and is returned with any new bits."""
    scratch = orders.scratch
    registers = scratch.registers
    while True:
        row = program[at]
        op = row.op
        shirts = row.shirts | registers[row.source]
        holds = True
        if op == ins.END:
            return typed
        elif op == ins.JUMP:
            holds = False
        elif op == ins.IN_RANGE:
            holds = row.low <= _quantity(situation, row.which) <= row.high
        elif op == ins.OWNER:
            registers[row.result] = shirts & _bit(-situation.owner if row.which else situation.owner)
            holds = registers[row.result] != 0
        elif op == ins.BALL_IN:
            holds = figure_contains(_figure(row, scratch), situation.ball_x, situation.ball_y)
        elif op == ins.PLAYERS_IN:
            registers[row.result] |= _players_in(_figure(row, scratch), situation, row.which, shirts)
        elif op == ins.COUNT:
            holds = row.low <= _size(shirts) <= row.high
        elif op == ins.UNITE:
            registers[row.result] = shirts | registers[row.other]
        elif op == ins.NARROW:
            registers[row.result] = shirts & registers[row.other]
            holds = registers[row.result] != 0
        elif op == ins.ADDRESSED:
            holds = shirts & _bit(subject - row.which + 1) != 0
        elif op == ins.OPEN:
            holds = (ignored | orders.slots & ins.SINGLE_SLOTS) >> row.which & 1 == 0
        elif op == ins.GIVE_SHIRTS or op == ins.GIVE_FIGURE or op == ins.GIVE:
            _give(row, shirts, orders)
        elif op == ins.SET_TYPE:
            if not ignored >> HTYPE & 1:
                typed = _set_type(row, shirts, orders, typed)
        else:
            holds = _place_point(row, shirts, situation, scratch, subject)
        at += 1 if holds else row.skip


@kernel
def _bit(shirt: int) -> int:
    return 1 << shirt if 1 <= shirt <= TEAM_SIZE else 0


@kernel
def _size(shirts: int) -> int:
    members = 0
    while shirts:
        shirts &= shirts - 1
        members += 1
    return members


@kernel
def _quantity(situation: Situation, which: int) -> int:
    value = situation.mode
    if which == ins.TIME:
        value = situation.time
    elif which == ins.OUR_GOALS:
        value = situation.our_goals
    elif which == ins.OPP_GOALS:
        value = situation.opp_goals
    elif which == ins.GOAL_DIFF:
        value = situation.our_goals - situation.opp_goals
    return value


@kernel
def _figure(row: ins.Instruction, scratch: Scratch) -> Figure:
    if not row.moving:
        return row.figure
    _copy_figure(row, scratch, scratch.figure)
    return scratch.figure


@kernel
def _copy_figure(row: ins.Instruction, scratch: Scratch, target: Figure) -> None:
    target.kind = row.figure.kind
    for pair in range(PAIRS):
        moving = row.moving >> pair & 1
        target.x[pair] = scratch.x[pair] if moving else row.figure.x[pair]
        target.y[pair] = scratch.y[pair] if moving else row.figure.y[pair]


@kernel
def _players_in(figure: Figure, situation: Situation, team: int, shirts: int) -> int:
    left, top, right, bottom = bounds(figure)
    xs, ys, known = situation.x[team:], situation.y[team:], situation.known[team:]
    near = 0
    for index in range(TEAM_SIZE):  # This loop has no branches, since the processor would mispredict them.
        x, y = xs[index], ys[index]
        near |= int((x >= left) & (x <= right) & (y >= top) & (y <= bottom)) << (index + 1)
    near &= shirts
    found = 0
    while near:
        shirt, near = lowest_bit(near), near & (near - 1)
        index = shirt - 1
        if known[index] and figure_contains(figure, xs[index], ys[index]):
            found |= 1 << shirt
    return found


@kernel
def _order(orders: Orders, slot: int) -> Order:
    return orders.advised[slot] if slot < ins.FORBID else orders.forbidden[slot - ins.FORBID]


@kernel
def _give(row: ins.Instruction, shirts: int, orders: Orders) -> None:
    if row.op == ins.GIVE_SHIRTS and not shirts:
        return
    order = _order(orders, row.which)
    orders.slots |= 1 << row.which
    order.given = 1
    order.shirts |= shirts
    order.moves |= row.low
    if row.op == ins.GIVE_FIGURE and order.figure_count < MAX_FIGURES:
        order.moving |= row.moving != 0 and order.figure_count == 0
        _copy_figure(row, orders.scratch, order.figures[order.figure_count])
        order.figure_count += 1


@kernel
def _set_type(row: ins.Instruction, shirts: int, orders: Orders, typed: int) -> int:
    players = shirts >> 1 << row.which
    for player in range(PLAYERS):
        if (players & ~typed) >> player & 1:
            orders.player_types[player] = row.low
    return typed | players


@kernel
def _place_point(row: ins.Instruction, shirts: int, situation: Situation, scratch: Scratch, subject: int) -> bool:
    op, point = row.op, row.result
    if op == ins.AT_FIXED:
        x, y = row.figure.x[0], row.figure.y[0]
    elif op == ins.AT_BALL:
        x, y = situation.ball_x, situation.ball_y
    elif op == ins.AT_PLAYER:
        player = _one_of(shirts, row.which, situation, subject if subject < ins.MODELS else subject - ins.MODELS)
        if player < 0:
            return False
        x, y = situation.x[player], situation.y[player]
    else:
        x, y, by_x, by_y = scratch.x[point], scratch.y[point], scratch.x[point + 1], scratch.y[point + 1]
        if op == ins.ADD:
            x, y = x + by_x, y + by_y
        elif op == ins.SUBTRACT:
            x, y = x - by_x, y - by_y
        elif op == ins.MULTIPLY:
            x, y = x * by_x, y * by_y
        elif by_x == 0 or by_y == 0:
            return False
        else:
            x, y = x / by_x, y / by_y
    scratch.x[point], scratch.y[point] = clamp(x, -ins.FAR, ins.FAR), clamp(y, -ins.FAR, ins.FAR)
    return True


@kernel
def _one_of(shirts: int, team: int, situation: Situation, preferred: int) -> int:
    """Return the player that a set stands for in a point, or -1 if nobody in the set can be placed."""
    if shirts & _bit(preferred - team + 1) and situation.known[preferred]:
        return preferred
    for player in range(team, team + TEAM_SIZE):
        if shirts >> (player - team + 1) & 1 and situation.known[player]:
            return player
    return -1
