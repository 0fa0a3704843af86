"""Finds the action that is nearest to what the bundled player has chosen."""

from touchline.clients.player import mind as options
from touchline.clients.player.mind import LOST, OURS, STRIDE, Mind
from touchline.clients.player.restarts import is_taker
from touchline.clients.player.running import face
from touchline.clients.player.tasks import CHASE, KEEP_GOAL, TAKE_POSITION, USE_BALL
from touchline.protocol import commands as kinds
from touchline.protocol import modes
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, heading
from touchline.tools.envs.soccer import episode_plan as skills
from touchline.tools.envs.soccer.skills import is_possible

_DEGREES_APART, _DIRECTION_COUNT = skills.DIRECTIONS.step, len(skills.DIRECTIONS)
_SHARP_TURN = 0.3  # A stride that turns the body by more radians than this is more like a turn than a dash.


@kernel
def nearest_skill(mind: Mind) -> int:
    """Return a possible skill for the act that `choose_act` has just set."""
    skill = skills.WAIT
    if mind.act.kind == kinds.TACKLE:
        skill = skills.TACKLE
    elif mind.act.kind == kinds.CATCH:
        skill = skills.CATCH
    elif mind.task == USE_BALL and mind.plan_tick == mind.tick:
        skill = _skill_with_ball(mind)
    elif mind.task in (KEEP_GOAL, TAKE_POSITION):
        skill = skills.POSITION
    elif mind.task == CHASE or _fetches_ball_for_restart(mind):
        skill = skills.INTERCEPT
    return skill if is_possible(mind, skill) else skills.WAIT


@kernel
def do_without_legs(mind: Mind) -> None:
    """Make a stride into a turn or a plain dash, for actions that have no columns for the legs."""
    if mind.act.kind == STRIDE and abs(mind.act.rotation) > _SHARP_TURN:
        face(mind, mind.me.body + mind.act.rotation)
    elif mind.act.kind == STRIDE:
        mind.act.kind, mind.act.direction = kinds.DASH, mind.act.rotation


@kernel
def _skill_with_ball(mind: Mind) -> int:
    plan = mind.plan
    if plan.kind == options.HOLD:
        return skills.HOLD
    if plan.kind == options.PASS:
        return skills.PASS + plan.receiver
    if plan.kind in (options.SHOOT, options.CLEAR):
        return skills.SHOOT
    degrees = heading(plan.x - mind.me.x, plan.y - mind.me.y) * DEGREES
    return skills.DRIBBLE + round(degrees / _DEGREES_APART) % _DIRECTION_COUNT


@kernel
def _fetches_ball_for_restart(mind: Mind) -> bool:
    is_ours = modes.IS_RESTART[mind.mode] and mind.intercept.possession == OURS
    return bool(is_ours and mind.ball.age < LOST and is_taker(mind))
