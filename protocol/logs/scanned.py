"""Reads a text or JSON game log a chunk at a time, so that memory holds little but the frames."""

import numpy as np

from touchline.protocol.logs import json_scanner, text_scanner
from touchline.protocol.logs.arrays import LOG_FRAME
from touchline.protocol.logs.entries import MISTAKES, read_json_entry, read_text_entry
from touchline.protocol.logs.scanning import FRAMES, LINE, OTHERS, PADDING, spell_out_states
from touchline.protocol.logs.soccer import Draft, SoccerLog
from touchline.protocol.logs.source import CHUNK, LogError, Source
from touchline.protocol.records import as_records

JSON = "JSON"

_BATCH = 4096  # One scan may leave this many entries to Python.
_FRAMES_A_SCAN = 512


def read_scanned(source: Source, name: str, header: bytes) -> SoccerLog:
    """Read a text or JSON game log. `header` is what comes before its first entry."""
    scan, read_entry = (json_scanner.scan, read_json_entry) if name == JSON else (text_scanner.scan, read_text_entry)
    draft, is_closed = Draft(source), name != JSON
    data, others, tally = np.empty(CHUNK + 2 * len(PADDING), np.uint8), np.empty((_BATCH, 4), int), np.zeros(3, int)
    source.read(len(header))
    tally[LINE] = header.count(b"\n")
    size, at_end = 0, False
    while not at_end:
        size += source.read_into(data.data[size:CHUNK])
        if at_end := size < CHUNK:
            data[size], size = ord("\n"), size + 1
        data[size : size + len(PADDING)] = np.frombuffer(PADDING, np.uint8)
        at, before = 0, -1
        while at > before:
            before, first = at, int(tally[FRAMES])
            draft.make_room(first, _FRAMES_A_SCAN)
            room = draft.frames[: first + _FRAMES_A_SCAN]
            tally[OTHERS] = 0
            at = scan(data, at, size, room.view(np.int32), room.view(np.float32), others, tally)
            spell_out_states(as_records(room[first : tally[FRAMES]], LOG_FRAME))
            draft.count_entries(int(tally[OTHERS]))
            for start, end, frame, line in others[: tally[OTHERS]].tolist():
                text = data[start:end].tobytes().decode(errors="replace")
                try:
                    if name == JSON and text == "]":
                        is_closed = True
                    else:
                        read_entry(draft, frame, text)
                except MISTAKES:
                    source.damaged(f"line {line + 1} is {'cut off' if at_end and end == size - 1 else 'damaged'}")
        if at == 0 and not at_end:
            limit = f"{CHUNK >> 20} MiB"
            raise LogError(f"{source.path}: the entry at line {tally[LINE] + 1} is damaged, or longer than {limit}")
        data[: size - at], size = data[at:size], size - at
    if not (is_closed or source.problems):
        source.problems.append(f"it is cut off at line {tally[LINE] + bool(size)}")
    return draft.finish(name, int(tally[FRAMES]))
