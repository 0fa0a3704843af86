import pytest

from touchline.clients.advice import ORDERS, SITUATION, RuleBase, evaluate
from touchline.grammar import read_advice
from touchline.protocol.records import new_record


class Listener:
    """Player 5, who sees team-mate n at (n, -10) and opponent n at (n, 10)."""

    def __init__(self):
        self.rules = RuleBase()
        self.orders = new_record(ORDERS)
        self.situation = new_record(SITUATION)
        self.situation.shirt = 5
        self.situation.x[:] = 2 * list(range(1, 12))
        self.situation.y[:] = 11 * [-10] + 11 * [10]
        self.situation.known[:] = True

    def hear(self, text, time=0):
        for message in read_advice(text):
            self.rules.hear(message, time)
        return self

    def follow(self, rule):
        return self.hear(f"(define (definerule Only direc {rule})) (rule (on Only))")

    def look(self, **facts):
        for name, value in facts.items():
            self.situation[name] = value
        evaluate(self.rules.program(), self.situation, self.orders)
        return self.orders

    def shirts(self, verb, **facts):
        """The shirts in the order for a verb."""
        mask = self.look(**facts).advised[verb].shirts
        return [shirt for shirt in range(12) if mask >> shirt & 1]


@pytest.fixture
def player():
    return Listener()
