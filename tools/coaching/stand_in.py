"""A bundled team fitted to another's logs, to rehearse against in its place."""

import numpy as np

from touchline.clients.coach.formation import GOALIE, Formation, on_pitch
from touchline.clients.coach.training_data import TeamData, TooLittleData
from touchline.clients.player.formation import END_OF_PLAY
from touchline.clients.player.style import HABITS, OUTFIELD_SHIRTS, Place, Style
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array


def fit_anchors(team_data: TeamData, shirt: int) -> Array:
    """Fit a player's positioning by least squares, and return five points as complex numbers.

    The first three are its place with the ball at its own goal, on the centre spot and at the other goal. The fourth is
    how far it moves while the other team is nearer to the ball. The fifth is how far it moves for each metre that the
    ball moves sideways.
    """
    ball, track = team_data.ball, team_data.places[:, shirt - 1]
    share = np.clip(ball.real / END_OF_PLAY, -1, 1)
    ours, theirs = (np.fmin.reduce(abs(team - ball[:, None]), axis=1) for team in (team_data.places, team_data.rivals))
    causes = np.column_stack([np.maximum(-share, 0), 1 - abs(share), np.maximum(share, 0), theirs < ours, ball.imag])
    seen = np.isfinite(track)
    return np.asarray(np.linalg.lstsq(causes[seen], track[seen])[0], complex)


def fit_stand_in(team_data: TeamData, formation: Formation) -> Style:
    """Return a style that stands where the logged team does, or raise TooLittleData.

    Its places, its roles and the habits `drop` and `sway` are fitted. Its other habits are the defaults.
    """
    if len(formation.homes) < TEAM_SIZE:
        raise TooLittleData(f"a stand-in needs all {TEAM_SIZE} players of {team_data.name}, not {len(formation.homes)}")
    (goalie,) = formation.centres(GOALIE)
    originals = {shirt: 1 if shirt == goalie else shirt for shirt in OUTFIELD_SHIRTS}
    fits = np.array([fit_anchors(team_data, original) for original in originals.values()])
    places, roles = {}, formation.roles
    for (shirt, original), anchors in zip(originals.items(), on_pitch(fits[:, :3]).round(1).tolist(), strict=True):
        places[shirt] = Place(roles[original], *((anchor.real, anchor.imag) for anchor in anchors))
    fitted = {"drop": -fits[:, 3].real.mean(), "sway": fits[:, 4].imag.mean()}
    habits = {
        name: round(float(np.clip(fitted.get(name, habit.default), habit.lowest, habit.highest)), 4)
        for name, habit in HABITS.items()
    }
    return Style("StandIn", f"Fitted to the logs of {team_data.name}.", habits, places)
