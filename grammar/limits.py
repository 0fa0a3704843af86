"""The sizes beyond which CLang is refused."""

MAX_LENGTH = 8154
"""Characters in one message on the coach's channel."""

MAX_FILE_CHARACTERS = 4 << 20
"""In an advice file. The thousand rules that a player stores take about a twentieth of this."""

MAX_NESTING = 100
"""Parentheses inside one another. Each operator of a chain of point arithmetic counts as one pair."""

MAX_NAME = 8
"""Characters in the name of a rule, a definition or a variable. An advice file may have longer names."""

MAX_NAME_WITH_QUOTES = MAX_NAME - 2
"""The same, in the places where rcssserver counts the quotes as part of a name."""

MAX_STORED = 1000
"""The rules that a bundled player stores, and also the other definitions that it stores."""

MAX_FREEFORM = 128
"""Characters in a freeform message, unless the server's say_coach_msg_size says otherwise."""

MAX_SHIRT = 11

MAX_INTEGER = 2**31 - 1
"""Clients read whole numbers into 32 bits."""
