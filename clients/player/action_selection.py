"""Action selection: a player with the ball at its feet weighs its options and plays the best."""

import math

from touchline.clients.player.field_evaluation import (
    SHOOTING_RANGE,
    ground_worth,
    possession_worth,
    relay_gain,
    safety,
    shot_odds,
    shot_worth,
)
from touchline.clients.player.geometry import room_inside, towards, up_field
from touchline.clients.player.kicking import best_spot, exposure, kick
from touchline.clients.player.mind import (
    ADVISED,
    CARRY,
    CLEAR,
    FORBIDDEN,
    HOLD,
    HORIZON,
    NO_ONE,
    PASS,
    SECTORS,
    SHOOT,
    Mind,
    Option,
)
from touchline.clients.player.options import DRIBBLE_LEAD
from touchline.clients.player.running import face, run_to
from touchline.clients.player.view_control import SECTOR, STALEST
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, heading, length, wrap
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH

ORDER_WORTH = 1.0  # An advised shot or clearance gains this worth, which is more than any difference between options.
ADVICE_WORTH = 0.05  # Any other advised option gains this, so that only a real chance outranks it.
SAFE_ENOUGH = 0.8  # Advice with worse odds than these is plainly unsafe.
PASS_ACCURACY = 0.99  # This share of passes go where they are meant to.
LOOSE_BALL = 0.7  # This share of clearances fall to the other team.
RESOLVE = 1.06  # The liking for a kick that has been prepared is multiplied by this.
SHOT_COST = 0.005  # Every shot costs this much, so that a hopeless one is worth less than nothing.
LEAST_WORTH = -0.1  # An advised option counts as worth at least this, before its bonus.
KICK_CYCLES = 3  # For impatience, each kick counts as this many cycles.
FRESH_LOOK = 3  # A direction counts as seen for this many cycles.
OFF_GOAL = 0.3  # A player holding the ball who faces more radians than this from the goal turns when it safely can.
NEAREST_HELD, FARTHEST_HELD = 0.4, 0.85  # Between these shares of the reach, a ball is clear of the body and in hand.
HOLDING_RISK = 0.02  # A player turns instead of kicking only if the chance of losing the ball is below this.
CARRY_SLACK = 0.2  # A dribbler aims to be within this many metres of its point behind the ball.


@kernel
def choose(mind: Mind, holding_risk: float) -> int:
    """Return the index of the best listed option, or NO_ONE.

    `holding_risk` is the chance of losing the ball by keeping it for one more cycle.
    """
    best, highest = NO_ONE, -math.inf
    for index in range(mind.option_count):
        option = mind.options[index]
        if option.favour != FORBIDDEN:
            worth = _worth(mind, option, holding_risk, highest)
            if worth > highest:
                best, highest = index, worth
    return best


@kernel
def weigh_all(mind: Mind, holding_risk: float) -> None:
    """Fill the odds and the worth of every listed option, where `choose` gives up on those that cannot win."""
    for index in range(mind.option_count):
        option = mind.options[index]
        option.worth = _worth(mind, option, holding_risk, -math.inf)


