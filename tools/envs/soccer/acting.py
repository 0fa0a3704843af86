"""Turns a learner's action into its commands. Training and a policy's matches both use this."""

from touchline.clients.player.decide import act
from touchline.clients.player.mind import Mind
from touchline.clients.player.restarts import is_lining_up, line_up
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import Percept
from touchline.protocol.records import Array, Records
from touchline.tools.envs.soccer import raw_actions, skills
from touchline.tools.envs.soccer.episode_plan import STATE, Plan


@kernel
def use_skill(
    minds: Records[Mind], percepts: Records[Percept], lists: Records[Commands], skill: int, mode: int, senses: bool
) -> None:
    """Add the commands for a skill, or for lining up if this mode is for that. With `senses`, it looks and talks too.

    It works on the first record of each array, so that Python can call the same code quickly.
    """
    if is_lining_up(mode):
        line_up(minds[0])
    else:
        skills.perform(minds[0], skill)
    act(minds[0], percepts[0], lists[0], True, senses, senses)


@kernel
def use_commands(plan: Plan, mind: Mind, commands: Commands, action: Array, perceives: bool, view_width: int) -> None:
    """Add the commands of a raw action."""
    first = commands.count
    raw_actions.command_body(action, commands)
    if perceives:
        raw_actions.expect_body(mind, commands, first)
    if plan.observation != STATE:
        raw_actions.command_head(action, view_width, commands)
