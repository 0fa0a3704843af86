"""CLang that is larger than these limits is refused."""

MAX_LENGTH = 8154
"""A message on the coach's channel may have this many characters."""

MAX_FILE_CHARACTERS = 4 << 20
"""An advice file may have this many characters. The thousand rules that a player stores take about a twentieth."""

MAX_NESTING = 100
"""This many parentheses may be inside one another. Each operator in a chain of point arithmetic counts as a pair."""

MAX_NAME = 8
"""The name of a rule, a definition or a variable may have this many characters, except in an advice file."""

MAX_NAME_WITH_QUOTES = MAX_NAME - 2
"""A name may have only this many characters in the places where rcssserver counts its quotes as part of it."""

MAX_STORED = 1000
"""A bundled player stores this many rules, and as many other definitions."""

MAX_FREEFORM = 128
"""A freeform message may have this many characters, unless the server's say_coach_msg_size says otherwise."""

MAX_SHIRT = 11

MAX_INTEGER = 2**31 - 1
"""Clients read whole numbers into 32 bits."""
