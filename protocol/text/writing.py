"""Writes the native protocol's requests as the text of rcssserver's version 19."""

from typing import Any

from touchline.protocol.commands import ARGUMENTS, EAR_BOTH, EAR_COMPLETE, EAR_PARTIAL
from touchline.protocol.native import Message
from touchline.protocol.parameters import LATEST_VERSION
from touchline.protocol.percepts import VIEW_WIDTHS
from touchline.protocol.pitch import NOBODY, SIDE_LETTERS

DIGITS = 9
NUMBER = f"%.{DIGITS}g"
QUALITIES = ("", " high", " low")
_EAR_KINDS = {EAR_COMPLETE: " complete", EAR_PARTIAL: " partial", EAR_BOTH: ""}
_WORDY = ("tackle", "change_view", "attentionto", "ear")  # These have words for some of their numbers.
# Most commands are their name and their numbers.
FORMS = {name: f"({name}{f' {NUMBER}' * len(ARGUMENTS[name])})" for name in ARGUMENTS if name not in _WORDY} | {
    "dash_left": f"(dash (l {NUMBER} {NUMBER}))",
    "dash_right": f"(dash (r {NUMBER} {NUMBER}))",
    "say": '(say "%s")',
    "pointto_off": "(pointto off)",
    "attentionto_off": "(attentionto off)",
    "clang": "(clang (ver %.0f %.0f))",
}


def init_text(request: dict[str, Any]) -> str:
    """Return the `init` or `reconnect` command for the fields of a "join" message."""
    if request.get("reconnect"):
        return f"(reconnect {request['team']} {request['shirt']})"
    names = "".join(f" {name}" for name in (request["team"], request.get("name")) if name)
    return f"(init{names} (version {LATEST_VERSION}){' (goalie)' if request['goalie'] else ''})"


def player_text(row: Message) -> str:
    """Return a player's command for one row of a "do" message."""
    name, arguments = row[0], tuple(row[1:])
    if name in FORMS:
        return FORMS[name] % arguments
    if name == "tackle":
        return f"(tackle {NUMBER % arguments[0]} {'on' if arguments[1] else 'off'})"
    if name == "change_view":
        return f"(change_view {VIEW_WIDTHS[int(arguments[0])]}{QUALITIES[int(arguments[1])]})"
    if name == "attentionto":
        return f"(attentionto {SIDE_LETTERS[int(arguments[0])]} {arguments[1]:.0f})"
    on, side, kinds = map(int, arguments)
    return f"(ear ({'on' if on else 'off'}{'' if side == NOBODY else ' ' + SIDE_LETTERS[side]}{_EAR_KINDS[kinds]}))"


def array_text(array: Message) -> str:
    """Return a coach's or a trainer's command for a native message of nested arrays."""
    return f"({' '.join(map(_word, array))})"


def _word(item: Any) -> str:
    if isinstance(item, tuple | list):
        return array_text(item)
    return NUMBER % item if isinstance(item, float) else str(item)
