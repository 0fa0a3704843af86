"""The letters that name the coach's techniques."""

TECHNIQUES = "FPSRM"
FORMATION, PLACES, SET_PLAYS, RULES, MARKING = tuple(TECHNIQUES)
PAPER_TECHNIQUES = "FSRM"
DEFAULT_TECHNIQUES = PLACES  # This gains the most for novices, and on average costs strong teams nothing.


def read_techniques(letters: str) -> str:
    """Return the same letters in their usual order, or raise ValueError if one names no technique."""
    if not letters or not set(letters.upper()) <= set(TECHNIQUES):
        raise ValueError(
            "techniques are any of the letters P (places that follow the ball), F (formation), S (set plays),"
            f" R (passing rules) and M (marking), not {letters!r}"
        )
    return "".join(letter for letter in TECHNIQUES if letter in letters.upper())


def split_techniques(techniques: str) -> tuple[str, str]:
    """Return the techniques that are learned from play, and those that are planned on the spot."""
    return techniques.replace(SET_PLAYS, ""), SET_PLAYS * (SET_PLAYS in techniques)
