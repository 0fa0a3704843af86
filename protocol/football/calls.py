"""What a coach calls before a down: a play from the playbook, or a kick."""

from collections.abc import Sequence
from enum import Enum
from numbers import Integral
from typing import TypeAlias


class KickCall(Enum):
    """What an offence may do instead of running a play."""

    PUNT = "punt"
    FIELD_GOAL = "field_goal"


PlayCall: TypeAlias = int | KickCall  # A number is the index of a play in the playbook.


def index_of_call(call: object, names: Sequence[str], side: str) -> int:
    """Return the index of a play that is given by its index or by its name in any letter case, or raise ValueError."""
    if isinstance(call, Integral) and not isinstance(call, bool) and 0 <= int(call) < len(names):
        return int(call)
    if isinstance(call, str):
        for index, name in enumerate(names):
            if name.lower() == call.lower():
                return index
    raise ValueError(f"the {side} has no play {call!r:.40}; give 0 to {len(names) - 1}, or one of {', '.join(names)}")
