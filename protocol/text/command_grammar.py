"""These tables tell the compiled parser which forms a player's commands may take."""

import numpy as np

from touchline.protocol import commands
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT

# The parser turns these values into a side.
OURS, THEIRS, UNKNOWN_TEAM = 2, 3, -2
IGNORED = -1

# A word in capitals stands for any token of that class, and fills the argument whose number follows it. Arguments
# 0 to 2 are the first command's, and 3 to 5 the second's. Each form has the commands that it makes, and defaults.
_FORMS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "dash NUMBER0": ((commands.DASH,), ()),
    "turn NUMBER0": ((commands.TURN,), ()),
    "turn_neck NUMBER0": ((commands.TURN_NECK,), ()),
    "done": ((commands.DONE,), ()),
    "dash NUMBER0 NUMBER1": ((commands.DASH,), ()),
    "kick NUMBER0 NUMBER1": ((commands.KICK,), ()),
    "say STRING0": ((commands.SAY,), ()),
    "attentionto TEAM0 INTEGER1": ((commands.ATTENTIONTO,), ()),
    "attentionto off": ((commands.ATTENTIONTO_OFF,), ()),
    "change_view WIDTH0": ((commands.CHANGE_VIEW,), ()),
    "change_view WIDTH0 QUALITY1": ((commands.CHANGE_VIEW,), ()),
    "change_focus NUMBER0 NUMBER1": ((commands.CHANGE_FOCUS,), ()),
    "pointto NUMBER0 NUMBER1": ((commands.POINTTO,), ()),
    "pointto off": ((commands.POINTTO_OFF,), ()),
    "dash ( l NUMBER0 NUMBER1 )": ((commands.DASH_LEFT,), ()),
    "dash ( r NUMBER0 NUMBER1 )": ((commands.DASH_RIGHT,), ()),
    "dash ( l NUMBER0 NUMBER1 ) ( r NUMBER3 NUMBER4 )": ((commands.DASH_LEFT, commands.DASH_RIGHT), ()),
    "dash ( r NUMBER0 NUMBER1 ) ( l NUMBER3 NUMBER4 )": ((commands.DASH_RIGHT, commands.DASH_LEFT), ()),
    "tackle NUMBER0": ((commands.TACKLE,), ()),
    "tackle NUMBER0 BOOLEAN1": ((commands.TACKLE,), ()),
    "catch NUMBER0": ((commands.CATCH,), ()),
    "move NUMBER0 NUMBER1": ((commands.MOVE,), ()),
    "ear ( SWITCH0 TEAM1 KINDS2 )": ((commands.EAR,), ()),
    "ear ( SWITCH0 TEAM1 )": ((commands.EAR,), (0, 0, commands.EAR_BOTH)),
    "ear ( SWITCH0 KINDS2 )": ((commands.EAR,), (0, NOBODY)),
    "ear ( SWITCH0 )": ((commands.EAR,), (0, NOBODY, commands.EAR_BOTH)),
    "clang ( ver INTEGER0 INTEGER1 )": ((commands.CLANG,), ()),
    "compression INTEGER0": ((commands.COMPRESSION,), ()),
    "synch_see": ((commands.SYNCH_SEE,), ()),
    "gaussian_see": ((commands.GAUSSIAN_SEE,), ()),
    "sense_body": ((commands.SENSE_BODY,), ()),
    "score": ((commands.SCORE,), ()),
    "bye": ((commands.BYE,), ()),
    "long_kick NUMBER0 NUMBER1": ((), ()),  # This command is accepted, but has no effect.
}
_CLASSES = {
    "WIDTH": {"narrow": 0, "normal": 1, "wide": 2},
    "QUALITY": {"high": commands.HIGH_QUALITY, "low": commands.LOW_QUALITY},
    "SWITCH": {"on": 1, "off": 0},
    "BOOLEAN": {"on": 1, "off": 0, "true": 1, "false": 0},
    "TEAM": {"our": OURS, "opp": THEIRS, "l": LEFT, "left": LEFT, "r": RIGHT, "right": RIGHT},
    "KINDS": dict.fromkeys(["complete", "c"], commands.EAR_COMPLETE)
    | dict.fromkeys(["partial", "p"], commands.EAR_PARTIAL),
    "l": {"l": LEFT, "left": LEFT},
    "r": {"r": RIGHT, "right": RIGHT},
}

# A token is a set of bits: one for each class, or word of the forms, that it can stand for.
_SYMBOLS = list(dict.fromkeys(word.rstrip("012345") for form in _FORMS for word in form.split()))
_BITS = {symbol: 1 << place for place, symbol in enumerate(_SYMBOLS)}
OPEN, CLOSE, NUMBER, INTEGER, STRING, TEAM = (_BITS[name] for name in ("(", ")", "NUMBER", "INTEGER", "STRING", "TEAM"))

LONGEST_KEYWORD = 12
KEYWORD_BASE = 32  # A keyword's code is its letters, read as digits in this base.
_MEMBERS = {symbol: {symbol: 0} for symbol in _SYMBOLS if symbol[0].islower()} | _CLASSES
_VALUES = {word: value for members in _MEMBERS.values() for word, value in members.items()}
# Each keyword has a row with its code, its token and its value.
KEYWORDS = np.array(
    [
        (
            sum(ord(letter) % KEYWORD_BASE * KEYWORD_BASE**place for place, letter in enumerate(reversed(word))),
            sum(_BITS[symbol] for symbol, members in _MEMBERS.items() if word in members),
            value,
        )
        for word, value in _VALUES.items()
    ]
)

LONGEST_FORM = max(len(form.split()) for form in _FORMS)
ARGUMENT_COUNT = 6


def _table(rows: list[list[int]], width: int, filler: int) -> np.ndarray[tuple[int, ...], np.dtype[np.int64]]:
    return np.array([row + [filler] * (width - len(row)) for row in rows], np.int64)


_WORDS = [form.split() for form in _FORMS]
FORM_LENGTHS = np.array([len(words) for words in _WORDS])
FORM_TOKENS = _table([[_BITS[word.rstrip("012345")] for word in words] for words in _WORDS], LONGEST_FORM, 0)
FORM_SLOTS = _table([[int(w[-1]) if w[-1].isdigit() else IGNORED for w in words] for words in _WORDS], LONGEST_FORM, 0)
FORM_KINDS = _table([list(kinds) for kinds, _ in _FORMS.values()], 2, IGNORED)
FORM_DEFAULTS = _table([list(defaults) for _, defaults in _FORMS.values()], ARGUMENT_COUNT, 0)
