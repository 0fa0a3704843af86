"""Made-up data for the coach, and a player's view of its advice."""

import numpy as np

from touchline import grammar
from touchline.clients.advice import ORDERS, SITUATION, RuleBase, evaluate
from touchline.clients.coach.formation import Formation
from touchline.clients.coach.phrases import Box, Section, as_text
from touchline.clients.coach.training_data import Pass, Scene
from touchline.grammar.tree import MODES
from touchline.protocol.records import new_record

# A 4-3-3.
HOMES = np.array([-50, -25 - 6j, -25 + 6j, -22 - 20j, -22 + 20j, -8, -3 - 12j, -3 + 12j, 16 - 22j, 16 + 22j, 18])
ROLES = dict(enumerate(["goalie", *4 * ["defender"], *3 * ["midfielder"], *3 * ["forward"]], 1))
_BOXES = {shirt: Box(home, 20 + 10j) for shirt, home in enumerate(HOMES.tolist(), 1)}
FORMATION = Formation(_BOXES, _BOXES)


def scatter(random, spread, *shape):
    return spread * (random.normal(size=shape) + 1j * random.normal(size=shape))


def wing_passes(random, count):
    """From the middle to one wing or the other: to +y if an opponent is within 4 m, and otherwise to -y."""
    passes = []
    for _ in range(count):
        ball, theirs, is_pressed = (
            complex(scatter(random, 2)),
            -HOMES + 45j + scatter(random, 2, 11),
            random.random() < 0.5,
        )
        theirs[random.integers(1, 11)] = ball + (2 if is_pressed else 7) * np.exp(2j * np.pi * random.random())
        end = 25 + (22j if is_pressed else -22j) + complex(scatter(random, 2))
        passes.append(Pass(Scene(ball, HOMES + scatter(random, 2, 11), theirs), end))
    return passes


def heard(tips):
    """The rule base of a player who was sent these as a file."""
    text, rules = as_text([], [Section("Test", tips)]), RuleBase()
    assert not grammar.check(text)
    for message in grammar.read_advice(text):
        rules.hear(message, 0)
    return rules


def advised(rules, scene, shirt, *, owner, mode="play_on", time=0):
    """`owner` is a shirt, negative for an opponent's."""
    situation, orders = new_record(SITUATION), new_record(ORDERS)
    places = np.concatenate([scene.ours, scene.theirs])
    situation.x[:], situation.y[:], situation.known[:] = places.real, places.imag, True
    situation.ball_x, situation.ball_y = scene.ball.real, scene.ball.imag
    situation.shirt, situation.owner, situation.mode, situation.time = shirt, owner, MODES.index(mode), time
    evaluate(rules.program(), situation, orders)
    return orders.advised
