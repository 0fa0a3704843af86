"""The pitch, in metres. The origin is the centre spot; x points at the right team's goal and y at the bottom line."""

import numpy as np

LEFT, RIGHT, NOBODY = 0, 1, -1
SIDE_LETTERS = ("l", "r")
TEAM_SIZE = 11
PLAYERS = 2 * TEAM_SIZE  # A player's index is side * TEAM_SIZE + shirt - 1.

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
MARGIN = 5.0  # The outer flags stand this far outside the lines.
CENTRE_RADIUS = 9.15
PENALTY_AREA_LENGTH = 16.5
PENALTY_AREA_HALF_WIDTH = 20.16
GOAL_AREA_LENGTH = 5.5
GOAL_AREA_HALF_WIDTH = 9.16
GOAL_DEPTH = 2.44
POST_RADIUS = 0.06
GOAL_FLAG_Y = 7.01


def _landmarks() -> dict[str, tuple[float, float]]:
    """Return each flag's and goal's position under its name on the wire, in the order in which players see them."""
    ends = {"r": 1, "l": -1}
    edges = {"t": -1, "b": 1}
    marks = {"f c": (0.0, 0.0)} | {f"f c {edge}": (0.0, y * HALF_WIDTH) for edge, y in edges.items()}
    marks |= {
        f"f {end} {edge}": (x * HALF_LENGTH, y * HALF_WIDTH) for end, x in ends.items() for edge, y in edges.items()
    }
    for end, x in ends.items():
        for name, y in (f"f g {end} b", 1), (f"g {end}", 0), (f"f g {end} t", -1):
            marks[name] = (x * HALF_LENGTH, y * GOAL_FLAG_Y)
    for end, x in ends.items():
        for place, y in ("b", 1), ("c", 0), ("t", -1):
            marks[f"f p {end} {place}"] = (x * (HALF_LENGTH - PENALTY_AREA_LENGTH), y * PENALTY_AREA_HALF_WIDTH)
    for edge, y in edges.items():
        marks[f"f {edge} 0"] = (0.0, y * (HALF_WIDTH + MARGIN))
        for end, x in ends.items():
            marks |= {f"f {edge} {end} {m}": (x * m, y * (HALF_WIDTH + MARGIN)) for m in range(10, 60, 10)}
    for end, x in ends.items():
        marks[f"f {end} 0"] = (x * (HALF_LENGTH + MARGIN), 0.0)
        for edge, y in edges.items():
            marks |= {f"f {end} {edge} {m}": (x * (HALF_LENGTH + MARGIN), y * m) for m in range(10, 40, 10)}
    return marks


LANDMARKS = _landmarks()
LANDMARK_COUNT = len(LANDMARKS)
LANDMARK_XY = np.array(list(LANDMARKS.values()), np.float64)
LANDMARK_IS_GOAL = np.array([name.startswith("g") for name in LANDMARKS])
INNER_LANDMARK_COUNT = list(LANDMARKS).index("f t 0")  # The landmarks after these stand outside the pitch.
LINES = ("l l", "l r", "l t", "l b")
