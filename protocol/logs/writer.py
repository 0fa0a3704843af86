"""Writes a game log that has been read, in a text version or as JSON, with the server's own templates."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from touchline.protocol.frames import FRAME, Frame
from touchline.protocol.logs import framing
from touchline.protocol.logs.arrays import widened
from touchline.protocol.logs.soccer import SoccerLog, Standing
from touchline.protocol.names import NO_TEAM
from touchline.protocol.parameters import DEFAULTS
from touchline.protocol.records import Array, Records, new_records
from touchline.protocol.text import monitor_messages
from touchline.protocol.text.monitor_messages import JSON
from touchline.protocol.text.templates import Template

_BATCH = 256
_LONGEST_NAME = 256


def write_log(log: SoccerLog, log_version: int) -> Iterator[bytes]:
    """Yield the file's bytes in pieces. `log_version` is a value of `server::game_log_version`."""
    version = monitor_messages.LOG_VERSIONS[log_version]
    modules = {module: values or DEFAULTS[module] for module, values in log.parameters.items()}
    yield from framing.opening(log_version, modules, log.types)
    for entry in _entries(log, version):
        yield from framing.framed(version, entry)
    yield framing.closing(version)


def _entries(log: SoccerLog, version: int) -> Iterator[bytes]:
    current = new_records(FRAME, 1)
    teams = ["" if name == NO_TEAM else _name(name[:_LONGEST_NAME], version) for name in log.teams]
    show = Template(monitor_messages.show(version, None, keep_focus=True), current)
    play_mode = Template(monitor_messages.play_mode(version), current)
    team = Template(monitor_messages.team(version, teams), current)
    notes = defaultdict(list)
    for note in log.notes:
        text = note.text if version == JSON else re.sub(r"[\r\n]", " ", note.text)
        notes[note.frame].append(monitor_messages.note(version, note.time, 0, note.board, text).encode())
    yield from (monitor_messages.team_graphic(version, 0, *tile).encode() for tile in log.tiles)

    memory = np.asarray(current).view(np.uint8)
    new_mode = _changes(log.frames["mode"][:, None])
    new_standing = _changes(np.hstack([log.frames[name] for name in Standing._fields]))
    for first in range(0, len(log.frames), _BATCH):
        batch = np.asarray(_filled(log, widened(log.frames[first : first + _BATCH])))
        for index, frame in enumerate(batch.view(np.uint8).reshape(len(batch), -1), first):
            memory[:] = frame
            yield from notes.get(index, ())
            if index in new_mode:
                yield play_mode.text()
            if index in new_standing:
                yield team.text()
            yield show.text()
    yield from notes[len(log.frames)]
    for name in Standing._fields:
        current[name] = getattr(log, name)
    current["penalties_taken"] = sum(log.penalty_goals + log.penalty_misses)
    yield team.text()


def _changes(rows: Array) -> set[int]:
    return {0, *(np.flatnonzero(np.diff(rows, axis=0).any(axis=1)) + 1).tolist()}


def _filled(log: SoccerLog, frames: Records[Frame]) -> Records[Frame]:
    """Where an older format has no value, write that of a fresh player. Templates write any other NaN as 0."""
    server, players = log.server, frames["players"]
    fresh = {"stamina": "stamina_max", "effort": "effort_init", "recovery": "recover_init"}
    fresh |= {"capacity": "stamina_capacity", "view_angle": "visible_angle"}
    for name, parameter in fresh.items():
        players[name][np.isnan(players[name])] = server[parameter]
    return frames


def _name(name: str, version: int) -> str:
    """Return a team's name as a template's text, which is bytes spelled as Latin-1."""
    return name if version == JSON else re.sub(r"[\s()]", "_", name).encode().decode("latin-1")
