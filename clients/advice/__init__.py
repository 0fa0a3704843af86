"""Following CLang advice: a `RuleBase` compiles what a player hears into data, and `evaluate` runs it each cycle.

records.py has the records `SITUATION` and `ORDERS`, and the verbs that index the orders.
"""

from touchline.clients.advice.evaluation import evaluate, predict
from touchline.clients.advice.geometry import contains, middle_point, nearest_point
from touchline.clients.advice.play_modes import clang_mode
from touchline.clients.advice.records import ORDERS, SITUATION
from touchline.clients.advice.rule_base import RuleBase

__all__ = [
    "ORDERS",
    "SITUATION",
    "RuleBase",
    "clang_mode",
    "contains",
    "evaluate",
    "middle_point",
    "nearest_point",
    "predict",
]
