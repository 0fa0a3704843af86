"""The kernels that copy a player's beliefs and its choice into the records of a trace. They only read the mind."""

import math
from typing import Annotated

from touchline.clients.advice.geometry import middle_point
from touchline.clients.advice.records import VERBS
from touchline.clients.player import intent as skills
from touchline.clients.player import tasks
from touchline.clients.player.intent import Intent
from touchline.clients.player.mind import ADVISED, CARRY, DRIBBLE, FORBIDDEN, HORIZON, LOST, NO_ONE, Mind, Option
from touchline.clients.player.restarts import is_lining_up
from touchline.protocol import commands, modes
from touchline.protocol.jit import kernel
from touchline.protocol.logs.trace_format import (
    MAX_OPTIONS,
    MAX_ORDERS,
    NO_PLAY,
    UNKNOWN_AGE,
    TracedOption,
    TracedOrder,
    Turn,
)
from touchline.protocol.motion import DEGREES
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import LEFT, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Record, Records, dtype_of

# A choice is a skill, one of the bundled player's tasks, or the failure of the user's `decide`.
CHOICES = (
    *skills.SKILL_NAMES, "use_ball", "chase", "keep_goal", "take_position", "line_up", "search", "tackle", "catch",
    "prepare_restart", "wait", "failed",
)  # fmt: skip
(
    USE_BALL, CHASE, KEEP_GOAL, TAKE_POSITION, LINE_UP, SEARCH, TACKLE, CATCH, PREPARE_RESTART, WAIT, FAILED,
) = range(len(skills.SKILL_NAMES), len(CHOICES))  # fmt: skip
_VERB_COUNT = len(VERBS)


class Page(Record):
    """One cycle of a trace, while it is being filled."""

    turn: Turn
    options: Annotated[Records[TracedOption], MAX_OPTIONS]
    orders: Annotated[Records[TracedOrder], MAX_ORDERS]


PAGE = dtype_of(Page)


@kernel
def note_beliefs(
    pages: Records[Page], minds: Records[Mind], percepts: Records[Percept], can_kick: bool
) -> tuple[int, int]:
    """Start a cycle's page, and return its numbers of options and orders. With `can_kick`, options must be weighed."""
    page, mind, percept = pages[0], minds[0], percepts[0]
    turn, me, ball = page.turn, mind.me, mind.ball
    turn.stopped = turn.stopped + 1 if turn.shirt and turn.time == percept.time else 0
    turn.time, turn.dashes = percept.time, percept.body.counts.dash
    turn.side, turn.shirt, turn.turned, turn.can_kick = mind.side, mind.index + 1, mind.end != LEFT, can_kick
    turn.x, turn.y, turn.vx, turn.vy, turn.stamina = me.x, me.y, me.vx, me.vy, me.stamina
    turn.body, turn.face = me.body * DEGREES, me.face * DEGREES
    turn.ball_x, turn.ball_y, turn.ball_vx, turn.ball_vy = ball.x, ball.y, ball.vx, ball.vy
    turn.ball_age = ball.age if ball.age < LOST else UNKNOWN_AGE
    for index in range(PLAYERS):
        track = mind.players[index]
        turn.players_x[index], turn.players_y[index] = track.x, track.y
        turn.players_age[index] = track.age if track.age < LOST and index != mind.index else UNKNOWN_AGE
    turn.choice, turn.bundled, turn.possible, turn.play, turn.other = FAILED, 0, 1, NO_PLAY, 0
    turn.target_x, turn.target_y = math.nan, math.nan
    return _note_options(page, mind) if can_kick else 0, _note_orders(page, mind) if mind.orders.slots else 0


@kernel
def _note_options(page: Page, mind: Mind) -> int:
    """List the best option of each kind and for each receiver, best first, since the runners-up are near copies."""
    listed = 0  # This has a bit for each group that is on the page.
    for count in range(MAX_OPTIONS):
        best, highest = NO_ONE, -math.inf
        for index in range(mind.option_count):
            option = mind.options[index]
            if option.favour != FORBIDDEN and option.worth > highest and not listed & _group(option):
                best, highest = index, option.worth
        if best == NO_ONE:
            return count
        listed |= _group(mind.options[best])
        _fill(page.options[count], mind.options[best], False)
    return MAX_OPTIONS


