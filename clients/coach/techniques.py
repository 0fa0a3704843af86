"""The letters that name the coach's techniques."""

TECHNIQUES = "FSRM"
FORMATION, SET_PLAYS, RULES, MARKING = tuple(TECHNIQUES)


def read_techniques(letters: str) -> str:
    """Return the same letters in their usual order, or raise ValueError if one names no technique."""
    if not letters or not set(letters.upper()) <= set(TECHNIQUES):
        raise ValueError(
            f"techniques are any of the letters F (formation), S (set plays), R (passing rules) and M (marking),"
            f" not {letters!r}"
        )
    return "".join(letter for letter in TECHNIQUES if letter in letters.upper())


def split_techniques(techniques: str) -> tuple[str, str]:
    """Return the techniques that are learned from play, and those that are planned on the spot."""
    return techniques.replace(SET_PLAYS, ""), SET_PLAYS * (SET_PLAYS in techniques)
