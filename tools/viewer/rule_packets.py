"""Tells the page when each rule of advice applied, and how often the players did as it said."""

from collections.abc import Sequence

import numpy as np

from touchline.protocol.logs.soccer import Advice, SoccerLog
from touchline.tools.logs.adherence import adherence
from touchline.tools.viewer.packets import packet

MAX_RULES = 500


def rules_packet(log: SoccerLog, advice: Sequence[Advice]) -> bytes:
    """Return the rules' figures. The body holds the frames in which each rule in turn began and ceased to apply."""
    found = adherence(log, advice)
    rules, switches = [], [np.zeros(0, int)]
    for rule in found.rules[:MAX_RULES]:
        switches.append(np.setxor1d(rule.frames, rule.frames + 1))
        facts = {"side": rule.side, "name": rule.name, "remark": rule.remark, "cycles": len(rule.frames)}
        rules.append(facts | {"switches": len(switches[-1]), "actions": [each.as_json() for each in rule.actions]})
    return packet("rules", np.concatenate(switches), rules=rules, total=len(found.rules), problems=found.problems)
