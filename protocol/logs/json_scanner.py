"""The compiled scanner of JSON logs, in any layout. scanning.py says how scanners work.

rcssserver 17, 18 and 19 nest an entry's keys differently but name them alike, so a key is known by its name alone.
"""

import numpy as np

from touchline.protocol.jit import kernel
from touchline.protocol.logs.arrays import BLANK, LOG_BALL, LOG_PLAYER, word
from touchline.protocol.logs.scanning import (
    BALL,
    FIRST_PLAYER,
    FRAME_WORDS,
    FRAMES,
    LINE,
    OTHERS,
    PLAYER_WORDS,
    TIME,
    byte,
    clear_frame,
    leave_to_python,
    line_end,
    real,
)
from touchline.protocol.percepts import COUNTS
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array

_UNKNOWN, _REAL, _INTEGER, _SIDE, _QUALITY, _TIME, _BALL, _PLAYERS = range(8)
_SIDE_WORD, _SHIRT_WORD, _X_WORD = (word(LOG_PLAYER, name) for name in ("side", "shirt", "x"))
_BALL_WORDS = LOG_BALL.itemsize // 4
_BLANK_PLAYER = BLANK["players"][0, :1].view(np.int32).copy()
_SPARE = FIRST_PLAYER + FRAME_WORDS  # A player is gathered in the next frame's room, since its shirt may come last.

_SLOTS, _MULTIPLIER, _MASK = 1 << 12, 131, (1 << 56) - 1
_QUOTE, _BACKSLASH, _COLON, _COMMA, _SPACE, _NEWLINE, _R, _H = b'"\\:, \nrh'
_OPEN_OBJECT, _CLOSE_OBJECT, _OPEN_ARRAY, _CLOSE_ARRAY = b"{}[]"
_BRACE = _OPEN_OBJECT ^ _OPEN_ARRAY  # This bit makes a bracket a brace.
_UNFINISHED, _BAD = -1, -2


def _key_table() -> Array:
    """Return a table of the known keys, indexed by the low bits of a key's hash.

    Each row holds the whole hash, the kind of the key's value, and the word of a player that it fills.
    """
    renamed = {"unum": "shirt", "px": "arm_x", "py": "arm_y", "vw": "view_angle", "fnum": "attention_shirt"}
    renamed |= {"fdist": "focus_distance", "fdir": "focus_direction"}
    plain = "type state x y vx vy body neck stamina effort recovery capacity"
    keys = {
        key: (_REAL if LOG_PLAYER[name].kind == "f" else _INTEGER, word(LOG_PLAYER, name))
        for key, name in ({name: name for name in plain.split()} | renamed).items()
    }
    keys |= {name: (_INTEGER, word(LOG_PLAYER, "counts") + place) for place, name in enumerate(COUNTS.names or ())}
    keys |= {"side": (_SIDE, _SIDE_WORD), "fside": (_SIDE, word(LOG_PLAYER, "attention_side"))}
    keys |= {"vq": (_QUALITY, word(LOG_PLAYER, "high_quality"))}
    keys |= {"time": (_TIME, 0), "ball": (_BALL, 0), "players": (_PLAYERS, 0)}
    table = np.zeros((_SLOTS, 3), np.int64)
    for key, meaning in keys.items():
        code = 0
        for letter in key.encode():
            code = (code * _MULTIPLIER + letter) & _MASK
        assert not table[code % _SLOTS, 0], "two keys share a slot"
        table[code % _SLOTS] = code, *meaning
    return table


_KEYS = _key_table()


@kernel
def scan(data: Array, at: int, size: int, words: Array, reals: Array, others: Array, tally: Array) -> int:
    """Read whole entries until the bytes or the room run out, and return where the next starts."""
    while at < size and (tally[FRAMES] + 2) * FRAME_WORDS <= len(words) and tally[OTHERS] < len(others):
        code, end, lines = byte(data, at), at + 1, 0
        if code == _OPEN_OBJECT:
            end, is_frame, lines = _entry(data, at, size, words, reals, tally[FRAMES] * FRAME_WORDS)
            if end == _BAD:
                end, lines = line_end(data, at), 0
            if end == _UNFINISHED or end >= size:
                break
            if is_frame:
                tally[FRAMES] += 1
            else:
                leave_to_python(others, tally, at, end)
        elif code > _SPACE and code != _COMMA and code != _OPEN_ARRAY:
            end = at + 1 if code == _CLOSE_ARRAY else line_end(data, at)
            if end >= size:
                break
            leave_to_python(others, tally, at, end)
        tally[LINE] += lines + (code == _NEWLINE)
        at = end
    return at


