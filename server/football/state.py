"""A playbook and a play as records. Copying a GAME record forks the play, chance included."""

import numpy as np

from touchline.protocol.chance import STREAM
from touchline.protocol.football.terms import MAX_WAYPOINTS, PLAYERS, SIDE_SIZE
from touchline.protocol.records import layout

ENGINE_VERSION = 1  # a seed gives the same plays while this stays the same
MAX_PLAYS = 32  # for each side

# Places are relative to the ball, as it lies before the snap.
ASSIGNMENT = layout(
    ints="task mark waypoints",
    floats="x y power speed skill margin",  # `margin` is a zone's radius, or the cushion of man coverage
    route=(np.float64, (MAX_WAYPOINTS, 2)),
)
PLAY = layout(players=(ASSIGNMENT, SIDE_SIZE))
BOOK = layout(
    ints="offence_count defence_count first_line last_line", offences=(PLAY, MAX_PLAYS), defences=(PLAY, MAX_PLAYS)
)

PLAYER = layout(
    # `leg` is the waypoint that it is running to. It does nothing while `held`, which counts steps down.
    ints="task mark waypoints leg held",
    floats="x y dx dy heading_x heading_y pace power skill margin",  # dx and dy are its last step's movement
    route=(np.float64, (MAX_WAYPOINTS, 2)),
)
BALL = layout(ints="thrown_at lands_at", floats="x y z dx dy dz aim_x aim_y length")
GAME = layout(
    ints="seed play step offence defence carrier receiver outcome",
    floats="noise line yards reward",
    chance=STREAM,
    blur=STREAM,
    ball=BALL,
    players=(PLAYER, PLAYERS),
)
