"""Makes events of touches and of the referee's calls. A kick becomes an event once the ball's fate is known."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from touchline.protocol import modes
from touchline.protocol.events import kinds
from touchline.protocol.events.kinds import Event, Scene, Touch
from touchline.protocol.parameters import DEFAULTS
from touchline.protocol.percepts import CARDS
from touchline.protocol.pitch import HALF_LENGTH, LEFT, NOBODY, TEAM_SIZE

SHORTEST_PASS = 3.0  # A pass goes at least this many metres.
PASS_CONE = math.radians(25)  # A ball that is lost was a pass if a team-mate stood within this angle of its line.
SLOWEST_PASS = 1.0  # It must also have left at this many metres a cycle or more.
LONGEST_SHOT = 35.0  # A shot starts within this many metres of the goal's centre.
SHOT_MARGIN = 3.0  # A shot would cross the goal line at most this many metres outside a post.

_OUT_OF_PLAY = (modes.KICK_IN, modes.CORNER_KICK, modes.GOAL_KICK)


class _Strike(NamedTuple):
    """The last touch, with the scenes before and after it."""

    touch: Touch
    before: Scene
    after: Scene


class Narrator:
    """Makes a match's events. It needs only the cycles in which something changed, each with the one before."""

    def __init__(self, server: Mapping[str, Any] | None = None) -> None:
        server = {**DEFAULTS["server"], **(server or {})}
        self.ball_decay = min(float(server["ball_decay"]), 0.999)
        self._half_goal = float(server["goal_width"]) / 2
        self._strikes: list[_Strike] = []  # There are several if players touched the ball at once.

    def tell(self, before: Scene, now: Scene, touches: Sequence[Touch]) -> list[Event]:
        events = self._on_touches(before, now, touches) if touches and not modes.IS_SHOOTOUT[before.mode] else []
        for side in range(2):
            if now.score[side] > before.score[side]:
                events += self._on_goal(side, now)
        if now.mode != before.mode:
            events += self._on_call(before, now)
        if now.cards != before.cards:
            for player, (old, new) in enumerate(zip(before.cards, now.cards, strict=True)):
                if new > old:
                    events.append(_event(kinds.CARD, CARDS[new], now, player, before.x[player], before.y[player]))
        return events

    def _on_touches(self, before: Scene, now: Scene, touches: Sequence[Touch]) -> list[Event]:
        events = []
        players = {touch.player for touch in touches}
        if len(self._strikes) == 1 and self._strikes[0].touch.player not in players:
            # A pass that reaches its target is complete, even if an opponent gets a foot to it at the same time.
            side = _side(self._strikes[0].touch.player)
            events += self._on_receipt(self._strikes[0], min(players, key=lambda p: (_side(p) != side, p)), before)
        events += [_event(how, "", before, player, *before.ball[:2]) for player, how in touches if how != kinds.KICK]
        self._strikes = [_Strike(touch, before, now) for touch in touches if touch.how != kinds.CATCH]
        return events

    def _on_receipt(self, strike: _Strike, taker: int, scene: Scene) -> list[Event]:
        is_kick, is_ours = strike.touch.how == kinds.KICK, _side(taker) == _side(strike.touch.player)
        went_far = math.dist(strike.before.ball[:2], scene.ball[:2]) >= SHORTEST_PASS
        if is_ours:
            return [_flight(kinds.PASS, kinds.COMPLETE, strike, scene, taker)] if is_kick and went_far else []
        if self._is_shot(strike):
            return [_flight(kinds.SHOT, kinds.SAVED if scene.goalies[taker] else kinds.BLOCKED, strike, scene, taker)]
        if went_far and self._is_for_a_team_mate(strike):
            interception = _event(kinds.INTERCEPTION, "", scene, taker, *scene.ball[:2])
            return [_flight(kinds.PASS, kinds.INTERCEPTED, strike, scene, taker), interception]
        return []

    def _on_goal(self, side: int, now: Scene) -> list[Event]:
        strikes, self._strikes = self._strikes, []
        for strike in strikes:
            if _side(strike.touch.player) == side:
                goal = _event(kinds.GOAL, "", now, strike.touch.player, *now.ball[:2])
                return [_flight(kinds.SHOT, kinds.SCORED, strike, now), goal]
        goal = Event(kinds.GOAL, "", now.frame, now.time, side, 0, now.ball[0], now.ball[1])
        if strikes:
            goal = goal._replace(
                outcome=kinds.OWN_GOAL, other_side=1 - side, other_shirt=_shirt(strikes[0].touch.player)
            )
        return [goal]

    def _on_call(self, before: Scene, now: Scene) -> list[Event]:
        kind, side = modes.KIND[now.mode], int(modes.SIDE[now.mode])
        events = []
        if now.mode != modes.PLAY_ON:
            if len(self._strikes) == 1:
                events += self._on_whistle(self._strikes[0], kind, before)
            self._strikes = []
        if modes.IS_RESTART[now.mode] or modes.IS_OFFENCE[now.mode]:
            name = kinds.RESTART if modes.IS_RESTART[now.mode] else kinds.OFFENCE
            events.append(
                Event(name, modes.NAMES[now.mode][:-2], now.frame, now.time, side, 0, now.ball[0], now.ball[1])
            )
        elif modes.KIND[before.mode] == modes.PENALTY_TAKEN or kind in (modes.PENALTY_SCORE, modes.PENALTY_MISS):
            # The kick that settles a shoot-out gets no call of its own.
            x, y, vx, _ = now.ball
            is_in = kind == modes.TIME_OVER and max(abs(x), abs(x + vx)) > HALF_LENGTH and abs(y) < self._half_goal
            outcome = kinds.SCORED if kind == modes.PENALTY_SCORE or is_in else kinds.MISSED
            events.append(Event(kinds.PENALTY, outcome, now.frame, now.time, int(modes.SIDE[before.mode]), 0, x, y))
        return events

    def _on_whistle(self, strike: _Strike, kind: int, scene: Scene) -> list[Event]:
        if kind in _OUT_OF_PLAY and self._is_shot(strike):
            return [_flight(kinds.SHOT, kinds.MISSED, strike, scene)]
        if kind == modes.OFFSIDE and strike.touch.how == kinds.KICK:
            return [_flight(kinds.PASS, kinds.OFFSIDE, strike, scene)]
        if kind in _OUT_OF_PLAY and self._is_for_a_team_mate(strike):
            return [_flight(kinds.PASS, kinds.OUT, strike, scene)]
        return []

    def _is_shot(self, strike: _Strike) -> bool:
        """Return whether the ball, left alone, would have crossed the goal line in or near the goal."""
        forward = 1 if _side(strike.touch.player) == LEFT else -1
        x, y, vx, vy = strike.after.ball
        gap, speed = HALF_LENGTH - forward * x, forward * vx
        if not (speed > 0 and speed / (1 - self.ball_decay) >= gap and math.hypot(gap, y) <= LONGEST_SHOT):
            return False
        return abs(y + vy * gap / speed) <= self._half_goal + SHOT_MARGIN

    def _is_for_a_team_mate(self, strike: _Strike) -> bool:
        kicker, scene = strike.touch.player, strike.after
        (x, y, _, _), (_, _, vx, vy) = strike.before.ball, scene.ball
        speed = math.hypot(vx, vy)
        if strike.touch.how != kinds.KICK or not speed >= SLOWEST_PASS:
            return False
        for mate in range(_side(kicker) * TEAM_SIZE, (_side(kicker) + 1) * TEAM_SIZE):
            dx, dy = scene.x[mate] - x, scene.y[mate] - y
            distance = math.hypot(dx, dy)
            in_range = mate != kicker and SHORTEST_PASS <= distance <= speed / (1 - self.ball_decay)
            if in_range and dx * vx + dy * vy >= distance * speed * math.cos(PASS_CONE):
                return True
        return False


def _side(player: int) -> int:
    return player // TEAM_SIZE


def _shirt(player: int) -> int:
    return player % TEAM_SIZE + 1


def _event(kind: str, outcome: str, scene: Scene, player: int, x: float, y: float) -> Event:
    return Event(kind, outcome, scene.frame, scene.time, _side(player), _shirt(player), x, y)


def _flight(kind: str, outcome: str, strike: _Strike, end: Scene, taker: int = NOBODY) -> Event:
    start = strike.before
    event = _event(kind, outcome, start, strike.touch.player, start.ball[0], start.ball[1])
    event = event._replace(end_frame=end.frame, end_x=end.ball[0], end_y=end.ball[1], mode=modes.NAMES[start.mode])
    return event if taker == NOBODY else event._replace(other_side=_side(taker), other_shirt=_shirt(taker))
