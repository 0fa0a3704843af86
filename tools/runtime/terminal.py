"""Text that is safe to show on a terminal."""


def printable(text: str) -> str:
    """Replace control characters, so that words from a log or a team cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
