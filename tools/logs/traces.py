"""Finds the trace of a game log, and the frame of each of its turns."""

from pathlib import Path

import numpy as np

from touchline.protocol.logs.file_names import stem
from touchline.protocol.logs.reader import LogError, SoccerLog, Trace, read_log
from touchline.protocol.logs.trace_format import SUFFIX
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array, by_key
from touchline.tools.logs.command_logs import frames_at

_AGREEMENT = 0.98  # A player in real time may now and then take a late percept for the next cycle's.


def trace_beside(game_log: Path) -> list[Path]:
    """Return the path of the trace that has a game log's name, if there is one."""
    paths = (game_log.parent / (stem(game_log) + suffix) for suffix in (SUFFIX, SUFFIX + ".gz"))
    return [path for path in paths if path.is_file() and path != game_log][:1]


def read_trace_of(log: SoccerLog, path: Path) -> Trace:
    """Read a trace, and raise LogError unless its players' counts of dashes show it to be of this match."""
    trace = read_log(path)
    if not isinstance(trace, Trace):
        raise LogError(f"{path} is not a trace: its format is {trace.format}")
    frames = frames_of_turns(log, trace)
    compared = (frames >= 0) & (trace.turns["stopped"] == 0)
    logged = by_key(log.frames)["players"]["counts"]["dash"][frames[compared], players_of_turns(trace)[compared]]
    agreeing = np.count_nonzero(logged == trace.turns["dashes"][compared])
    if agreeing < _AGREEMENT * len(logged) or any(log.teams[each.side] != each.team for each in trace.players):
        raise LogError(f"{path} is the trace of another match than {log.path}")
    return trace


def frames_of_turns(log: SoccerLog, trace: Trace) -> Array:
    """Return the frame of each turn, or -1 in the waits that game logs leave out."""
    return frames_at(log, trace.turns["time"], trace.turns["stopped"])


def players_of_turns(trace: Trace) -> Array:
    """Return the index in a frame of each turn's player."""
    players: Array = trace.turns["side"].astype(int) * TEAM_SIZE + trace.turns["shirt"] - 1
    return players
