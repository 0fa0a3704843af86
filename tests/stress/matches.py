"""Whole matches in process, under random commands and random advice."""

import random
from dataclasses import replace

import numpy as np

from stress.inputs import clang
from touchline import grammar
from touchline.clients.player.style import style_names
from touchline.protocol import commanding, commands, modes
from touchline.protocol.chance import STREAM, below, happens, seed_stream, uniform
from touchline.protocol.jit import bind, kernel
from touchline.protocol.records import new_records
from touchline.server.soccer import intake
from touchline.tools.inprocess.driver import Driver
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup

KINDS = ("plain", "random advice", "random commands", "both")
EXTREMES = np.array([0.0, 1e-200, -1e300, 1e6, 52.44, 7.07, 180.0, -1.0, 1.0, 2.0])
CUP = "server::nr_extra_halfs=2", "server::penalty_shoot_outs=true"
RULES = 12
LONGEST_STOPPAGE = 400  # cycles; the referee drops the ball after 100, and a penalty may take 150
LONGEST_MATCH = 30_000


@kernel
def any_number(stream):
    return EXTREMES[below(stream, len(EXTREMES))] if happens(stream, 0.2) else uniform(stream, -100.0, 100.0)


@kernel
def add_any_command(wishes, stream):
    commanding.add(wishes, below(stream, commands.BYE), any_number(stream), any_number(stream))


@kernel
def interfere(matches, lists, streams, share):
    """Before the players' own commands, so that a random body command wins."""
    for index in range(22):
        if happens(streams[0], share):
            commanding.clear(lists[0])
            add_any_command(lists[0], streams[0])
            intake.submit(matches[0], index, lists[0])


@kernel
def is_finite(matches, minds):
    ball = matches[0].ball
    total = ball.x + ball.y + ball.vx + ball.vy
    for index in range(22):
        player, mind = matches[0].players[index], minds[index]
        total += player.x + player.y + player.vx + player.vy + player.body + player.neck + player.stamina
        total += mind.me.x + mind.me.y + mind.ball.x + mind.ball.y + mind.target_x + mind.target_y
    return np.isfinite(total)


def random_advice(chance):
    """Half of the rules are for everyone at all times, since a random condition seldom holds."""
    messages = []
    while len(messages) < RULES:
        mood = chance.choice(["do", "do", "dont"])
        standing = f"((true) ({mood} our {{0}} {clang(chance, 'action', 5)}))"
        rule = f"(define (definerule R{len(messages)} direc {standing}))"
        try:
            message = grammar.parse(rule if len(messages) % 2 else clang(chance))
        except grammar.ClangError:
            continue
        messages += [message] * (grammar.kind(message) != "freeform")
    return *messages, grammar.parse("(rule (on all))")


def kind_of(seed):
    return KINDS[seed % len(KINDS)]


def fault_in_match(seed, options=()):
    """What went wrong, or None. One match in five is a cup tie."""
    chance, kind = random.Random(seed), kind_of(seed)
    sides = [lineup(chance.choice(style_names())) for _ in "lr"]
    if kind in ("random advice", "both"):
        sides = [replace(side, advice=random_advice(chance)) for side in sides]
    share = chance.choice([0.05, 0.3, 1.0]) if kind in ("random commands", "both") else 0.0
    driver = Driver(arrange(sides, [*CUP * (seed % 5 == 0), *options], None, fast=True), seed)
    driver.seat_everyone()
    host, lists, streams = driver.host, new_records(commands.COMMANDS, 1), new_records(STREAM, 1)
    seed_stream(streams[0], seed, 99)
    disturb, check = bind(interfere, host.matches, lists, streams, 0.0), bind(is_finite, host.matches, driver.minds)
    mode, since, cycles = None, 0, host.matches["cycles"].view(np.ndarray)
    while not host.finished:
        disturb(host.matches, lists, streams, share)
        driver.step(1 if share else 20)
        mode, since = host.mode, since if host.mode == mode else cycles[0]
        if not check(host.matches, driver.minds):
            return f"a number is not finite at {host.time}"
        if mode != modes.PLAY_ON and cycles[0] - since > LONGEST_STOPPAGE:
            return f"stuck in {modes.NAMES[mode]} at {host.time}"
        if cycles[0] > LONGEST_MATCH:
            return "it does not end"
    return None