@kernel
def _worth(mind: Mind, option: Option, holding_risk: float, to_beat: float) -> float:
    """Set an option's odds, and return its worth with the player's likings and the coach's advice counted in."""
    ball, plan = mind.ball, mind.plan
    liking = option.liking * (1.0 - mind.habits.impatience * (option.cycles + KICK_CYCLES * option.kicks))
    resolved = mind.plan_tick == mind.tick - 1 and plan.kicks == 2
    if resolved and option.kicks == 1 and option.kind == plan.kind and option.receiver == plan.receiver:
        liking *= RESOLVE
    safe = 1.0 - holding_risk if option.kicks == 2 or option.kind == HOLD else 1.0
    if option.kind == SHOOT:
        safe *= shot_odds(mind, ball.x, ball.y, option.y, option.speed, option.kicks - 1.0)
        worth = liking * safe - SHOT_COST if safe > 0.0 else -math.inf
        advisable = option.speed * mind.roll[HORIZON // 2] > length(option.x - ball.x, option.y - ball.y)
    else:
        safe, worth = _weigh(mind, option, safe, liking, -math.inf if option.favour == ADVISED else to_beat)
        advisable = safe > SAFE_ENOUGH or option.kind == CLEAR
    option.odds = safe
    if option.favour == ADVISED and advisable:
        worth = max(worth, LEAST_WORTH) + (ORDER_WORTH if option.kind in (SHOOT, CLEAR) else ADVICE_WORTH)
    return worth


@kernel
def _weigh(mind: Mind, option: Option, safe: float, liking: float, to_beat: float) -> tuple[float, float]:
    """Return an option's odds of success and its expected worth. One that cannot beat `to_beat` is given up early."""
    ball, habits, x, y = mind.ball, mind.habits, option.x, option.y
    cycles = option.cycles + option.kicks
    clearing = option.kind == CLEAR
    gain = 0.0 if clearing else possession_worth(mind, x, y, cycles)
    may_shoot = not clearing and length(HALF_LENGTH - x, y) < SHOOTING_RANGE
    relay = 0.0 if clearing or option.kind == HOLD else habits.relay_credit * max(0.0, mind.outlets[0].worth - gain)
    ceiling = liking * (gain + relay + habits.shot_credit * may_shoot)
    if option.kind == PASS and safe * ceiling > to_beat:
        unseen = mind.tick - mind.gaze.seen_at[round(heading(option.ux, option.uy) * DEGREES / SECTOR) % SECTORS]
        safe *= PASS_ACCURACY - habits.blind_risk * max(0, min(unseen, STALEST) - FRESH_LOOK)
    if safe * ceiling <= to_beat:
        return safe, -math.inf
    lost_after = 0.0
    if option.kind != HOLD:
        wait = option.kicks - 1.0 if option.kind == PASS or clearing else habits.dribble_caution
        least = to_beat / (safe * ceiling) if to_beat > 0.0 else -1.0
        passed, where = safety(mind, ball.x, ball.y, option.ux, option.uy, option.speed, option.cycles, wait, least)
        safe, lost_after = safe * passed, where if passed <= safe else 0.0
    loss = habits.fear * ground_worth(mind, -ball.x - lost_after * option.ux, ball.y + lost_after * option.uy)
    if clearing:
        inside = min(1.0, (HALF_WIDTH - math.copysign(1.0, option.uy) * ball.y) / max(abs(y - ball.y), 0.1))
        conceded = habits.fear * (LOOSE_BALL if room_inside(x, y) > 0.0 else 1.0)
        gain = -conceded * ground_worth(mind, -ball.x - inside * (x - ball.x), y)
    elif safe * ceiling - (1.0 - safe) * loss > to_beat:
        gain += shot_worth(mind, x, y, cycles) * (1.0 - gain)
        if relay > 0.0:
            gain += habits.relay_credit * relay_gain(mind, option, gain)
    return safe, safe * liking * gain - (1.0 - safe) * loss


@kernel
def play(mind: Mind, option: Option) -> None:
    """Make an option the plan, and set this cycle's act towards it."""
    me, ball, plan = mind.me, mind.ball, mind.plan
    plan.kind, plan.receiver, plan.cycles, plan.kicks = option.kind, option.receiver, option.cycles, option.kicks
    plan.x, plan.y, plan.odds, mind.plan_tick = option.x, option.y, option.odds, mind.tick
    if option.kind == CARRY:
        ux, uy, _ = towards(option.x - me.x, option.y - me.y)
        run_to(mind, option.x - DRIBBLE_LEAD * ux, option.y - DRIBBLE_LEAD * uy, 1.0, option.cycles, CARRY_SLACK)
    elif option.kicks == 1:
        kick(mind, option.speed * option.ux, option.speed * option.uy)
    else:
        next_x, next_y = ball.x + ball.vx, ball.y + ball.vy
        share = length(next_x - me.x - me.vx, next_y - me.y - me.vy) / mind.kickable
        keeps = NEAREST_HELD < share < FARTHEST_HELD and exposure(mind, next_x, next_y) < HOLDING_RISK
        goal = up_field(me.x, me.y)
        if option.kind == HOLD and keeps and abs(wrap(goal - me.body)) > OFF_GOAL:
            face(mind, goal)
        else:
            vx, vy, _ = best_spot(mind, option.ux, option.uy, option.speed)
            kick(mind, vx, vy)
