"""Turns a soccer match into packets."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from touchline.protocol import frames as bits
from touchline.protocol import modes, pitch
from touchline.protocol.events import FrameWatcher, last_touchers
from touchline.protocol.logs.arrays import BLANK, LogFrame
from touchline.protocol.logs.reader import CommandLog, SoccerLog, Trace
from touchline.protocol.logs.soccer import Advice
from touchline.protocol.pitch import NOBODY, TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key, concatenated
from touchline.tools.logs.command_logs import advice_of, early_end, frames_of_lines
from touchline.tools.logs.stats import possessors, tallies
from touchline.tools.viewer.packets import BATCH, finite, frames_packet, notice, opening, packet
from touchline.tools.viewer.trace_packets import trace_packets, traced_players

_PLAYER_SCALES = {
    "x": 100,
    "y": 100,
    "vx": 100,
    "vy": 100,
    "body": 1,
    "neck": 1,
    "view_angle": 1,
    "state": 1,
    "type": 1,
}
_PLAYER_SCALES |= {"stamina": 1, "effort": 100, "recovery": 100, "capacity": 1, "arm_x": 10, "arm_y": 10}
_PLAYER_SCALES |= {"focus_distance": 10, "focus_direction": 1}
_PARAMETERS = ("goal_width", "stamina_max", "stamina_capacity", "simulator_step", "visible_distance")
_LINES_A_PACKET = 20_000
_MOST_HALVES = 100


class SoccerPacker:
    """Takes a match's frames in order, and makes packets of them."""

    def __init__(self, server: Mapping[str, Any]) -> None:
        self.count = 0
        self.touchers = np.zeros(0, int)
        """This holds the player who had last touched the ball, in each of the latest frames."""
        self._server, self._watcher = server, FrameWatcher(server)
        self._last, self._carried = BLANK, NOBODY

    def opening(self, types: Sequence[Mapping[str, float]], **fields: Any) -> bytes:
        body = float(self._server["ball_size"])
        return opening(
            "soccer",
            _columns(BLANK, np.zeros(1, int)),
            modes=modes.NAMES,
            bits={name: value for name, value in vars(bits).items() if name.isupper() and isinstance(value, int)},
            pitch={name: value for name, value in vars(pitch).items() if name.isupper() and isinstance(value, float)},
            server={name: finite(self._server[name]) for name in _PARAMETERS},
            breaks=_breaks(self._server),
            reaches=finite([kind.get("player_size", 0) + kind.get("kickable_margin", 0) + body for kind in types]),
            **fields,
        )

    def add(self, frames: Records[LogFrame]) -> list[bytes]:
        fresh = last_touchers(concatenated([self._last, frames[:1]]))[1:], last_touchers(frames)[1:]
        self.touchers = np.concatenate(fresh)
        carried = self._carried if self.touchers[0] == NOBODY else self.touchers[0]
        self.touchers[self.touchers == NOBODY] = carried
        packets = [frames_packet(self.count, _columns(frames, self.touchers))]
        if events := self._watcher.see(frames):
            told = [dict(zip(event._fields, finite(event), strict=True), tallies=tallies(event)) for event in events]
            packets.append(packet("events", events=told))
        self.count, self._last, self._carried = self.count + len(frames), frames[-1:].copy(), self.touchers[-1]
        return packets

    def preview(self, frames: Records[LogFrame]) -> bytes:
        """Return the packet of a frame that is shown only until the next one takes its place."""
        return frames_packet(self.count, _columns(frames, np.full(1, NOBODY)))


def advice_packet(advice: Sequence[Advice]) -> bytes:
    return packet("advice", messages=[each._asdict() for each in advice])


def commands_packet(frames: Array, players: Array, texts: Sequence[bytes]) -> bytes:
    joined = b"\n".join(texts).replace(b"(done)", b"").decode(errors="replace")
    return packet("commands", np.stack([np.diff(frames, prepend=0), players]), texts=joined)


def replay(
    log: SoccerLog, commands: CommandLog | None, traces: Sequence[Trace] = (), notices: Sequence[str] = ()
) -> Iterator[bytes]:
    """Yield a log's packets, starting with those that the first picture needs."""
    packer, frames, touchers = SoccerPacker(log.server), by_key(log.frames), []
    yield packer.opening(log.types, live=False, title=log.path.name, length=len(frames), traced=traced_players(traces))
    yield packet("teams", names=log.teams)
    if not log.complete:
        yield notice(f"This log is incomplete: {'; '.join(log.problems)}.")
    yield from map(notice, notices)
    for first in range(0, len(frames), BATCH):
        yield from packer.add(frames[first : first + BATCH])
        touchers.append(packer.touchers)
    yield from trace_packets(log, traces)
    if advice := advice_of(log, commands):
        yield advice_packet(advice)
    if commands:
        yield from _command_packets(log, commands)
    if advice and touchers:
        from touchline.tools.viewer.advice_overlay import Follower
        from touchline.tools.viewer.rule_packets import rules_packet

        yield from Follower().follow(frames, np.concatenate(touchers), advice)
        yield rules_packet(log, advice)
    yield packet("end")


def _command_packets(log: SoccerLog, commands: CommandLog) -> Iterator[bytes]:
    if (cycle := early_end(log, commands)) is not None:
        yield packet("commands_end", cycle=cycle)
    frames, (sides, shirts) = frames_of_lines(log, commands), commands.seats(log.teams)
    wanted = np.flatnonzero((frames >= 0) & (shirts > 0))
    for first in range(0, len(wanted), _LINES_A_PACKET):
        lines = wanted[first : first + _LINES_A_PACKET]
        spans = zip(commands.lines["start"][lines].tolist(), commands.lines["end"][lines].tolist(), strict=True)
        texts = [commands.data[start:end] for start, end in spans]
        yield commands_packet(frames[lines], sides[lines] * TEAM_SIZE + shirts[lines] - 1, texts)


def _breaks(server: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the time and the title of each break that may come between two halves."""
    cycles_a_second = 1000 / max(server["simulator_step"], 1)
    halves, extra_halves = (min(int(server[name]), _MOST_HALVES) for name in ("nr_normal_halfs", "nr_extra_halfs"))
    seconds = [server["half_time"]] * halves + [server["extra_half_time"]] * extra_halves
    ends = itertools.accumulate(int(each * cycles_a_second + 0.5) for each in seconds[:-1] if 0 < each < math.inf)
    return [
        {"time": time, "title": "End of normal time" if half == halves else "Half time"}
        for half, time in enumerate(ends, 1)
        if server["half_time"] > 0
    ]


def _columns(frames: Records[LogFrame], touchers: Array) -> dict[str, tuple[Array, float]]:
    names = "time", "stopped", "mode", "score", "penalty_goals", "penalty_misses"
    columns: dict[str, tuple[Array, float]] = {name: (frames[name], 1) for name in names}
    columns |= {"toucher": (touchers, 1), "possessor": (possessors(frames, touchers), 1)}
    columns |= {f"ball_{name}": (frames["ball"][name], 100) for name in "xy"}
    return columns | {name: (frames["players"][name], scale) for name, scale in _PLAYER_SCALES.items()}
