"""What the command log beside a game log adds to it: players' commands, and the advice in rcssserver's matches."""

import re
from collections import deque
from pathlib import Path

import numpy as np

from touchline.protocol import modes
from touchline.protocol.logs.arrays import moments
from touchline.protocol.logs.faults import UNFINISHED
from touchline.protocol.logs.file_names import stem
from touchline.protocol.logs.reader import CommandLog, LogError, SoccerLog, read_log
from touchline.protocol.logs.soccer import Advice
from touchline.protocol.pitch import PLAYERS, TEAM_SIZE
from touchline.protocol.records import Array, by_key

_SAY = re.compile(r"\(\s*say\s*(\(.*\))\s*\)", re.DOTALL)
_AGREEMENT = 0.98  # A command log must have this share of its game log's kicks.


def command_log_paths(game_log: Path) -> list[Path]:
    """Return the paths at which a game log's command log may be."""
    return [game_log.parent / (stem(game_log) + suffix) for suffix in (".rcl", ".rcl.gz")]


def find_commands(log: SoccerLog, given: Path | None = None) -> CommandLog | None:
    """Read the given command log, or else the one that has the game log's name, if there is one.

    Raise LogError if it is not this match's command log.
    """
    path = given or next((path for path in command_log_paths(log.path) if path.is_file() and path != log.path), None)
    if path is None:
        return None
    commands = read_log(path)
    if not isinstance(commands, CommandLog):
        raise LogError(f"{path} is not a command log (.rcl): its format is {commands.format}")
    if not _is_same_match(log, commands):
        raise LogError(f"{path} is the command log of another match than {log.path}")
    return commands


def early_end(log: SoccerLog, commands: CommandLog) -> int | None:
    """Return the last cycle of a command log that stops before its game log does, or else None."""
    last = int(commands.lines["time"].max(initial=0))
    return last if last < log.frames["time"].max(initial=0) - 1 and UNFINISHED in commands.faults else None


def _is_same_match(log: SoccerLog, commands: CommandLog) -> bool:
    """Return whether the players are the game log's, and sent the kicks that it counts while both logs last."""
    (sides, shirts), frames = commands.seats(log.teams), by_key(log.frames)
    if not shirts.any():
        return not commands.seats(commands.teams)[1].any()
    time, stopped = frames["time"], frames["stopped"]
    is_compared = (np.diff(time) == 1) & (stopped[:-1] + stopped[1:] == 0) & (time[1:] <= commands.lines["time"].max())
    has_kicked = np.diff(frames["players"]["counts"]["kick"], axis=0) == 1
    kicks = np.flatnonzero(has_kicked & is_compared[:, None])  # Each is a frame's index * PLAYERS + a player's.
    senders = np.where(shirts > 0, frames_of_lines(log, commands) * PLAYERS + sides * TEAM_SIZE + shirts - 1, -1)
    lines = np.flatnonzero(np.isin(senders, kicks)).tolist()
    return len({senders[line] for line in lines if "kick" in commands.text(line)}) >= _AGREEMENT * len(kicks)


def frames_of_lines(log: SoccerLog, commands: CommandLog) -> Array:
    """Return the frame that was showing as each line was received, or -1 in the waits that game logs leave out."""
    return frames_at(log, commands.lines["time"], commands.lines["stopped"])


def frames_at(log: SoccerLog, time: Array, stopped: Array) -> Array:
    """Return the frame of each cycle, or -1 for one that the log does not have."""
    shown, wanted = moments(log.frames["time"], log.frames["stopped"]), moments(time, stopped)
    frames = np.searchsorted(shown, wanted, side="right") - 1
    return np.where(shown[frames] == wanted, frames, -1) if len(shown) else frames


def advice_of(log: SoccerLog, commands: CommandLog | None) -> list[Advice]:
    """Return the advice that was heard in a match.

    Touchline's game logs hold all of it. rcssserver's hold none, or part of it with server::record_messages, so there
    the command log is used.
    """
    if commands is None or not len(log.frames) or any(note.text.startswith("(touchline ") for note in log.notes):
        return log.advice
    heard = [advice for side in range(2) for advice in _heard(log, commands, side)]
    return sorted(heard, key=lambda advice: advice.frame) or log.advice


def _heard(log: SoccerLog, commands: CommandLog, side: int) -> list[Advice]:
    """Return the advice that one side heard.

    A command log has what a coach tried to say, so that goes through the server's own channel to tell what was heard,
    and when.
    """
    lines = commands.lines_of(f"{log.teams[side]}_Coach").tolist()
    said = [(line, found[1]) for line in lines if (found := _SAY.match(commands.text(line)))]
    if not said:
        return []
    from touchline import grammar
    from touchline.server.shared.session import Refusal
    from touchline.server.soccer.serving.coach_channel import Channel

    server = log.server
    halves = int(server["nr_normal_halfs"]) * float(server["half_time"]) * 1000 / max(int(server["simulator_step"]), 1)
    channel = Channel(server | {"clang_win_size": max(int(server["clang_win_size"]), 1)}, int(halves))
    shown = moments(log.frames["time"], log.frames["stopped"]).tolist()
    received = moments(commands.lines["time"], commands.lines["stopped"])
    waiting = deque((int(received[line]), text) for line, text in said)
    # Before the first frame comes the wait for kick-off.
    cycles = zip([0, *log.frames["time"].tolist()], [0, *log.frames["mode"].tolist()], shown, strict=False)
    heard, play_began = list[Advice](), None
    for frame, (time, mode, next_moment) in enumerate(cycles):
        play_began = (time if play_began is None else play_began) if mode == modes.PLAY_ON else None
        while waiting and waiting[0][0] < next_moment:
            try:
                message = grammar.parse(waiting.popleft()[1], max_freeform=int(server["say_coach_msg_size"]))
                channel.accept(message, time, play_began)
            except (grammar.ClangError, Refusal):
                continue
        heard += [Advice(frame, time, side, due.text) for due in channel.release(time, mode == modes.PLAY_ON)]
    return heard
