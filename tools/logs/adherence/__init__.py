"""When each rule of a coach's advice applied in a logged match, and how often the players did as it said."""

from touchline.tools.logs.adherence.results import ActionReport, Adherence, RuleReport
from touchline.tools.logs.adherence.tally import adherence

__all__ = ["ActionReport", "Adherence", "RuleReport", "adherence"]
