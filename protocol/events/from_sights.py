"""Finds events in a coach's sights.

A sight shows only who swung at the ball, so the player's reach and the ball's path must tell who hit it.
"""

import math
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from touchline.protocol import modes
from touchline.protocol.events import kinds
from touchline.protocol.events.kinds import Event, Scene, Touch
from touchline.protocol.events.narrator import Narrator
from touchline.protocol.parameters import DEFAULTS
from touchline.protocol.percepts import CARDS
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE

_TYPES_EXTRA_REACH = 0.1  # These metres are added because a coach does not know the other team's player types.
_ROUNDING = 0.002
_CATCH_REACH = 2.0
_ACTION_AND_CARD = operator.attrgetter("action", "card")
_KICKS = {("kicked", card) for card in CARDS}


class Sight(Protocol):
    """The part of the SDK's Sight that events are found from."""

    @property
    def time(self) -> int: ...
    @property
    def mode(self) -> str: ...
    @property
    def score(self) -> Sequence[int]: ...
    @property
    def ball(self) -> Sequence[float]: ...
    @property
    def players(self) -> Sequence[Any]: ...


class SightWatcher:
    """Finds events in a coach's sights. It must be shown every sight, and an event's `frame` counts them from 0."""

    def __init__(self, server: Mapping[str, Any] | None = None) -> None:
        values: dict[str, Any] = {**DEFAULTS["server"], **(server or {})}
        self._narrator = Narrator(values)
        self._kick_reach = values["player_size"] + values["kickable_margin"] + values["ball_size"] + _TYPES_EXTRA_REACH
        self._tackle_reach = math.hypot(values["tackle_dist"], values["tackle_width"])
        self._noise = values["ball_rand"]
        self._last: Sight | None = None
        self._scene: Scene | None = None  # This is the latest one that was needed.
        self._actions: list[Any] = []
        self._seen = 0
        self.touches: list[Touch] = []
        """Who touched the ball between the last two sights."""

    def see(self, sight: Sight) -> list[Event]:
        """Take in the next sight, and return the events that it completes."""
        last, self._last = self._last, sight
        actions_before, self._actions = self._actions, list(map(_ACTION_AND_CARD, sight.players))
        self._seen, self.touches = self._seen + 1, []
        if last is None:
            return []
        is_quiet = self._actions == actions_before and _KICKS.isdisjoint(self._actions)
        if is_quiet and (sight.mode, sight.score) == (last.mode, last.score):
            return []
        before = self._scene if self._scene and self._scene.frame == self._seen - 2 else _scene(last, self._seen - 2)
        now = self._scene = _scene(sight, self._seen - 1)
        if not modes.CLOCK_STOPS[before.mode]:
            self.touches = self._touches(before, now, last, sight)
        return self._narrator.tell(before, now, self.touches)

    def _touches(self, before: Scene, now: Scene, last: Sight, sight: Sight) -> list[Touch]:
        x, y, vx, vy = before.ball
        strayed = math.dist((x + vx, y + vy), now.ball[:2])
        was_struck = strayed > self._noise * math.hypot(vx, vy) + _ROUNDING
        was_down = {_index(player) for player in last.players if player.action == "tackling"}
        catching_side = modes.SIDE[now.mode] if modes.KIND[now.mode] == modes.FREE_KICK else None
        found = []
        for player in (player for player in sight.players if player.action or player.goalie):
            index = _index(player)
            distance = math.hypot(before.x[index] - x, before.y[index] - y)
            if player.action == "kicked" and was_struck and distance <= self._kick_reach:
                found.append(Touch(index, kinds.KICK))
            elif player.action == "tackling" and index not in was_down:
                if was_struck and distance <= self._tackle_reach:
                    found.append(Touch(index, kinds.TACKLE))
            elif player.goalie and player.side == catching_side and before.mode == modes.PLAY_ON:
                found += [Touch(index, kinds.CATCH)] * (distance <= _CATCH_REACH)
        return found


def _index(player: Any) -> int:
    return int(player.side * TEAM_SIZE + player.shirt - 1)


def _scene(sight: Sight, frame: int) -> Scene:
    x, y, cards, goalies = [math.nan] * PLAYERS, [math.nan] * PLAYERS, [0] * PLAYERS, [0] * PLAYERS
    for player in sight.players:
        index = _index(player)
        x[index], y[index], cards[index], goalies[index] = player.x, player.y, CARDS.index(player.card), player.goalie
    return Scene(frame, sight.time, modes.NUMBERS.get(sight.mode, 0), sight.score, sight.ball, x, y, cards, goalies)
