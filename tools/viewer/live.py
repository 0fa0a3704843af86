"""Turns the messages that a running server sends to a viewer into packets."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from touchline.protocol import modes
from touchline.protocol.football import log as football_log
from touchline.protocol.football.game import read_down
from touchline.protocol.frames import FRAME
from touchline.protocol.logs import framing
from touchline.protocol.logs.arrays import LOG_FRAME, LogFrame, copy_fields
from touchline.protocol.logs.soccer import Advice
from touchline.protocol.names import COACH_NAMES, NO_TEAM
from touchline.protocol.native import Message
from touchline.protocol.parameters import DEFAULTS
from touchline.protocol.records import Records, by_key, new_records
from touchline.tools.viewer.advice_overlay import Follower
from touchline.tools.viewer.football import DownPacker, football_frames, football_opening, play_fields, snap_fields
from touchline.tools.viewer.packets import MAX_FRAMES, Passing, notice, packet
from touchline.tools.viewer.soccer import SoccerPacker, advice_packet, commands_packet


class LiveSoccer:
    def __init__(self, welcome: dict[str, Any], **fields: Any) -> None:
        self._packer, self._follower = SoccerPacker(DEFAULTS["server"] | welcome["server"]), Follower()
        self._mode, self._is_waiting = 0, True
        self._opening = self._packer.opening(welcome["types"], live=True, **fields)
        self._frames: list[dict[str, Any]] = []
        self._advice: list[Advice] = []

    @property
    def is_over(self) -> bool:
        return self._mode == modes.TIME_OVER

    def opening(self) -> bytes:
        return self._opening

    def packets(self, messages: Sequence[Message]) -> Iterator[bytes]:
        """Turn a soccer server's messages into packets. Past the page's limit, frames are shown but not kept."""
        passing, commands = None, []
        for message in messages:
            count = self._packer.count + len(self._frames)
            match message:
                case ("teams", *names):
                    yield packet("teams", names=[name or NO_TEAM for name in names])
                case ("hear", time, speaker, text) if speaker in COACH_NAMES:
                    self._advice.append(Advice(count, time, COACH_NAMES.index(speaker), text))
                case ("error", *_, cause):
                    yield packet("refusal", cause=str(cause))
                case ("commands", rows) if not self._is_waiting:
                    commands += [(count - 1, player, text.encode()) for player, text in rows]
                case ("frame", frame):
                    is_left_out = framing.is_left_out(frame["mode"], frame["stopped"], self._mode)
                    self._is_waiting = is_left_out or count >= MAX_FRAMES
                    if not self._is_waiting:
                        self._frames.append(frame)
                        self._mode = frame["mode"]
                    passing = frame if self._is_waiting and self._mode != modes.TIME_OVER else None
        yield from self._flush()
        if commands:
            frames, players, texts = zip(*commands, strict=True)
            yield commands_packet(np.array(frames), np.array(players), texts)
        if passing:
            yield Passing(self._packer.preview(_soccer_frames([passing])))

    def _flush(self) -> Iterator[bytes]:
        first, frames, advice = self._packer.count, _soccer_frames(self._frames), self._advice
        self._frames, self._advice = [], []
        if len(frames):
            yield from self._packer.add(frames)
        if advice:
            yield advice_packet(advice)
        yield from self._follower.follow(frames, self._packer.touchers, advice, first)


class LiveFootball:
    def __init__(self, welcome: dict[str, Any], **fields: Any) -> None:
        self.is_over = False
        self._opening = football_opening(welcome, live=True, **fields)
        self._count, self._has_snap, self._downs = 0, False, DownPacker()

    def opening(self) -> bytes:
        return self._opening

    def packets(self, messages: Sequence[Message]) -> Iterator[bytes]:
        """Turn a football server's messages into packets.

        A play that began before the viewer joined is left out. When the page is full, it starts afresh.
        """
        for name, group in itertools.groupby(messages, key=lambda message: message[0]):
            bodies = [message[1] for message in group if len(message) == 2]
            if name == "snap":
                if self._count >= MAX_FRAMES:
                    self._count = 0
                    yield from (self._opening, notice("Earlier plays have been dropped to make room."))
                self._has_snap, snap = True, football_log.snap_rows(bodies)[-1]
                quarterback, situation = football_log.quarterback_of(bodies[-1]), bodies[-1].get("situation")
                yield packet("snaps", snaps=[snap_fields(snap, quarterback, self._count, situation)])
            elif name == "teams":
                yield packet("teams", teams=football_log.teams_of(bodies[-1]))
            elif name == "down":
                yield packet("downs", downs=[self._downs.fields(read_down(body), self._count - 1) for body in bodies])
            elif name == "frame" and self._has_snap:
                yield football_frames(self._count, football_log.frame_rows(bodies))
                self._count += len(bodies)
            elif name == "result" and self._has_snap:
                self._has_snap, result = False, football_log.rows(football_log.RESULT, bodies)[0]
                yield packet("results", results=[play_fields(result, self._count - 1)])
            elif name == "end":
                self.is_over = True


def _soccer_frames(messages: Sequence[dict[str, Any]]) -> Records[LogFrame]:
    names = FRAME.names or ()
    rows = [tuple(list(fields[name]) if name == "players" else fields[name] for name in names) for fields in messages]
    frames = by_key(new_records(LOG_FRAME, len(rows)))
    if rows:
        copy_fields(np.array(rows, FRAME), frames)
    return frames
