"""The compiled step of a batch of matches."""

from touchline.clients.advice.evaluation import evaluate
from touchline.clients.advice.instructions import Program
from touchline.clients.player.decide import act, choose_act, greet, perceive
from touchline.clients.player.mind import STAND, Mind
from touchline.clients.player.restarts import is_lining_up
from touchline.protocol.commanding import clear
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import NARROW, WIDE, Percept
from touchline.protocol.pitch import LEFT, NOBODY
from touchline.protocol.records import Array, Matrix, Records
from touchline.server.soccer import engine, intake, senses
from touchline.server.soccer.state import Match
from touchline.tools.envs.columns import copy
from touchline.tools.envs.episode_requests import LEAVE, START, STEP
from touchline.tools.envs.gil import without_the_gil
from touchline.tools.envs.soccer import (
    acting,
    judging,
    keepaway_play,
    observations,
    raw_actions,
    skills,
    starting,
    teaching,
)
from touchline.tools.envs.soccer.episode_plan import (
    ACTION,
    GOING_ON,
    GUEST,
    KEEPAWAY_POLICY,
    PERCEPT,
    RIGHT_LEG,
    STATE,
    STYLE,
    WAIT,
    Plan,
)
from touchline.tools.envs.soccer.memory import copy_whole, exchange
from touchline.tools.envs.soccer.scene import Episode


@without_the_gil
@kernel
def run(
    plans: Records[Plan],
    left_advice: Program,
    right_advice: Program,
    first_match: Records[Match],
    first_memory: Array,
    episodes: Records[Episode],
    matches: Records[Match],
    memories: Array,
    last_rows: Array,
    lessons: Array,
    guest_percepts: Matrix[Percept],
    guest_commands: Matrix[Commands],
    outcomes: Array,
    tasks: Array,
    actions: Array,
    rows: Array,
    rewards: Array,
    masks: Array,
    events: Array,
    minds: Records[Mind],
    percepts: Records[Percept],
    lists: Records[Commands],
    first: int,
    last: int,
) -> None:
    """Do the tasks of the episodes from `first` up to `last`, and write what their learners are told.

    The three arrays before `first` are the thread's own. This one function holds all the large calls, since Numba
    optimises everything below each level of calls again.
    """
    plan, commands = plans[0], lists[0]
    for at in range(first, last):
        episode, match, task = episodes[at], matches[at], tasks[at]
        exchange(plan, minds, percepts, first_memory if task == START else memories[at], False)
        for number in range(plan.seat_count if plan.needs_senses else 0):
            if plan.seats[number].advised:  # Orders are too large to keep, so they are worked out again.
                advice = left_advice if minds[number].side == LEFT else right_advice
                evaluate(advice, minds[number].situation, minds[number].orders)
        if task == START:
            copy_whole(first_match, 0, matches, at)
            starting.begin(plan, episode, match, minds)
            starting.set_views(match, WIDE)  # This keeps the first observation from being nearly blind.

        lining_up = is_lining_up(match.mode)
        for number in range(plan.seat_count if task == STEP else 0):
            seat, mind = plan.seats[number], minds[number]
            player, percept = match.players[seat.index], percepts[seat.index]
            if not player.playing:
                continue
            clear(commands)
            if seat.follows == STYLE:
                greet(mind, commands)
                choose_act(mind, percept)
                act(mind, percept, commands, True, True, True)
            elif seat.follows == ACTION and not (plan.skills or lining_up):
                action = actions[at, seat.agent]
                acting.use_commands(plan, mind, commands, action, seat.perceives != 0, player.view_width)
                if seat.perceives and plan.observation == STATE:  # The demonstrator must see, and no action steers it.
                    act(mind, percept, commands, False, True, False)
            elif seat.follows != GUEST:
                if seat.follows == KEEPAWAY_POLICY:
                    skill = keepaway_play.choose_skill(mind)
                else:
                    skill = int(actions[at, seat.agent, 0]) if plan.skills else WAIT
                own = minds[number : number + 1], percepts[seat.index : seat.index + 1]
                tick = mind.tick
                mind.tick *= seat.has_mind  # A demonstrator's senses must not change how its learner lines up.
                acting.use_skill(own[0], own[1], lists, skill, match.mode, seat.has_mind != 0)
                mind.tick = tick
            intake.submit(match, seat.index, guest_commands[at, seat.guest] if seat.follows == GUEST else commands)

        reward, lead, mode, x, y = 0.0, judging.left_lead(match), match.mode, match.ball.x, match.ball.y
        if task == START and episode.scene.informed:
            starting.sense(match, percepts)
            for number in range(plan.seat_count):
                if plan.seats[number].memory != NOBODY:
                    starting.inform(match, minds[number])
        elif task != LEAVE and plan.needs_senses:
            engine.advance(match, percepts)
        elif task != LEAVE:
            engine.step(match)
            for player in match.players:  # Sensing would have cleared these.
                player.hit_ball = player.hit_player = player.hit_post = 0
        for number in range(plan.seat_count if task != LEAVE and plan.needs_senses else 0):
            seat, mind = plan.seats[number], minds[number]
            if seat.follows == GUEST:
                copy_whole(percepts, seat.index, guest_percepts[at], seat.guest)
            elif seat.perceives and match.players[seat.index].playing:
                perceive(mind, percepts[seat.index], left_advice if mind.side == LEFT else right_advice, True)
        if task == START:
            starting.set_views(match, NARROW)
            outcomes[at] = GOING_ON
        elif task == STEP:
            outcomes[at], reward = judging.judge(plan, episode, match, lead, mode, x, y)

        _pay(plan, episode, reward, rewards[at], events[at])
        _observe(plan, match, minds, percepts, task != LEAVE, rows[at], last_rows[at], masks[at])
        if task == LEAVE:
            continue
        if not plan.keeps_plans:  # Then nothing that the demonstrator does below is remembered.
            exchange(plan, minds, percepts, memories[at], True)
        for number in range(plan.seat_count if plan.demonstrates else 0):
            seat, mind = plan.seats[number], minds[number]
            if seat.agent == NOBODY:
                continue
            percept, lesson, neck, skill = percepts[seat.index], lessons[at, seat.agent], mind.me.neck, WAIT
            clear(commands)
            if match.players[seat.index].playing and match.params.keepaway:
                skill = keepaway_play.choose_skill(mind)
                if not plan.skills:
                    skills.perform(mind, skill)
            elif match.players[seat.index].playing:
                mind.barred = match.referee.taker == seat.index
                choose_act(mind, percept)
                mind.barred = 0  # The skills and their masks know nothing of that rule.
                skill = teaching.nearest_skill(mind)
            if plan.skills:
                lesson[0] = skill
                continue
            if len(lesson) <= RIGHT_LEG:
                teaching.do_without_legs(mind)
            act(mind, percept, commands, True, plan.observation != STATE, False)
            raw_actions.write_action(commands, percept.body.view_width, lesson)
            mind.act.kind, mind.act.ball_ax, mind.act.ball_ay, mind.me.neck = STAND, 0.0, 0.0, neck
        if plan.keeps_plans:
            exchange(plan, minds, percepts, memories[at], True)


