"""Following CLang advice: a `RuleBase` compiles what a player hears into data, and `evaluate` runs it each cycle.

records.py declares the records `Situation` and `Orders`, and the verbs that index the orders.
"""

from touchline.clients.advice.evaluation import evaluate, predict
from touchline.clients.advice.geometry import contains, middle_point, nearest_point
from touchline.clients.advice.play_modes import clang_mode
from touchline.clients.advice.records import ORDERS, SITUATION, Order, Orders, Situation
from touchline.clients.advice.rule_base import RuleBase

__all__ = [
    "ORDERS",
    "SITUATION",
    "Order",
    "Orders",
    "RuleBase",
    "Situation",
    "clang_mode",
    "contains",
    "evaluate",
    "middle_point",
    "nearest_point",
    "predict",
]
