"""What has happened in a step, whether it ends the episode, and what it pays."""

from touchline.protocol import frames, modes
from touchline.protocol.events.narrator import LONGEST_SHOT, SHORTEST_PASS, SHOT_MARGIN
from touchline.protocol.jit import kernel
from touchline.protocol.motion import length
from touchline.protocol.pitch import HALF_LENGTH, LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.server.soccer import keepaway
from touchline.server.soccer.state import Match
from touchline.tools.envs.soccer.episode_plan import (
    CONCEDED,
    FULL_TIME,
    GOAL,
    GOAL_EVENT,
    GOING_ON,
    OUT,
    PASS_EVENT,
    POSSESSION_EVENT,
    SHOT_EVENT,
    TAKEN,
    TRUNCATED,
    WON,
    Plan,
)
from touchline.tools.envs.soccer.scene import KEEPAWAY, Episode

_LEFT_TEAM = (1 << TEAM_SIZE) - 1  # This has a bit for each of its players.


@kernel
def left_lead(match: Match) -> int:
    """Return by how many goals the left team leads."""
    return int(match.teams[LEFT].score - match.teams[RIGHT].score)


@kernel
def judge(plan: Plan, episode: Episode, match: Match, lead: int, mode: int, x: float, y: float) -> tuple[int, float]:
    """Note a step's events, and return its outcome and the left team's reward.

    The step began with this lead and this play mode, and with the ball at (x, y).
    """
    scene, rewards, events, ball = episode.scene, episode.scene.rewards, episode.events, match.ball
    episode.steps += 1
    for event in range(len(events)):
        events[event] = 0
    events[GOAL_EVENT] = left_lead(match) - lead
    _note_touches(plan, episode, match, mode, x, y)
    if match.mode != mode and match.mode != modes.PLAY_ON:
        _note_whistle(episode, match.mode)
    outcome = _outcome(episode, match)
    episode.in_play |= match.mode == modes.PLAY_ON
    reward = rewards.outcomes[outcome] + (rewards.cycle if outcome == GOING_ON else 0.0)
    reward += rewards.goal if events[GOAL_EVENT] > 0 else rewards.conceded if events[GOAL_EVENT] < 0 else 0.0
    for event in range(len(events)):
        reward += rewards.events[event] * events[event]
    if rewards.progress and match.mode == modes.PLAY_ON:
        reward += rewards.progress * (length(HALF_LENGTH - x, y) - length(HALF_LENGTH - ball.x, ball.y))
    return TRUNCATED if outcome == GOING_ON and 0 < scene.max_cycles <= episode.steps else outcome, reward


@kernel
def _outcome(episode: Episode, match: Match) -> int:
    scene, ball, referee = episode.scene, match.ball, match.referee
    if scene.layout == KEEPAWAY:
        verdict = keepaway.verdict(match)
        ending = OUT if verdict == keepaway.OUT else TAKEN if verdict == keepaway.TAKEN else GOING_ON
        return ending if scene.ends >> ending & 1 else GOING_ON
    if match.mode == modes.TIME_OVER:
        return FULL_TIME
    toucher = referee.last_toucher if referee.holder == NOBODY else referee.holder
    stopped = match.mode != modes.PLAY_ON and (episode.in_play or match.mode != scene.mode)
    inside = scene.area_x.low <= ball.x <= scene.area_x.high and scene.area_y.low <= ball.y <= scene.area_y.high
    for ending, happened in (
        (GOAL, episode.events[GOAL_EVENT] > 0),
        (CONCEDED, episode.events[GOAL_EVENT] < 0),
        (TAKEN, toucher >= TEAM_SIZE),
        (WON, 0 <= toucher < TEAM_SIZE),
        (OUT, bool(stopped) or not inside),
    ):
        if happened and scene.ends >> ending & 1:
            return ending
    return GOING_ON


@kernel
def _note_touches(plan: Plan, episode: Episode, match: Match, mode: int, x: float, y: float) -> None:
    """Find passes and shots by the rules of protocol/events/narrator.py, which is too slow for this loop."""
    kicks = tackles = catches = tackling = 0
    for number in range(plan.seat_count):
        index = plan.seats[number].index
        marks = match.players[index].marks
        if marks:
            kicks |= (marks & (frames.KICK | frames.KICK_FAULT) == frames.KICK) << index
            tackles |= (marks & (frames.TACKLE | frames.TACKLE_FAULT) == frames.TACKLE) << index
            catches |= (marks & (frames.CATCH | frames.CATCH_FAULT) == frames.CATCH) << index
            tackling |= (marks & frames.TACKLE != 0) << index
    touches, episode.tackling = kicks | tackles & ~episode.tackling | catches, tackling
    if not touches or modes.CLOCK_STOPS[mode] or modes.IS_SHOOTOUT[mode]:
        return
    if _is_one(episode.strikers) and not touches & episode.strikers:
        way = _way(episode.strikers)
        if not touches & _team(way):
            episode.events[SHOT_EVENT] = way * episode.on_target
        elif episode.kicked and length(x - episode.struck_x, y - episode.struck_y) >= SHORTEST_PASS:
            episode.events[PASS_EVENT] = way
    way = _way(touches)
    side = LEFT if way > 0 else RIGHT
    if not touches & _team(-way) and side != episode.possession:
        episode.possession, episode.events[POSSESSION_EVENT] = side, way
    episode.strikers, episode.kicked, episode.struck_x, episode.struck_y = touches & ~catches, kicks != 0, x, y
    episode.on_target = _is_shot(match, _way(episode.strikers))


@kernel
def _note_whistle(episode: Episode, mode: int) -> None:
    goal = episode.events[GOAL_EVENT]
    if goal and episode.strikers & _team(goal):
        episode.events[SHOT_EVENT] = goal
    elif modes.KIND[mode] in (modes.KICK_IN, modes.CORNER_KICK, modes.GOAL_KICK) and _is_one(episode.strikers):
        episode.events[SHOT_EVENT] += _way(episode.strikers) * episode.on_target
    episode.strikers = 0


@kernel
def _is_shot(match: Match, way: int) -> bool:
    """Return whether the ball, left alone, would cross the goal line in or near the goal."""
    ball = match.ball
    gap, speed = HALF_LENGTH - way * ball.x, way * ball.vx
    if speed <= 0.0 or speed < gap * (1.0 - ball.decay) or length(gap, ball.y) > LONGEST_SHOT:
        return False
    return bool(abs(ball.y + ball.vy * gap / speed) <= match.params.goal_width / 2 + SHOT_MARGIN)


@kernel
def _way(players: int) -> int:
    """Return 1 if any of these players is the left team's, and otherwise -1."""
    return 1 if players & _LEFT_TEAM else -1


@kernel
def _team(way: int) -> int:
    return _LEFT_TEAM if way > 0 else _LEFT_TEAM << TEAM_SIZE


@kernel
def _is_one(players: int) -> bool:
    return players != 0 and players & (players - 1) == 0
