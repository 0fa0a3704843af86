"""The kernels that a PolicyPlayer calls, besides `acting.use_skill`. Each works on the first record of every array."""

from touchline.clients.player.decide import greet
from touchline.clients.player.mind import Mind
from touchline.protocol import commands as kinds
from touchline.protocol.commanding import add, clear
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import NARROW, Percept
from touchline.protocol.records import Array, Records
from touchline.tools.envs.soccer import acting, observations, skills
from touchline.tools.envs.soccer.episode_plan import STATE, Plan
from touchline.tools.envs.soccer.observations import Truth


@kernel
def observe(
    plans: Records[Plan],
    minds: Records[Mind],
    percepts: Records[Percept],
    truths: Records[Truth],
    number: int,
    row: Array,
    mask: Array,
) -> None:
    """Write the observation and the mask of the player in this seat."""
    if plans[0].observation == STATE:
        observations.write_truth(plans[0], truths[0], percepts[0].side, row)
    observations.write_senses(plans[0], number, minds[0], percepts[0], True, row)
    skills.write_mask(minds[0], True, mask)


@kernel
def begin_commands(minds: Records[Mind], percepts: Records[Percept], lists: Records[Commands], has_mind: bool) -> int:
    """Start a cycle's list, and return the view's width. The first list asks for a learner's first view."""
    mind, commands = minds[0], lists[0]
    clear(commands)
    if mind.greeted:
        return percepts[0].body.view_width
    if has_mind:
        greet(mind, commands)
    else:
        add(commands, kinds.CHANGE_VIEW, float(NARROW), float(kinds.ANY_QUALITY))
        mind.greeted = 1
    return NARROW


@kernel
def use_commands(
    plans: Records[Plan], minds: Records[Mind], lists: Records[Commands], action: Array, has_mind: bool, view_width: int
) -> None:
    """Add the commands of a raw action."""
    acting.use_commands(plans[0], minds[0], lists[0], action, has_mind, view_width)
