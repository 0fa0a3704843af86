"""What keeps a logged match from counting as a result. Each fault is a sentence."""

from collections.abc import Sequence

import numpy as np

from touchline.protocol import frames as bits
from touchline.protocol import modes, percepts
from touchline.protocol.logs.arrays import LogFrame, LogPlayer
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array, Matrix, Records

SILENT_CYCLES = 100
"""A team that sends no command in this many cycles of play_on in a row has gone silent."""

UNFINISHED = "it ends before the match does"

_POSE = ("x", "y", "body", "state")


def problems_of(damage: Sequence[str], is_unfinished: bool, team_faults: Sequence[str]) -> list[str]:
    """Return why a log is not complete. Damage to the file already explains an early end."""
    return [*(damage or [UNFINISHED] * is_unfinished), *team_faults]


def team_faults(frames: Records[LogFrame], teams: Sequence[str]) -> dict[str, int]:
    """Return a sentence for each loss of players and each silence, with the index of the frame at which it began."""
    faults: dict[str, int] = {}
    if not len(frames):
        return faults
    times, in_play, acted = frames["time"], frames["mode"] == modes.PLAY_ON, _acted(frames["players"])
    for side, name in enumerate(teams):
        shirts = slice(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)
        team = frames["players"][:, shirts]
        if lost := _lost_players(team):
            first = min(lost.values())
            faults[loss_sentence(name, list(lost), times[first])] = first
        is_present, has_acted = team["playing"].any(axis=1), np.asarray(acted[:, shirts].any(axis=1))
        if (first_silent := silence(has_acted, in_play & is_present)) is not None:
            faults[silence_sentence(name, times[first_silent])] = first_silent
    return faults


def silence(acted: Array, in_play: Array) -> int | None:
    """Return the index of the cycle at which the first long silence began. Stoppages neither add to it nor end it."""
    idle = np.cumsum(in_play & ~acted)
    lengths: Array = idle - np.maximum.accumulate(np.where(acted, idle, 0))
    ends = np.flatnonzero(lengths >= SILENT_CYCLES)
    return int(np.searchsorted(idle, idle[ends[0]] - SILENT_CYCLES + 1)) if len(ends) else None


def loss_sentence(team: str, shirts: Sequence[int], time: int) -> str:
    return f"{team} lost player{'s' * (len(shirts) > 1)} {', '.join(map(str, shirts))} from cycle {time} on"


def silence_sentence(team: str, time: int) -> str:
    return f"{team} sent no command for {SILENT_CYCLES} cycles of play, from cycle {time} on"


def _lost_players(team: Matrix[LogPlayer]) -> dict[int, int]:
    """Return, by shirt, the frame from which a player is missing for good without having been sent off."""
    lost = {}
    for index, last in enumerate(team[-1]):
        # The binary formats have no bit for a red card, but they keep this one.
        if last["playing"] or last["card"] == percepts.RED or last["state"] & bits.DISCARDED:
            continue
        played = np.flatnonzero(team["playing"][:, index])
        if len(played) or any(last["counts"].item()):  # Counts without frames show one who left before the kick-off.
            lost[index + 1] = int(played[-1]) + 1 if len(played) else 0
    return lost


def _acted(players: Matrix[LogPlayer]) -> Array:
    """Return whether each player had a command carried out just before each frame."""
    counts = players["counts"]
    has_counts = any(counts[name][-1].any() for name in counts.dtype.names or ())
    # Binary versions 1 and 2 do not count commands, so there a player who does not stir is taken to be silent.
    signs = [counts[name] for name in counts.dtype.names or ()] if has_counts else [players[name] for name in _POSE]
    acted = np.zeros(players.shape, bool)
    for sign in signs:
        acted[1:] |= np.abs(np.diff(sign, axis=0)) > 0
    return acted
