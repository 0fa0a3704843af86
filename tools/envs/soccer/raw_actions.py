"""Turns a raw action, which is a row of numbers from -1 to 1, into a player's commands, and commands into an action."""

import math

from touchline.clients.player.mind import STRIDE, Mind
from touchline.clients.player.skill_kernels import expect
from touchline.protocol import commands as kinds
from touchline.protocol.commanding import add
from touchline.protocol.commands import Command, Commands
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, clamp, dash_efficiency_at_degrees
from touchline.protocol.percepts import NARROW, NORMAL, WIDE
from touchline.protocol.records import Array
from touchline.tools.envs.columns import get
from touchline.tools.envs.soccer.episode_plan import (
    BODY_COMMANDS,
    DIRECTION,
    NECK,
    POWER,
    RIGHT_DIRECTION,
    RIGHT_LEG,
    RIGHT_POWER,
    VIEW,
)

_KINDS = tuple(kinds.NAMES.index(name) for name in BODY_COMMANDS)


@kernel
def command_body(action: Array, commands: Commands) -> None:
    """Add the body command with the highest score, if that score is above 0."""
    best, highest = 0, action[0]
    for column in range(1, len(_KINDS)):
        best, highest = (column, action[column]) if action[column] > highest else (best, highest)
    if highest > 0.0:
        kind = _KINDS[best]
        power, degrees = _power(action, POWER), _degrees(action, DIRECTION)
        if len(action) > RIGHT_LEG and kind == kinds.DASH and action[RIGHT_LEG] > 0.0:
            add(commands, kinds.DASH_LEFT, power, degrees)
            add(commands, kinds.DASH_RIGHT, _power(action, RIGHT_POWER), _degrees(action, RIGHT_DIRECTION))
        else:
            powered = (kind == kinds.DASH) | (kind == kinds.KICK)
            add(commands, kind, power if powered else degrees, degrees if powered else 0.0)


@kernel
def expect_body(mind: Mind, commands: Commands, first: int) -> None:
    """Tell the world model what the body's commands should do. They are the list's entries from `first` on."""
    if commands.count - first == 1:
        expect(mind, commands.entries[first])
    elif commands.count - first == 2:
        lead = _push_ahead(mind, commands.entries[first]) - _push_ahead(mind, commands.entries[first + 1])
        span = 2.0 * mind.params.types[mind.players[mind.index].kind].player_size
        mind.act.kind, mind.act.rotation = STRIDE, lead / span


@kernel
def command_head(action: Array, view_width: int, commands: Commands) -> None:
    """Add the commands that turn the neck and change the view, where the action asks for them."""
    if action[NECK] != 0.0:
        add(commands, kinds.TURN_NECK, _degrees(action, NECK), 0.0)
    width = NARROW if action[VIEW] < -1 / 3 else WIDE if action[VIEW] > 1 / 3 else NORMAL
    if width != view_width:
        add(commands, kinds.CHANGE_VIEW, float(width), float(kinds.ANY_QUALITY))


@kernel
def write_action(commands: Commands, view_width: int, action: Array) -> None:
    """Write the action that gives these commands. It has no columns for the focus, for talk or for a move."""
    for column in range(len(action)):
        action[column] = 0.0
    action[VIEW] = view_width - 1.0
    for number in range(commands.count):
        command = commands.entries[number]
        kind = kinds.DASH if command.kind == kinds.DASH_LEFT else command.kind
        for column in range(len(_KINDS)):
            if kind == _KINDS[column] and kind in (kinds.DASH, kinds.KICK):
                action[column], action[POWER], action[DIRECTION] = 1.0, command.first / 50 - 1, command.second / 180
            elif kind == _KINDS[column]:
                action[column], action[DIRECTION] = 1.0, command.first / 180
        if kind == kinds.DASH_RIGHT:
            action[RIGHT_LEG], action[RIGHT_POWER] = 1.0, command.first / 50 - 1
            action[RIGHT_DIRECTION] = command.second / 180
        elif kind == kinds.TURN_NECK:
            action[NECK] = command.first / 180
        elif kind == kinds.CHANGE_VIEW:
            action[VIEW] = command.first - 1.0
    for column in range(len(action)):
        action[column] = _column(action, column)


@kernel
def _push_ahead(mind: Mind, leg: Command) -> float:
    share = leg.first / mind.params.max_dash_power * dash_efficiency_at_degrees(mind.params, leg.second)
    return mind.me.thrust / mind.habits.pace * share * math.cos(leg.second * RADIANS)


@kernel
def _power(action: Array, column: int) -> float:
    return 50.0 * (_column(action, column) + 1.0)


@kernel
def _degrees(action: Array, column: int) -> float:
    return 180.0 * _column(action, column)


@kernel
def _column(action: Array, column: int) -> float:
    return clamp(get(action, column), -1.0, 1.0)