@kernel
def _entry(data: Array, at: int, size: int, words: Array, reals: Array, frame: int) -> tuple[int, bool, int]:
    """Read one object. Return where it ends, whether it was a frame, and how many lines ended in it."""
    clear_frame(words, frame)
    depth = lines = kind = place = 0
    ball_depth = player_depth = -1  # These are the depths of the ball's and a player's objects, while those are open.
    has_players = False
    while at < size:
        code = byte(data, at)
        if code == _QUOTE:
            start, letter = at, byte(data, at + 1)
            name, at = _string(data, at + 1)
            if (line_end(data, start) if at == _BAD else at) >= size:  # The chunk ends before the key does.
                break
            if at == _BAD:
                return _BAD, False, 0
            if byte(data, at) == _COLON:
                slot = np.uint64(name & _SLOTS - 1)
                kind, place = (_KEYS[slot, 1], _KEYS[slot, 2]) if _KEYS[slot, 0] == name else (_UNKNOWN, 0)
                at += 1
            elif 0 < player_depth <= depth and _SIDE <= kind <= _QUALITY:
                words[frame + _SPARE + place] = letter == (_R if kind == _SIDE else _H)
            elif kind == _TIME or (kind == _REAL and (player_depth > 0 or ball_depth > 0)):
                return _BAD, False, 0  # This is a number in quotes.
        elif code == _COMMA or code <= _SPACE:
            lines += code == _NEWLINE
            at += 1
        elif code | _BRACE == _OPEN_OBJECT:
            at, depth = at + 1, depth + 1
            if kind == _BALL:
                ball_depth = depth
            elif kind == _PLAYERS:
                player_depth, has_players = depth + 1, True
            elif depth == player_depth:
                for index in range(PLAYER_WORDS):
                    words[np.uint64(frame + _SPARE + index)] = _BLANK_PLAYER[index]
            kind = _UNKNOWN
        elif code | _BRACE == _CLOSE_OBJECT:
            if depth == player_depth and not _file_player(words, frame):
                return _BAD, False, 0
            at, depth, ball_depth = at + 1, depth - 1, -1
            player_depth = player_depth if depth >= player_depth - 1 else -1
            if depth == 0:
                return at, has_players, lines
        else:
            value, end = real(data, at)
            if end == at:
                end += 1  # This is a letter of true, false or null.
            elif 0 < player_depth <= depth and kind == _REAL:
                reals[np.uint64(frame + _SPARE + place)] = value
            elif 0 < player_depth <= depth and kind == _INTEGER:
                words[np.uint64(frame + _SPARE + place)] = value
            elif depth == ball_depth and kind == _REAL and place - _X_WORD < _BALL_WORDS:
                reals[frame + BALL + place - _X_WORD] = value
            elif kind == _TIME:
                words[frame + TIME] = value
            at = end
    return _UNFINISHED, False, 0


@kernel
def _string(data: Array, at: int) -> tuple[int, int]:
    """Return a string's hash, and the place after it and any spaces."""
    name = 0
    while byte(data, at) != _QUOTE:
        if byte(data, at) == _BACKSLASH:
            at += 1
        if byte(data, at) == _NEWLINE:
            return 0, _BAD
        name = (name * _MULTIPLIER + byte(data, at)) & _MASK
        at += 1
    at += 1
    while byte(data, at) == _SPACE:
        at += 1
    return name, at


@kernel
def _file_player(words: Array, frame: int) -> bool:
    side, shirt = words[frame + _SPARE + _SIDE_WORD], words[frame + _SPARE + _SHIRT_WORD]
    if not (0 <= side <= 1 and 1 <= shirt <= TEAM_SIZE):
        return False
    player = frame + FIRST_PLAYER + (side * TEAM_SIZE + shirt - 1) * PLAYER_WORDS
    for index in range(PLAYER_WORDS):
        words[np.uint64(player + index)] = words[np.uint64(frame + _SPARE + index)]
    return True
