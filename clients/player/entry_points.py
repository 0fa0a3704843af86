"""The three kernels that a Python player calls. Each works on the first record of every array."""

from touchline.clients.advice.geometry import contains, middle_point, nearest_point
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.records import Order
from touchline.clients.player.action_selection import weigh_all
from touchline.clients.player.decide import act, choose_act, greet, has_started, note_restart_taken, perceive
from touchline.clients.player.formation import place_team
from touchline.clients.player.intent import ASK_OPTIONS, ASK_PLACE, ASK_TAKER, BUNDLED, RAW, Answer, Intent
from touchline.clients.player.mind import CLEAR, Mind
from touchline.clients.player.on_ball import list_options
from touchline.clients.player.performing import is_possible, perform
from touchline.clients.player.restarts import is_taker
from touchline.clients.player.skill_kernels import can_kick, expect, tackle_odds
from touchline.protocol.commanding import clear
from touchline.protocol.commands import KICK, Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import Percept
from touchline.protocol.records import Records


@kernel
def begin_turn(minds: Records[Mind], percepts: Records[Percept], program: Program, answers: Records[Answer]) -> None:
    """Perceive, and note what the player can do with the ball."""
    mind = minds[0]
    perceive(mind, percepts[0], program, has_started(percepts[0]))
    answers[0].can_kick, answers[0].tackle_odds = can_kick(mind), tackle_odds(mind)


@kernel
def end_turn(
    minds: Records[Mind], percepts: Records[Percept], lists: Records[Commands], intents: Records[Intent], keeps: bool
) -> None:
    """Carry out an intent. With `keeps`, the list already holds raw commands."""
    mind, percept, commands, intent = minds[0], percepts[0], lists[0], intents[0]
    if not keeps:
        clear(commands)
    raw_count = commands.count
    greet(mind, commands)
    intent.was_possible = 1
    if intent.skill == BUNDLED:
        choose_act(mind, percept)
    elif intent.skill == RAW:
        for index in range(raw_count):
            if commands.entries[index].kind != KICK or can_kick(mind):
                expect(mind, commands.entries[index])
        if mind.act.kind == KICK:
            mind.plan_tick, mind.plan.kind, mind.plan.kicks = mind.tick, CLEAR, 1
            note_restart_taken(mind)
    else:
        perform(mind, intent, percept.mode)
    started = has_started(percept)
    act(mind, percept, commands, intent.skill != RAW, started and intent.looks != 0, started and intent.talks != 0)


@kernel
def ask(minds: Records[Mind], intents: Records[Intent], answers: Records[Answer], question: int, mode: int) -> None:
    """Answer a question about the world. This changes nothing but scratch space, so asking cannot change a match."""
    mind, answer = minds[0], answers[0]
    if question == ASK_PLACE:
        place_team(mind)
    elif question == ASK_OPTIONS:
        weigh_all(mind, list_options(mind))
    elif question == ASK_TAKER:
        answer.yes = is_taker(mind)
    else:
        answer.yes = is_possible(mind, intents[0], mode)


@kernel
def measure_region(orders: Records[Order], x: float, y: float) -> tuple[bool, float, float, float, float]:
    """Return whether an order's region holds a point, its nearest point to that, and its middle."""
    order = orders[0]
    near_x, near_y = nearest_point(order, x, y)
    middle_x, middle_y = middle_point(order)
    return contains(order, x, y), near_x, near_y, middle_x, middle_y
