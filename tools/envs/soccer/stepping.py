"""The compiled step of a batch of matches."""

from touchline.clients.advice.instructions import Program
from touchline.clients.player.decide import act, decide, perceive
from touchline.clients.player.mind import Mind
from touchline.clients.player.restarts import is_lining_up, line_up
from touchline.clients.player.skill_kernels import expect
from touchline.protocol.commanding import clear
from touchline.protocol.commands import Commands
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import NARROW, WIDE, Percept
from touchline.protocol.pitch import LEFT, NOBODY
from touchline.protocol.records import Array, Matrix, Records
from touchline.server.soccer import engine, intake
from touchline.server.soccer.state import Match
from touchline.server.soccer.vision import set_view
from touchline.tools.envs.columns import copy
from touchline.tools.envs.episode_requests import LEAVE, START
from touchline.tools.envs.soccer import episode_plan, keepaway_play, observations, raw_actions, scenarios, skills
from touchline.tools.envs.soccer.episode_plan import Plan, Seat


@kernel
def run(
    plans: Records[Plan],
    matches: Records[Match],
    minds: Matrix[Mind],
    percepts: Matrix[Percept],
    scratch: Records[Commands],
    advice: Program,
    outcomes: Array,
    tasks: Array,
    actions: Array,
    rows: Array,
    rewards: Array,
    masks: Array,
) -> None:
    """Do each episode's task, and write each learner's observation, reward and mask.

    This one function holds all the large calls, since Numba optimises everything below each level of calls again.
    """
    plan, commands = plans[0], scratch[0]
    for episode in range(len(matches)):
        match, task = matches[episode], tasks[episode]
        if task == START:
            scenarios.begin(plan, match, minds[episode])
            _set_views(match, WIDE)  # This keeps the first observation from being nearly blind.
        lining_up = is_lining_up(match.mode)
        for number in range(0 if task in (LEAVE, START) else plan.seat_count):
            seat, mind = plan.seats[number], minds[episode, number]
            player, percept = match.players[seat.index], percepts[episode, seat.index]
            if not player.playing:
                continue
            clear(commands)
            if _plays_its_style(plan, seat):
                decide(mind, percept, commands, advice)
            elif lining_up or plan.skills or seat.agent == NOBODY:
                if lining_up:
                    line_up(mind)
                elif seat.agent == NOBODY:
                    skills.perform(mind, keepaway_play.choose_skill(mind))
                else:
                    skills.perform(mind, int(actions[episode, seat.agent, 0]))
                act(mind, percept, commands, True, seat.has_mind != 0, seat.has_mind != 0)
            else:
                raw_actions.command_body(actions[episode, seat.agent], commands)
                if seat.has_mind and commands.count:
                    expect(mind, commands.entries[0])
                if plan.observation != episode_plan.STATE:
                    raw_actions.command_head(actions[episode, seat.agent], player.view_width, commands)
            intake.submit(match, seat.index, commands)
        reward = 0.0
        if task != LEAVE:
            lead = scenarios.left_lead(match)
            if plan.needs_senses:
                engine.advance(match, percepts[episode])
            else:
                engine.step(match)
                for player in match.players:  # Sensing would have cleared these.
                    player.hit_ball = player.hit_player = player.hit_post = 0
            for number in range(plan.seat_count if plan.needs_senses else 0):
                seat = plan.seats[number]
                if seat.has_mind and not _plays_its_style(plan, seat) and match.players[seat.index].playing:
                    perceive(minds[episode, number], percepts[episode, seat.index], advice, True)
            if task == START:
                _set_views(match, NARROW)
                outcomes[episode] = episode_plan.GOING_ON
            else:
                outcomes[episode], reward = scenarios.judge(plan, match, lead)
        _report(plan, match, minds[episode], percepts[episode], reward, rows[episode], rewards[episode], masks[episode])


@kernel
def describe(plans: Records[Plan], matches: Records[Match], states: Array) -> None:
    """Write each episode's true state, as the left team sees it."""
    for episode in range(len(matches)):
        observations.write_truth(plans[0], matches[episode], LEFT, states[episode])


@kernel
def _plays_its_style(plan: Plan, seat: Seat) -> bool:
    return bool(seat.agent == NOBODY and plan.scenario != episode_plan.KEEPAWAY)


@kernel
def _set_views(match: Match, width: int) -> None:
    for player in match.players:
        set_view(match.params, player, width, True)
        player.see_count = player.see_interval


@kernel
def _report(
    plan: Plan,
    match: Match,
    minds: Records[Mind],
    percepts: Records[Percept],
    reward: float,
    rows: Array,
    rewards: Array,
    masks: Array,
) -> None:
    """Write each learner's observation, reward and mask for one episode."""
    written_side, written = NOBODY, 0  # The true state is worked out only once for each team.
    for number in range(plan.seat_count):
        seat = plan.seats[number]
        if seat.agent == NOBODY:
            continue
        player, row = match.players[seat.index], rows[seat.agent]
        rewards[seat.agent] = reward if player.side == LEFT else 0.0 - reward
        if plan.observation == episode_plan.PERCEPT:
            observations.write_percept(match, player, percepts[seat.index], row)
        else:
            if plan.observation == episode_plan.MODEL:
                observations.write_belief(plan, match, minds[number], row)
            elif player.side == written_side:
                copy(rows[written], row)
            else:
                observations.write_truth(plan, match, player.side, row)
                written_side, written = player.side, seat.agent
            observations.write_own_view(plan, match, number, row)
        observations.write_body(match, player, row)
        if plan.skills:
            for skill in range(masks.shape[1]):
                possible = skills.is_possible(minds[number], skill) if player.playing else skill == episode_plan.WAIT
                masks[seat.agent, skill] = possible