@kernel
def _fill(row: TracedOption, option: Option, is_chosen: bool) -> None:
    row.x, row.y, row.odds, row.worth = option.x, option.y, option.odds, option.worth
    row.play, row.receiver = option.kind, option.receiver + 1
    row.advised, row.chosen = option.favour == ADVISED, is_chosen


@kernel
def _group(option: Option) -> int:
    if option.receiver != NO_ONE:
        return 1 << option.receiver
    return 1 << TEAM_SIZE + (DRIBBLE if option.kind == CARRY else option.kind)


@kernel
def _note_orders(page: Page, mind: Mind) -> int:
    count = 0
    for forbidden in range(2):
        for verb in range(_VERB_COUNT):
            order = mind.orders.forbidden[verb] if forbidden else mind.orders.advised[verb]
            if order.given:
                row = page.orders[count]
                row.verb, row.forbidden, row.shirts = verb, forbidden, order.shirts
                row.x, row.y = middle_point(order) if order.figure_count else (math.nan, math.nan)
                count += 1
    return count


@kernel
def note_choice(pages: Records[Page], minds: Records[Mind], intents: Records[Intent], option_count: int) -> int:
    """Finish a cycle's page once the player has acted, and return its number of options."""
    page, mind, intent = pages[0], minds[0], intents[0]
    turn, ball, is_option = page.turn, mind.ball, intent.skill == skills.OPTION
    # An option counts as chosen even while the player is still getting ready for a restart.
    plan = mind.options[intent.number] if is_option else mind.plan
    turn.bundled, turn.possible = intent.skill == skills.BUNDLED, intent.was_possible
    turn.choice = _task(mind, turn) if turn.bundled else intent.skill
    turn.target_x, turn.target_y = intent.x, intent.y
    if intent.skill in (skills.PASS, skills.MARK):
        turn.other = intent.number % TEAM_SIZE + 1
    if not intent.was_possible or intent.skill == skills.RAW:
        return option_count
    if is_option or mind.plan_tick == mind.tick:
        if intent.skill != skills.KICK_TO:
            turn.play, turn.other = plan.kind, plan.receiver + 1
        if math.isnan(intent.x):
            turn.target_x, turn.target_y = plan.x, plan.y
        if not _mark_chosen(page, plan, option_count) and is_option:
            option_count = _add_chosen(page, plan, option_count)
    elif turn.choice in (TAKE_POSITION, skills.MARK):
        turn.target_x, turn.target_y = mind.target_x, mind.target_y
    elif turn.choice in (CHASE, skills.INTERCEPT):
        roll = mind.roll[min(mind.intercept.my_cycles, HORIZON)]
        turn.target_x, turn.target_y = ball.x + roll * ball.vx, ball.y + roll * ball.vy
    elif mind.act.kind == commands.MOVE and math.isnan(intent.x):
        turn.target_x, turn.target_y = mind.act.x, mind.act.y
    return option_count


@kernel
def _mark_chosen(page: Page, plan: Option, count: int) -> bool:
    for index in range(count):
        row = page.options[index]
        is_there = abs(row.x - plan.x) + abs(row.y - plan.y) < 1e-4  # The row's numbers are rounded.
        if is_there and row.play == page.turn.play and row.receiver == page.turn.other:
            row.chosen = 1
            return True
    return False


@kernel
def _add_chosen(page: Page, option: Option, count: int) -> int:
    """Put an option that the user's code preferred in its rank. On a full page, the worst option makes room."""
    place = last = min(count, MAX_OPTIONS - 1)
    while place > 0 and page.options[place - 1].worth < option.worth:
        page.options[place] = page.options[place - 1]
        place -= 1
    _fill(page.options[place], option, True)
    return last + 1


@kernel
def _task(mind: Mind, turn: Turn) -> int:
    """Name what the bundled player did. Its small tasks all count as DONE, so they are told apart by their signs."""
    if mind.task == tasks.USE_BALL:
        return USE_BALL
    if mind.task == tasks.CHASE:
        return CHASE
    if mind.task == tasks.KEEP_GOAL:
        return KEEP_GOAL
    if mind.task == tasks.TAKE_POSITION:
        return TAKE_POSITION
    if mind.tick == 0 or is_lining_up(mind.mode):
        return LINE_UP
    if turn.ball_age == UNKNOWN_AGE:
        return SEARCH
    if mind.act.kind == commands.TACKLE:
        return TACKLE
    if mind.act.kind == commands.CATCH:
        return CATCH
    return PREPARE_RESTART if modes.IS_RESTART[mind.mode] and not mind.me.frozen else WAIT
