"""Continuous changes to a team's places: the depth and the width of each line, by the place of the ball."""

import numpy as np

from touchline.clients.coach.formation import LINES, on_pitch
from touchline.clients.coach.places import GRID_X, Places
from touchline.protocol.records import Array

ZONES = {"at our goal": -45.0, "in midfield": 0.0, "at their goal": 45.0}  # A change fades between these ball x's.
DEPTH, WIDTH = range(2)
SHAPE = 2, len(LINES), len(ZONES)  # A shape is a flat array of steps, indexed by measure, line and zone.
STEPS = int(np.prod(SHAPE))
DEPTH_STEP, WIDTH_STEP = 4.0, 0.2  # One step is this many metres forward, or this much wider.


def reshaped(places: Places, shape: Array) -> Places:
    """Return the places with each line moved forward and widened by a shape's steps."""
    middle, roles, grids = np.mean(list(places.grids.values()), axis=0).imag, places.roles, {}
    for shirt, grid in places.grids.items():
        steps = shape.reshape(SHAPE)[:, LINES.index(roles[shirt])]
        forward, wider = (np.interp(GRID_X, list(ZONES.values()), each)[:, None] for each in steps)
        grids[shirt] = on_pitch(grid + DEPTH_STEP * forward + 1j * WIDTH_STEP * wider * (grid.imag - middle))
    return Places(grids)


def shape_facts(shape: Array) -> list[dict[str, str | float]]:
    """Return a row for each line and zone, with its metres `forward` and its `width` as a multiple of the usual."""
    steps = shape.reshape(SHAPE)
    return [
        {
            "line": f"{line}s",
            "ball": zone,
            "forward": round(DEPTH_STEP * float(steps[DEPTH, row, column]), 1),
            "width": round(1 + WIDTH_STEP * float(steps[WIDTH, row, column]), 2),
        }
        for row, line in enumerate(LINES)
        for column, zone in enumerate(ZONES)
    ]
