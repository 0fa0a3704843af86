"""What surrounds the entries of a text or JSON game log, and which frames get one."""

import datetime
from collections.abc import Mapping, Sequence

from touchline.protocol import modes
from touchline.protocol.parameters import EVERY_VERSION
from touchline.protocol.text import parameter_messages
from touchline.protocol.text.monitor_messages import JSON


def opening(
    log_version: int,
    modules: parameter_messages.Modules,
    types: Sequence[Mapping[str, float]],
    began: datetime.datetime | None = None,
) -> list[bytes]:
    """Return the pieces that start a game log, which are its header, its parameters and its player types."""
    if log_version == JSON:
        first = b'[\n{"version":"19.0.0"}'
        entries = [f'{{"timestamp":"{began:%Y-%m-%dT%H:%M:%S%z}"}}'] if began else []
        entries += parameter_messages.as_json(EVERY_VERSION, modules, types)
    else:
        first, entries = b"ULG%d\n" % log_version, parameter_messages.as_text(EVERY_VERSION, modules, types)
    return [first, *(piece for entry in entries for piece in framed(log_version, entry.encode()))]


def is_left_out(mode: int, stopped: int, last_logged_mode: int) -> bool:
    """Return whether logs omit a frame. They omit the wait for a kick-off, and all after the final whistle's frame."""
    waiting = mode == modes.BEFORE_KICK_OFF or (stopped and modes.KIND[mode] == modes.KICK_OFF)
    return bool(waiting or mode == last_logged_mode == modes.TIME_OVER)


def framed(version: int, entry: bytes) -> tuple[bytes, bytes]:
    """Return an entry together with its separator."""
    return (b",\n", entry) if version == JSON else (entry, b"\n")


def closing(version: int) -> bytes:
    """Return the bytes that end a game log."""
    return b"\n]\n" if version == JSON else b""
