"""Turns football plays into packets."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from touchline.protocol.football import terms
from touchline.protocol.football.game import Down, down_fields, drives_of
from touchline.protocol.football.log import FRAME, Result, Snap, teams_of
from touchline.protocol.logs.football import FootballLog
from touchline.protocol.records import Array, by_key
from touchline.tools.viewer.packets import BATCH, MAX_FRAMES, finite, frames_packet, notice, opening, packet

_HEADER_FIELDS = ("offences", "defences", "players", "actions", "tasks", "outcomes")
_SCALES = dict.fromkeys(["play", "step", "carrier", "receiver", "action", "cluster", "recognised"], 1)
_SCALES |= dict.fromkeys(["ball", "aim", "positions", "values"], 100)


def football_opening(header: Mapping[str, Any], **fields: Any) -> bytes:
    names = {name: header[name] for name in _HEADER_FIELDS}
    # The reader does not check these two, so only text is sure to suit a packet.
    names |= {name: str(finite(header.get(name, "unknown"))) for name in ("playbook", "noise")}
    field = {"length": terms.FIELD_LENGTH, "width": terms.FIELD_WIDTH, "end_zone": terms.END_ZONE}
    if "half_seconds" in header:
        names["teams"] = teams_of(header.get("teams"))
    game = "football game" if "teams" in names else "football"
    return opening(game, _columns(np.zeros(0, FRAME)), field=field, **names, **fields)


def play_fields(record: Snap | Result, frame: int) -> dict[str, Any]:
    """Return the fields of a snap with its play's first frame, or those of a result with its play's last frame."""
    return {name: finite(record[name].tolist()) for name in record.dtype.names or ()} | {"frame": frame}


def snap_fields(snap: Snap, quarterback: str, frame: int, situation: Mapping[str, Any] | None) -> dict[str, Any]:
    return play_fields(snap, frame) | {"quarterback": quarterback, "situation": situation}


class DownPacker:
    """Packs the downs of a whole game, each with its drive so far."""

    def __init__(self) -> None:
        self._drive: list[Down] = []

    def fields(self, down: Down, frame: int) -> dict[str, Any]:
        """Return a down's fields. `frame` is the last before its end, since a kick has no frames of its own."""
        self._drive = [*(each for each in self._drive if each.situation.drive == down.situation.drive), down]
        return down_fields(down) | {"frame": frame, "drive": drives_of(self._drive)[0]._asdict()}


def football_frames(first: int, frames: Array) -> bytes:
    return frames_packet(first, _columns(frames))


def replay(log: FootballLog, first_play: int = 0) -> Iterator[bytes]:
    """Yield the packets of as many whole plays as the page holds, starting at the number `first_play`."""
    first = int(np.searchsorted(log.snaps["play"], first_play))
    starts = log.starts[first:] - log.starts[first]
    count = int(np.searchsorted(starts, MAX_FRAMES, side="right")) - 1
    frames = by_key(log.frames)[log.starts[first] : log.starts[first + count]]
    yield football_opening(log.header, live=False, title=log.path.name, length=len(frames))
    if not log.complete:
        yield notice(f"This log is incomplete: {'; '.join(log.problems)}.")
    if count < len(log.snaps):
        yield notice(f"This is {count:,} of the log's {len(log.snaps):,} plays. --first-play chooses which.")
    snaps, results, names = by_key(log.snaps)[first:], by_key(log.results)[first:], log.quarterbacks[first:]
    situations = {down.play: down.situation._asdict() for down in log.downs}

    def snap(play: int) -> dict[str, Any]:
        return snap_fields(snaps[play], names[play], int(starts[play]), situations.get(int(snaps[play]["play"])))

    for batch in range(0, count, BATCH // 8):
        plays = range(batch, min(batch + BATCH // 8, count))
        yield packet("snaps", snaps=[snap(play) for play in plays])
        yield football_frames(int(starts[batch]), frames[starts[batch] : starts[plays.stop]])
        yield packet("results", results=[play_fields(results[play], int(starts[play + 1]) - 1) for play in plays])
    if log.is_game:
        yield packet("downs", downs=list(_downs_shown(log, first, len(frames))))
    yield packet("end")


def _downs_shown(log: FootballLog, first: int, frame_count: int) -> Iterator[dict[str, Any]]:
    """Yield the downs up to the end of the frames that are shown, which start at row `first` of the snaps."""
    last_frames = dict(zip(log.snaps["play"].tolist(), (log.starts[1:] - 1 - log.starts[first]).tolist(), strict=True))
    packer, frame = DownPacker(), -1
    for down in log.downs:
        if (frame := max(last_frames.get(down.play, frame), -1)) >= frame_count:
            return
        yield packer.fields(down, frame)


def _columns(frames: Array) -> dict[str, tuple[Array, float]]:
    return {name: (frames[name], scale) for name, scale in _SCALES.items()}
