"""Kicks, which are draws from tables."""

from random import Random

import numpy as np

# A field goal of each length in yards is good with this chance. Lengths in between are interpolated.
_FIELD_GOALS = {18: 0.99, 30: 0.92, 40: 0.78, 50: 0.55, 60: 0.20, 66: 0.0}
_PUNT_YARDS = (25, 40, 55)  # These are a punt's least, likeliest and greatest length, net of its return.
_EXTRA_POINT = 0.94


def punt_length(chance: Random) -> int:
    least, likeliest, greatest = _PUNT_YARDS
    return round(chance.triangular(least, greatest, likeliest))


def is_field_goal_good(chance: Random, length: int) -> bool:
    return chance.random() < float(np.interp(length, list(_FIELD_GOALS), list(_FIELD_GOALS.values())))


def is_extra_point_good(chance: Random) -> bool:
    return chance.random() < _EXTRA_POINT