@kernel
def describe(plans: Records[Plan], matches: Records[Match], states: Array) -> None:
    """Write each episode's true state, as the left team sees it."""
    for at in range(len(matches)):
        _write_situation(plans[0], matches[at], LEFT, states[at])
        observations.write_truth(plans[0], matches[at], LEFT, states[at])


@kernel
def _write_situation(plan: Plan, match: Match, side: int, row: Array) -> None:
    lead = match.teams[side].score - match.teams[1 - side].score
    observations.write_situation(plan, match.params, side, match.time, match.mode, lead, row)


@kernel
def _pay(plan: Plan, episode: Episode, reward: float, rewards: Array, events: Array) -> None:
    """Write each learner's reward, and its events over zeros. The right team's are the negatives of the left's."""
    has_events = False
    for event in range(len(episode.events)):
        has_events |= episode.events[event] != 0
    for number in range(plan.seat_count):
        agent, is_left = plan.seats[number].agent, number < plan.left_count
        if agent != NOBODY:
            rewards[agent] = reward if is_left else 0.0 - reward
            for event in range(len(episode.events) if has_events else 0):
                events[agent, event] = episode.events[event] if is_left else -episode.events[event]


@kernel
def _observe(
    plan: Plan,
    match: Match,
    minds: Records[Mind],
    percepts: Records[Percept],
    has_sights: bool,
    rows: Array,
    last_rows: Array,
    masks: Array,
) -> None:
    """Write each learner's observation and mask. A sight is not kept, so its row is."""
    written_side, written = NOBODY, 0  # The true state is worked out only once for each team.
    for number in range(plan.seat_count):
        seat = plan.seats[number]
        if seat.agent == NOBODY:
            continue
        player, row = match.players[seat.index], rows[seat.agent]
        playing = player.playing != 0
        if plan.observation == STATE:
            if player.side == written_side:
                copy(rows[written], row)
            else:
                _write_situation(plan, match, player.side, row)
                if written_side == LEFT:
                    observations.turn_round(plan, rows[written], row)
                else:
                    observations.write_truth(plan, match, player.side, row)
                written_side, written = player.side, seat.agent
            observations.write_own_view(plan, match.params, number, player.type, playing, row)
            frozen = (player.tackle_cycles > 0) | (player.charged_cycles > 0) | (not playing)
            observations.write_body(match.params, player.shirt, player.stamina, frozen, row)
        elif plan.observation == PERCEPT and not has_sights:
            copy(last_rows[seat.agent], row)
        else:
            if not playing:
                senses.sense_body(match, seat.index, percepts[seat.index])
            observations.write_senses(plan, number, minds[number], percepts[seat.index], playing, row)
            if plan.observation == PERCEPT:
                copy(row, last_rows[seat.agent])
        if plan.skills:
            skills.write_mask(minds[number], playing, masks[seat.agent])
