"""Finds events in frames, logged or live, whose `state` bits say exactly who touched the ball."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from touchline.protocol import frames as bits
from touchline.protocol import modes
from touchline.protocol.events import kinds
from touchline.protocol.events.kinds import Event, Scene, Touch
from touchline.protocol.events.narrator import Narrator
from touchline.protocol.logs.arrays import AnyFrames
from touchline.protocol.pitch import NOBODY, TEAM_SIZE
from touchline.protocol.records import Array, by_key, concatenated

_WAYS = (None, kinds.KICK, kinds.TACKLE, kinds.CATCH)


def detect(frames: AnyFrames, server: Mapping[str, Any] | None = None) -> list[Event]:
    """Return a match's events in the order of their frames. `server` holds any parameters that are not defaults."""
    return sorted(FrameWatcher(server).see(frames), key=lambda event: event.frame)


def touches(frames: AnyFrames) -> Array:
    """Return how each player has just touched the ball, for each frame but the first.

    The value is 1 for a kick, 2 for a tackle, 3 for a catch and 0 for no touch.
    """
    state = frames["players"]["state"]
    before, now = state[:-1], state[1:]
    kicked = now & (bits.KICK | bits.KICK_FAULT) == bits.KICK
    tackled = (now & (bits.TACKLE | bits.TACKLE_FAULT) == bits.TACKLE) & (before & bits.TACKLE == 0)
    caught = now & (bits.CATCH | bits.CATCH_FAULT) == bits.CATCH
    ways = np.maximum(np.maximum(kicked * np.uint8(1), tackled * np.uint8(2)), caught * np.uint8(3))
    ways[modes.CLOCK_STOPS[frames["mode"][:-1]]] = 0
    return np.asarray(ways)


def last_touchers(frames: AnyFrames) -> Array:
    """Return, for each frame, the index of the player who last touched the ball, or NOBODY.

    When opponents touch it at once, it stays with the one before them.
    """
    frames = by_key(frames)
    touched = touches(frames) > 0
    is_clear = touched[:, :TEAM_SIZE].any(axis=1) != touched[:, TEAM_SIZE:].any(axis=1)
    who = np.concatenate([[NOBODY], np.where(is_clear, touched.argmax(axis=1), NOBODY)])
    latest = np.maximum.accumulate(np.where(who != NOBODY, np.arange(len(who)), 0))
    return who[latest][: len(frames)]


class FrameWatcher:
    """Finds the events of a match whose frames arrive in batches of any size."""

    def __init__(self, server: Mapping[str, Any] | None = None) -> None:
        self._narrator = Narrator(server)
        self._last: AnyFrames | None = None
        self._seen = 0

    def see(self, frames: AnyFrames) -> list[Event]:
        """Take in the next frames, and return the events that they complete."""
        frames, events = by_key(frames), list[Event]()
        if not len(frames):
            return events
        if self._last is None:
            self._last = frames[:1].copy()
            self._last["mode"] = modes.BEFORE_KICK_OFF  # Logs leave out the frames before kick-off.
        events += self._narrate(by_key(concatenated([self._last, frames[:1]])), self._seen - 1)
        events += self._narrate(frames, self._seen)
        self._last, self._seen = frames[-1:].copy(), self._seen + len(frames)
        return events

    def _narrate(self, frames: AnyFrames, first: int) -> list[Event]:
        ways = touches(frames)
        changed = ways.any(axis=1) | (np.diff(frames["mode"]) != 0)
        for values in frames["score"], frames["players"]["card"]:
            changed |= (values[1:] != values[:-1]).any(axis=1)
        steps = np.flatnonzero(changed)
        if not len(steps):
            return []
        events = []
        scenes = zip(self._scenes(frames, steps, first), self._scenes(frames, steps + 1, first), strict=True)
        for (before, now), row in zip(scenes, ways[steps].tolist(), strict=True):
            if math.isnan(now.ball[2]):  # The oldest logs have no velocities.
                moved = (new - old for new, old in zip(now.ball[:2], before.ball[:2], strict=True))
                now = now._replace(ball=(*now.ball[:2], *(step * self._narrator.ball_decay for step in moved)))
            touching = [Touch(player, str(_WAYS[way])) for player, way in enumerate(row) if way]
            events += self._narrator.tell(before, now, touching)
        return events

    @staticmethod
    def _scenes(frames: AnyFrames, indices: Array, first: int) -> list[Scene]:
        players = frames["players"]
        is_playing = players["playing"][indices] != 0
        columns = (
            np.maximum(indices + first, 0),
            *(frames[name][indices] for name in ("time", "mode", "score", "ball")),
            *(np.where(is_playing, players[name][indices], np.nan) for name in "xy"),
            *(players[name][indices] for name in ("card", "goalie")),
        )
        return [Scene(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]
