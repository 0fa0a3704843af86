"""Seeds for the parts of a game, derived from the game's own."""

import hashlib


def derived_seed(seed: int, purpose: str) -> int:
    """Return a 31-bit seed that can be told to clients, since the match's own cannot be computed back from it."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:4]) >> 1
