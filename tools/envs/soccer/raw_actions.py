"""Turns a raw action, which is a row of numbers from -1 to 1, into a player's commands."""

from touchline.protocol import commands as kinds
from touchline.protocol.commanding import add
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp
from touchline.protocol.percepts import NARROW, NORMAL, WIDE
from touchline.protocol.records import Array
from touchline.tools.envs.columns import get
from touchline.tools.envs.soccer.episode_plan import BODY_COMMANDS, DIRECTION, NECK, POWER, VIEW

_KINDS = tuple(kinds.NAMES.index(name) for name in BODY_COMMANDS)


@kernel
def command_body(action: Array, commands: Commands) -> None:
    """Add the body command with the highest score, if that score is above 0."""
    best, highest = 0, action[0]
    for column in range(1, len(_KINDS)):
        best, highest = (column, action[column]) if action[column] > highest else (best, highest)
    if highest > 0.0:
        kind = _KINDS[best]
        power, degrees = 50.0 * (_column(action, POWER) + 1.0), 180.0 * _column(action, DIRECTION)
        powered = (kind == kinds.DASH) | (kind == kinds.KICK)
        add(commands, kind, power if powered else degrees, degrees if powered else 0.0)


@kernel
def command_head(action: Array, view_width: int, commands: Commands) -> None:
    """Add the commands that turn the neck and change the view, where the action asks for them."""
    if action[NECK] != 0.0:
        add(commands, kinds.TURN_NECK, 180.0 * _column(action, NECK), 0.0)
    width = NARROW if action[VIEW] < -1 / 3 else WIDE if action[VIEW] > 1 / 3 else NORMAL
    if width != view_width:
        add(commands, kinds.CHANGE_VIEW, float(width), float(kinds.ANY_QUALITY))


@kernel
def _column(action: Array, column: int) -> float:
    return clamp(get(action, column), -1.0, 1.0)
