"""How each scenario's episodes begin and end, and what they pay."""

import math

from touchline.clients.player.mind import Mind
from touchline.clients.player.restarts import line_up
from touchline.protocol import modes
from touchline.protocol.chance import seed_stream, uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp, heading, polar
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.protocol.records import Records
from touchline.server.soccer import halves, keepaway
from touchline.server.soccer.areas import home
from touchline.server.soccer.calls import seed_streams
from touchline.server.soccer.movement import place
from touchline.server.soccer.state import Match, Player
from touchline.server.soccer.whistle import change_mode
from touchline.tools.envs.soccer import episode_plan
from touchline.tools.envs.soccer.episode_plan import Plan

_MIND_STREAMS = 1000  # The minds' streams have purposes from this one on, which is beyond the engine's.
_BALL_SPREAD = 20.0  # In half field, the ball starts up to this many metres to either side.
_LAST_DEFENDER_X = HALF_LENGTH - 6.0


@kernel
def begin(plan: Plan, match: Match, minds: Records[Mind]) -> None:
    """Start play in a fresh match, with everyone in place and facing the ball."""
    seed_streams(match)
    ball = match.ball
    if plan.scenario == episode_plan.HALF_FIELD:
        x = uniform(match.chance, plan.ball_from, plan.ball_to)
        place(ball, x, uniform(match.chance, -_BALL_SPREAD, _BALL_SPREAD))
    for number in range(plan.seat_count):
        player, mind = match.players[plan.seats[number].index], minds[number]
        seed_stream(mind.stream, match.seed, _MIND_STREAMS + number)
        if plan.scenario == episode_plan.MATCH:
            line_up(mind)
            place(player, -home(player.side) * mind.act.x, -home(player.side) * mind.act.y)
        elif plan.scenario == episode_plan.HALF_FIELD:
            _place_in_half(match, player, number == plan.left_count - 1)
    if plan.scenario == episode_plan.MATCH:
        halves.kick_off(match)
    else:
        change_mode(match, modes.PLAY_ON)
    for player in match.players:
        player.body = player.next_body = heading(ball.x - player.x, ball.y - player.y)


@kernel
def _place_in_half(match: Match, player: Player, by_the_ball: bool) -> None:
    chance, ball = match.chance, match.ball
    if player.goalie and player.side == RIGHT:
        x, y = HALF_LENGTH - 2.0, 0.1 * ball.y
    elif player.side == RIGHT:
        x, y = uniform(chance, 0.5 * (ball.x + _LAST_DEFENDER_X), _LAST_DEFENDER_X), uniform(chance, -15.0, 15.0)
    elif by_the_ball:
        dx, dy = polar(uniform(chance, 1.5, 5.0), uniform(chance, 0.5 * math.pi, 1.5 * math.pi))
        x, y = ball.x + dx, ball.y + dy
    else:
        x, y = ball.x + uniform(chance, -8.0, 8.0), 0.8 * uniform(chance, -HALF_WIDTH, HALF_WIDTH)
    place(player, clamp(x, 0.0, HALF_LENGTH), y)


@kernel
def left_lead(match: Match) -> int:
    """Return by how many goals the left team leads."""
    return int(match.teams[LEFT].score - match.teams[RIGHT].score)


@kernel
def judge(plan: Plan, match: Match, lead_before: int) -> tuple[int, float]:
    """Return the outcome after a cycle, and the left team's reward. The right team's reward is its negative."""
    outcome, reward = episode_plan.GOING_ON, float(left_lead(match) - lead_before)
    if plan.scenario == episode_plan.KEEPAWAY:
        ending = keepaway.verdict(match)
        outcome = (
            episode_plan.OUT if ending == keepaway.OUT else episode_plan.TAKEN if ending == keepaway.TAKEN else outcome
        )
        reward = 1.0 if outcome == episode_plan.GOING_ON else 0.0
    elif match.mode == modes.TIME_OVER:
        outcome = episode_plan.FULL_TIME
    elif plan.scenario == episode_plan.HALF_FIELD:
        outcome = episode_plan.GOAL if reward > 0.0 else _end_of_attack(match)
    if outcome == episode_plan.GOING_ON and 0 < plan.max_cycles <= steps_taken(match):
        outcome = episode_plan.TRUNCATED
    return outcome, reward


@kernel
def steps_taken(match: Match) -> int:
    """Return how many steps the episode has had.

    Its first cycle is not one, since it only brings the first percepts.
    """
    return int(match.cycles - 1)


@kernel
def _end_of_attack(match: Match) -> int:
    toucher = match.referee.last_toucher
    if match.referee.holder != NOBODY or toucher >= TEAM_SIZE:
        return episode_plan.TAKEN
    return episode_plan.OUT if match.mode != modes.PLAY_ON or match.ball.x < 0.0 else episode_plan.GOING_ON
